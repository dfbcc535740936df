package pal

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// concave is a round of the first model, in which trees are uniform and each word picks its piece alone.
// It returns the log likelihood before it, and the log prior after it. The priors must have been set.
func (l *learner) concave() (likelihood float64, logPrior func() float64) {
	each := make([]float64, len(l.grammars))
	_ = l.pool.Each(len(l.grammars), func(_, i int) error { // no task fails
		for _, chance := range l.alignWords(l.grammars[i]) {
			if chance > 0 {
				each[i] += math.Log(chance)
			}
		}
		return nil
	})
	return floats.Sum(each), l.estimate()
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
	totals := make([]float64, n)
	for position := range totals {
		if g.isName(position) {
			totals[position] = 1
			for i := position; i < len(g.prior); i += n {
				totals[position] -= g.prior[i]
			}
		}
	}
	for row := 0; row < len(g.prior); row += n {
		for position := range totals {
			i := row + position
			g.posterior[i] = g.prior[i] * l.chances[l.emissionAt(g, i)]
			totals[position] += g.posterior[i]
		}
	}
	for row := range slices.Chunk(g.posterior, n) {
		for position, total := range totals {
			if total > 0 {
				row[position] /= total
			}
		}
	}
	return totals
}
