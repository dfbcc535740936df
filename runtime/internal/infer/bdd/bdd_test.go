package bdd_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer/bdd"
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// machineWith has an instance for each list of probabilities.
func machineWith(chances ...[]float64) *vm.Machine {
	m := &vm.Machine{}
	for _, values := range chances {
		m.Instances = append(m.Instances, vm.Instance{First: int32(len(m.Scores)), Values: int32(len(values))})
		for _, p := range values {
			m.Scores = append(m.Scores, math.Log(p))
		}
	}
	return m
}

func coins(ctx context.Context, n int, heads float64, budget int) *bdd.Manager {
	d := bdd.New(machineWith(slices.Repeat([][]float64{{1 - heads, heads}}, n)...))
	d.Reset(ctx, budget)
	for i := range n {
		d.Place(i)
	}
	return d
}

var mixed = [][]float64{{0.3, 0.7}, {0.2, 0, 0.5, 0.3}, {0, 1}, {0.1, 0.6, 0.3}, {0.9, 0.1}, {0.4, 0.6, 0}}

// eachWorld visits every way to give values to the mixed instances.
func eachWorld(world []int, chance float64, visit func(world []int, chance float64)) {
	if len(world) == len(mixed) {
		visit(world, chance)
		return
	}
	for v, p := range mixed[len(world)] {
		eachWorld(append(world, v), chance*p, visit)
	}
}

func randomFormula(d *bdd.Manager, r *rand.Rand, depth int) (guard.Guard, func(world []int) bool) {
	if depth == 0 {
		i := r.IntN(len(mixed))
		v := r.IntN(len(mixed[i]))
		return d.Is(i, v), func(world []int) bool { return world[i] == v }
	}
	a, inA := randomFormula(d, r, depth-1)
	b, inB := randomFormula(d, r, r.IntN(depth))
	switch r.IntN(5) {
	case 2:
		return d.And(d.Simplify(a, b), b), func(world []int) bool { return inA(world) && inB(world) }
	case 0:
		return d.And(a, b), func(world []int) bool { return inA(world) && inB(world) }
	case 1:
		return d.Without(a, b), func(world []int) bool { return inA(world) && !inB(world) }
	}
	return d.Or(a, b), func(world []int) bool { return inA(world) || inB(world) }
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Fatalf("%s is %g, want %g", what, got, want)
	}
}

func TestRandomFormulasAgreeWithEveryWorld(t *testing.T) {
	m := machineWith(mixed...)
	d := bdd.New(m)
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		d.Reset(t.Context(), math.MaxInt)
		g, holds := randomFormula(d, r, 5)
		total, joint := 0.0, make([]float64, len(m.Scores))
		eachWorld(nil, 1, func(world []int, chance float64) {
			if holds(world) {
				total += chance
				for i, v := range world {
					joint[int(m.Instances[i].First)+v] += chance
				}
			}
		})
		near(t, "the probability", math.Exp(d.LogChance(g)), total)
		if (g == guard.Never) != (total == 0) {
			t.Fatalf("guard %d has probability %g", g, total)
		}
		if g == guard.Never {
			continue
		}
		var c bdd.Circuit
		gates := d.Copy([]guard.Guard{g}, &c, nil)
		counts := make([]float64, len(m.Scores))
		c.Backward(gates, []float64{1}, counts)
		for i, in := range m.Instances {
			untested := 1.0
			for _, count := range counts[in.First:][:in.Values] {
				untested -= count
			}
			for v, p := range mixed[i] {
				near(t, "a marginal", counts[int(in.First)+v]+untested*p, joint[int(in.First)+v]/total)
			}
		}
		checkPaths(t, m, c.Best([][]bdd.Gate{gates}, 1000), total)
	}
}

// checkPaths checks that all of a guard's paths come in order, and share its probability.
func checkPaths(t *testing.T, m *vm.Machine, paths []bdd.Path, total float64) {
	sum, previous := 0.0, 0.0
	for _, path := range paths {
		score := 0.0
		for _, choice := range path.Choices {
			score += m.Scores[choice]
		}
		near(t, "a path's score", path.LogChance, score)
		near(t, "the rise from one path to the next", max(score-previous, 0), 0)
		sum += math.Exp(score)
		previous = score
	}
	near(t, "the probability of all paths", sum, total)
}

func TestTinyProbabilitiesDoNotUnderflow(t *testing.T) {
	const n = 5000
	d := coins(t.Context(), n, 0.01, math.MaxInt)
	all := guard.Always
	for i := n - 1; i >= 0; i-- {
		all = d.And(d.Is(i, 1), all)
	}
	near(t, "the log probability of each coin", d.LogChance(all)/n, math.Log(0.01))
	near(t, "the log probability of the rest", d.LogChance(bdd.Not(all)), 0)
}

func TestPartsShareNoInstance(t *testing.T) {
	d := coins(t.Context(), 5, 0.5, math.MaxInt)
	either := func(i, j int) guard.Guard { return d.Or(d.Is(i, 1), d.Is(j, 0)) }
	parts := d.Parts([]guard.Guard{guard.Always, either(0, 1), d.Is(4, 1), either(2, 3), either(1, 2)}, nil)
	if !slices.Equal(parts, []int32{0, 1, 2, 1, 1}) {
		t.Errorf("got %v", parts)
	}
}

func TestSimplifyingDropsWhatIsAssumed(t *testing.T) {
	d := coins(t.Context(), 4, 0.5, math.MaxInt)
	assumed, rest := d.Or(d.Is(0, 1), d.Is(2, 1)), d.Or(d.Is(1, 1), d.Is(3, 0))
	if d.Simplify(d.And(assumed, d.Is(3, 1)), assumed) != d.Is(3, 1) || d.Simplify(rest, assumed) != rest {
		t.Error("the assumption is still tested")
	}
}

// distantPairs has a diagram of 2^n nodes.
func distantPairs(d *bdd.Manager, n int) (g guard.Guard) {
	for i := range n {
		g = d.Or(g, d.And(d.Is(i, 1), d.Is(n+i, 1)))
	}
	return g
}

func TestWorkStopsAtTheBudgetOrWithTheContext(t *testing.T) {
	d := coins(t.Context(), 24, 0.5, 100_000)
	near(t, "a large diagram's probability", math.Exp(d.LogChance(distantPairs(d, 12))), 1-math.Pow(0.75, 12))
	d = coins(t.Context(), 80, 0.5, 100_000)
	distantPairs(d, 40)
	if !limit.Exceeded(d.Err()) || d.Steps() > 101_000 {
		t.Errorf("got %v after %d steps", d.Err(), d.Steps())
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	d = coins(ctx, 80, 0.5, math.MaxInt)
	distantPairs(d, 40)
	if !errors.Is(d.Err(), context.Canceled) {
		t.Errorf("got %v", d.Err())
	}
}
