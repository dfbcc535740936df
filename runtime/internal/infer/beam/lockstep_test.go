package beam_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/theory/testbed"
)

// lesson is all that training takes from a search, by name.
type lesson map[string]float64

// study searches a loaded form with an engine, and pushes back a mass that depends on each value's spelling.
func (r *run) study(t *testing.T, engine infer.Engine, request infer.Request) (_ lesson, states int) {
	t.Helper()
	var d infer.Distribution
	engine.Load(r.program, infer.Work{})
	if err := engine.Infer(t.Context(), request, &d); err != nil {
		t.Fatal(err)
	}
	learned := lesson{}
	var masses infer.Masses
	for _, o := range d.Outcomes {
		spelling := r.Describe(o.Value, r.program.Type).String()
		learned["the score of "+spelling] = o.Score
		masses.Outcomes = append(masses.Outcomes, float64(weights.Hash(spelling)%7)-3)
	}
	var gradient weights.Gradient
	d.Trace.Backward(masses, &gradient)
	r.Gradient(&gradient)
	for _, f := range gradient {
		learned["the slope of "+f.String()] += f.Value
	}
	return learned, d.Work.States
}

// compareLockstep checks a search for training against one for an explanation, which never uses a script.
// It reports whether the two were different searches, as their counts of states show.
func compareLockstep(t *testing.T, p problem, form string, width int, byLabels bool) (scripted bool) {
	t.Helper()
	r := p.load(t.Context(), form)
	engine := beam.NewEngine(r.Machine, beam.Options{Beam: width})
	want, plainStates := r.study(t, engine, infer.Request{Purpose: infer.ForExplanation, AgreeWithLabels: byLabels})
	training := infer.Request{Purpose: infer.ForGradient, AgreeWithLabels: byLabels}
	r.Open(t.Context(), p.env, &p.policy)
	got, states := r.study(t, engine, training)
	r.Open(t.Context(), p.env, &p.policy)
	again, _ := r.study(t, engine, training)
	for _, either := range []lesson{got, want} {
		for name := range either {
			if !near(got[name], want[name], 1e-9) || again[name] != got[name] {
				t.Errorf("%s, beam %d: %s is %v and then %v, want %v",
					form, width, name, got[name], again[name], want[name])
			}
		}
	}
	return states != plainStates
}

func TestLockstepKeepsWhatTheBeamWould(t *testing.T) {
	for form, entities := range map[string]int{
		"p":                         9,
		"count(p)":                  30,
		"exists(p)":                 100,
		"[count(p), 2]":             8,
		"count(p) > 2":              8,
		"lambda x: p(x) or r(x, x)": 6,
		"lambda x: p(x) and exists(lambda y: p(y) and r(x, y))":  5,
		"count(lambda x: exists(lambda y: r(x, y) and r(y, x)))": 4,
	} {
		// At zero, every execution ties.
		for _, weight := range []float64{0, 1, -3, 1000} {
			p, _ := scored(entities)
			p.policy.Normalise = false
			p.policy.Weights.Set(weights.Named("p", "score"), weight)
			p.policy.Weights.Set(weights.Named("r", "score"), weight)
			for _, width := range []int{1, 7, 100} {
				if !compareLockstep(t, p, form, width, false) {
					t.Errorf("%s was not searched in lockstep", form)
				}
			}
		}
	}
}

func TestLockstepScoresSizesBeforeItPrunes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		p := oneLargeThing(6 + random.IntN(3))
		p.policy.Without = []string{"clean.near"}
		p.policy.Weights.Set(weights.Named("clean", "size"), math.Round(4*random.NormFloat64())/4)
		for size := range 3 {
			p.policy.Weights.Set(weights.Named("clean", "number", fmt.Sprint(size)), 2*random.NormFloat64())
		}
		for _, form := range []string{"clean", "lambda x: exists(clean) and seems['red'](x)"} {
			if !compareLockstep(t, p, form, 1+random.IntN(20), false) {
				t.Errorf("%s was not searched in lockstep", form)
			}
		}
	}
}

func TestLockstepAgreesWithLabels(t *testing.T) {
	p, _ := scored(1)
	p.env = testbed.Must(p.theory.Schema.Parse("env", `{
		"entities": [{"name": "a", "score": 1}, {"name": "b", "score": 2}, {"name": "c", "score": -1.5}],
		"labels": {"p": [["c"]]}}`))
	p.policy.Normalise = false
	p.policy.Labels = true
	if !compareLockstep(t, p, "lambda x: p(x) and exists(lambda y: r(x, y))", 5, true) {
		t.Error("the form was not searched in lockstep")
	}
}

func TestOtherFormsTakeThePlainBeam(t *testing.T) {
	p := kitchen()
	p.policy.Normalise = false
	forms := []string{
		"count(clean)",  // has a feature of pairs
		"count(is_hot)", // reads an enum
		"count(seems['red']) + choose(1, 2)",
		"count(lambda x: seems['red'](x) and x == entity('ghost'))",
	}
	if i := slices.IndexFunc(forms, func(form string) bool { return compareLockstep(t, p, form, 3, false) }); i >= 0 {
		t.Errorf("%s was searched in lockstep", forms[i])
	}
	p, _ = scored(3)
	p.policy.Normalise = false
	if compareLockstep(t, p, "any_pair", 3, false) { // its body stops at the first that is true
		t.Error("any_pair was searched in lockstep")
	}
}
