package pal

import (
	"math"
	"slices"
)

// concave fits the first model, in which trees are uniform and each word picks its piece alone.
// It starts from the present probabilities, and returns the objective before each round.
// The first of those is -Inf, since the start need not be a distribution.
func (l *learner) concave(rounds int) (objectives []float64) {
	l.setPriors()
	objective := math.Inf(-1)
	for range rounds {
		for _, g := range l.grammars {
			for _, chance := range l.alignWords(g) {
				if chance > 0 {
					objective += math.Log(chance)
				}
			}
		}
		objectives = append(objectives, objective)
		objective = l.estimate() // the log prior, to which the next round adds the likelihood
	}
	return objectives
}

// setPriors finds how often each position takes each piece when all trees have weight 1.
func (l *learner) setPriors() {
	chances := l.chances
	l.chances = slices.Repeat([]float64{1}, len(chances))
	l.expect()
	for _, g := range l.grammars {
		g.prior = slices.Clone(g.posterior)
	}
	l.chances = chances
}

// alignWords is the E-step for one example. It sets the posterior of each position on its own, and
// returns each word's probability.
func (l *learner) alignWords(g *grammar) []float64 {
	n := len(g.words)
	// What no emission accounts for at a position is a name's, which has chance 1.
	totals := slices.Repeat([]float64{1}, n)
	for i, prior := range g.prior {
		totals[i%n] -= prior
	}
	for position := range totals {
		if !g.isName(position) {
			totals[position] = 0
		}
	}
	for i, prior := range g.prior {
		g.posterior[i] = prior * l.chances[l.emissionAt(g, i)]
		totals[i%n] += g.posterior[i]
	}
	for i := range g.prior {
		if totals[i%n] > 0 {
			g.posterior[i] /= totals[i%n]
		}
	}
	return totals
}
