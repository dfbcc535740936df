package sample_test

import (
	"maps"
	"math"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/sample"
	"github.com/p3-lang/p3/theory/testbed"
)

// laneSteps is enough work for several lanes.
const laneSteps = 200_000

func TestLanesGiveOneResultOnAnyThreads(t *testing.T) {
	for _, c := range []struct {
		problem
		form, value string
		margin      float64
	}{
		{kitchen("global"), "lambda x: seems['wet'](x) or clean(x)", "{cup}", 0.0006},
		{kitchen(), "count(lambda x: clean(x) and not is_hot(x))", "1", 0.006},
		{scored(3, -9, 0), given("p(entity('e0')) or p(entity('e1'))", "p(entity('e0'))"), "true", 0.001},
	} {
		request := infer.Request{Purpose: infer.ForGradient, Margin: c.margin, Threads: 1}
		want := c.enumerate(c.form, request)
		alone := testbed.Must(c.sample(c.form, sample.Options{}, request))
		request.Threads = 4
		together := testbed.Must(c.sample(c.form, sample.Options{}, request))
		if alone.Work.Steps < laneSteps {
			t.Errorf("%s takes only %d steps, and so tests no lanes", c.form, alone.Work.Steps)
		}
		if !maps.Equal(alone.shares(), together.shares()) || alone.Work != together.Work {
			t.Errorf("%s: one thread gives %v, and four %v", c.form, alone.shares(), together.shares())
		}
		off := distance(together.shares(), want.shares())
		if !(off <= together.Margin) || together.Margin > c.margin || math.Abs(together.LogMass-want.LogMass) > 0.02 {
			t.Errorf("%s is off by %g, with a margin of %g", c.form, off, together.Margin)
		}
		wanted, got := want.slopes(c.value), together.slopes(c.value)
		if size := distance(wanted, nil); size < 0.01 || !(distance(got, wanted) < 0.05*max(size, 1)) {
			t.Errorf("%s: the gradient is %v, want %v", c.form, got, wanted)
		}
	}
}

func TestAFloorSparesAFormThatSeldomHasAValue(t *testing.T) {
	p := scored(14, 0, 0)
	request := infer.Request{Margin: 0.02, Floor: 1}
	eachWay(t, func(t *testing.T, options sample.Options) {
		seldom := given("how_many > 10", "how_many > 11")
		want := p.enumerate(seldom, infer.Request{})
		got := testbed.Must(p.sample(seldom, options, request))
		whole := testbed.Must(p.sample(seldom, options, infer.Request{Margin: request.Margin}))
		if off := distance(got.shares(), want.shares()); !(off <= got.Margin) || 3*got.Work.Steps > whole.Work.Steps {
			t.Errorf("off by %g ± %g, in %d steps against %d", off, got.Margin, got.Work.Steps, whole.Work.Steps)
		}

		never := testbed.Must(scored(60, 0, 0).sample(given("how_many > 57", "True"), options, request))
		if bound := math.Exp(never.LogLost); len(never.Outcomes) > 0 || never.Exact || bound < 1e-4 || bound > 0.01 {
			t.Errorf("a form that no draw survives gives %+v", never.Distribution)
		}
	})
}
