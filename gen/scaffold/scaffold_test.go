package scaffold

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/theory/testbed"
)

var checkout = Source{Link: "../.."}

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
	o := Options{Dir: dir, Source: checkout}
	if err := o.write(dir, testbed.Must(o.plan(dir))); err != nil {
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
	absolute := testbed.Must(filepath.Abs(checkout.Link))
	if module.Module.Mod.Path != "example.com/my_shed" || module.Replace[0].New.Path != absolute {
		t.Errorf("got the module %s, linked to %s", module.Module.Mod.Path, module.Replace[0].New.Path)
	}
}

func TestARefusalWritesNothing(t *testing.T) {
	dir := testbed.Write(t, "notes.txt", "mine")
	for want, o := range map[string]Options{
		"is not an empty directory": {Dir: dir, Source: checkout},
		"is already there":          {Dir: filepath.Join(dir, "notes.txt"), Source: checkout},
		"is not a copy of p3":       {Dir: filepath.Join(dir, "new"), Source: Source{Link: dir}},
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

const tiny = "theory: tiny\n"

func entries(dir string) (names []string) {
	for _, entry := range testbed.Must(os.ReadDir(dir)) {
		names = append(names, entry.Name())
	}
	return names
}

func TestAnOwnTheoryGetsOnlyWhatBuildsIt(t *testing.T) {
	dir := filepath.Join(testbed.Write(t, "tiny/theory.yaml", tiny, "tiny/.gitignore", "mine"), "tiny")
	files := testbed.Must(Options{Dir: dir, Source: checkout}.plan(dir))
	want := []string{"Makefile", "example.json", "go.mod", "main.go", "tiny.model"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) || files["example.json"] != "" {
		t.Errorf("got %q, with the example %q", got, files["example.json"])
	}
}

func TestAFailureLeavesAnOwnTheorysDirectoryAsItWas(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOPRIVATE", "")
	t.Setenv("GONOPROXY", "none")
	const hook = "functions: {f: {returns: int, go: true}}\n"
	for want, files := range map[string][]string{
		"theory.yaml:2:":            {"theory.yaml", tiny + "functions: 3\n"},
		"functions written in Go":   {"theory.yaml", tiny + hook},
		"Makefile is already there": {"theory.yaml", tiny, "Makefile", "mine"},
		"If p3 cannot be fetched":   {"theory.yaml", tiny, "example.json", "{}", "data/notes.txt", "mine"},
	} {
		dir := testbed.Write(t, files...)
		before := entries(dir)
		err := New(t.Context(), Options{Dir: dir, Source: Source{Version: "v9.0.0"}, Log: io.Discard})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if after := entries(dir); !slices.Equal(after, before) {
			t.Errorf("%s: %q became %q", want, before, after)
		}
	}
}

func TestAFailureLeavesNoStarter(t *testing.T) {
	parent := t.TempDir()
	for _, dir := range []string{filepath.Join(parent, "new"), parent} {
		err := New(t.Context(), Options{Dir: dir, Source: Source{Copy: "missing"}})
		if left := entries(parent); err == nil || len(left) > 0 {
			t.Errorf("got %v, and %q is left", err, left)
		}
	}
}

func TestSourceBeside(t *testing.T) {
	const module = "module github.com/p3-lang/p3\n"
	dir := testbed.Must(filepath.EvalSymlinks(testbed.Write(t,
		"archive/p3", "", "archive/source/go.mod", module,
		"clone/bin/p3", "", "clone/go.mod", module,
		"other/bin/p3", "", "other/go.mod", "module other\n")))
	if err := os.Symlink(filepath.Join(dir, "archive/p3"), filepath.Join(dir, "link")); err != nil {
		t.Skip("no symbolic links: ", err)
	}
	for binary, want := range map[string]Source{
		"archive/p3":   {Copy: filepath.Join(dir, "archive/source")},
		"link":         {Copy: filepath.Join(dir, "archive/source")},
		"clone/bin/p3": {Link: filepath.Join(dir, "clone")},
		"other/bin/p3": {},
	} {
		if got, found := SourceBeside(filepath.Join(dir, binary)); got != want || found != (want != Source{}) {
			t.Errorf("%s: got %+v, %v", binary, got, found)
		}
	}
}
