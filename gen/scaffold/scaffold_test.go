package scaffold

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestNameOf(t *testing.T) {
	for dir, want := range map[string]string{
		"src/garden": "garden", "My Shed!": "my_shed", "2nd": "theory2nd", "---": "theory",
	} {
		if got := nameOf(dir); got != want {
			t.Errorf("%s: got %s, want %s", dir, got, want)
		}
	}
}

func TestTheStarterTakesItsDirectorysName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "My Shed")
	if err := (Options{Replace: "../.."}).writeModule(dir); err != nil {
		t.Fatal(err)
	}
	written := os.DirFS(dir)
	for _, name := range []string{"main.go", ".gitignore", "Makefile", "my_shed.model", "data/questions.jsonl"} {
		content, err := fs.ReadFile(written, name)
		if err != nil || strings.Contains(string(content), "{{name}}") {
			t.Errorf("%s is missing, or has a blank left in it: %v", name, err)
		}
	}
	theory, diags, err := gen.Check(filepath.Join(dir, "theory.yaml"))
	if theory == nil || len(diags) > 0 {
		t.Errorf("the starter theory gave %v\n%s", err, diags)
	}
	module := testbed.Must(modfile.Parse("go.mod", testbed.Must(fs.ReadFile(written, "go.mod")), nil))
	checkout := testbed.Must(filepath.Abs("../.."))
	if module.Module.Mod.Path != "example.com/my_shed" || module.Replace[0].New.Path != checkout {
		t.Errorf("got the module %s, linked to %s", module.Module.Mod.Path, module.Replace[0].New.Path)
	}
}

func TestARefusalWritesNothing(t *testing.T) {
	dir := testbed.Write(t, "notes.txt", "mine")
	for want, o := range map[string]Options{
		"is not an empty directory": {Dir: dir, Replace: "../.."},
		"is already there":          {Dir: filepath.Join(dir, "notes.txt"), Replace: "../.."},
		"is not a copy of p3":       {Dir: filepath.Join(dir, "new"), Replace: dir},
	} {
		err := New(t.Context(), o)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if got := testbed.Must(os.ReadDir(dir)); len(got) != 1 {
		t.Errorf("the directory has %v", got)
	}
}
