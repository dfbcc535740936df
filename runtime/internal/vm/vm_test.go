package vm_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

// The kitchen theory's predicates and entities.
const (
	on, clean, warmth  = 0, 1, 2
	table, kettle, cup = 0, 1, 2
)

func open(t *testing.T, policy vm.Policy, named map[string]float64) *vm.Machine {
	policy.Weights = &weights.Table{}
	for name, weight := range named {
		policy.Weights.Set(weights.Named(strings.Split(name, " | ")...), weight)
	}
	theory, env := testbed.Kitchen()
	m := vm.New(theory)
	m.Open(t.Context(), env, &policy)
	return m
}

func scores(m *vm.Machine, instance int) []float64 {
	in := m.Instances[instance]
	return m.Scores[in.First : in.First+in.Values]
}

var cleanWeights = map[string]float64{
	"clean | n": 1, "clean | size": 10, "clean | tag | old": 100, "clean | tag | new": 1000,
}

func TestWeightsAreFoundByNameAndReadByOffset(t *testing.T) {
	m := open(t, vm.Policy{}, cleanWeights)
	instance := m.Instance(clean, table)
	if got := scores(m, instance); !slices.Equal(got, []float64{0, 1 + 3*10 + 100}) {
		t.Errorf("clean(table) scores %v", got)
	}
	if again := m.Instance(clean, table); again != instance || len(m.Instances) != 1 {
		t.Error("an instance should be made only once")
	}

	m = open(t, vm.Policy{}, map[string]float64{"warmth = hot | room": 1})
	if got := scores(m, m.Instance(warmth, cup)); !slices.Equal(got, []float64{0, 0, 1.8}) {
		t.Errorf("warmth(cup) scores %v", got)
	}
}

func TestWithoutLeavesAFeatureOutOfScoreAndGradient(t *testing.T) {
	m := open(t, vm.Policy{Without: []string{"clean.size", "clean.tag"}}, cleanWeights)
	instance := m.Instance(clean, table)
	if got := scores(m, instance)[value.True]; got != 1 {
		t.Errorf("clean(table) scores %v", got)
	}
	var names []string
	for _, firing := range m.Features(instance, int(value.True)) {
		names = append(names, firing.String())
	}
	if want := []string{"clean | n", "clean | letters"}; !slices.Equal(names, want) {
		t.Errorf("the gradient has %q, want %q", names, want)
	}
}

func TestCachedFeaturesMeetNewWeights(t *testing.T) {
	m := open(t, vm.Policy{}, cleanWeights)
	m.Instance(clean, cup)
	changed := vm.Policy{Weights: &weights.Table{}}
	changed.Weights.Set(weights.Named("clean", "size"), 4)
	m.Open(t.Context(), m.Env, &changed)
	if got := scores(m, m.Instance(clean, cup))[value.True]; got != 1 {
		t.Errorf("clean(cup) scores %v, want 4 times a size of 0.25", got)
	}
}

func TestTheGradientOfALogProbability(t *testing.T) {
	m := open(t, vm.Policy{Normalise: true}, map[string]float64{"on | held": math.Log(3)})
	in := m.Instances[m.Instance(on, kettle, table)]
	m.Counts[in.First+int32(value.True)] = 1
	var gradient weights.Gradient
	m.Gradient(&gradient)
	var names []string
	for _, firing := range gradient {
		names = append(names, firing.String())
		if math.Abs(firing.Value-0.25) > 1e-12 {
			t.Errorf("%s has the slope %v, want 1 less a probability of 0.75", firing, firing.Value)
		}
	}
	if want := []string{"on | gap | 0 to 0.5", "on | under", "on | held"}; !slices.Equal(names, want) {
		t.Errorf("the gradient has %q, want %q", names, want)
	}
}

func TestBinHoldsItsLowerEdge(t *testing.T) {
	for x, want := range map[float64]int{-1: 0, 0: 1, 0.4: 1, 0.5: 2, 1: 2, 1.1: 3} {
		if got := vm.Bin([]float64{0, 0.5, 1}, x); got != want {
			t.Errorf("%v is in bin %d, want %d", x, got, want)
		}
	}
}

func TestAnEdgeCanShortenCycles(t *testing.T) {
	var c vm.CycleCounter
	c.Add(0, 1)
	c.Add(1, 2)
	if got := c.Close(2, 3); got != nil {
		t.Errorf("an edge that closes nothing changes %v", got)
	}
	c.Add(2, 0)
	// The edge from 0 to 1 leaves the triangle for a cycle of two.
	if got := c.Close(1, 0); !slices.Equal(got, []int{0, 0, 2, -1, 0}) {
		t.Errorf("the changes by length are %v", got)
	}
}

func TestArithmeticIsStarlarksAndFaultsAreErrors(t *testing.T) {
	m := open(t, vm.Policy{}, nil)
	if quotient, rest := m.Quotient(-7, 2, 1), m.Modulo(-7, 2, 1); quotient != -4 || rest != 1 {
		t.Errorf("-7 // 2 is %d, and -7 %% 2 is %d", quotient, rest)
	}
	for name, operation := range map[string]func(){
		"division by zero": func() { m.Divide(1, 0, 1) },
		"overflow":         func() { m.Multiply(math.MaxInt/2, 1<<20, 1) },
		"a missing value":  func() { m.Present(value.None, 1) },
		"an index":         func() { m.Index(value.Empty, 0, 1) },
	} {
		if err := m.Guard(operation); err == nil || !strings.Contains(err.Error(), m.Site(1)) {
			t.Errorf("%s gives %v, want an error that names %s", name, err, m.Site(1))
		}
	}
}
