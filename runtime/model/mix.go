package model

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/answer"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/learn"
	"github.com/p3-lang/p3/runtime/parallel"
	"github.com/p3-lang/p3/runtime/prior"
)

func priorQuestion(q *data.Question) prior.Question {
	p := prior.NewQuestion(answer.Spell(q.Text, q.Options))
	p.Answer = *q.Answer
	return p
}

func (t *trainer) trainPrior(ctx context.Context, into *Model, questions []*data.Question) (err error) {
	taught := make([]prior.Question, len(questions))
	for i, q := range questions {
		taught[i] = priorQuestion(q)
	}
	switch s := t.Settings; s.Prior {
	case "linear":
		into.linear, err = prior.TrainLinear(ctx, taught, s.PriorEpochs, s.Seed)
	case "lstm":
		into.lstm, err = prior.TrainLSTM(ctx, taught, s.PriorEpochs, s.Seed)
	}
	return err
}

// fitAnswers trains the answer prior and its mix with the executions' answer.
func (t *trainer) fitAnswers(ctx context.Context) error {
	answered := slices.DeleteFunc(slices.Clone(t.set.Questions), func(q *data.Question) bool { return q.Answer == nil })
	if len(answered) == 0 {
		return nil
	}
	if t.Settings.Mix != "learned" {
		return t.trainPrior(ctx, t.Model, answered)
	}
	// The mix must see what the prior says of questions that it has not been trained on.
	folds, err := (&data.Set{Questions: answered}).Folds(2)
	if err != nil {
		folds = nil
	}
	priors := make([]Model, len(folds)+1)
	err = parallel.Each(t.Threads, len(priors), func(_, i int) error {
		if i == len(folds) {
			return t.trainPrior(ctx, &priors[i], answered)
		}
		return t.trainPrior(ctx, &priors[i], folds[i].Train.Questions)
	})
	t.linear, t.lstm, t.mix = priors[len(folds)].linear, priors[len(folds)].lstm, append(slices.Clone(initialMix), make([]float64, evidenceKinds-len(initialMix))...)
	var cases []mixCase
	for i := 0; i < len(folds) && err == nil; i++ {
		found := make([]mixCase, len(folds[i].Test))
		err = parallel.Each(t.Threads, len(found), func(_, j int) error {
			q := folds[i].Test[j]
			query := QueryOf(q, t.Settings.Given)
			a, err := t.Ask(ctx, query)
			if err == nil && a.evidence != nil {
				query.Text, query.Options = answer.Spell(q.Text, q.Options)
				addPrior(a.evidence, priors[i].priorOf(query))
				found[j] = mixCase{a.evidence, *q.Answer}
			}
			return err
		})
		cases = append(cases, slices.DeleteFunc(found, func(c mixCase) bool { return c.evidence == nil })...)
	}
	if err == nil {
		t.mix = fitMix(cases, t.mix)
	}
	return err
}

type mixCase struct {
	evidence [][]float64
	answer   int
}

// mixPenalty draws the mix toward its start, which matters when there are few questions.
const mixPenalty = 4

func fitMix(cases []mixCase, start []float64) []float64 {
	objective := func(gradient, mix []float64) float64 {
		floats.SubTo(gradient, mix, start)
		loss := mixPenalty * floats.Dot(gradient, gradient) / 2
		floats.Scale(mixPenalty, gradient)
		for _, c := range cases {
			chances := mixed(c.evidence, mix)
			loss -= math.Log(chances[c.answer])
			for i, chance := range chances {
				floats.AddScaled(gradient, chance, c.evidence[i][:len(mix)])
			}
			floats.Sub(gradient, c.evidence[c.answer][:len(mix)])
		}
		return loss
	}
	return learn.Minimise(objective, start, 100)
}
