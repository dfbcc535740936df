package cli_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/testbed"
)

// The two environments disagree on what a high score means, so a model is wrong just on the one that it did not see.
func TestCrossValidationWritesEachFoldsOwnAnswers(t *testing.T) {
	const environments = `{"id": "a", "entities": [{"name": "x", "score": 2}], "labels": {"p": ["x"]}}
		{"id": "b", "entities": [{"name": "x", "score": 2}], "labels": {"p": []}}`
	const question = `{"id": "q%d", "environment": %q, "text": "t", "logical_form": "count(p)", "denotation": %d}
`
	questions := fmt.Sprintf(question+question+question, 1, "a", 1, 2, "b", 0, 3, "a", 1)
	t.Chdir(testbed.Write(t, data.EnvironmentsFile, environments, data.QuestionsFile, questions))
	cv := func(flags ...string) error {
		args := append([]string{"cv", "--data", ".", "--given", "logical-form"}, flags...)
		_, _, err := execute(t.Context(), cli.Domain{Theory: bench.Theory()}, args...)
		return err
	}
	for range 2 { // the second run replaces the files of the first
		if err := cv("--predictions", "answers.jsonl", "--report", "errors.html"); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for line := range strings.Lines(string(testbed.Must(os.ReadFile("answers.jsonl")))) {
		var answer struct {
			ID, Expected     string
			Fold, Denotation int
			Correct          bool
		}
		if err := json.Unmarshal([]byte(line), &answer); err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprint(answer))
	}
	if want := "[{q1 1 1 0 false} {q2 0 2 1 false} {q3 1 1 0 false}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	page := string(testbed.Must(os.ReadFile("errors.html")))
	if !strings.Contains(page, "bench: cross-validation") || !strings.Contains(page, "perception (3)") ||
		!strings.Contains(page, "cv --data . --given logical-form --predictions answers.jsonl --report errors.html") {
		t.Errorf("the report is:\n%s", page)
	}
	if err := cv("--predictions", data.QuestionsFile); !strings.Contains(fmt.Sprint(err), "will not overwrite") {
		t.Errorf("writing over the questions gave %v", err)
	}
	checkComparisons(t)
}

// checkComparisons holds a run with the labelled environment, which is always right, against the last run's files.
func checkComparisons(t *testing.T) {
	d := cli.Domain{Theory: bench.Theory()}
	against := func(file string, flags ...string) (string, error) {
		args := []string{"cv", "--data", ".", "--given", "logical-form,environment", "--against", file}
		out, _, err := execute(t.Context(), d, append(args, flags...)...)
		return out, err
	}
	var result struct {
		Against struct {
			Fixed, Broke []string
			PValue       float64 `json:"p_value"`
		}
	}
	if err := json.Unmarshal([]byte(testbed.Must(against("answers.jsonl", "--json"))), &result); err != nil {
		t.Fatal(err)
	}
	if c := result.Against; len(c.Fixed) != 3 || len(c.Broke) != 0 || math.Abs(c.PValue-0.25) > 1e-12 {
		t.Errorf("the comparison is %+v", c)
	}
	if out := testbed.Must(against("answers.jsonl")); !strings.Contains(out, "q2  t  was: 1  now: 0") {
		t.Errorf("the comparison is:\n%s", out)
	}
	lines := string(testbed.Must(os.ReadFile("answers.jsonl")))
	for want, content := range map[string]string{
		"other:1: the question q1 was": strings.Replace(lines, `"text":"t"`, `"text":"u"`, 1),
		"was scored on its answer":     strings.ReplaceAll(lines, `"metric":"denotation"`, `"metric":"answer"`),
		"now expects":                  strings.ReplaceAll(lines, `"expected":"1"`, `"expected":"2"`),
		"other:4: line 1 has the id":   lines + lines,
		"other:4: not a line":          lines + "{",
		"scored none":                  strings.ReplaceAll(lines, `"id":"q`, `"id":"r`),
		"is neither a model":           "notes",
	} {
		if err := os.WriteFile("other", []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := against("other"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
