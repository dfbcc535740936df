package exact_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/infer/exact"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// slopes pushes a mass back from each outcome, and returns the slope of each value's score.
func slopes(m *vm.Machine, d *infer.Distribution, mass func(infer.Outcome) float64, lost float64) []float64 {
	masses := infer.Masses{Lost: lost}
	for _, outcome := range d.Outcomes {
		masses.Outcomes = append(masses.Outcomes, mass(outcome))
	}
	clear(m.Counts)
	d.Trace.Backward(masses, nil)
	found := slices.Clone(m.Counts)
	for _, in := range m.Instances {
		own := found[in.First:][:in.Values]
		floats.AddScaled(own, -floats.Sum(own), m.Chances(&in))
	}
	return found
}

func TestDistributionsAndSlopesAgreeWithEnumeration(t *testing.T) {
	forms := []string{
		"p", "count(p)", "how_many_related", "any_pair", "exists(lambda x: p(x) and r(x, entity('e1')))",
		"lambda x: exists(lambda y: r(x, y) and p(y))", "count(lambda x: exists(lambda y: r(y, x) and p(y)))",
		"lambda x: p(x) and p(entity('e0')) or r(x, x)", "lambda x: x == entity('e1') or p(x)",
	}
	mass := func(o infer.Outcome) float64 { return math.Sin(float64(o.Value + 1)) }
	for seed := range uint64(5) {
		m := scored(t, 3, seed)
		ours, theirs := exact.NewEngine(m, exact.Options{}), beam.NewEngine(m, beam.Options{})
		for _, form := range forms {
			want := run(t, m, theirs, form, infer.Request{Purpose: infer.ForGradient})
			got := run(t, m, ours, form, infer.Request{Purpose: infer.ForGradient})
			if !got.Exact || len(got.Outcomes) != len(want.Outcomes) {
				t.Fatalf("%s: got %v, want %v", form, got.Outcomes, want.Outcomes)
			}
			for v, chance := range chances(want) {
				near(t, form, chances(got)[v], chance, 1e-12)
			}
			distance := floats.Distance(slopes(m, got, mass, 0), slopes(m, want, mass, 0), 1)
			near(t, form+": the error in the slopes", distance, 0, 1e-10)
		}
	}
}

func TestWhatIsLeftOfASetStaysWithinTheMargin(t *testing.T) {
	m := scored(t, 12, 1)
	engine := exact.NewEngine(m, exact.Options{})
	all := run(t, m, engine, "p", infer.Request{Margin: 0.1, Exact: true})
	if !all.Exact || len(all.Outcomes) != 1<<12 {
		t.Fatalf("asked to be exact, it listed %d sets", len(all.Outcomes))
	}
	for _, margin := range []float64{0.1, 0.03, 0.01} {
		d := run(t, m, engine, "p", infer.Request{Purpose: infer.ForAnswer, Margin: margin})
		if d.Exact || d.Margin <= 0 || d.Margin > margin {
			t.Errorf("asked for a margin of %g, it has %g", margin, d.Margin)
		}
		near(t, "the total", d.LogTotal(), 0, 1e-9)
		for entity := range value.Word(12) {
			has := func(d *infer.Distribution) (sum float64) {
				for set, chance := range chances(d) {
					sum += chance * value.Indicator(m.Contains(set, entity))
				}
				return sum / math.Exp(d.LogMass)
			}
			near(t, "an item's probability", has(d), has(all), d.Margin)
		}
	}
}

func TestTheListedAndTheLostMakeUpAllWorlds(t *testing.T) {
	m := scored(t, 60, 1)
	d := run(t, m, exact.NewEngine(m, exact.Options{Margin: 0.01}), "p", infer.Request{Purpose: infer.ForGradient})
	near(t, "the total", d.LogTotal(), 0, 1e-9)
	near(t, "the margin", d.Margin, math.Exp(d.LogLost), 1e-9)
	// The total probability is 1 whatever the scores, so it has no slope.
	found := slopes(m, d, func(o infer.Outcome) float64 { return math.Exp(o.Score) }, math.Exp(d.LogLost))
	near(t, "the slope of the total", floats.Norm(found, 1), 0, 1e-9)
}

func TestUntriedValuesCountTowardTheMargin(t *testing.T) {
	m := scored(t, 4, 1)
	want := chances(run(t, m, exact.NewEngine(m, exact.Options{}), "how_many_related", infer.Request{}))
	m.Policy.Certain = 0.04
	m.Open(t.Context(), m.Env, m.Policy)
	d := run(t, m, exact.NewEngine(m, exact.Options{}), "how_many_related", infer.Request{})
	if d.Exact || d.Margin == 0 || d.Margin > 0.5 {
		t.Fatalf("the margin is %g", d.Margin)
	}
	for count, chance := range want {
		near(t, "a count's probability", chances(d)[count], chance, d.Margin)
	}
}

func TestATangledFormIsRefusedWithinTheBudget(t *testing.T) {
	const budget = 20_000
	m := scored(t, 25, 1)
	engine := exact.NewEngine(m, exact.Options{Budget: budget})
	d, err := try(t, m, engine, "count(lambda x: exists(lambda y: r(x, y) and r(y, x) and p(y)))", infer.Request{})
	if !limit.Exceeded(err) || d.Work.States > budget {
		t.Errorf("got %v after %+v", err, d.Work)
	}
	near(t, "the next form's total", run(t, m, engine, "count(p)", infer.Request{}).LogMass, 0, 1e-12)
	_, err = try(t, m, engine, "choose(p)", infer.Request{})
	if !errors.Is(err, exact.ErrUnsuited) {
		t.Errorf("for a fresh choice, got %v", err)
	}
}
