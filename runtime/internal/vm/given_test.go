package vm_test

import (
	"math"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/loops"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/theorytest"
	"github.com/p3-lang/p3/runtime/world"
)

// These are predicates of the theory loops.
const isOpen, isBusy, isNear = 0, 1, 3

func lone(fields string) *world.Env { return network(1, fields, func(int) []int { return nil }) }

func openLoops(t *testing.T, env *world.Env) *vm.Machine {
	policy := vm.Policy{Weights: &weights.Table{}, Normalise: true, Certain: 0.01}
	policy.Weights.Set(weights.Named("busy", "bias"), math.Log(3))
	m := vm.New(loops.Theory())
	m.Open(t.Context(), env, &policy)
	return m
}

func TestAGivenProbabilityIsUsedAsItIs(t *testing.T) {
	for _, mode := range []theorytest.Mode{{}, {Raw: true}} {
		expect(t, lone(`, "p": 1e-30`), mode, "open(entity('n0'))", "true", 1e-30)
		expect(t, lone(`, "p": 0.3`), mode, "open(entity('n0'))", "false", 0.7)
		expect(t, lone(`, "p": 0`), mode, "open(entity('n0'))", "false", 1)
		expect(t, lone(`, "p": 0.3, "q": 0.6`), mode, "shows(entity('n0'))", "halt", 0.1)
		expect(t, lone(`, "p": 0.3`), mode, "shows(entity('n0'))", "wait", 0.35)
	}
	expect(t, lone(""), theorytest.Mode{}, "open(entity('n0'))", "true", 0.5)
}

func TestFeaturesAddToTheGivenLogOdds(t *testing.T) {
	for fields, want := range map[string]float64{`, "p": 0.25`: 0.5, "": 0.75, `, "p": 0`: 0, `, "p": 1`: 1} {
		m := openLoops(t, lone(fields))
		instance := m.Instance(isBusy, 0)
		if got := m.Chances(&m.Instances[instance])[1]; !(math.Abs(got-want) < 1e-12) {
			t.Errorf("with %q the probability is %g, want %g", fields, got, want)
		}
	}
}

func TestOnlyZeroAndOneAreCertain(t *testing.T) {
	for fields, want := range map[string]bool{`, "p": 0`: true, `, "p": 1`: true, `, "p": 1e-9`: false} {
		m := openLoops(t, lone(fields))
		m.BeginSearch()
		if got := m.Recall(m.Instance(isOpen, 0)); got != want || m.SetAside != 0 {
			t.Errorf("with %q: certain is %t, and %g is set aside", fields, got, m.SetAside)
		}
	}
}

func TestALargeEnvironmentKeepsNoInstanceForWhatIsImpossible(t *testing.T) {
	m := openLoops(t, ring(100, ""))
	for y := range vm.Word(100) {
		m.Instance(isNear, 0, y)
	}
	if len(m.Instances) != 4 {
		t.Errorf("three links and one false instance should be 4, not %d", len(m.Instances))
	}
}

func TestABadProbabilityNamesItsLineAndInstance(t *testing.T) {
	expectError(t, lone(`, "p": 1.5`), "open",
		"theory.yaml:11:42: the probability of open(n0): 1.5 is not between 0 and 1")
	expectError(t, lone(`, "p": -0.1`), "open", "-0.1 is not between 0 and 1")
	expectError(t, lone(`, "p": 0`), "odd", "the probability of odd(n0): division by zero")
	expectError(t, lone(`, "p": 0.7, "q": 0.6`), "shows(entity('n0'))", "shows(n0): its values sum to 1.3, not 1")
}
