package symbolic_test

import (
	"math"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/theory/testbed"
)

func compareAll(t *testing.T, m *vm.Machine, forms ...string) {
	t.Helper()
	for _, form := range forms {
		p := load(m, form)
		// The later evaluations go over states that the earlier ones explored.
		for seed, count := range []int{1, 5, 200} {
			p.compare(t, drawn(m, count, uint64(seed)))
		}
	}
}

func TestEachWorldHasTheValueOfItsExecution(t *testing.T) {
	compareAll(t, scored(t, 5),
		"how_many", "p", "count(p)", "any_pair", "how_many == count(p)", "how_many + how_many_related", "1 + 2",
		"lambda x: p(x) or r(x, x)",
		"count(lambda x: p(x) and exists(lambda y: r(x, y) and not p(y))) > 1",
		"forall(lambda x: p(x) or exists(lambda y: r(y, x)))",
		"with_most(p, lambda x: count(lambda y: r(x, y)))",
		"sum_of(p, lambda x: count(lambda y: r(x, y)))",
		"any_of(p, lambda x: all_of(p, lambda y: r(x, y)))",
		"lambda x: r(x, the_one(p))",
		"argmin(p, lambda x: count(r(x)))",
		"1 / count(p)",
	)
	compareAll(t, kitchen(t),
		"count(is_hot) + count(seems['red'])",
		"count(lambda x: warmth(x) == warm or seems['new'](x))",
		"exists(lambda x: clean(x) and x == entity('ghost'))",
		"values_of(clean, warmth)",
		"true_reading", "stacked(entity('table'))", "share(4, count(clean))", "hottest_seen",
		"factorial(count(is_hot))",
	)
}

// manySets are forms with a state for each set of entities.
var manySets = []string{
	"sum_of(p, lambda x: count(lambda y: y == x or y == entity('e3')))",
	"sum_of(p, lambda x: count(lambda y: r(x, y)))",
	"with_most(p, lambda x: count(lambda y: r(x, y)))",
	"lambda x: r(x, argmax(lambda y: exists(lambda z: r(y, z)), lambda y: count(r(y))))",
	"count(lambda x: any_of(lambda y: r(x, y), p))",
	"count(lambda x: p(x) and all_of(lambda y: r(x, y), lambda y: count(r(y)) > 1))",
	"p(the_one(lambda x: r(x, x)))",
	"1 / (sum_of(p, lambda x: 1) - 5)",
}

func TestWideGoalsAreWalked(t *testing.T) {
	m := scored(t, 9)
	for _, form := range manySets {
		p := load(m, form)
		for _, p.MaxWidth = range []int{0, 3, 20, 1000} {
			w := drawn(m, 130, uint64(p.MaxWidth))
			p.compareBy(t, w.listed(), w)
		}
	}
}

func TestACallerOfAGoalWithManyValuesIsWalkedToo(t *testing.T) {
	m := scored(t, 12)
	for _, form := range []string{
		"any_of(defined(p), lambda x: r(x, x))",
		"lambda x: p(x) and count(defined(r(x))) > count(defined(p))",
	} {
		p := load(m, form)
		w := drawn(m, 400, 1)
		p.compareBy(t, w.listed(), w)
		if p.States() > 10_000 {
			t.Errorf("%s: %d states", form, p.States())
		}
	}
}

func TestAValueThatIsNotTriedIsInNoCase(t *testing.T) {
	m := scored(t, 3)
	p := load(m, "how_many")
	first := testbed.Must(p.Instances(t.Context()))[0]
	m.Scores[m.Instances[first].First] = math.Inf(-1)
	for _, p.MaxWidth = range []int{0, 100} {
		w := drawn(m, 100, 1)
		result := testbed.Must(p.Evaluate(t.Context(), w.listed()))
		if !w.Equal(result.Succeeds, w.Is(first, 1)) || result.Failure != "" {
			t.Errorf("it succeeds in %b, with the failure %q", w.sets[result.Succeeds], result.Failure)
		}
	}
}
