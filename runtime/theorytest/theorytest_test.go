package theorytest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/runtime/model"
)

func TestAnExampleFailsWithWhatWasFound(t *testing.T) {
	dir := t.TempDir()
	const env = `{"entities": [{"name": "a", "score": 0}, {"name": "b", "score": 0}], "labels": {"p": ["a"]}}`
	if err := os.WriteFile(filepath.Join(dir, "env.json"), []byte(env), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := newRunner(t.Context(), Suite{Theory: bench.Theory(), Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	r.settings.Grammar = false // so that a name alone is a question
	for _, c := range []struct {
		example Example
		failure string // the start of the error, or empty if the example passes
	}{
		{example: Example{Form: "count(p)", Expect: "1"}},
		{example: Example{Form: "p", Expect: `["a"]`}},
		{example: Example{Form: "p", Options: []string{"a", "b"}, Expect: `"a"`}},
		{example: Example{Question: "a", Form: "entity('a')"}},
		{example: Example{Question: "zzz", Expect: "null"}},
		{example: Example{Form: "count(p)", Expect: "2"}, failure: "expected: 2\nfound:    1, from count("},
		{example: Example{Form: "p", Options: []string{"a", "b"}, Expect: `"b"`}, failure: "expected: b\nfound:    a"},
		{example: Example{Question: "a", Form: "7"}, failure: "expected: 7\nfound:    entity("},
		{example: Example{Question: "zzz", Form: "7"}, failure: "expected: 7\nfound:    no logical form"},
		{example: Example{Question: "zzz", Expect: "1"}, failure: "expected: 1\nfound:    no answer"},
		{example: Example{Question: "zzz", Declined: true}},
		{example: Example{Question: "a", Declined: true}, failure: "expected: a declined question\nfound:    a, from"},
	} {
		c.example.Environment = "env.json"
		err := r.check(c.example)
		if (err == nil) != (c.failure == "") || err != nil && !strings.HasPrefix(err.Error(), c.failure) {
			t.Errorf("%+v gave %v, want %q", c.example, err, c.failure)
		}
	}
}

func TestAReplyMustHaveTheExpectedWords(t *testing.T) {
	reply := &model.Answer{Prediction: model.Prediction{Reading: new("What is red?"), Reason: "it is dark"}}
	for _, c := range []struct {
		example Example
		failure string
	}{
		{Example{Reading: "What is red?\n"}, "<nil>"},
		{Example{Reading: "What is blue?"}, "expected: What is blue?\nfound:    What is red?"},
		{Example{Sentence: "Nothing."}, "expected: Nothing.\nfound:    no sentence: it is dark"},
	} {
		if got := fmt.Sprint(checkReply(c.example, reply)); got != c.failure {
			t.Errorf("%+v gave %q, want %q", c.example, got, c.failure)
		}
	}
}
