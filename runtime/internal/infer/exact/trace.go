package exact

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/bdd"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// trace has the worlds of each outcome, as a product of independent guards: its factors.
// Its executions are the paths through their diagrams, so they read only the instances that matter.
type trace struct {
	machine *vm.Machine
	failure string

	circuit bdd.Circuit
	// gates has each factor's place in the circuit.
	gates    []bdd.Gate
	products []product
	// outcomes has the product of each outcome.
	outcomes []int32
	lost     []lostProduct

	productMasses, factorMasses []float64
}

// A product is an earlier one, or noProduct, with one more factor.
type product struct{ rest, factor int32 }

const noProduct = -1

// lostProduct is some of the worlds whose values were not listed, with their share of all such.
type lostProduct struct {
	product int32
	share   float64
}

func (t *trace) reset(m *vm.Machine) {
	t.machine = m
	t.failure = ""
	t.gates = t.gates[:0]
	t.products = t.products[:0]
	t.outcomes = t.outcomes[:0]
	t.lost = t.lost[:0]
}

func (t *trace) multiply(rest, factor int32) int32 {
	t.products = append(t.products, product{rest, factor})
	return int32(len(t.products) - 1)
}

func (t *trace) Backward(masses infer.Masses, _ *weights.Gradient) {
	t.productMasses = reuse.Zeroed(t.productMasses, len(t.products))
	t.factorMasses = reuse.Zeroed(t.factorMasses, len(t.gates))
	for i, mass := range masses.Outcomes {
		t.productMasses[t.outcomes[i]] += mass
	}
	for _, lost := range t.lost {
		t.productMasses[lost.product] += masses.Lost * lost.share
	}
	for i, p := range slices.Backward(t.products) {
		t.factorMasses[p.factor] += t.productMasses[i]
		if p.rest != noProduct {
			t.productMasses[p.rest] += t.productMasses[i]
		}
	}
	t.circuit.Backward(t.gates, t.factorMasses, t.machine.Counts)
}

func (t *trace) Best(n int) []infer.Path {
	goals := make([][]bdd.Gate, len(t.outcomes))
	for i, p := range t.outcomes {
		for ; p != noProduct; p = t.products[p].rest {
			goals[i] = append(goals[i], t.gates[t.products[p].factor])
		}
	}
	var paths []infer.Path
	for _, path := range t.circuit.Best(goals, n) {
		slices.Sort(path.Choices) // instances are numbered as they are first read
		paths = append(paths, infer.Path{Choices: path.Choices, Outcome: path.Goal, Score: path.LogChance})
	}
	return paths
}

func (t *trace) Failure() string { return t.failure }
