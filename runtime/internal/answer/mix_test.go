package answer_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/value"
)

func TestATieIsSharedOrAbstains(t *testing.T) {
	options := ourWording().Read(t.Context(), meadow(), "", []string{"deer", "wolf", "grass"})
	denotations := func(yield func(value.Datum, float64) bool) {
		if yield(deer, 0.5) {
			yield(set(deer, wolf), 0.5)
		}
	}
	for shareTies, want := range map[bool][]float64{true: {0.75, 0.25, 0}, false: {0.5, 0, 0}} {
		got := options.Votes(denotations, shareTies)
		if !slices.Equal(got, want) {
			t.Errorf("sharing ties %t: got %v, want %v", shareTies, got, want)
		}
	}
}

func TestMixersJoinVotesWithThePrior(t *testing.T) {
	votes := []float64{0.6, 0}
	priors := []float64{0.2, 0.8}
	for _, c := range []struct {
		name                string
		mixer               answer.Mixer
		votes, priors, want []float64
	}{
		{name: "nothing to go by", votes: []float64{0, 0}},
		{name: "abstentions are spread", votes: votes, want: []float64{0.8, 0.2}},
		{name: "even", mixer: answer.Mixer{Kind: "even"}, votes: votes, priors: priors, want: []float64{0.5, 0.5}},
		{name: "prior", mixer: answer.Mixer{Kind: "prior"}, votes: votes, priors: priors, want: priors},
		{
			name: "learned, with weight only on the prior", votes: votes, priors: priors, want: priors,
			mixer: answer.Mixer{Kind: "learned", Weights: []float64{0, 0, 1}},
		},
	} {
		got := c.mixer.Decide(c.votes, c.priors, nil).Probabilities
		if !floats.EqualApprox(got, c.want, 1e-5) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
