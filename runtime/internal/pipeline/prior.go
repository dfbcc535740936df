package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/prior"
	"github.com/p3-lang/p3/runtime/world"
)

// priors gives the options' probabilities without running the question, or nil if the model has no prior.
func (pool *Pool) priors(ctx context.Context, q Query) ([]float64, error) {
	p := pool.Params
	switch {
	case p.Baseline.Guesses:
		return baseline.Guess(p.Settings.Seed, q.Text, q.Options), nil
	case p.LSTM != nil:
		question, err := pool.PriorQuestion(ctx, q.Env, q.Text, q.Options)
		if err != nil {
			return nil, err
		}
		return p.LSTM.Probabilities(question), nil
	case p.Linear.Weights != nil:
		return p.Linear.Probabilities(prior.NewQuestion(q.Text, q.Options)), nil
	}
	return nil, nil
}

// PriorQuestion is a question as the model's prior reads it. Only a baseline that reads facts looks at env.
func (pool *Pool) PriorQuestion(
	ctx context.Context, env *world.Env, text string, options []string,
) (prior.Question, error) {
	question := prior.NewQuestion(text, options)
	if !pool.Params.Baseline.ReadsFacts || env == nil {
		return question, nil
	}
	view, err := pool.View(ctx, env, ground.Viewing{})
	if err != nil {
		return question, err
	}
	question.Facts = factSentences(view)
	return question, nil
}

// mostFacts bounds the sentences that the prior reads about one environment.
const mostFacts = 200

// factSentences words each likely relation as a sentence, with the predicate's name after its first argument.
func factSentences(view *ground.View) [][]string {
	names := map[string]string{}
	for _, entity := range view.Entities {
		names[entity.ID] = entity.Name
	}
	var sentences [][]string
	for _, fact := range view.Facts {
		if fact.Probability <= 0.5 || len(fact.Args) < 2 || len(sentences) == mostFacts {
			continue
		}
		var words []string
		for _, arg := range fact.Args {
			words = append(words, cmp.Or(names[arg], arg))
		}
		words = slices.Insert(words, 1, fact.Predicate)
		sentences = append(sentences, prior.Words(strings.Join(words, " ")))
	}
	return sentences
}
