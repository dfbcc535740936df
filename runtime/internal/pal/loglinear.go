package pal

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// logLinear is the third model. It has three locally normalised distributions: a piece's kind of
// rule, its split given the kind, and its word. The first two share no weight with the third, so
// the M-step is two independent problems.
type logLinear struct {
	*learner
	rules *ruleModel
	words *wordModel
}

const (
	// iterations is how many steps of L-BFGS an M-step takes from the last one's weights.
	iterations = 12
	// A piece or a bag with no more than leastUse expected uses is left out of the M-step.
	leastUse = 1e-6
	// leastChance keeps the odds of a word against its skipping finite.
	leastChance = 1e-30
)

func (l *learner) newLogLinear() *logLinear {
	return &logLinear{learner: l, rules: newRuleModel(l.all), words: newWordModel(l.all, len(l.vocabulary))}
}

// round is an E-step and an M-step. It returns the log likelihood before it, and the log prior after it.
func (m *logLinear) round() (likelihood float64, logPrior func() float64) {
	likelihood = m.expect()
	rules, words := m.rules, m.words
	_ = m.pool.Each(2, func(_, part int) error { // neither part fails
		if part == 0 {
			rules.count(m.grammars)
			rules.fit()
		} else {
			words.count(m.emissions, m.emissionCounts())
			words.fit()
			for i, e := range m.emissions {
				m.chances[i] = max(words.chance(e), leastChance)
			}
		}
		return nil
	})
	return likelihood, func() float64 {
		rulesCost := rulePenalty * floats.Dot(rules.theta, rules.theta)
		wordsCost := wordPenalty * floats.Dot(words.theta, words.theta)
		return -(rulesCost + wordsCost) / 2
	}
}

// penalise starts a loss and its gradient with the penalty on the squared weights.
func penalise(gradient, theta []float64, penalty float64) (loss float64) {
	floats.ScaleTo(gradient, penalty, theta)
	return penalty * floats.Dot(theta, theta) / 2
}

// surprise is the loss from count uses of something with this chance.
func surprise(count, chance float64) float64 {
	if count > 0 {
		return -count * math.Log(max(chance, 1e-300))
	}
	return 0
}
