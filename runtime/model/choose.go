package model

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/prior"
	"github.com/p3-lang/p3/runtime/internal/text"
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

// priorOf gives the options' probabilities without running the question, or nil if the model has no prior.
func (m *Model) priorOf(ctx context.Context, q Query) ([]float64, error) {
	switch {
	case m.baseline.Guesses:
		return baseline.Guess(m.Settings.Seed, q.Text, q.Options), nil
	case m.lstm != nil:
		question, err := m.priorQuestion(ctx, q)
		return m.lstm.Probabilities(question), err
	case m.linear.Weights != nil:
		return m.linear.Probabilities(prior.NewQuestion(q.Text, q.Options)), nil
	}
	return nil, nil
}

// mostFacts bounds the sentences that the prior reads about one environment.
const mostFacts = 200

// priorQuestion is a query as the prior reads it. A baseline that reads facts gets each likely relation as
// a sentence, with the predicate's name after its first argument.
func (m *Model) priorQuestion(ctx context.Context, q Query) (prior.Question, error) {
	question := prior.NewQuestion(q.Text, q.Options)
	if !m.baseline.ReadsFacts || q.Env == nil {
		return question, nil
	}
	view, err := m.View(ctx, q.Env)
	if err != nil {
		return question, err
	}
	names := map[string]string{}
	for _, entity := range view.Entities {
		names[entity.ID] = entity.Name
	}
	for _, fact := range view.Facts {
		if fact.Probability <= 0.5 || len(fact.Args) < 2 || len(question.Facts) == mostFacts {
			continue
		}
		var words []string
		for _, arg := range fact.Args {
			words = append(words, cmp.Or(names[arg], arg))
		}
		sentence := strings.Join(slices.Insert(words, 1, fact.Predicate), " ")
		question.Facts = append(question.Facts, text.Singulars(text.Tokens(sentence)))
	}
	return question, nil
}

// picks sums, over denotations, the probability that each option is selected.
// A tie abstains, unless the mix is learned: then it is shared.
func (w *worker) picks(q Query) []float64 {
	picks := make([]float64, len(q.Options))
	if q.Env == nil {
		return picks
	}
	w.options = w.wording().Read(w.ctx, q.Env, q.Text, q.Options)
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
func (w *worker) choose(q Query, a *Answer, priors []float64) {
	chances := w.picks(q)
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
