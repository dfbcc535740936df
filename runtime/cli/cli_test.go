package cli_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

func execute(ctx context.Context, d cli.Domain, args ...string) (out, messages string, err error) {
	var results, notes strings.Builder
	root := d.Root()
	root.SetArgs(args)
	root.SetIn(strings.NewReader(""))
	root.SetOut(&results)
	root.SetErr(&notes)
	err = root.ExecuteContext(ctx)
	return results.String(), notes.String(), err
}

func TestAnExplanationSaysHowTheEnvironmentWasRead(t *testing.T) {
	d := foodweb.Domain()
	env := testbed.Must(d.LoadEnvironment(""))
	env.Notes = []string{"Rows eat columns."}
	d.ReadEnvironmentBytes = func(context.Context, string, []byte) (*world.Env, error) { return env, nil }
	out, _, err := execute(t.Context(), d, "ask", "what eats the mouse", "--explain")
	if err != nil || !strings.Contains(out, "How the environment was read\n  Rows eat columns.\n") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheReaderGetsTheCommandsContext(t *testing.T) {
	path := filepath.Join(t.TempDir(), "web")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	seen := make(chan error, 1)
	d := foodweb.Domain()
	d.ReadEnvironmentBytes = func(ctx context.Context, _ string, _ []byte) (*world.Env, error) {
		interrupt()
		seen <- ctx.Err()
		return nil, context.Canceled
	}
	_, _, err := execute(ctx, d, "ask", "what eats the mouse", "--env", path)
	if err == nil || !errors.Is(<-seen, context.Canceled) {
		t.Errorf("the reader missed the interrupt; the command gave %v", err)
	}
}

func TestCommandsSayWhatTheModelWasNotTrainedOn(t *testing.T) {
	d := foodweb.Domain()
	lexicon := d.Theory.Language.Lexicon
	t.Cleanup(func() { d.Theory.Language.Lexicon = lexicon })
	added := machine.Source{Name: "added", Text: "zorilla := N : lambda x: x == the('mouse')"}
	d.Theory.Language.Lexicon = append([]machine.Source{added}, lexicon...)
	changes := testbed.Must(d.LoadModel("")).Changes
	if len(changes) == 0 {
		t.Fatal("the theory did not change")
	}
	want := strings.Join(changes, "\n") + "\n"
	for _, args := range [][]string{{"ask", "what eats the mouse"}, {"run", "1"}, {"repl"}, {"inspect"}, {"lexicon"}} {
		_, messages, err := execute(t.Context(), d, args...)
		if err != nil || messages != want {
			t.Errorf("%q: %v, with %q; want %q", args, err, messages, want)
		}
	}
}

func TestEvidenceAndMarginAreFlags(t *testing.T) {
	const fact = "eats(entity('hawk'), entity('grass'))"
	for want, args := range map[string][]string{
		"value: true":                  {"--observe", fact},
		"search: exact":                {"--margin", "0"},
		"must be a number from 0 to 1": {"--margin", "NaN"},
		"the evidence is impossible":   {"--observe", fact, "--observe", "not " + fact},
		`the evidence "eats("`:         {"--observe", "eats("},
	} {
		out, _, err := execute(t.Context(), foodweb.Domain(), append([]string{"run", fact}, args...)...)
		if got := fmt.Sprint(out, err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", args, got, want)
		}
	}
}
