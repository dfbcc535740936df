package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/room"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/theory/testbed"
)

// In hall.jpg the detector has a chair twice, calls a cup a chair, finds one of a crowd, and misses a cup.
func writeHall(t *testing.T) {
	t.Chdir(testbed.Write(t, "annotations.json", `{
		"images": [
			{"id": 1, "file_name": "hall.jpg", "width": 100, "height": 100}, {"id": 2, "file_name": "bare.jpg"}],
		"categories": [{"id": 5, "name": "chair"}, {"id": 9, "name": "cup"}],
		"annotations": [
			{"image_id": 1, "category_id": 5, "bbox": [0, 0, 20, 20]},
			{"image_id": 1, "category_id": 9, "bbox": [30, 0, 10, 10]},
			{"image_id": 1, "category_id": 9, "bbox": [50, 50, 50, 50], "iscrowd": 1},
			{"image_id": 1, "category_id": 9, "bbox": [0, 90, 5, 5]}]}`,
		"results.json", `[
			{"image_id": 1, "category_id": 5, "bbox": [0, 0, 20, 20], "score": 0.6, "area": 400},
			{"image_id": 1, "category_id": 5, "bbox": [2, 0, 20, 20], "score": 0.9, "area": 400},
			{"image_id": 1, "category_id": 5, "bbox": [30, 0, 10, 10], "score": 0.7, "area": 100},
			{"image_id": 1, "category_id": 9, "bbox": [60, 60, 10, 10], "score": 0.8, "area": 100}]`,
		"yolo/hall.txt", "0 .1 .1 .2 .2 .6\n0 .12 .1 .2 .2 .9\n0 .35 .05 .1 .1 .7\n1 .65 .65 .1 .1 .8",
		"yolo/classes.txt", "chair\ncup",
		"questions.csv", "image,question,answer\nhall.jpg,Is there a chair?,yes\nbare,How many cups are there?,0",
		"lost.csv", "image,question\nattic.jpg,Is there a cup?",
	))
}

func TestImportLabelsDetectionsAndKeepsEveryQuestion(t *testing.T) {
	writeHall(t)
	for _, source := range []string{"results.json", "yolo"} {
		_, messages := inRoom(t,
			"import", source, "--truth", "annotations.json", "--questions", "questions.csv", "--out", "data")
		got := messages + string(testbed.Must(os.ReadFile("data/environments.jsonl")))
		for _, want := range []string{
			"2 detections are of true objects and 1 of nothing, and 1 true object went undetected",
			`"labels":{"category":[["1",null],["2","chair"],["3","cup"]]}`,
			`"box":[30,0,40,10]`,
			`{"id":"2","entities":[],"values":{"vocabulary":["chair","cup"]}`,
		} {
			if !strings.Contains(got, want) {
				t.Errorf("%s: no %s in:\n%s", source, want, got)
			}
		}
		if out, _ := inRoom(t, "eval", "--data", "data"); !strings.Contains(out, "(2 of 2;") {
			t.Errorf("%s: %s", source, out)
		}
	}
}

func TestCommandsReadADetectorsFile(t *testing.T) {
	writeHall(t)
	for line, want := range map[string]string{
		"view --env results.json":                               "4  cup  from (60, 60) to (70, 70)",
		"view --env results.json --json":                        `"name": "cup"`,
		"run count(entities) --env results.json":                "ignored what the theory does not declare: area\n",
		"run count(entities) --env results.json --image bare":   "value: 0",
		"run count(entities) --env results.json --min-score .7": "value: 3",
		"view --env yolo/hall.txt --image-size 200x100":         "4  cup  from (120, 60) to (140, 70)",
		"view --env annotations.json":                           "has 2 images; pick one with --image: 1, 2",
		"view --env questions.csv":                              "no row is a header of boxes",
		"import results.json --out data":                        "wrote 1 environments and 0 questions",
		"import results.json --out data --questions lost.csv":   `lost.csv:2: results.json has no image "attic.jpg"`,
	} {
		out, messages, _ := execute(t.Context(), cli.Domain{Theory: room.Theory()}, strings.Fields(line)...)
		if got := out + messages; strings.Count(got, want) != 1 {
			t.Errorf("%s: got %s\nwant %s", line, got, want)
		}
	}
}
