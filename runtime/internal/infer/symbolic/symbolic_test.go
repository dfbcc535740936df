package symbolic_test

import (
	"testing"

	"github.com/p3-lang/p3/runtime/internal/vm"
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
	)
}
