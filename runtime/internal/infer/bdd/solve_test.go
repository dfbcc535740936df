package bdd_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer/bdd"
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
)

// A definition makes a guard from the present values of the unknowns.
type definition func(values []guard.Guard) guard.Guard

// randomDefinition may use the first usable unknowns, and negate the first negatable.
func randomDefinition(d *bdd.Manager, r *rand.Rand, instances []int, usable, negatable int) definition {
	var clauses [][]definition
	for range 1 + r.IntN(4) {
		g := guard.Always
		if r.IntN(6) > 0 {
			g = d.Is(instances[r.IntN(len(instances))], r.IntN(3))
		}
		clause := []definition{func([]guard.Guard) guard.Guard { return g }}
		for range []int{0, 1, 1, 1, 1, 1, 2}[r.IntN(7)] {
			i := r.IntN(usable)
			negation := guard.Guard(0)
			if i < negatable {
				negation = guard.Guard(r.IntN(2))
			}
			clause = append(clause, func(values []guard.Guard) guard.Guard { return values[i] ^ negation })
		}
		clauses = append(clauses, clause)
	}
	return func(values []guard.Guard) (either guard.Guard) {
		for _, clause := range clauses {
			all := guard.Always
			for _, part := range clause {
				all = d.And(all, part(values))
			}
			either = d.Or(either, all)
		}
		return either
	}
}

func TestSolvingEquationsAgreesWithIteratingThem(t *testing.T) {
	const instances = 10
	d := bdd.New(machineWith(slices.Repeat([][]float64{{0.2, 0.3, 0.5}}, instances)...))
	r := rand.New(rand.NewPCG(3, 4))
	for trial := range 3000 {
		d.Reset(t.Context(), math.MaxInt)
		n := 2 + r.IntN(8)
		lower := r.IntN(n) // this many unknowns depend on none of the rest, which may therefore negate them
		unknowns, values := make([]guard.Guard, n), make([]guard.Guard, n)
		for _, i := range r.Perm(n) {
			unknowns[i] = d.Unknown()
		}
		var definitions []definition
		for i := range n {
			usable, negatable := n, lower
			if i < lower {
				usable, negatable = lower, 0
			}
			definitions = append(definitions, randomDefinition(d, r, r.Perm(instances)[:3], usable, negatable))
			d.Define(unknowns[i], definitions[i](unknowns))
		}
		for _, stratum := range [][2]int{{0, lower}, {lower, n}} {
			for range n {
				for i := stratum[0]; i < stratum[1]; i++ {
					values[i] = definitions[i](values)
				}
			}
		}
		for range 4 {
			wanted := randomDefinition(d, r, r.Perm(instances), n, n)
			if d.Solve(wanted(unknowns)) != wanted(values) {
				t.Fatalf("trial %d has the wrong solution", trial)
			}
		}
	}
}
