package infer_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/infer/exact"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

// These tests are the contract of infer.Engine, and run on every engine that is listed here.
var engines = map[string]func(*vm.Machine) infer.Engine{
	"beam":        func(m *vm.Machine) infer.Engine { return beam.NewEngine(m, beam.Options{Beam: 100}) },
	"exact":       func(m *vm.Machine) infer.Engine { return exact.NewEngine(m, exact.Options{}) },
	"enumeration": func(m *vm.Machine) infer.Engine { return beam.NewEngine(m, beam.Options{}) },
}

// trial is an engine on the kitchen's table, where each of the three things is clean with probability 3/4.
type trial struct {
	*testing.T
	grounding *ground.Grounding
	engine    infer.Engine
}

func eachEngine(t *testing.T, test func(trial)) {
	for name, newEngine := range engines {
		t.Run(name, func(t *testing.T) {
			theory, env := testbed.Kitchen()
			model := testbed.Must(params.New(theory, settings.Default(), nil))
			model.Weights.Set(weights.Named("clean", "n"), math.Log(3))
			policy := model.Policy()
			policy.Without = []string{"clean.number", "clean.near"} // not every engine takes global features
			g := ground.New(theory, policy)
			g.Open(t.Context(), env, ground.Assumptions{SeeLabels: true})
			test(trial{T: t, grounding: g, engine: newEngine(g.Machine)})
		})
	}
}

func (t trial) try(form string, spent infer.Work, request infer.Request) (*infer.Distribution, error) {
	theory := t.grounding.Machine.Theory
	t.engine.Load(testbed.Must(program.Compile(theory, testbed.Must(theory.Signature.Parse(form)), false)), spent)
	var d infer.Distribution
	return &d, t.engine.Infer(t.Context(), request, &d)
}

func (t trial) infer(form string, request infer.Request) *infer.Distribution {
	return testbed.Must(t.try(form, infer.Work{}, request))
}

func (t trial) near(what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-12) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestEveryPurposeGivesTheSameDistribution(t *testing.T) {
	eachEngine(t, func(t trial) {
		want := []float64{1.0 / 64, 9.0 / 64, 27.0 / 64, 27.0 / 64}
		for purpose := range infer.ForGradient + 1 {
			d := t.infer("count(clean)", infer.Request{Purpose: purpose})
			if !d.Exact || len(d.Outcomes) != len(want) || !math.IsInf(d.LogLost, -1) {
				t.Fatalf("purpose %d: got %+v", purpose, d)
			}
			for _, outcome := range d.Outcomes {
				t.near("a count's probability", math.Exp(outcome.Score), want[outcome.Value])
			}
		}
	})
}

func TestWhatIsLeftOutIsAccountedFor(t *testing.T) {
	eachEngine(t, func(t trial) {
		d := t.infer("clean", infer.Request{Purpose: infer.ForAnswer, Width: 2})
		t.near("the total", math.Exp(d.LogTotal()), 1)
		t.near("the pruned share", d.Pruned, math.Exp(d.LogLost))
		if d.Exact != (len(d.Outcomes) == 8) {
			t.Errorf("%d outcomes, and exact is %t", len(d.Outcomes), d.Exact)
		}
		d = t.infer("clean", infer.Request{Purpose: infer.ForAnswer, Width: 2, Exact: true})
		if !d.Exact || len(d.Outcomes) != 8 {
			t.Errorf("asked to be exact: %+v", d)
		}
	})
}

func TestBackwardGivesMarginalsEvenAfterAnotherForm(t *testing.T) {
	eachEngine(t, func(t trial) {
		d := t.infer("count(clean)", infer.Request{Purpose: infer.ForGradient})
		instances := t.grounding.Len()
		t.infer("count(is_hot)", infer.Request{Purpose: infer.ForGradient})
		// Given that one thing is clean, each is as likely as the others to be that one.
		masses := infer.Masses{Outcomes: make([]float64, len(d.Outcomes))}
		masses.Outcomes[slices.IndexFunc(d.Outcomes, func(o infer.Outcome) bool { return o.Value == 1 })] = 1
		d.Trace.Backward(masses, nil)
		if instances != 3 {
			t.Fatalf("the form read %d instances", instances)
		}
		for i := range instances {
			t.near("a marginal", t.grounding.Instance(i).Counts()[value.True], 1.0/3)
		}
	})
}

func TestARequestCanRestrictTheExecutions(t *testing.T) {
	eachEngine(t, func(t trial) {
		d, err := t.try("clean", infer.Work{}, infer.Request{AgreeWithLabels: true})
		if !errors.Is(err, exact.ErrUnsuited) {
			t.near("the weight that agrees with the labels", math.Exp(d.LogMass), 9.0/64)
		}
		d = t.infer("clean", infer.Request{Allows: func(_ value.Word, accepted bool) bool { return accepted }})
		t.near("the weight that accepts all", math.Exp(d.LogMass), 27.0/64)
	})
}

func TestATraceHasTheBestExecutionOrTheFailure(t *testing.T) {
	eachEngine(t, func(t trial) {
		d := t.infer("count(clean)", infer.Request{Purpose: infer.ForExplanation})
		best := d.Trace.Best(1)[0]
		t.near("the best execution's weight", math.Exp(best.Score), 27.0/64)
		if d.Outcomes[best.Outcome].Value != 3 || len(best.Choices) != 3 {
			t.Errorf("the best execution is %+v", best)
		}
		d = t.infer("clean(entity('sofa'))", infer.Request{})
		if len(d.Outcomes) > 0 || !strings.Contains(d.Trace.Failure(), "sofa") {
			t.Errorf("got %v, since %q", d.Outcomes, d.Trace.Failure())
		}
	})
}

func TestEarlierWorkCountsTowardTheLimits(t *testing.T) {
	eachEngine(t, func(t trial) {
		_, err := t.try("count(clean)", infer.Work{States: limit.States.Max}, infer.Request{})
		if !limit.Exceeded(err) {
			t.Errorf("got %v", err)
		}
	})
}
