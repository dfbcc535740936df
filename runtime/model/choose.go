package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/learn"
	"github.com/p3-lang/p3/runtime/prior"
	"github.com/p3-lang/p3/runtime/weights"
)

// The evidence about an option that the learned mix weighs.
const (
	byExecution = iota // the log probability that executions pick it
	byShare            // the same probability, not in logs
	byPrior
	byPriorAlone // the prior again, as far as executions pick nothing
	byNaming     // whether it names an entity of the environment
	byEcho       // whether it names one that the question does
	evidenceKinds
)

// doubt is the probability that any option keeps, whatever executions say.
const doubt = 0.02

// initialMix is the mix before any data, toward which training is drawn.
var initialMix = []float64{byExecution: 0.8, byPrior: 0.8, byEcho: 0}

func (m *Model) priorOf(q Query) []float64 {
	switch {
	case m.lstm != nil:
		return m.lstm.Probabilities(prior.NewQuestion(q.Text, q.Options))
	case m.linear.Weights != nil:
		return m.linear.Probabilities(prior.NewQuestion(q.Text, q.Options))
	case m.Settings.Prior == "random":
		scores := make([]float64, len(q.Options))
		scores[rand.New(rand.NewPCG(uint64(m.Settings.Seed), weights.Hash(q.Text+strings.Join(q.Options, " ")))).IntN(len(scores))] = 1e-9
		return learn.Softmax(scores)
	}
	return nil
}

// picks sums, over denotations, the probability that each option is selected.
// A tie abstains, unless the mix is learned: then it is shared.
func (w *worker) picks(q Query) []float64 {
	picks := make([]float64, len(q.Options))
	if q.Env == nil {
		return picks
	}
	w.options = w.wording().Read(q.Env, q.Text, q.Options)
	var best []int
	for i := range w.denotations {
		if w.denotations[i].chance < 1e-9 {
			continue
		}
		if best = w.options.Select(w.describe(i), best); len(best) == 1 || w.Settings.Mix == "learned" {
			for _, option := range best {
				picks[option] += w.denotations[i].chance / float64(len(best))
			}
		}
	}
	return picks
}

// choose turns the distribution over denotations into one over options.
func (w *worker) choose(q Query, a *Answer) {
	chances, priors := w.picks(q), w.priorOf(q)
	picked := min(floats.Sum(chances), 1)
	if picked == 0 && priors == nil {
		if a.Probability = nil; a.Reason == "" {
			a.Cause, a.Reason = NoMatch, "no option matches the denotation better than the others"
		}
		return
	}
	if a.Reason != "" {
		a.Reason += "; the answer comes from the options' text alone"
	}
	floats.AddConst((1-picked)/float64(len(chances)), chances)
	switch {
	case w.Settings.Mix == "learned" && w.mix != nil:
		a.evidence = w.evidence(chances, picked)
		addPrior(a.evidence, priors)
		chances = mixed(a.evidence, w.mix)
	case w.Settings.Mix == "prior" && priors != nil:
		chances = priors
	case priors != nil:
		floats.Add(chances, priors)
		floats.Scale(0.5, chances)
	}
	for i, chance := range chances {
		a.Options[i].Probability = chance
	}
	a.Answer, a.Probability = new(floats.MaxIdx(chances)), new(min(slices.Max(chances), 1))
}

func (w *worker) evidence(chances []float64, picked float64) [][]float64 {
	evidence := make([][]float64, len(chances))
	for i, chance := range chances {
		evidence[i] = make([]float64, evidenceKinds+1)
		evidence[i][byExecution], evidence[i][byShare], evidence[i][evidenceKinds] = math.Log(chance+doubt), chance, 1-picked
		if w.options != nil {
			named, repeated := w.options.Entities(i)
			evidence[i][byNaming], evidence[i][byEcho] = float64(min(named, 1)), float64(min(repeated, 1))
		}
	}
	return evidence
}

// addPrior completes evidence, whose last element is the probability that executions pick nothing.
func addPrior(evidence [][]float64, priors []float64) {
	for i, p := range priors {
		evidence[i][byPrior] = math.Log(p + 1e-6)
		evidence[i][byPriorAlone] = evidence[i][byPrior] * evidence[i][evidenceKinds]
	}
}

func mixed(evidence [][]float64, mix []float64) []float64 {
	scores := make([]float64, len(evidence))
	for i := range scores {
		scores[i] = floats.Dot(evidence[i][:len(mix)], mix)
	}
	return learn.Softmax(scores)
}
