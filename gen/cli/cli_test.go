package cli_test

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen/cli"
	"github.com/p3-lang/p3/runtime/toolchain"
	"github.com/p3-lang/p3/theory/testbed"
)

func run(args ...string) (stdout, stderr string, err error) {
	var out, log strings.Builder
	root := cli.Root()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetOut(&out)
	root.SetErr(&log)
	root.SetArgs(args)
	err = root.Execute()
	return out.String(), log.String(), err
}

func theoryWithBody(t *testing.T, body string) string {
	t.Helper()
	dir := testbed.Write(t, "theory.yaml", "theory: t\nfunctions: {f: {returns: int, body: "+body+"}}\n")
	return filepath.Join(dir, "theory.yaml")
}

func TestAFaultyTheoryIsReportedOnce(t *testing.T) {
	path := theoryWithBody(t, "nope")
	for _, args := range [][]string{{"check", path}, {"gen", path, "--out", t.TempDir()}} {
		stdout, stderr, err := run(args...)
		if !errors.Is(err, toolchain.ErrReported) || stdout != "" || strings.Count(stderr, "theory.yaml:2:37: ") != 1 {
			t.Errorf("%s: got %v, %q and %q", args[0], err, stdout, stderr)
		}
	}
}

func TestGenWritesUnlessItOnlyChecks(t *testing.T) {
	path := theoryWithBody(t, "1")
	out := filepath.Join(t.TempDir(), "generated")
	for range 2 {
		_, _, err := run("gen", path, "--out", out, "--check")
		if err == nil || !strings.Contains(err.Error(), "is stale") {
			t.Fatalf("a missing package gave %v", err)
		}
	}
	for _, args := range [][]string{
		{"check", path},
		{"gen", path, "--out", out},
		{"gen", path, "--out", out, "--check"},
	} {
		if _, stderr, err := run(args...); err != nil {
			t.Errorf("%s: %v\n%s", args, err, stderr)
		}
	}
}

func TestSchemaPrintsJSON(t *testing.T) {
	stdout, _, err := run("schema")
	var schema struct{ Properties map[string]json.RawMessage }
	if err != nil || json.Unmarshal([]byte(stdout), &schema) != nil || schema.Properties["predicates"] == nil {
		t.Errorf("got %v and %.200s", err, stdout)
	}
}
