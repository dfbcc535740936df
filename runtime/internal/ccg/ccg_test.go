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
	env    = testbed.Must(theory.Schema.Parse("env", `{"entities": [{"name": "mice"}, {"name": "snakes"}, {"name": "barn owl"}]}`))
)

func read(source string) (*ccg.Lexicon, error) {
	return ccg.ReadLexicon(theory, []vm.Source{{Name: "words", Text: source}})
}

func parse(lexicon *ccg.Lexicon, question string, options ccg.Options) (*ccg.Parser, []ccg.Form) {
	m, parser := vm.New(theory), ccg.NewParser(lexicon)
	m.Open(context.Background(), env, &vm.Policy{})
	options.Weights, options.Beam = &weights.Table{}, 10_000
	return parser, testbed.Must(parser.Parse(context.Background(), testbed.Must(lexicon.Sentence(question, m, true)), options))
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
	parser, forms := parse(testbed.Must(ccg.ReadLexicon(theory, theory.Language.Lexicon)), "If mice die, snakes will ___?", ccg.Options{SkipCost: 1})
	if got := forms[0].Term.String(); got != "lambda f: cause(decrease(get_organism('mice')), f(get_organism('snakes')))" {
		t.Errorf("got %s", got)
	}
	d := parser.Derivation(forms[0])
	if got := spell(d); got != `[S > [S/N > (S/N)/S [S < N S\N]] N]` || d.End != 4 || forms[0].Score != -1 {
		t.Errorf("got %s up to word %d, with score %g", got, d.End, forms[0].Score)
	}
}

func TestAllSevenFeatureFamilies(t *testing.T) {
	parser, forms := parse(testbed.Must(read(`feed on := (S{0}\N{1})/N{2} : lambda y, x: eats(x, y)`)), "snakes often feed on mice", ccg.Options{SkipCost: 1})
	forms[0].Mass = 1
	var gradient weights.Gradient
	parser.Backward(&gradient)
	var got []string
	for _, f := range gradient {
		got = append(got, strings.NewReplacer(`(S{0}\N{1})/N{2} : `, "", "lambda x: lambda y: eats(y, x)", "EATS", "get_organism('NAME')", "NAME").Replace(f.String()))
	}
	want := []string{
		"entry | feed on | EATS", "entry | an entity's name | N : NAME", "entry | an entity's name | N : NAME", "skip | often",
		"argument 1 of EATS | NAME", "argument 2 of EATS | NAME", "distance to argument 1 of EATS | 0", "distance to argument 2 of EATS | 2",
		`combinator (S\N)/N N => S\N`, `combinator N S\N => S`, `combinator (S\N)/N N => S\N | EATS`, `combinator N S\N => S | EATS`, "root S | EATS",
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestModifiersPassTheirHeadUnlessMarkupSaysOtherwise(t *testing.T) {
	for category, head := range map[string]string{"N/N": "get_organism('NAME')", "N{1}/N{1}": "get_organism('NAME')", "N{0}/N{1}": "lambda x: x"} {
		parser, forms := parse(testbed.Must(read("the := "+category+" : lambda x: x")), "the mice", ccg.Options{SkipCost: 100})
		forms[0].Mass = 1
		var gradient weights.Gradient
		if parser.Backward(&gradient); !slices.ContainsFunc(gradient, func(f weights.Firing) bool { return f.String() == "root N | "+head }) {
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
		if len(whole) != 1 || whole[0].Term.String() != "not eats(get_organism('barn owl'), get_organism('mice'))" || math.Abs(math.Exp(whole[0].Score)-parses) > 1e-9 {
			t.Errorf("composition %t: got %v with %g parses", composition, whole[0].Term, math.Exp(whole[0].Score))
		}
	}
}

func TestParsingChangesNothing(t *testing.T) {
	lexicon := testbed.Must(read(grammar))
	before, results := lexicon.String(), make([]string, 8)
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() {
			_, forms := parse(lexicon, "snakes never never eatt mice", ccg.Options{Composition: true})
			for _, form := range forms {
				results[i] += fmt.Sprintln(form.Term, form.Score)
			}
		})
	}
	if group.Wait(); len(slices.Compact(results)) != 1 || results[0] == "" || lexicon.String() != before {
		t.Errorf("results differ: %q", results)
	}
}

func TestLexiconsReadTheSameHoweverTheyAreSaved(t *testing.T) {
	want := "café := N : organism\nfeed on := N : organism @ 1.5\nprey on := N : organism @ 1.5\neat := N : organism @ 1.5\n"
	for _, source := range []string{
		"café := N : organism\n(feed|prey) on | eat := N : organism @ 1.5",
		"\ufeff# words\r\n\r\n  CAFE\u0301:=N:organism  # a comment\r\n( Feed | prey )  on|eat  :=  (N) : lambda y: organism(y) @ 1.5 # another\r\ncafé := N : organism\r\n",
	} {
		if got := testbed.Must(read(source)).String(); got != strings.ReplaceAll(want, "organism", "lambda x: organism(x)") {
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
	counting := *theory
	counting.Language.Categories = append(slices.Clone(theory.Language.Categories), logic.Field{Name: "Num", Type: logic.Float})
	counting.Language.Roots = nil
	lexicon := testbed.Must(ccg.ReadLexicon(&counting, []vm.Source{{Name: "words", Text: `under := (S\Num)/Num : lambda b, a: a < b`}}))
	if _, forms := parse(lexicon, "is twenty one under 3,950.5?", ccg.Options{SkipCost: 1}); forms[0].Term.String() != "21 < 3950.5" {
		t.Errorf("got %s", forms[0].Term)
	}
}

func TestNestedRelativeClausesKeepTheirMeaning(t *testing.T) {
	lexicon := testbed.Must(read(`things := Set : lambda x: organism(x)
		eating := (Set\Set)/Set : lambda g, f, x: f(x) and exists(lambda y: g(y) and eats(x, y))`))
	want := testbed.Must(theory.Signature.Parse("lambda a: organism(a) and exists(lambda b: organism(b) and eats(a, b) and exists(lambda c: organism(c) and eats(b, c)))"))
	if _, forms := parse(lexicon, "things eating things eating things", ccg.Options{SkipCost: 1}); !slices.ContainsFunc(forms, func(f ccg.Form) bool { return f.Term.Equal(want) }) {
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
	lexicon := testbed.Must(read("cafe := N : get_organism('cafe\u0301')"))
	if got := lexicon.Entries[0].Form.String(); got != "get_organism('caf\u00e9')" {
		t.Errorf("got %+q", got)
	}
}
