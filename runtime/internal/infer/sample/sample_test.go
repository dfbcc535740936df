package sample_test

import (
	"context"
	"errors"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/puzzles"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/sample"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

// given is a form that fails unless the evidence holds.
func given(evidence, form string) string { return form + " given " + evidence }

func TestEstimatesAreWithinTheirMargins(t *testing.T) {
	cases := []struct {
		problem
		form string
	}{
		{kitchen("global"), "count(clean)"},
		{kitchen("global"), "lambda x: clean(x) and is_hot(x)"},
		{kitchen("global"), "stacked(entity('table'))"},
		{kitchen("global"), "warmth(entity('cup'))"},
		{kitchen("global"), "choose(1, 2, 3) + choose(1, 2) + count(clean)"},
		{kitchen(), "count(clean)"},
		{kitchen(), "lambda x: exists(lambda y: on(x, y) and on(y, x))"},
		{scored(4, 0, -6), "how_many_related"},
		{scored(12, 6, 0), "how_many"},
	}
	eachWay(t, func(t *testing.T, options sample.Options) {
		for _, c := range cases {
			want := c.enumerate(c.form, infer.Request{})
			got := testbed.Must(c.sample(c.form, options, infer.Request{}))
			off := distance(got.shares(), want.shares())
			if !(off <= got.Margin) || got.Margin > sample.DefaultMargin || got.Exact {
				t.Errorf("%s is off by %g, with a margin of %g", c.form, off, got.Margin)
			}
			if !(math.Abs(got.LogMass-want.LogMass) < 0.03) {
				t.Errorf("%s has a log mass of %g, want %g", c.form, got.LogMass, want.LogMass)
			}
		}
	})
}

func TestMarginsHold99TimesIn100(t *testing.T) {
	const trials, mostMisses = 1000, 18 // 10 are expected at worst, and more than 18 once in 150
	for name, c := range map[string]struct {
		problem
		form   string
		margin float64
	}{
		"even":     {scored(1, 0, 0), "forall(p)", 0.02},
		"likely":   {scored(1, 3, 0), "forall(p)", 0.02},
		"weighted": {kitchen(), "count(clean) > 1", 0.1},
	} {
		want := c.enumerate(c.form, infer.Request{}).shares()
		r := c.open(c.form)
		misses := 0
		for seed := range uint64(trials) {
			engine := sample.NewEngine(r.m, sample.Options{Seed: seed})
			testbed.Must(r, r.infer(engine, infer.Request{Margin: c.margin}))
			misses += value.Bit(!(distance(r.shares(), want) <= r.Margin))
		}
		if misses > mostMisses {
			t.Errorf("%s: %d of %d estimates are outside their margins", name, misses, trials)
		}
	}
}

func TestRareEvidenceKeepsItsMargin(t *testing.T) {
	p := scored(8, -9, 0)
	evidence := "(p(entity('e0')) or p(entity('e1')) and r(entity('e0'), entity('e0'))) and p(entity('e2'))"
	form := given(evidence, "p(entity('e0'))")
	want := p.enumerate(form, infer.Request{})
	eachWay(t, func(t *testing.T, options sample.Options) {
		got := testbed.Must(p.sample(form, options, infer.Request{}))
		off := distance(got.shares(), want.shares())
		if !(off <= got.Margin) || got.Margin > sample.DefaultMargin || !(math.Abs(got.LogMass-want.LogMass) < 0.03) {
			t.Errorf("off by %g with margin %g; log mass %g, want %g", off, got.Margin, got.LogMass, want.LogMass)
		}
	})
}

func TestCyclesAreSampledInFewSteps(t *testing.T) {
	puzzle := testbed.UndirectedGrid(7)
	p := problem{puzzles.Theory(), testbed.Must(puzzle.Environment.Build()), kitchen().policy}
	got := testbed.Must(p.sample(puzzle.Form, sample.Options{Steps: 500_000}, infer.Request{}))
	if off := math.Abs(got.shares()["true"] - puzzle.Probability); !(off <= got.Margin) || got.Margin > 0.01 {
		t.Errorf("off by %g, with a margin of %g", off, got.Margin)
	}
}

func TestFailure(t *testing.T) {
	eachWay(t, func(t *testing.T, options sample.Options) {
		impossible := "p(entity('e0')) and not p(entity('e0')) or p(entity('nobody'))"
		got := testbed.Must(scored(2, 0, 0).sample(impossible, options, infer.Request{}))
		if len(got.Outcomes) > 0 || !got.Exact || !strings.Contains(got.Trace.Failure(), "nobody") {
			t.Errorf("impossible evidence gives %+v", got.Distribution)
		}
		options.Steps = 200_000
		_, err := scored(60, 0, 0).sample(given("how_many > 57", "True"), options, infer.Request{})
		if !limit.Exceeded(err) {
			t.Errorf("evidence that is never drawn gives %v", err)
		}
		_, err = kitchen("global").sample("share(1, count(clean))", options, infer.Request{})
		if err == nil || limit.Exceeded(err) {
			t.Errorf("a division by zero in some worlds gives %v", err)
		}
	})
}

func TestEffortFollowsTheNeed(t *testing.T) {
	eachWay(t, func(t *testing.T, options sample.Options) {
		certain := testbed.Must(kitchen().sample("factorial(3)", options, infer.Request{}))
		if !certain.Exact || certain.Margin != 0 || certain.shares()["6"] != 1 || certain.LogMass != 0 {
			t.Errorf("a form with no choice gives %+v", certain.Distribution)
		}
		likely := testbed.Must(scored(9, 12, 0).sample("how_many", options, infer.Request{}))
		even := testbed.Must(scored(9, 0, 0).sample("how_many", options, infer.Request{}))
		if 5*likely.Work.Steps > even.Work.Steps {
			t.Errorf("a near certainty takes %d steps, and a spread %d", likely.Work.Steps, even.Work.Steps)
		}
		options.Steps = even.Work.Steps / 4
		cut := testbed.Must(scored(9, 0, 0).sample("how_many", options, infer.Request{}))
		if cut.Margin <= sample.DefaultMargin || distance(cut.shares(), even.shares()) > cut.Margin {
			t.Errorf("a quarter of the steps gives a margin of %g", cut.Margin)
		}
	})
}

func TestWhatIsSetAsideCountsTowardTheMargin(t *testing.T) {
	p := scored(20, -7, 0)
	want := p.enumerate("how_many", infer.Request{}).shares()
	p.policy.Certain = 0.01
	eachWay(t, func(t *testing.T, options sample.Options) {
		got := testbed.Must(p.sample("how_many", options, infer.Request{}))
		if off := distance(got.shares(), want); got.Exact || off < 0.01 || off > got.Margin {
			t.Errorf("off by %g, with a margin of %g", off, got.Margin)
		}
	})
}

func TestGradientsAreNearTheTruth(t *testing.T) {
	request := infer.Request{Purpose: infer.ForGradient, Margin: 0.005}
	const form = "count(lambda x: clean(x) and not is_hot(x))"
	eachWay(t, func(t *testing.T, options sample.Options) {
		for _, p := range []problem{kitchen("global"), kitchen()} {
			want := p.enumerate(form, request).slopes("1")
			got := testbed.Must(p.sample(form, options, request)).slopes("1")
			size := distance(want, nil)
			if size < 0.1 || !(distance(got, want) < 0.05*size) {
				t.Errorf("the gradient is %v, want %v", got, want)
			}
		}
	})
}

func TestExplanationsHaveTheHeaviestExecution(t *testing.T) {
	request := infer.Request{Purpose: infer.ForExplanation}
	p := scored(4, 1, 0)
	truth := p.enumerate("how_many", request)
	eachWay(t, func(t *testing.T, options sample.Options) {
		got := testbed.Must(p.sample("how_many", options, request))
		for i, want := range truth.Trace.Best(3) {
			path := got.Trace.Best(3)[i]
			sameValue := got.Outcomes[path.Outcome].Value == truth.Outcomes[want.Outcome].Value
			if math.Abs(path.Score-want.Score) > 1e-9 || !sameValue {
				t.Errorf("execution %d is %+v, want %+v", i, path, want)
			}
		}
	})
}

func TestRequestsSteerTheDraws(t *testing.T) {
	p := kitchen("global")
	p.policy.Labels = true
	for _, request := range []infer.Request{
		{AgreeWithLabels: true},
		{Allows: func(_ value.Word, accepted bool) bool { return accepted }},
	} {
		want := p.enumerate("lambda x: clean(x)", request)
		got := testbed.Must(p.sample("lambda x: clean(x)", sample.Options{}, request))
		if distance(got.shares(), want.shares()) > got.Margin+1e-9 || !(math.Abs(got.LogMass-want.LogMass) < 0.1) {
			t.Errorf("got %v with log mass %g, want %v with %g", got.shares(), got.LogMass, want.shares(), want.LogMass)
		}
	}
}

func TestResultsDependOnlyOnTheFormAndTheSeed(t *testing.T) {
	const form = "lambda x: seems['wet'](x) or clean(x)"
	p := kitchen("global")
	eachWay(t, func(t *testing.T, options sample.Options) {
		want := testbed.Must(p.sample(form, options, infer.Request{}))
		used := testbed.Must(p.sample("exists(seems['dry']) and forall(is_hot)", options, infer.Request{}))
		used.form = want.form
		testbed.Must(used, used.infer(sample.NewEngine(used.m, options), infer.Request{}))
		if !maps.Equal(used.shares(), want.shares()) {
			t.Errorf("after another form, got %v, want %v", used.shares(), want.shares())
		}
		options.Seed++
		if maps.Equal(testbed.Must(p.sample(form, options, infer.Request{})).shares(), want.shares()) {
			t.Error("another seed gives the same draws")
		}
	})
}

func TestRefusals(t *testing.T) {
	r := kitchen().open("count(clean)")
	engine := sample.NewEngine(r.m, sample.Options{})
	if err := r.infer(engine, infer.Request{Exact: true}); !limit.Exceeded(err) {
		t.Errorf("a request to be exact gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := engine.Infer(ctx, infer.Request{}, &r.Distribution); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gives %v", err)
	}
}

func BenchmarkSixtyObjects(b *testing.B) {
	p := scored(60, 0, -4)
	for name, form := range map[string]string{
		"count": "count(lambda x: p(x) and exists(lambda y: p(y) and r(x, y)))",
		"set":   "lambda x: p(x) and exists(lambda y: p(y) and r(x, y))",
		"body":  "how_many_related",
	} {
		b.Run(name, func(b *testing.B) {
			r := p.open(form)
			engine := sample.NewEngine(r.m, sample.Options{})
			for b.Loop() {
				r.m.Open(b.Context(), p.env, &p.policy)
				testbed.Must(r, r.infer(engine, infer.Request{Margin: 0.02}))
			}
			b.ReportMetric(r.Margin, "margin")
			b.ReportMetric(float64(r.Work.Steps), "steps")
		})
	}
}
