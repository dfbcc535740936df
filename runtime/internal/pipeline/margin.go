package pipeline

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/denote"
)

// finishMargin widens the options' margin to cover the denotations, if they are shown.
func (r *Result) finishMargin() {
	if !r.Guess && !r.Withheld {
		r.Margin = max(r.Margin, r.Denotations.Bound())
	}
}

// mixedMargin bounds the error in the options' probabilities, by moving each vote as far as it may be wrong.
// Noise may move all the votes at once. Bias is one amount, which goes from some of them to others.
func mixedMargin(votes []float64, margin denote.Margin, decide func([]float64) answer.Decision) float64 {
	if margin == (denote.Margin{}) {
		return 0
	}
	decided := decide(votes).Probabilities
	if decided == nil || margin.Bias == 1 {
		return min(margin.Bias+margin.MostNoise, 1)
	}
	// widen raises each option's error to what it would be if one vote changed.
	widen := func(errors []float64, vote int, change float64) {
		if change == 0 {
			return
		}
		moved := slices.Clone(votes)
		moved[vote] = min(max(moved[vote]+change, 0), 1)
		probabilities := decide(moved).Probabilities
		for i, probability := range decided {
			if probabilities == nil { // no vote is left
				errors[i] = 1
			} else {
				errors[i] = max(errors[i], math.Abs(probabilities[i]-probability))
			}
		}
	}
	n := len(votes)
	total, losing, gaining, noise := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for vote := range votes {
		widen(losing, vote, -margin.Bias)
		widen(gaining, vote, margin.Bias)
		below, above := margin.NoiseAround(votes[vote])
		clear(noise)
		widen(noise, vote, -below)
		widen(noise, vote, above)
		floats.Add(total, noise)
	}
	floats.Add(total, losing)
	floats.Add(total, gaining)
	return min(slices.Max(total), 1)
}
