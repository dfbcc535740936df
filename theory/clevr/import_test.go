package clevr_test

import (
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/clevr"
	"github.com/p3-lang/p3/theory/testbed"
)

// The camera looks along the table's x axis, so the cube is left of the ball. The detector takes the cube for brown,
// and sees the ball twice.
const (
	scenes = `{"scenes": [{"image_index": 7, "directions": {"right": [0, 1, 0], "front": [1, 0, 0]}, "objects": [
		{"size": "small", "color": "red", "material": "metal", "shape": "cube", "3d_coords": [2, -2, 0.3]},
		{"size": "large", "color": "blue", "material": "rubber", "shape": "sphere", "3d_coords": [-2, 2, 0.7]}]}]}`
	detections = `{"scenes": [{"image_index": 7, "objects": [
		{"size": "large", "color": "blue", "material": "rubber", "shape": "sphere",
			"position": [2, -2], "confidence": 0.99},
		{"size": "large", "color": "blue", "material": "rubber", "shape": "sphere",
			"position": [2, -1.8], "confidence": 0.4},
		{"size": "small", "color": "brown", "material": "metal", "shape": "cube",
			"position": [-2, 2], "confidence": 0.9}]}]}`
	questions = `{"questions": [
		{"image_index": 7, "question": "What color is the thing left of the ball?", "answer": "red"},
		{"image_index": 7, "question": "How many balls are there?", "answer": "1"},
		{"image_index": 7, "question": "Is the cube behind the ball?", "answer": "no"}]}`
)

func TestTrueScenesAndTheLabelsOfDetectionsGiveTheTrueAnswers(t *testing.T) {
	domain := clevr.Domain()
	m := testbed.Must(model.Decode(domain.Theory, domain.Model))
	dir := testbed.Write(t, "scenes.json", scenes, "detections.json", detections, "questions.json", questions)
	for _, input := range []string{clevr.Annotations, clevr.Detections} {
		set := testbed.Must(testbed.Must(clevr.Import(dir, input)).Set(domain.Theory))
		for _, q := range set.Questions {
			a := testbed.Must(m.Ask(t.Context(), model.Query{Text: q.Text, Env: q.Env, Labelled: q.Env.Labelled()}))
			if a.Denotation == nil || !a.Denotation.Matches(*q.Denotation) {
				t.Errorf("%s: %s: got %v %s", input, q.Text, a.Denotation, a.Reason)
			}
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	for want, files := range map[string][2]string{
		"a list of objects":             {strings.Replace(scenes, "objects", "things", 1), questions},
		"expected a question":           {scenes, strings.Replace(questions, "How many balls are there?", " ", 1)},
		"one of rubber, metal":          {strings.Replace(scenes, "metal", "glass", 1), questions},
		"no scene has the image_index":  {scenes, strings.Replace(questions, "7", "8", 1)},
		"a list of two or three number": {strings.Replace(scenes, "[2, -2, 0.3]", "[2]", 1), questions},
	} {
		_, err := clevr.Import(testbed.Write(t, "scenes.json", files[0], "questions.json", files[1]), clevr.Annotations)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), ".json") {
			t.Errorf("got %v, want a word of %q", err, want)
		}
	}
}
