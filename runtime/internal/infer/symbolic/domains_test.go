package symbolic_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/loops"
	"github.com/p3-lang/p3/generated/testbed/puzzles"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

func grid(tb testing.TB, puzzle testbed.Puzzle) *vm.Machine {
	return open(tb, puzzles.Theory(), testbed.Must(puzzle.Environment.Build()), &weights.Table{})
}

func TestRecursionComesToItsLeastFixedPoint(t *testing.T) {
	puzzle := testbed.UndirectedGrid(4)
	compareAll(t, grid(t, puzzle),
		puzzle.Form,
		"reaches(entity('r0c0'), entity('r3c3'))",
		"connected(entity('r1c1'))",
		"count(lambda x: not connected(x, entity('r0c0'))) > 3",
		"any_of(connected(entity('r0c0')), lambda x: not reaches(x, entity('r3c3')))",
	)
}

func TestRandomGraphsHaveTheValuesOfTheirExecutions(t *testing.T) {
	const n = 6
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		var graph loops.Environment
		for i := range n {
			node := loops.Entity{Name: fmt.Sprint(i), P: new(0.7), Q: new(0.1), Next: []string{}}
			for range random.IntN(3) {
				node.Next = append(node.Next, fmt.Sprint(random.IntN(n/2)*2+random.IntN(2)*(i%2)))
			}
			graph.Entities = append(graph.Entities, node)
		}
		m := open(t, loops.Theory(), testbed.Must(graph.Build()), &weights.Table{})
		compareAll(t, m,
			"count(lambda x: passes(x, entity('0')))",
			"lambda x: joins(x, entity('0'), lambda a: lambda b: not passes(b, a) or shows(a) == go)",
			"lambda x: relays(x, entity('2'))",
			"may_win(entity('1'))",
		)
	}
}

func meadow(t *testing.T) *vm.Machine {
	theory := foodweb.Domain().Theory
	source := testbed.Must(os.ReadFile("../../../../theory/foodweb/meadow.json"))
	env := testbed.Must(theory.Schema.Parse("meadow.json", string(source)))
	return open(t, theory, env, &weights.Table{})
}

// The first entity that fits is seldom a late one, so few worlds ask for the fixed points of those.
func TestRareCallsAreWalkedToTheSameValues(t *testing.T) {
	m := meadow(t)
	random := drawn(m, 900, 2)
	w := newWorlds(300, func(world, instance int) int {
		a, b := random.valueIn(world, instance), random.valueIn(300+world, instance)
		if len(m.Key(instance)) == 2 {
			return a * b
		}
		return max(a, b, random.valueIn(600+world, instance))
	})
	for _, form := range []string{
		"lambda f: cause(decrease(one(lambda x: eats(x, x) or eats(x, the('fox')))), f(the('frog')))",
		"exists(lambda x: organism(x) and cause(increase(x), decrease(the('frog'))))",
	} {
		load(m, form).compareBy(t, w.listed(), w)
	}
}

func TestTheFoodWebHasTheValuesOfItsExecutions(t *testing.T) {
	m := meadow(t)
	for _, form := range []string{
		"producer", "top_predator", "secondary_consumer", "count(herbivore)",
		"lambda f: cause(decrease(the('grass')), f(the('frog')))",
		"lambda x: above(x, the('grasshopper'))",
		"lambda f: f(the('rabbit'))",
		"between(the('fox'), the('hawk'))",
		"why_competes(the('hawk'), the('fox'))",
		"with_most(animal, lambda x: count(lambda y: eats(x, y)))",
	} {
		// With no weights, a web has a link between every other pair. One in four leaves some chains to follow.
		dense := drawn(m, 200, 1)
		w := newWorlds(100, func(world, instance int) int {
			if key := m.Key(instance); len(key) == 2 {
				return dense.valueIn(world, instance) * dense.valueIn(100+world, instance)
			}
			return dense.valueIn(world, instance)
		})
		load(m, form).compareBy(t, w.listed(), w)
	}
}

func TestAllWorldsGiveTheDistributionOfAnExactSearch(t *testing.T) {
	m := scored(t, 3)
	const instances = 3 + 3*3
	for _, form := range append([]string{"how_many_related", "lambda x: p(x) or r(x, x)"}, manySets[1:3]...) {
		p := load(m, form)
		w := newWorlds(1<<instances, func(world, instance int) int { return world >> instance & 1 })
		testbed.Must(load(m, "how_many + count(lambda x: count(r(x)) > 0)").Instances(t.Context())) // scores them all
		result := testbed.Must(p.Evaluate(t.Context(), w))
		got := map[value.Word]float64{}
		for world := range w.count {
			chance := 1.0
			for i := range instances {
				chance *= m.Chances(&m.Instances[i])[w.valueIn(world, i)]
			}
			got[p.valueIn(t, result, w, world)] += chance
		}

		var want beam.Result
		searcher := beam.New(m)
		searcher.Load(p.program)
		if err := searcher.Run(t.Context(), beam.Options{}, &want); err != nil || len(want.Outcomes) != len(got) {
			t.Fatalf("%s: got %d values, want %d (%v)", form, len(got), len(want.Outcomes), err)
		}
		for _, outcome := range want.Outcomes {
			if math.Abs(got[outcome.Value]-math.Exp(outcome.Score)) > 1e-12 {
				t.Errorf("%s: got %v, want %v", form, got[outcome.Value], math.Exp(outcome.Score))
			}
		}
	}
}
