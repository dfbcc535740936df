package cli_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/flowchart"
	"github.com/p3-lang/p3/generated/testbed/room"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
	"github.com/p3-lang/p3/theory/testbed/drawn"
)

// charts reads tea.png well and blurred.png doubtfully, and finds no diagram in any other picture.
func charts() cli.Domain {
	theory := flowchart.Theory()
	theory.ReadPicture = func(_ context.Context, schema *world.Schema, file string, _ []byte) (*world.Env, error) {
		steps := [3]string{"boil", "pour", "drink"}
		switch {
		case strings.HasSuffix(file, "tea.png"):
			return drawn.Reading(steps, 0.8, 0.95).Environment(schema, file)
		case strings.HasSuffix(file, "blurred.png"):
			return drawn.Reading(steps, 0.4, 0.2).Environment(schema, file)
		}
		return nil, errors.New(file + ": no diagram")
	}
	return cli.Domain{Theory: theory}
}

func writeCharts(t *testing.T) {
	t.Chdir(testbed.Write(t, "in/tea.png", drawn.Tea, "in/blurred.png", drawn.Tea, "in/cat.png", drawn.Tea,
		"cats/cat.png", drawn.Tea, "lost.csv", "picture,question\ncoffee,What follows boil?",
		"asked.csv", "picture,question,answer\ntea,What follows boil?,pour\nblurred.png,What follows boil?,pour"))
}

// prints runs a command, and looks for texts in its output, its messages and its error. It returns the output.
func prints(t *testing.T, d cli.Domain, fails bool, args []string, wanted ...string) string {
	t.Helper()
	out, messages, err := execute(t.Context(), d, args...)
	all := out + messages
	if err != nil {
		all += err.Error()
	}
	if fails != (err != nil) {
		t.Errorf("%q: got the error %v", args, err)
	}
	for _, want := range wanted {
		if !strings.Contains(all, want) {
			t.Errorf("%q: no %q in:\n%s", args, want, all)
		}
	}
	return out
}

func askOf(env string) []string { return []string{"ask", "What follows boil?", "--env", env} }

func TestAnUntrainedTheoryAnswersFromAPicture(t *testing.T) {
	writeCharts(t)
	d := charts()
	prints(t, d, false, askOf("in/tea.png"), "pour", "(80.0%)", `Unsure links: "boil" -> "pour" (80%).`)
	prints(t, d, false, strings.Fields("view --env in/tea.png"), "80.0%  leads_to(boil, pour)")
	prints(t, d, false, strings.Fields("view --env in/tea.png --json"), `"width": 484`, `"path"`)
	typed := prints(t, d, false, strings.Fields("view --env in/tea.png --typed"))
	if err := os.WriteFile("tea.json", []byte(strings.Replace(typed, ":0.8,", ":1,", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	prints(t, d, false, askOf("tea.json"), "pour", "(100.0%)")
	prints(t, d, true, strings.Fields("view --env tea.json --typed"), "--typed is for a picture")
	prints(t, d, true, append(askOf("in/tea.png"), "--min-score", "0.5"), "takes none of the flags")
}

func TestADoubtfulPictureIsRefusedButViewed(t *testing.T) {
	writeCharts(t)
	const refusal = "in/blurred.png: the reading of the picture is too doubtful"
	prints(t, charts(), true, askOf("in/blurred.png"), refusal, `"boil" -> "pour" (40%)`)
	prints(t, charts(), true, strings.Fields("run count(entities) --env in/blurred.png"), refusal)
	prints(t, charts(), true, strings.Fields("repl --env in/blurred.png"), refusal)
	prints(t, charts(), false, strings.Fields("view --env in/blurred.png"), "Too doubtful", "leads_to(boil, pour)")
}

func TestATheoryThatReadsNoPicturesSaysSo(t *testing.T) {
	t.Chdir(testbed.Write(t, "png", drawn.Tea, "jpeg", "\xff\xd8\xff\xe0", "gif", "GIF89a", "webp", "RIFF\n\n\n\nWEBP"))
	for _, file := range []string{"png", "jpeg", "gif", "webp"} {
		want := file + " is a picture, and room does not read pictures"
		prints(t, cli.Domain{Theory: room.Theory()}, true, []string{"view", "--env", file}, want)
	}
}

func TestImportKeepsTheQuestionsOfPicturesThatItLeavesOut(t *testing.T) {
	writeCharts(t)
	d := charts()
	prints(t, d, false, strings.Fields("import in --questions asked.csv --out data"),
		"left out in/blurred.png: the reading", "left out in/cat.png: no diagram", "no environment: 1 of 2",
		"wrote 1 environments and 2 questions")
	prints(t, d, false, strings.Fields("eval --data data --json"), `"correct": 1`)
	prints(t, d, true, strings.Fields("import cats --out none"), "no picture could be used; cats/cat.png: no diagram")
	prints(t, d, true, strings.Fields("import in --questions lost.csv --out none"), "lost.csv:2", `"coffee"`)
}

func TestPixelsToAnswerWithNoGo(t *testing.T) {
	drawn.NeedTesseract(t)
	writeCharts(t)
	prints(t, cli.Domain{Theory: flowchart.Theory()}, false, append(askOf("in/tea.png"), "--json"), `"pour"`)
}
