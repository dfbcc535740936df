package cli_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/scene"
)

// served starts a server, and returns what it said and how it describes its examples.
func served(t *testing.T, args ...string) (said, opens, examples string) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	messages, writer := io.Pipe()
	root := scene.Domain().Root()
	root.SetArgs(append([]string{"serve", "--addr", "127.0.0.1:0"}, args...))
	root.SetErr(writer)
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = writer.CloseWithError(root.ExecuteContext(ctx)) // it always returns nil
	}()
	defer func() { stop(); <-done }()
	for lines := bufio.NewScanner(messages); lines.Scan(); said += lines.Text() {
		url, isUp := strings.CutPrefix(lines.Text(), "listening on ")
		if !isUp {
			continue
		}
		reply, err := http.Get(url + "/v1/theory")
		if err != nil {
			t.Fatal(err)
		}
		var theory struct {
			Opens    string
			Examples json.RawMessage
		}
		err = json.NewDecoder(reply.Body).Decode(&theory)
		if err := errors.Join(err, reply.Body.Close()); err != nil {
			t.Fatal(err)
		}
		return said, theory.Opens, string(theory.Examples)
	}
	t.Fatal("the server did not start:", said)
	return "", "", ""
}

func TestAModelOpensOnAnEnvironmentThatFitsIt(t *testing.T) {
	dir := t.TempDir()
	const shelf = `{"id": "shelf", "entities": [{"name": "a", "features": {"round": 1, "flat": 0.1}}, ` +
		`{"name": "b", "features": {"round": 0.1, "flat": 1}}], "labels": {"category": {"cup": ["a"]}}}`
	for name, content := range map[string]string{
		data.EnvironmentsFile: shelf,
		data.QuestionsFile:    `{"id": "q", "environment": "shelf", "text": "the cup", "denotation": ["a"]}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	messagesOf := func(args ...string) string {
		var messages strings.Builder
		root := scene.Domain().Root()
		root.SetArgs(args)
		root.SetOut(&messages)
		root.SetErr(&messages)
		if err := root.ExecuteContext(t.Context()); err != nil {
			t.Fatal(args, err)
		}
		return messages.String()
	}
	path := filepath.Join(t.TempDir(), "my.model")
	messagesOf("train", "--data", dir, "--out", path)
	for _, command := range [][]string{{"ask", "the cup"}, {"view"}} {
		const warning = "trained on other data"
		if strings.Contains(messagesOf(command...), warning) ||
			!strings.Contains(messagesOf(append(command, "--model", path)...), warning) {
			t.Errorf("%s should warn of the new model alone", command[0])
		}
	}
	if got := messagesOf("inspect", "--model", path); !strings.Contains(got, dir) {
		t.Errorf("inspect does not show the data set:\n%s", got)
	}

	for _, c := range []struct {
		args        []string
		said, opens string
	}{
		{nil, "", "desk.json"},
		{[]string{"--model", path}, "its training data", "shelf.json"},
		{[]string{"--model", path, "--allow-host", "qa.example.org"}, "--data DATASET", "desk.json"},
		{[]string{"--model", path, "--allow-host", "qa.example.org", "--data", dir}, "", "shelf.json"},
		{[]string{"--env", "../../theory/scene/desk.json"}, "", "(2) desk.json"},
	} {
		said, opens, examples := served(t, c.args...)
		isListed := strings.Contains(examples, "shelf")
		if !strings.Contains(said, c.said) || opens != c.opens || isListed != (opens == "shelf.json") {
			t.Errorf("%q said %q and opens on %q", c.args, said, opens)
		}
		if c.said == "its training data" && strings.Contains(examples, "round") {
			t.Errorf("%q gives out the training data", c.args)
		}
		if _, own, _ := strings.Cut(examples, "shelf"); strings.Contains(own, "labels") {
			t.Errorf("%q lists labels", c.args)
		}
	}
}
