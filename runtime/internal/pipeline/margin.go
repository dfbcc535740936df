package pipeline

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/denote"
)

func (r *Result) findMargin() {
	r.Margin = r.marginWith(func(m denote.Margin) denote.Margin { return m })
}

// marginWith covers the options, and the denotations if they are shown, once a change is made to the searches' margins.
func (r *Result) marginWith(change func(denote.Margin) denote.Margin) (margin float64) {
	if r.decide != nil {
		margin = mixedMargin(r.Votes, change(r.voteMargin), r.decide)
	}
	if !r.Guess && !r.Withheld {
		margin = max(margin, r.Denotations.BoundWith(change(r.Denotations.Margin)))
	}
	return margin
}

// mixedMargin bounds the error in the options' probabilities, by moving each vote as far as it may be wrong.
func mixedMargin(votes []float64, margin denote.Margin, decide func([]float64) answer.Decision) float64 {
	if margin == (denote.Margin{}) {
		return 0
	}
	m := mix{votes: votes, decide: decide, decided: decide(votes).Probabilities}
	if m.decided == nil || margin.Bias == 1 {
		return min(margin.Bias+margin.Noise, 1)
	}
	// Bias is one amount, which goes from some votes to others. Noise moves each vote by itself.
	losing, gaining := make([]float64, len(votes)), make([]float64, len(votes))
	noises := make([][]float64, len(votes))
	odds := make([]float64, len(votes))
	for vote := range votes {
		m.widen(losing, vote, -margin.Bias)
		m.widen(gaining, vote, margin.Bias)
		below, above := margin.NoiseAround(votes[vote])
		noises[vote] = make([]float64, len(votes))
		m.widen(noises[vote], vote, -below)
		m.widen(noises[vote], vote, above)
		if above > 0 || below > 0 {
			odds[vote] = (votes[vote] + above) / max(1-votes[vote], below)
		}
	}
	widest := 0.0
	for option := range votes {
		widest = max(widest, losing[option]+gaining[option]+jointNoise(noises, odds, option))
	}
	return min(widest, 1)
}

// jointNoise adds up what the noise in each vote does to an option. Votes are shares of the same samples, so the
// square of two votes' correlation is the product of their odds.
func jointNoise(noises [][]float64, odds []float64, option int) float64 {
	variance := 0.0
	for a := range noises {
		variance += noises[a][option] * noises[a][option]
		for b := range a {
			variance += 2 * noises[a][option] * noises[b][option] * math.Sqrt(min(odds[a]*odds[b], 1))
		}
	}
	return math.Sqrt(variance)
}

// mix is a decision, with the means to make it again from other votes.
type mix struct {
	votes, decided []float64
	decide         func(votes []float64) answer.Decision
}

// widen raises each option's error to what it would be if one vote changed.
func (m mix) widen(errors []float64, vote int, change float64) {
	if change == 0 {
		return
	}
	moved := slices.Clone(m.votes)
	moved[vote] = min(max(moved[vote]+change, 0), 1)
	probabilities := m.decide(moved).Probabilities
	for option, probability := range m.decided {
		if probabilities == nil { // no vote is left
			errors[option] = 1
		} else {
			errors[option] = max(errors[option], math.Abs(probabilities[option]-probability))
		}
	}
}
