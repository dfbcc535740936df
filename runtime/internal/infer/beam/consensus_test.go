package beam_test

import (
	"maps"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestANarrowSearchLeavesTheGraphFitForOthers(t *testing.T) {
	// This reads each p again for every x, long after a narrow beam has agreed on it.
	const form = "count(lambda x: exists(lambda y: p(y) and not p(x)))"
	p, _ := scored(9)
	p.policy.Normalise = false
	r := testbed.Must(p.search(t.Context(), form, beam.Options{Beam: 2}))
	for _, options := range []beam.Options{{}, {Beam: 30}, {Merge: 5000, Eagerly: true}} {
		if err := r.searcher.Run(t.Context(), options, &r.Result); err != nil {
			t.Fatal(err)
		}
		if want := testbed.Must(p.search(t.Context(), form, options)).scores(); !maps.Equal(r.scores(), want) {
			t.Errorf("with %+v, got %v, want %v", options, r.scores(), want)
		}
	}
}
