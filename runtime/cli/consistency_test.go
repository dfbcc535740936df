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
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestConsistencyCountsSentencesThatAreRightEverywhere(t *testing.T) {
	const environments = `{"id": "a", "entities": [{"name": "x", "score": 2}]}
		{"id": "b", "entities": [{"name": "x", "score": 2}]}`
	var lines []string
	ask := func(environment, text, label string) {
		const line = `{"id": %d, "environment": %q, "text": %q, "logical_form": "count(entities)", "denotation": %s}`
		lines = append(lines, fmt.Sprintf(line, len(lines), environment, text, label))
	}
	ask("a", "Always right?", "1")
	ask("b", "Once wrong", "7")
	ask("b", "Alone and right", "1")
	ask("b", "Alone and wrong", "7")
	distinct := strings.Join(lines, "\n")
	ask("b", "always  right", "1")
	ask("a", "Once wrong", "1")
	repeated := strings.Join(lines, "\n")

	t.Chdir(testbed.Write(t, data.EnvironmentsFile, environments))
	run := func(questions string, args ...string) string {
		t.Helper()
		if err := os.WriteFile(data.QuestionsFile, []byte(questions), 0o600); err != nil {
			t.Fatal(err)
		}
		args = append(args, "--data", ".", "--given", "logical-form")
		out, _, err := execute(t.Context(), cli.Domain{Theory: bench.Theory()}, args...)
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	run(repeated, "train", "--out", "m")
	tooLargeToHold := repeated + strings.Repeat("\n#"+strings.Repeat(" ", 1<<20), 17)
	for _, args := range [][]string{{"cv"}, {"eval", "--model", "m"}} {
		if out := run(repeated, args...); !strings.Contains(out, "consistency        50.0% (2 of 4;") {
			t.Errorf("%s printed:\n%s", args, out)
		}
		args = append(args, "--json")
		if out := run(distinct, args...); strings.Contains(out, "consistency") {
			t.Errorf("with no sentence asked twice, %s printed:\n%s", args, out)
		}
		for _, questions := range []string{repeated, tooLargeToHold} {
			var got struct {
				Correct     int
				Consistency model.Tally
			}
			err := json.Unmarshal([]byte(run(questions, args...)), &got)
			if err != nil || got.Correct != 4 || got.Consistency != model.NewTally(2, 4) {
				t.Errorf("%s on %d bytes: got %+v, %v", args, len(questions), got, err)
			}
		}
	}
}
