package exact

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/bdd"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// trace has the worlds of each outcome, as a sum of products of independent guards: its factors.
// Its executions are the paths through their diagrams, so they read only the instances that matter.
type trace struct {
	machine *vm.Machine
	failure string
	// kept is false if the request needs only the failure. There are then no sums.
	kept bool

	circuit bdd.Circuit
	// gates has each factor's place in the circuit.
	gates []bdd.Gate
	// terms are in the order of their sums, and heaviest has one of them for each sum. Sum 0 is all worlds.
	terms    []term
	heaviest []term
	// outcomes has the sum of each outcome, and lost that of the worlds whose values were not listed.
	outcomes []int32
	lost     int32

	sumMasses, factorMasses []float64
}

// A term is an earlier sum times a factor. It makes up a share of its own sum.
type term struct {
	sum, rest, factor int32
	share             float64
}

const allWorlds = 0

func (t *trace) reset(m *vm.Machine, purpose infer.Purpose) {
	t.machine = m
	t.kept = purpose == infer.ForExplanation || purpose == infer.ForGradient
	t.failure = ""
	t.gates = t.gates[:0]
	t.terms = t.terms[:0]
	t.heaviest = append(t.heaviest[:0], term{})
	t.outcomes = t.outcomes[:0]
	t.lost = allWorlds
}

// beginSum returns a new sum, to which addTerm then adds.
func (t *trace) beginSum() int32 {
	if !t.kept {
		return allWorlds
	}
	t.heaviest = append(t.heaviest, term{share: -1})
	return int32(len(t.heaviest) - 1)
}

func (t *trace) addTerm(rest, factor int32, share float64) {
	if !t.kept {
		return
	}
	added := term{int32(len(t.heaviest) - 1), rest, factor, share}
	t.terms = append(t.terms, added)
	if share > t.heaviest[added.sum].share {
		t.heaviest[added.sum] = added
	}
}

// multiply returns a sum of one term.
func (t *trace) multiply(rest, factor int32) int32 {
	sum := t.beginSum()
	t.addTerm(rest, factor, 1)
	return sum
}

func (t *trace) Backward(masses infer.Masses, _ *weights.Gradient) {
	t.sumMasses = reuse.Zeroed(t.sumMasses, len(t.heaviest))
	t.factorMasses = reuse.Zeroed(t.factorMasses, len(t.gates))
	for i, mass := range masses.Outcomes {
		t.sumMasses[t.outcomes[i]] += mass
	}
	t.sumMasses[t.lost] += masses.Lost
	for _, term := range slices.Backward(t.terms) {
		mass := t.sumMasses[term.sum] * term.share
		t.sumMasses[term.rest] += mass
		t.factorMasses[term.factor] += mass
	}
	t.circuit.Backward(t.gates, t.factorMasses, t.machine.Counts)
}

// Best follows only the heaviest term of each sum.
func (t *trace) Best(n int) []infer.Path {
	goals := make([][]bdd.Gate, len(t.outcomes))
	for i, sum := range t.outcomes {
		for ; sum != allWorlds; sum = t.heaviest[sum].rest {
			goals[i] = append(goals[i], t.gates[t.heaviest[sum].factor])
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
