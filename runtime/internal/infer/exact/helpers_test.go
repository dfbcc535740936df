package exact_test

import (
	"math"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

func open(t testing.TB, theory *vm.Theory, env *world.Env, policy vm.Policy) *vm.Machine {
	m := vm.New(theory)
	policy.Normalise = true
	m.Open(t.Context(), env, &policy)
	return m
}

// scored is a machine on n entities of the bench theory.
func scored(t testing.TB, n int, seed uint64) *vm.Machine {
	model, input := testbed.Scored(settings.Default(), n, seed)
	return open(t, model.Theory, testbed.Must(input.Build()), vm.Policy{Weights: model.Weights})
}

func try(t testing.TB, m *vm.Machine, e infer.Engine, form string, request infer.Request) (*infer.Distribution, error) {
	e.Load(testbed.Must(program.Compile(m.Theory, testbed.Must(m.Theory.Signature.Parse(form)), false)), infer.Work{})
	var d infer.Distribution
	return &d, e.Infer(t.Context(), request, &d)
}

func run(t testing.TB, m *vm.Machine, e infer.Engine, form string, request infer.Request) *infer.Distribution {
	t.Helper()
	d, err := try(t, m, e, form, request)
	if err != nil {
		t.Fatalf("%s: %v", form, err)
	}
	return d
}

func chances(d *infer.Distribution) map[value.Word]float64 {
	found := map[value.Word]float64{}
	for _, outcome := range d.Outcomes {
		found[outcome.Value] = math.Exp(outcome.Score)
	}
	return found
}

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.10g, want %.10g", what, got, want)
	}
}
