package ccg_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/paper"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/theory/testbed"
)

var (
	theory = paper.Theory()
	env    = testbed.Must(theory.Schema.Parse("env",
		`{"entities": [{"name": "mice"}, {"name": "snakes"}, {"name": "barn owl"}]}`))
)

func read(source string) (*ccg.Lexicon, error) {
	return ccg.ReadLexicon(theory, []vm.Source{{Name: "words", Text: source}})
}

func parse(lexicon *ccg.Lexicon, question string, options ccg.Options) (*ccg.Parser, []ccg.Form) {
	m := vm.New(theory)
	m.Open(context.Background(), env, &vm.Policy{})
	options.Weights = &weights.Table{}
	options.Beam = 10_000
	sentence := testbed.Must(lexicon.Sentence(question, m, true))
	parser := ccg.NewParser(lexicon)
	return parser, testbed.Must(parser.Parse(context.Background(), sentence, options))
}

// bestFeatures names the features of the best form's parses.
func bestFeatures(parser *ccg.Parser, forms []ccg.Form) (names []string) {
	forms[0].Mass = 1
	var gradient weights.Gradient
	parser.Backward(&gradient)
	for _, f := range gradient {
		names = append(names, f.String())
	}
	return names
}

func spell(d *ccg.Derivation) string {
	if len(d.Children) == 0 {
		return d.Category
	}
	var children []string
	for _, child := range d.Children {
		children = append(children, spell(child))
	}
	return fmt.Sprintf("[%s %s %s]", d.Category, d.Rule, strings.Join(children, " "))
}

func TestFigure2(t *testing.T) {
	lexicon := testbed.Must(ccg.ReadLexicon(theory, theory.Language.Lexicon))
	parser, forms := parse(lexicon, "If mice die, snakes will ___?", ccg.Options{SkipCost: 1})
	if forms[0].Term.String() != "lambda f: cause(decrease(get_organism('mice')), f(get_organism('snakes')))" {
		t.Errorf("got %s", forms[0].Term)
	}
	d := parser.Derivation(forms[0])
	got := spell(d)
	if got != `[S > [S/N > (S/N)/S [S < N S\N]] N]` || d.End != 4 || forms[0].Score != -1 {
		t.Errorf("got %s up to word %d, with score %g", got, d.End, forms[0].Score)
	}
}

func TestAllSevenFeatureFamilies(t *testing.T) {
	lexicon := testbed.Must(read(`feed on := (S{0}\N{1})/N{2} : lambda y, x: eats(x, y)`))
	shorten := strings.NewReplacer(
		`(S{0}\N{1})/N{2} : `, "", "lambda x: lambda y: eats(y, x)", "EATS", "get_organism('NAME')", "NAME")
	var got []string
	for _, name := range bestFeatures(parse(lexicon, "snakes often feed on mice", ccg.Options{SkipCost: 1})) {
		got = append(got, shorten.Replace(name))
	}
	want := []string{
		"entry | feed on | EATS", "entry | an entity's name | N : NAME", "entry | an entity's name | N : NAME",
		"skip | often",
		"argument 1 of EATS | NAME", "argument 2 of EATS | NAME",
		"distance to argument 1 of EATS | 0", "distance to argument 2 of EATS | 2",
		`combinator (S\N)/N N => S\N`, `combinator N S\N => S`,
		`combinator (S\N)/N N => S\N | EATS`, `combinator N S\N => S | EATS`,
		"root S | EATS",
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestModifiersPassTheirHeadUnlessMarkupSaysOtherwise(t *testing.T) {
	for category, head := range map[string]string{
		"N/N":       "get_organism('NAME')",
		"N{1}/N{1}": "get_organism('NAME')",
		"N{0}/N{1}": "lambda x: x",
	} {
		lexicon := testbed.Must(read("the := " + category + " : lambda x: x"))
		features := bestFeatures(parse(lexicon, "the mice", ccg.Options{SkipCost: 100}))
		if !slices.Contains(features, "root N | "+head) {
			t.Errorf("%s: the root's head is not %s", category, head)
		}
	}
}

const grammar = `eat := (S\N)/N : lambda y, x: eats(x, y)
never := (S\N)/(S\N) : lambda f, x: not f(x)
N => S/(S\N) : lambda x, f: f(x)`

func TestCompositionAndRaisingAddParsesButNoMeaning(t *testing.T) {
	lexicon := testbed.Must(read(grammar))
	// Application has one parse, and raising the subject a second. Composition brackets those in four more ways.
	for composition, parses := range map[bool]float64{false: 2, true: 7} {
		_, forms := parse(lexicon, "barn owls never eat mice", ccg.Options{SkipCost: 1000, Composition: composition})
		whole := slices.DeleteFunc(forms, func(f ccg.Form) bool { return f.Score < -100 })
		const want = "not eats(get_organism('barn owl'), get_organism('mice'))"
		if len(whole) != 1 || whole[0].Term.String() != want || math.Abs(math.Exp(whole[0].Score)-parses) > 1e-9 {
			t.Errorf("composition %t: got %v with %g parses", composition, whole[0].Term, math.Exp(whole[0].Score))
		}
	}
}

func TestParsingChangesNothing(t *testing.T) {
	lexicon := testbed.Must(read(grammar))
	before := lexicon.String()
	results := make([]string, 8)
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() {
			_, forms := parse(lexicon, "snakes never never eatt mice", ccg.Options{Composition: true})
			for _, form := range forms {
				results[i] += fmt.Sprintln(form.Term, form.Score)
			}
		})
	}
	group.Wait()
	if len(slices.Compact(results)) != 1 || results[0] == "" || lexicon.String() != before {
		t.Errorf("results differ: %q", results)
	}
}

func TestLexiconsReadTheSameHoweverTheyAreSaved(t *testing.T) {
	want := "café := N : organism\nfeed on := N : organism @ 1.5\n" +
		"prey on := N : organism @ 1.5\neat := N : organism @ 1.5\n"
	for _, source := range []string{
		"café := N : organism\n(feed|prey) on | eat := N : organism @ 1.5",
		"\ufeff# words\r\n\r\n  CAFE\u0301:=N:organism  # a comment\r\n" +
			"( Feed | prey )  on|eat  :=  (N) : lambda y: organism(y) @ 1.5 # another\r\ncafé := N : organism\r\n",
	} {
		got := testbed.Must(read(source)).String()
		if got != strings.ReplaceAll(want, "organism", "lambda x: organism(x)") {
			t.Errorf("got\n%s", got)
		}
	}
}

// FuzzLexicon checks that a lexicon that reads can be written, read again and used.
func FuzzLexicon(f *testing.F) {
	f.Add(grammar + " @ -1\n(a|) mice := N{1}/N{1} : lambda x: x # c")
	f.Fuzz(func(t *testing.T, source string) {
		lexicon, err := read(source)
		if err != nil {
			return
		}
		if again, err := read(lexicon.String()); err != nil || again.String() != lexicon.String() {
			t.Errorf("%q does not read back: %v", lexicon, err)
		}
		parse(lexicon, "snakes never eat a mice", ccg.Options{Composition: true})
	})
}

func TestANumericCategoryReadsAnyNumber(t *testing.T) {
	numbers := logic.Field{Name: "Num", Type: logic.Float}
	counting := *theory
	counting.Language.Categories = append(slices.Clone(theory.Language.Categories), numbers)
	counting.Language.Roots = nil
	sources := []vm.Source{{Name: "words", Text: `under := (S\Num)/Num : lambda b, a: a < b`}}
	lexicon := testbed.Must(ccg.ReadLexicon(&counting, sources))
	_, forms := parse(lexicon, "is twenty one under 3,950.5?", ccg.Options{SkipCost: 1})
	if forms[0].Term.String() != "21 < 3950.5" {
		t.Errorf("got %s", forms[0].Term)
	}
}

func TestNestedRelativeClausesKeepTheirMeaning(t *testing.T) {
	lexicon := testbed.Must(read(`things := Set : lambda x: organism(x)
		eating := (Set\Set)/Set : lambda g, f, x: f(x) and exists(lambda y: g(y) and eats(x, y))`))
	want := testbed.Must(theory.Signature.Parse("lambda a: organism(a) and " +
		"exists(lambda b: organism(b) and eats(a, b) and exists(lambda c: organism(c) and eats(b, c)))"))
	_, forms := parse(lexicon, "things eating things eating things", ccg.Options{SkipCost: 1})
	if !slices.ContainsFunc(forms, func(f ccg.Form) bool { return f.Term.Equal(want) }) {
		t.Errorf("no parse means %s", want)
	}
}

func TestParsingStopsWithItsContext(t *testing.T) {
	lexicon := testbed.Must(ccg.ReadLexicon(theory, theory.Language.Lexicon))
	m := vm.New(theory)
	m.Open(t.Context(), env, &vm.Policy{})
	sentence := testbed.Must(lexicon.Sentence(strings.Repeat("if mice die snakes ", 50), m, true))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := ccg.NewParser(lexicon).Parse(ctx, sentence, ccg.Options{Weights: &weights.Table{}, Beam: 100})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestALexiconIsComposed(t *testing.T) {
	for source, want := range map[string]string{
		"cafe := N : get_organism('cafe\u0301')":              "cafe := N : get_organism('caf\u00e9')\n",
		"the\u0301 := E\u0301{e\u0301} : get_organism('tea')": "th\u00e9 := \u00c9{\u00e9} : get_organism('tea')\n",
		// The tilde does not join the letter of the escape.
		"odd := N : get_organism('\\n\u0303')": "odd := N : get_organism('\\n\u0303')\n",
	} {
		if got := testbed.Must(read(source)).String(); got != want {
			t.Errorf("got %+q, want %+q", got, want)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	lexicon := testbed.Must(read(grammar))
	m := vm.New(theory)
	m.Open(b.Context(), env, &vm.Policy{})
	sentence := testbed.Must(lexicon.Sentence(strings.Repeat("snakes never never eat mice ", 4), m, true))
	options := ccg.Options{Weights: &weights.Table{}, Beam: 100, Composition: true, SkipCost: 1}
	parser := ccg.NewParser(lexicon)
	var gradient weights.Gradient
	b.ReportAllocs()
	for b.Loop() {
		forms := testbed.Must(parser.Parse(b.Context(), sentence, options))
		forms[0].Mass = 1
		gradient = gradient[:0]
		parser.Backward(&gradient)
	}
}
