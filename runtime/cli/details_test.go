package cli_test

import (
	"encoding/json"
	"fmt"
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
	if !strings.Contains(page, "bench: cross-validation") || !strings.Contains(page, "perception (3)") {
		t.Errorf("the report is:\n%s", page)
	}
	if err := cv("--predictions", data.QuestionsFile); !strings.Contains(fmt.Sprint(err), "will not overwrite") {
		t.Errorf("writing over the questions gave %v", err)
	}
}
