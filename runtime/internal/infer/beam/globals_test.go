package beam_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/theory/testbed"
)

// oneLargeThing is a kitchen of n things, with raw scores by which only the last but one is likely to be clean.
func oneLargeThing(n int) problem {
	things := make([]string, n)
	for i := range things {
		size := -1
		if i == n-2 {
			size = 1
		}
		things[i] = fmt.Sprintf(`{"name": "thing %d", "size": %d, "looks": {}, "tags": []}`, i, size)
	}
	input := `{"values": {"temperature": 0}, "entities": [` + strings.Join(things, ", ") + `]}`

	p := kitchen()
	p.env = testbed.Must(p.theory.Schema.Parse("env", input))
	p.policy.Normalise = false
	p.policy.Weights.Set(weights.Named("clean", "size"), 10)
	return p
}

func TestASizeFeatureCountsTheWholeGroup(t *testing.T) {
	exactlyOne := weights.Named("clean", "number", "1")
	// These put the true instance in each inline word of the memory, and in a chunk.
	for _, n := range []int{5, 100, 200} {
		// Without the feature of pairs, forks of the same size share their size feature.
		for _, without := range [][]string{nil, {"clean.near"}} {
			p := oneLargeThing(n)
			p.policy.Without = without
			p.policy.Weights.Set(exactlyOne, 3)
			r := testbed.Must(p.search(t.Context(), "count(clean)", beam.Options{Beam: 4}))
			if got := r.scores()["1"]; !near(got, 10+3, 1e-6) {
				t.Errorf("%d things, without %v: a count of 1 has the score %g", n, without, got)
			}

			// The feature fires in just the executions that count 1, so its slope is their mass.
			for i, o := range r.Outcomes {
				if r.spell(o) == "1" {
					r.Outcomes[i].Mass = 0.5
				}
			}
			var gradient weights.Gradient
			r.Backward(r.Machine, &gradient)
			if len(gradient) != 1 || gradient[0].Hash() != exactlyOne.Hash() || !near(gradient[0].Value, 0.5, 1e-12) {
				t.Errorf("%d things, without %v: the gradient is %v", n, without, gradient)
			}
		}
	}
}

// A search that merges scores each execution's global features from its own list of truths, with no survey.
func TestSurveysFindAllThatAnInstanceInvolves(t *testing.T) {
	p := kitchen()
	p.policy.Normalise = false
	for _, global := range p.theory.Predicates[0].Globals {
		for _, bin := range global.Bins {
			p.policy.Weights.Set(weights.Named("on", global.Name, weights.Bin(global.Bins, bin).Text), 1/float64(1+bin))
		}
	}
	p.policy.Weights.Set(weights.Named("clean", "near"), -0.7)
	for _, form := range []string{
		"count(lambda x: exists(lambda y: on(x, y)))",
		"count(seems['red']) + count(clean)",
	} {
		got := testbed.Must(p.search(t.Context(), form, beam.Options{})).scores()
		merged := testbed.Must(p.search(t.Context(), form, beam.Options{Merge: 5000, Eagerly: true}))
		for spelling, want := range merged.scores() {
			if !near(got[spelling], want, 1e-9) {
				t.Errorf("%s: %s has the score %v, want %v", form, spelling, got[spelling], want)
			}
		}
	}
}
