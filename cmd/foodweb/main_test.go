package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/theory/foodweb"
)

// The test binary stands in for the command, so that tests meet real exit codes and signals.
const asCommand = "P3_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// self is the foodweb command with these arguments.
func self(args ...string) *exec.Cmd {
	c := exec.Command(must(os.Executable()), args...)
	c.Env = append(os.Environ(), asCommand+"=1")
	return c
}

// finish runs a command, which must exit with status.
func finish(t *testing.T, c *exec.Cmd, status int) (stdout, stderr string) {
	t.Helper()
	var out, messages strings.Builder
	c.Stdout, c.Stderr = &out, &messages
	err := c.Run()
	if c.ProcessState.ExitCode() != status {
		t.Fatalf("%q: %v, want status %d\n%s%s", c.Args[1:], err, status, &out, &messages)
	}
	return out.String(), messages.String()
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	out, _ := finish(t, self(args...), 0)
	return out
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.2000s", part, text)
		}
	}
}

func hasFields(t *testing.T, object string, names ...string) {
	t.Helper()
	var fields map[string]json.RawMessage
	check(json.Unmarshal([]byte(object), &fields))
	for _, name := range names {
		if fields[name] == nil {
			t.Errorf("no field %q in %.500s", name, object)
		}
	}
}

func write(dir, name, content string) string {
	path := filepath.Join(dir, name)
	check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func read(path string) string { return string(must(os.ReadFile(path))) }

// dataSet writes the extra lines, and then four questions about the embedded example.
func dataSet(t *testing.T, extra ...string) string {
	dir := t.TempDir()
	var env bytes.Buffer
	check(json.Compact(&env, []byte(foodweb.Domain().Examples[0].Text)))
	write(dir, "environments.jsonl", env.String())
	const line = `{"id": "q%d", "environment": "meadow", "text": "what eats the %s", ` +
		`"options": ["clover", %q], "answer": 1}`
	for i, meal := range []struct{ food, eater string }{
		{"mouse", "snake"}, {"rabbit", "fox"}, {"grasshopper", "frog"}, {"snake", "hawk"},
	} {
		extra = append(extra, fmt.Sprintf(line, i, meal.food, meal.eater))
	}
	write(dir, "questions.jsonl", strings.Join(extra, "\n"))
	return dir
}

// serve starts a serve command on a free port, with no host, and returns its URL.
func serve(t *testing.T, c *exec.Cmd) string {
	t.Helper()
	c.Args = append(c.Args, "serve", "--addr", ":0")
	messages := bufio.NewReader(must(c.StderrPipe()))
	check(c.Start())
	t.Cleanup(func() {
		check(c.Process.Signal(os.Interrupt))
		if c.Wait() != nil {
			t.Errorf("the server ended with %v", c.ProcessState)
		}
	})
	line, _ := messages.ReadString('\n')
	url, ok := strings.CutPrefix(strings.TrimSpace(line), "listening on ")
	if !ok {
		t.Fatal(line)
	}
	return url
}
