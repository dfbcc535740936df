package exact_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/puzzles"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/exact"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

// solve is the probability that a form of the puzzles theory is true.
func solve(t testing.TB, env puzzles.Environment, form string) float64 {
	t.Helper()
	m := open(t, puzzles.Theory(), testbed.Must(env.Build()), vm.Policy{Weights: &weights.Table{}})
	d := run(t, m, exact.NewEngine(m, exact.Options{}), form, infer.Request{})
	if !d.Exact {
		t.Errorf("%s is not exact", form)
	}
	return chances(d)[value.True]
}

func TestPuzzlesHaveTheirKnownAnswers(t *testing.T) {
	for _, p := range []testbed.Puzzle{
		testbed.DirectedGrid(5), testbed.DirectedGrid(6), testbed.DirectedGrid(8),
		testbed.DirectedGrid(10),
		testbed.UndirectedGrid(4), testbed.UndirectedGrid(5), testbed.UndirectedGrid(6), testbed.Coins(),
	} {
		near(t, p.Name, solve(t, p.Environment, p.Form), p.Probability, 1e-8)
	}
}

func TestTwoCallsMakeABurglaryLikelier(t *testing.T) {
	env := puzzles.Environment{
		Entities: []puzzles.Entity{{Name: "john", P: new(0.9)}, {Name: "mary", P: new(0.7)}},
		Pairs:    []puzzles.Pair{{From: "john", To: "john", P: 0.05}, {From: "mary", To: "mary", P: 0.01}},
	}
	rings := [2][2]float64{{0.001, 0.29}, {0.94, 0.95}}
	var calls [2]float64 // by whether there is a burglary
	for burgled, b := range []float64{0.999, 0.001} {
		for shaken, e := range []float64{0.998, 0.002} {
			alarm := rings[burgled][shaken]
			calls[burgled] += b * e * (alarm*0.9*0.7 + (1-alarm)*0.05*0.01)
		}
	}
	got := solve(t, env, "burglary and forall(calls)") / solve(t, env, "forall(calls)")
	near(t, "the probability of a burglary", got, calls[1]/(calls[0]+calls[1]), 1e-12)
}

func TestInfluenceSpreadsThroughCirclesOfFriends(t *testing.T) {
	const people, influences = 5, 9
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		var env puzzles.Environment
		// A cause makes someone smoke if its source does. Stress has a source who always smokes.
		var causes []cause
		for i := range people {
			causes = append(causes, cause{people, i, random.Float64()})
			env.Entities = append(env.Entities, puzzles.Entity{Name: fmt.Sprint("p", i), P: new(causes[i].chance)})
		}
		for _, pair := range random.Perm(people * people)[:influences] {
			c := cause{pair / people, pair % people, random.Float64()}
			causes = append(causes, c)
			from, to := env.Entities[c.from].Name, env.Entities[c.to].Name
			env.Pairs = append(env.Pairs, puzzles.Pair{From: from, To: to, P: c.chance})
		}
		want := smokersByBruteForce(people, causes)
		for n := range people + 1 {
			near(t, "a number of smokers", solve(t, env, fmt.Sprintf("count(smokes) == %d", n)), want[n], 1e-12)
		}
	}
}

type cause struct {
	from, to int
	chance   float64
}

// smokersByBruteForce is the probability of each number of smokers.
func smokersByBruteForce(people int, causes []cause) []float64 {
	found := make([]float64, people+1)
	for world := range 1 << len(causes) {
		chance := 1.0
		for i, c := range causes {
			chance *= [2]float64{1 - c.chance, c.chance}[world>>i&1]
		}
		smokers := 1 << people
		for range people {
			for i, c := range causes {
				smokers |= (world >> i & (smokers >> c.from) & 1) << c.to
			}
		}
		found[bits.OnesCount(uint(smokers))-1] += chance
	}
	return found
}
