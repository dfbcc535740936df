package pipeline_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// randomKitchen has random weights, and two readings of "it". Its beam is too narrow, so it has to sample.
func randomKitchen(seed uint64, s settings.Settings) (*pipeline.Pipeline, pipeline.Query) {
	random := rand.New(rand.NewPCG(seed, 0))
	theory, env := testbed.Kitchen()
	// The sampler's seed comes from the form.
	text := fmt.Sprintf(`it := Num : count(lambda x: exists(lambda y: on(x, y))) + 0 * %d
it := Num : count(lambda x: clean(x) and is_hot(x) or on(x, x)) + 0 * %[1]d @ -1`, seed)
	s.Beam, s.Merge = 1, 0
	model := testbed.Must(params.New(theory, s, []machine.Source{{Name: "lexicon", Text: text}}))
	model.Mix = answer.InitialMix()
	model.Weights.Set(weights.Named("on", "held"), 3*random.NormFloat64())
	model.Weights.Set(weights.Named("clean", "n"), 2*random.NormFloat64())
	model.Weights.Set(weights.Named("denotation count", "0"), random.NormFloat64())
	model.Weights.Set(weights.Named("denotation count", "1"), 2*random.NormFloat64())
	return pipeline.NewPool(model).Get(), pipeline.Query{Env: env, Text: "it", Options: []string{"0", "1", "2", "3"}}
}

// printed has the probabilities of a reply's options, and then of its counts.
func printed(r *pipeline.Result) []float64 {
	counts := make([]float64, 4)
	for count, probability := range r.Denotations.Likely {
		counts[int(count.Number)] = probability
	}
	return slices.Concat(r.Decision.Probabilities, counts)
}

func TestProbabilitiesAreWithinTheirMargin(t *testing.T) {
	const trials = 100
	outside := 0
	for seed := range uint64(trials) {
		s := settings.Default()
		s.Decline = false
		s.Certain = 0.1
		p, q := randomKitchen(seed, s)
		q.Margin = 0.03
		r := testbed.Must(p.Ask(t.Context(), q))
		got, margin := printed(r), r.Margin
		if r.Exact() || margin == 0 || margin > q.Margin {
			t.Errorf("seed %d: exact %t, with the margin %g", seed, r.Exact(), margin)
		}
		q.Exact = true
		r = testbed.Must(p.Ask(t.Context(), q))
		if r.Margin != 0 {
			t.Errorf("seed %d: an exact answer has the margin %g", seed, r.Margin)
		}
		if !slices.EqualFunc(got, printed(r), func(a, b float64) bool { return math.Abs(a-b) <= margin }) {
			outside++
		}
	}
	if outside > 3 {
		t.Errorf("%d of %d answers were outside their margin", outside, trials)
	}
}

func TestAnExplanationChangesNoProbability(t *testing.T) {
	p, q := randomKitchen(1, settings.Default())
	plain := printed(testbed.Must(p.Ask(t.Context(), q)))
	q.Explain = true
	if explained := printed(testbed.Must(p.Ask(t.Context(), q))); !slices.Equal(plain, explained) {
		t.Errorf("got %v, and with an explanation %v", plain, explained)
	}
}

func TestAPrunedBeamOfRawScoresHasNoBound(t *testing.T) {
	s := settings.Default()
	s.Scoring = "raw"
	p, q := randomKitchen(1, s)
	if r := testbed.Must(p.Ask(t.Context(), q)); r.Exact() || r.Margin != 1 {
		t.Errorf("exact %t, with the margin %g", r.Exact(), r.Margin)
	}
}
