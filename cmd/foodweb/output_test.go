package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
)

func TestLostOutputIsAFailure(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer full.Close()
	set := dataSet(t)
	for _, args := range [][]string{
		{"ask", question}, {"ask", question, "--json"}, {"run", "1"}, {"repl"}, {"inspect"}, {"lexicon"}, {"schema"},
		{"eval", "--data", set}, {"predict", "--data", set}, {"cv", "--data", set, "--folds", "2", "--epochs", "1"},
		{"--help"}, {"--version"}, {"completion", "bash"},
	} {
		var messages strings.Builder
		c := self(args...)
		c.Stdin = strings.NewReader(question + "\n")
		c.Stdout = full
		c.Stderr = &messages
		err := c.Run()
		if c.ProcessState.ExitCode() != 1 || !strings.Contains(messages.String(), "cannot write the output") {
			t.Errorf("%q: %v, with %q", args, err, &messages)
		}
	}
}

const (
	hostile = "ha\u202ew\u009b\x1bk"
	escaped = `ha\u202ew\u009b\u001bk`
)

func isControl(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }

func TestUsersTextStaysText(t *testing.T) {
	dir := t.TempDir()
	model := filepath.Join(dir, hostile+".model")
	set := dataSet(t, `{"id": "`+escaped+`", "environment": "meadow", "text": "zzz", "denotation": "none such"}`)
	lexicon := write(dir, "lexicon.txt", "raptor := N : lambda x: x == the('ha\u202ew\u009bk')")
	for _, c := range []struct {
		status int
		args   []string
	}{
		{0, []string{"ask", question, "--option", hostile, "--explain"}},
		{0, []string{"run", "'" + escaped + "'"}},
		{0, []string{"run", "'" + escaped + "'", "--json"}},
		{1, []string{"ask", question, "--env", hostile}},
		{1, []string{"ask", question, "--" + hostile}},
		{0, []string{"predict", "--data", set}},
		{0, []string{"train", "--data", set, "--out", model, "--epochs", "1", "--lexicon", lexicon}},
		{0, []string{"inspect", "--model", model}},
		{0, []string{"inspect", "--model", model, "--json"}},
		{0, []string{"lexicon", "--model", model}},
	} {
		out, messages := finish(t, self(c.args...), c.status)
		if strings.ContainsFunc(out+messages, isControl) {
			t.Errorf("%q printed a control: %.500q", c.args, out+messages)
		}
		contains(t, out+messages, `ha\u202ew\u009b`)
	}
}

func TestEscapedJSONIsEqual(t *testing.T) {
	var reply struct{ Options []struct{ Text string } }
	check(json.Unmarshal([]byte(succeed(t, "ask", question, "--option", `\`+hostile, "--json")), &reply))
	got := reply.Options[0].Text
	if got != `\`+hostile {
		t.Errorf("got %q", got)
	}
}
