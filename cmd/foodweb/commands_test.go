package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const question = "what eats the mouse"

// sentence is how the answer ends. It may start with "probably".
const sentence = "snake and the hawk eat the mouse."

func TestAskAndRun(t *testing.T) {
	hasFields(t, succeed(t, "ask", question, "--option", "grass", "--option", "hawk", "--json", "--explain"),
		"answer", "denotation", "logical_form", "probability", "sentence", "reading",
		"denotations", "options", "explanation")
	contains(t, succeed(t, "ask", question, "--explain"),
		sentence, "understood as: What eats the mouse?", "Parse", "Logical forms", "eats(snake, mouse) = true")
	contains(t, succeed(t, "ask", question, "--force", "eats(snake, mouse)=false"), "hawk eats the mouse.")
	web := write(t.TempDir(), "web.txt", "mouse eats grass\nowl eats mouse\n")
	contains(t, succeed(t, "ask", "--env", web, question, "--exact", "--json"), `"owl"`, `"exact": true`)
	contains(t, succeed(t, "run", "--env", web, "count(entities)", "--json"), `"denotation": 3`)
}

func TestSmallCommands(t *testing.T) {
	contains(t, succeed(t, "--version"), "foodweb version ")
	contains(t, succeed(t, "completion", "bash"), "__start_foodweb")
	contains(t, succeed(t, "inspect"), "theory foodweb", "parse_beam", "Strongest weights")
	hasFields(t, succeed(t, "inspect", "--json"), "theory", "settings", "summary", "weights")
	hasFields(t, succeed(t, "schema"), "properties")
}

func TestTheREPLReadsAPipe(t *testing.T) {
	lines := []string{question, ":nonsense", ":force eats(snake, mouse)=false", question, "= count(entities)"}
	c := self("repl")
	c.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	out, messages := finish(t, c, 0)
	contains(t, out, "value: {snake, hawk}", "value: {hawk}", "count(entities)")
	contains(t, messages, "unknown command :nonsense")
}

func TestFromDataToScores(t *testing.T) {
	set := dataSet(t)
	model := filepath.Join(t.TempDir(), "my.model")
	succeed(t, "train", "--data", set, "--out", model,
		"--preset", "paper", "--supervision", "qa", "--epochs", "1", "--seed", "7", "--threads", "1")
	contains(t, succeed(t, "inspect", "--model", model, "--json"),
		`"scoring": "raw"`, `"supervision": "qa"`, `"seed": 7`)
	lines := strings.Split(strings.TrimSpace(succeed(t, "predict", "--model", model, "--data", set)), "\n")
	if len(lines) != 4 {
		t.Fatal(lines)
	}
	hasFields(t, lines[0], "id", "answer", "denotation", "logical_form", "probability")
	contains(t, succeed(t, "eval", "--data", set, "--json"), `"correct": 4`, `"total": 4`, `"accuracy": 1`)
	scores := succeed(t, "cv", "--data", set, "--folds", "2", "--epochs", "1", "--json")
	hasFields(t, scores, "correct", "accuracy")
	contains(t, scores, `"total": 4`)
}

func TestALexiconFeedsBack(t *testing.T) {
	set, dir := dataSet(t), t.TempDir()
	model := filepath.Join(dir, "my.model")
	lexicon := succeed(t, "lexicon")
	for line := range strings.Lines(lexicon) {
		if rest, ok := strings.CutPrefix(line, "eat "); ok {
			lexicon += "gulp " + rest
		}
	}
	succeed(t, "train", "--data", set, "--out", model, "--epochs", "1", "--lexicon", write(dir, "lexicon.txt", lexicon))
	contains(t, succeed(t, "lexicon", "--model", model), "\ngulp ")
}

func TestImport(t *testing.T) {
	source, out := t.TempDir(), filepath.Join(t.TempDir(), "set")
	for folder, content := range map[string]string{
		"annotations": `{"text": {"T0": {"id": "T0", "value": "grass", "rectangle": [[0, 0], [40, 20]]},
			"T1": {"id": "T1", "value": "mouse", "rectangle": [[0, 90], [40, 110]]}}, "relationships": {}}`,
		"questions": `{"questions": {"What eats grass?": {"questionId": "1.png-0",
			"answerTexts": ["grass", "mouse"], "correctAnswer": 1}}}`,
	} {
		check(os.Mkdir(filepath.Join(source, folder), 0o700))
		write(filepath.Join(source, folder), "1.png.json", content)
	}
	succeed(t, "import", source, "--out", out)
	contains(t, succeed(t, "eval", "--data", out, "--json"), `"total": 1`)
	mine := write(t.TempDir(), "questions.jsonl", "mine")
	finish(t, self("import", source, "--out", filepath.Dir(mine)), 1)
	if read(mine) != "mine" {
		t.Error("import overwrote a file that it did not write")
	}
}

func TestPredictAnswersAroundAMalformedLine(t *testing.T) {
	out, messages := finish(t, self("predict", "--data", dataSet(t, `{"id": "broken`)), 1)
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if len(lines) != 5 {
		t.Fatal(out)
	}
	hasFields(t, lines[0], "error")
	contains(t, messages, "questions.jsonl:1")
	for _, line := range lines[1:] {
		contains(t, line, `"answer":1`)
	}
}

func TestMistakesAreNamedBeforeAnyWork(t *testing.T) {
	set, dir := dataSet(t), t.TempDir()
	notes := write(dir, "notes.checkpoint", "mine")
	for _, c := range [][]string{
		{"cannot write", "train", "--data", set, "--out", filepath.Join(dir, "absent", "my.model")},
		{"will not overwrite", "train", "--data", set, "--out", notes},
		{"will not overwrite", "train", "--data", set, "--out", filepath.Join(dir, "notes")},
		{"will not overwrite", "eval", "--data", set, "--report", notes},
		{"unknown setting", "cv", "--data", set, "--set", "epocs=1"},
		{"unknown metric", "eval", "--data", set, "--metric", "luck"},
		{"given", "predict", "--data", set, "--given", "luck"},
		{"is not a fact", "ask", question, "--force", "eats"},
		{"takes one question", "ask", "what", "eats"},
		{"the logical form", "run", "count("},
	} {
		want, args := c[0], c[1:]
		out, messages := finish(t, self(args...), 1)
		contains(t, messages, want)
		if out != "" || strings.Contains(messages, "epoch 1") || read(notes) != "mine" {
			t.Errorf("%q did some work: %s%s", args, out, messages)
		}
	}
}

func TestServeIsOnLoopbackAndAnswersAsAskDoes(t *testing.T) {
	url := serve(t, self())
	contains(t, url, "http://127.0.0.1:")
	contains(t, succeed(t, "serve", "--help"), `(default "127.0.0.1:8080")`)
	r, err := http.Post(url+"/v1/ask", "application/json", strings.NewReader(`{"text": "`+question+`"}`))
	check(err)
	defer r.Body.Close()
	var want bytes.Buffer
	check(json.Compact(&want, []byte(succeed(t, "ask", question, "--json"))))
	contains(t, string(must(io.ReadAll(r.Body))), want.String())
}

func TestGivenUsesTheLabelledForm(t *testing.T) {
	set := dataSet(t, `{"id": "f", "environment": "meadow", "text": "zzz", "denotation": 7, "logical_form": "7"}`)
	contains(t, succeed(t, "eval", "--data", set, "--json"), `"correct": 4`)
	contains(t, succeed(t, "predict", "--data", set, "--given", "logical-form"),
		`"id":"f","answer":null,"denotation":7`)
}

func TestAProxysHostMustBeAllowed(t *testing.T) {
	url := serve(t, self("--allow-host=qa.example.org"))
	for host, want := range map[string]int{"qa.example.org": 200, "example.org": 403, "localhost:1": 200} {
		request := must(http.NewRequest(http.MethodGet, url+"/healthz", nil))
		request.Host = host
		r, err := http.DefaultClient.Do(request)
		check(err)
		r.Body.Close()
		if r.StatusCode != want {
			t.Errorf("%s: got %d, want %d", host, r.StatusCode, want)
		}
	}
}
