package symbolic_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/theory/testbed"
)

// patterns are the ways to write each type in the bench theory. A capital letter stands for a term of a type, and
// <B> for a lambda with such a body. The first of each type needs no further term but an entity.
var patterns = map[string][]string{
	"B": {
		"p(E)", "r(E, E)", "(not B)", "(B and B)", "(B or B)", "(N > N)", "(E == E)", "exists(<B>)", "forall(<B>)",
		"any_of(S, <B>)", "all_of(S, <B>)", "(E in S)", "any_pair",
	},
	"N": {"2", "count(S)", "count(<B>)", "(N + N)", "(N / N)", "sum_of(S, <N>)", "mean_of(S, <N>)", "how_many_related"},
	"E": {"entity('e1')", "the_one(S)", "argmax(S, <N>)", "argmin(S, <N>)"},
	"S": {"p", "<B>", "<B>", "r(E)", "with_most(S, <N>)", "with_least(S, <N>)", "values_of(S, <E>)"},
}

var hole = regexp.MustCompile(`<[BNE]>|[BNES]`)

func randomForm(random *rand.Rand, kind string, depth, variables int) string {
	if kind == "E" && variables > 0 && random.IntN(4) > 0 {
		return fmt.Sprint("x", random.IntN(variables))
	}
	pattern := patterns[kind][0]
	if depth > 0 {
		pattern = patterns[kind][random.IntN(len(patterns[kind]))]
	}
	return hole.ReplaceAllStringFunc(pattern, func(hole string) string {
		if len(hole) == 1 {
			return randomForm(random, hole, depth-1, variables)
		}
		return fmt.Sprintf("(lambda x%d: %s)", variables, randomForm(random, hole[1:2], depth-1, variables+1))
	})
}

func TestRandomFormsHaveTheValuesOfTheirExecutions(t *testing.T) {
	m := scored(t, 4)
	const forms = 400
	compared := 0
	for seed := range uint64(forms) {
		random := rand.New(rand.NewPCG(seed, 0))
		m.Open(t.Context(), m.Env, m.Policy)
		form := randomForm(random, []string{"B", "N", "E", "S"}[seed%4], 4, 0)
		if _, err := m.Theory.Signature.Check(testbed.Must(m.Theory.Signature.Parse(form))); err != nil {
			continue // a variable that nothing uses may have no type
		}
		compared++
		p := load(m, form)
		w := drawn(m, 40, seed)
		p.compare(t, w)
		for _, p.MaxWidth = range []int{1, 4, symbolic.UsualWidth} {
			p.compareBy(t, w.listed(), w)
		}
	}
	if compared < forms/2 {
		t.Errorf("only %d forms have a type", compared)
	}
}
