package gen_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/theory/testbed"
)

// diagnose checks theory.yaml among some files, which are given as names and contents.
func diagnose(t *testing.T, files ...string) diag.List {
	t.Helper()
	_, diags, err := gen.Check(filepath.Join(testbed.Write(t, files...), "theory.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return diags.Sorted()
}

// unmarked splits a faulty theory from what it expects: a » at the place of each diagnostic, and
// at the end a "# want" line with part of each message.
func unmarked(source string) (theory string, places, messages []string) {
	theory, wants, _ := strings.Cut(source, "# want ")
	for number, line := range strings.Split(theory, "\n") {
		for strings.Contains(line, "»") {
			before, after, _ := strings.Cut(line, "»")
			places = append(places, fmt.Sprintf("theory.yaml:%d:%d", number+1, len([]rune(before))+1))
			line = before + after
		}
	}
	return strings.ReplaceAll(theory, "»", ""), places, strings.Split(strings.TrimSpace(wants), "\n# want ")
}

func TestFaultyTheories(t *testing.T) {
	for _, file := range testbed.Must(txtar.ParseFile("testdata/faults.txtar")).Files {
		t.Run(file.Name, func(t *testing.T) {
			theory, places, messages := unmarked(string(file.Data))
			diags := diagnose(t, "theory.yaml", theory)
			if len(diags) != len(places) {
				t.Fatalf("want %d diagnostics, got:\n%s", len(places), diags)
			}
			for i, d := range diags {
				shown := diag.List{d}.String()
				if d.Pos.Portable() != places[i] || !strings.Contains(shown, messages[i]) {
					t.Errorf("want %s: %s\ngot %s", places[i], messages[i], shown)
				}
			}
		})
	}
}

func TestDiagnosticShowsItsLineAndACaret(t *testing.T) {
	got := diagnose(t, "theory.yaml", "theory: t\nfunctions:\n  f: {returns: int, body: größe}\n").String()
	want := "    3 |   f: {returns: int, body: größe}\n      |                           ^\n"
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestLexiconIsCheckedAgainstTheTheory(t *testing.T) {
	diags := diagnose(t,
		"theory.yaml", "theory: t\npredicates: {red: {args: {x: entity}}}\n"+
			"language: {lexicon: words.txt, categories: {N: set(entity)}}\n",
		"words.txt", "# colours\nred := N : rde\nmany := N : count(red)\n"+
			"odd := N/ : red\nno separator\nred := N : red\n")
	want := []string{
		`words.txt:2:12 unknown name "rde" (did you mean "red"?)`,
		"words.txt:3:1 the form does not fit the category N",
		`words.txt:4:1 "N/" is not a category`,
		"words.txt:5:1 expected WORDS := CATEGORY : FORM",
	}
	if len(diags) != len(want) {
		t.Fatalf("got\n%s", diags)
	}
	for i, d := range diags {
		got := d.Pos.Portable() + " " + d.Message
		if !strings.HasPrefix(got, want[i]) {
			t.Errorf("got %s, want %s", got, want[i])
		}
	}
}

func TestErrorInAnImportNamesThatFile(t *testing.T) {
	diags := diagnose(t,
		"theory.yaml", "theory: t\nimports: [lib/a.yaml]\n",
		"lib/a.yaml", "imports: [a.yaml]\nfunctions: {f: {returns: int, body: nope}}\n")
	if len(diags) != 1 || diags[0].Pos.Portable() != "lib/a.yaml:2:37" {
		t.Errorf("got\n%s", diags)
	}
}

func TestLimitsOnTheories(t *testing.T) {
	bomb := "theory: t\ndoc: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 12 {
		bomb += fmt.Sprintf("k%d: &a%d [%s]\n", i, i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	deep := strings.Repeat("(", 5000) + "1" + strings.Repeat(")", 5000)
	for variable, theory := range map[string]string{
		"P3_MAX_YAML_NODES": bomb,
		"P3_MAX_NESTING":    "theory: t\nfunctions: {f: {returns: int, body: " + deep + "}}",
	} {
		got := diagnose(t, "theory.yaml", theory)
		if len(got) != 1 || !strings.Contains(got[0].Message, variable) {
			t.Errorf("want a refusal that names %s, got %.300s", variable, got)
		}
	}
}

func TestErrorsSayWhatToWriteInstead(t *testing.T) {
	for name, want := range map[string]string{
		"optional-sum.yaml": "9:11: sum cannot add the missing values that a list[optional[float]] may hold; " +
			"leave them out, as in sum([v for v in prices if v != None])",
		"tag.yaml": `8:11: YAML reads "!" as a tag, and drops it; write "not"`,
	} {
		output, diags, err := gen.Compile("testdata/cases/"+name, t.TempDir())
		if output != nil || err != nil || !strings.Contains(diags.String(), name+":"+want) {
			t.Errorf("%s: got %v\n%s", name, err, diags)
		}
	}
}

func TestAControlCharacterHasItsPlace(t *testing.T) {
	diags := diagnose(t, "theory.yaml", "theory: t\n\ndoc: é\x7f\n")
	if len(diags) != 1 || diags[0].Pos.Portable() != "theory.yaml:3:7" {
		t.Errorf("got\n%s", diags)
	}
}
