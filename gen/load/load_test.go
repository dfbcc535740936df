package load_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/theory/testbed"
)

// loadFiles writes files, given as names and contents, and loads theory.yaml, which must have no fault.
func loadFiles(t *testing.T, files ...string) *load.Spec {
	t.Helper()
	var diags diag.List
	spec, err := load.File(filepath.Join(testbed.Write(t, files...), "theory.yaml"), &diags)
	if err != nil || len(diags) > 0 {
		t.Fatalf("%v\n%s", err, diags)
	}
	return spec
}

func TestScalarsStayAsTheyWereWritten(t *testing.T) {
	spec := loadFiles(t, "theory.yaml", "theory: t\ntypes: {reply: [no, null, 1.0, True]}\n")
	got := load.Strings(spec.Types[len(spec.Types)-1].Values)
	if !slices.Equal(got, []string{"no", "null", "1.0", "True"}) {
		t.Errorf("got %q", got)
	}
}

func TestAMergeYieldsToAMappingsOwnKeys(t *testing.T) {
	spec := loadFiles(t, "theory.yaml", `
theory: t
environment:
  entity: &shared {size: int, tag: string}
  pair: {size: float, <<: *shared}
`)
	var got []string
	for _, field := range spec.Pair {
		got = append(got, fmt.Sprint(field.Name.Value, " ", field.Value.Value, " ", field.Name.Pos.Alias))
	}
	if !slices.Equal(got, []string{"tag string 5", "size float 0"}) {
		t.Errorf("got %q", got)
	}
}

func TestEachImportIsReadOnceFromBesideItsImporter(t *testing.T) {
	spec := loadFiles(t,
		"theory.yaml", "theory: t\nimports: [lib/a.yaml, lib/b.yaml]\nlanguage: {lexicon: words.txt}\n",
		"lib/a.yaml", "imports: [b.yaml]\n",
		"lib/b.yaml", "imports: [a.yaml, std/core]\n",
		"words.txt", "# none\n")
	var got []string
	for _, file := range spec.Files {
		got = append(got, file.Name)
	}
	if !slices.Equal(got, []string{"theory.yaml", "std/core", "lib/a.yaml", "lib/b.yaml", "words.txt"}) {
		t.Errorf("got %q", got)
	}
}

func TestAPlaceInAScalarIsFoundInTheFile(t *testing.T) {
	for _, c := range []struct {
		doc          string
		line, column int
		want         string
	}{
		{doc: "é + b", line: 1, column: 5, want: "2:10"},
		{doc: "'''a'' + b'", line: 1, column: 7, want: "2:15"},
		{doc: "|\n  a\n    + b", line: 2, column: 5, want: "4:7"},
		{doc: ">\n  a\n  + b", line: 1, column: 5, want: "4:5"},
		{doc: "a + b", line: 9, column: 1, want: "2:11"},
		{doc: `"\u00e9 + b"`, line: 1, column: 5, want: "2:6"},
	} {
		spec := loadFiles(t, "theory.yaml", "theory: t\ndoc: "+c.doc+"\n")
		if got := spec.Doc.At(c.line, c.column).Portable(); got != "theory.yaml:"+c.want {
			t.Errorf("%q: got %s, want %s", c.doc, got, c.want)
		}
	}
}

func TestSettingsAndExpectationsBecomeJSON(t *testing.T) {
	spec := loadFiles(t, "theory.yaml", `
theory: t
training: {epochs: 3, presets: {long: {epochs: 30}}}
examples:
  - {environment: e.json, form: f, expect: {a: [1.50, "2", True, null, inf]}}
`)
	if spec.Training[""] != `{"epochs":3}` || spec.Training["long"] != `{"epochs":30}` {
		t.Errorf("got %q", spec.Training)
	}
	if got := spec.Examples[0].Expect; got != `{"a":[1.5,"2",true,null,"inf"]}` {
		t.Errorf("got %s", got)
	}
}

func TestLoadingGoesOnAfterAFault(t *testing.T) {
	var diags diag.List
	source := "theory: t\ndco: x\nimports: [std/spatail]\nswitches: {fast: quickly}\n"
	spec := load.Source(diag.NewFile("t.yaml", "t.yaml", source), &diags)
	var got []string
	for _, d := range diags {
		got = append(got, d.Pos.String()+" "+d.Message)
	}
	want := []string{
		`t.yaml:2:1 unknown key "dco" (did you mean "doc"?)`,
		`t.yaml:3:11 there is no std/spatail (did you mean "std/spatial"?)`,
	}
	if !slices.Equal(got, want) || len(spec.Switches) != 1 {
		t.Errorf("got %q, and the switches %v", got, spec.Switches)
	}
}
