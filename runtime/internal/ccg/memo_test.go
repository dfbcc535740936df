package ccg_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/theory/testbed"
)

// ambiguous has rules that lead in a circle, and entries that compose.
const ambiguous = `
eat := (S\N)/N : lambda y, x: eats(x, y)
eat := (S\N)/N : lambda y, x: eats(y, x)
and := (S\S)/S : lambda a, b: a and b
not := S/S : lambda a: not a
NP => N : lambda x: x
N => NP : lambda x: x
`

// learning parses one sentence again and again, each time with other weights, and describes all that comes of it.
func learning(t *testing.T, memo *ccg.Memo) (results []string) {
	t.Helper()
	lexicon := testbed.Must(read(ambiguous))
	m := vm.New(theory)
	m.Open(context.Background(), env, &vm.Policy{})
	sentence := testbed.Must(lexicon.Sentence("not mice eat snakes and not snakes eat the barn owl", m, true))
	options := ccg.Options{Weights: &weights.Table{}, Beam: 20, Composition: true, Memo: memo}
	random := rand.New(rand.NewPCG(1, 1))
	for range 5 {
		parser := ccg.NewParser(lexicon)
		forms := testbed.Must(parser.Parse(t.Context(), sentence, options))
		if len(forms) < 2 {
			t.Fatalf("got only %d forms", len(forms))
		}
		for i := range forms {
			forms[i].Mass = 1
			results = append(results, fmt.Sprint(forms[i].Term, forms[i].Score, spell(parser.Derivation(forms[i]))))
		}
		var gradient weights.Gradient
		parser.Backward(&gradient)
		for _, f := range gradient {
			results = append(results, fmt.Sprint(f.Feature, f.Value))
			options.Weights.Set(f.Feature, random.NormFloat64())
		}
	}
	return results
}

func TestAMemoChangesNoResultWhateverItMayKeep(t *testing.T) {
	want := learning(t, nil)
	for _, bytes := range []int{0, 1, 10_000, 1 << 30} {
		if !slices.Equal(learning(t, ccg.NewAllowance(bytes).NewMemo()), want) {
			t.Errorf("the results differ with an allowance of %d bytes", bytes)
		}
	}
}

func TestAChartThatIsTooLargeToHoldGivesTheSameResults(t *testing.T) {
	want := learning(t, nil)
	ccg.HoldNoEdges(t)
	if !slices.Equal(learning(t, ccg.NewAllowance(1<<30).NewMemo()), want) {
		t.Error("the results differ")
	}
}
