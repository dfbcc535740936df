package beam_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/theory/testbed"
)

// compareEnumerations checks an untraced enumeration, which walks, against a traced one, which only steps.
func compareEnumerations(t *testing.T, p problem, form string) {
	t.Helper()
	want := testbed.Must(p.search(t.Context(), form, beam.Options{}))
	got := testbed.Must(p.search(t.Context(), form, beam.Options{Untraced: true}))
	if got.States() != want.States() || got.Exact != want.Exact || got.Failure() != want.Failure() {
		t.Errorf("%s: got %d states, exact %t, failure %q; want %d, %t, %q",
			form, got.States(), got.Exact, got.Failure(), want.States(), want.Exact, want.Failure())
	}
	if len(got.Outcomes) != len(want.Outcomes) {
		t.Fatalf("%s: got %d values, want %d", form, len(got.Outcomes), len(want.Outcomes))
	}
	gotScores := got.scores()
	for spelling, score := range want.scores() {
		if !near(gotScores[spelling], score, 1e-9) {
			t.Fatalf("%s: %s has the score %v, want %v", form, spelling, gotScores[spelling], score)
		}
	}
}

func TestWalkingAgreesWithStepping(t *testing.T) {
	for form, entities := range map[string]int{
		"how_many":                               12,
		"p":                                      10,
		"count(p)":                               12,
		"how_many == count(p)":                   10, // reads each instance again
		"how_many + choose(1, 2)":                10, // ends with a choice that a walk leaves to the beam
		"how_many + how_many_related":            3,
		"lambda x: p(x) or r(x, x)":              6,
		"count(lambda x: p(x) and any_pair) > 1": 3,
	} {
		// The larger weights take some, and then all, executions out of the range of floats.
		for _, weight := range []float64{0, 1, 60, 1000, -1000} {
			p, _ := scored(entities)
			p.policy.Weights.Set(weights.Named("p", "score"), weight)
			for _, p.policy.Normalise = range []bool{false, true} {
				t.Run(fmt.Sprint(weight, p.policy.Normalise), func(t *testing.T) { compareEnumerations(t, p, form) })
			}
		}
	}
}

func TestWalkingSkipsValuesThatAreNotTried(t *testing.T) {
	p := kitchen()
	p.policy.Certain = 0.01
	p.policy.Weights.Set(weights.Named("warmth = cold", "room"), -10) // leaves two of warmth's three values
	compareEnumerations(t, p, "count(seems['a']) + count(seems['b']) + count(seems['c']) + count(is_hot)")
}

func TestWalkingLeavesGlobalFeaturesAndFailuresToTheBeam(t *testing.T) {
	// These 3 * 3 * 3 * 2^6 executions come before each form's own choices.
	const wide = "count(is_hot) + count(seems['red']) + count(seems['old']) + "
	p := kitchen()
	p.policy.Normalise = false
	p.policy.Weights.Set(weights.Named("clean", "number", "1"), 2)
	p.policy.Weights.Set(weights.Named("clean", "near"), -1)
	for _, form := range []string{
		"count(clean) + count(seems['new'])",
		"count(seems['new']) + count(lambda x: x == entity('ghost'))",
		"count(lambda x: warmth(x) == warm or seems['new'](x))",
	} {
		compareEnumerations(t, p, wide+form)
	}
}

func TestWalkingKeepsTiesAndTheirOrder(t *testing.T) {
	p, _ := scored(13)
	p.policy.Normalise = false
	p.policy.Weights = &weights.Table{}
	r := testbed.Must(p.search(t.Context(), "how_many", beam.Options{Untraced: true}))
	ways := 1.0 // to choose k of 13
	for k, o := range r.Outcomes {
		if int(o.Value) != k || o.Score != math.Log(ways) {
			t.Errorf("outcome %d is %d, with the weight %v; want %v", k, o.Value, math.Exp(o.Score), ways)
		}
		ways = ways * float64(13-k) / float64(k+1)
	}
}
