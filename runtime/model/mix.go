package model

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/prior"
)

// trainPrior fits the model's answer prior to questions that have an answer.
func (m *Model) trainPrior(ctx context.Context, questions []*data.Question) (err error) {
	taught := make([]prior.Question, len(questions))
	for i, q := range questions {
		query := Query{Env: q.Env}
		query.Text, query.Options = answer.Spell(q.Text, q.Options)
		if taught[i], err = m.priorQuestion(ctx, query); err != nil {
			return err
		}
		taught[i].Answer = *q.Answer
	}
	switch s := m.Settings; s.Prior {
	case "linear":
		m.linear, err = prior.TrainLinear(ctx, taught, s.PriorEpochs, s.Seed)
	case "lstm":
		m.lstm, err = prior.TrainLSTM(ctx, taught, s.PriorEpochs, s.Seed)
	}
	return err
}

// fitAnswers trains the answer prior and its mix with the executions' answer.
func (t *trainer) fitAnswers(ctx context.Context) error {
	answered := slices.DeleteFunc(slices.Clone(t.set.Questions), func(q *data.Question) bool { return q.Answer == nil })
	if len(answered) == 0 {
		return nil
	}
	if err := t.trainPrior(ctx, answered); err != nil || t.Settings.Mix != "learned" {
		return err
	}
	t.mix = make([]float64, evidenceKinds)
	copy(t.mix, initialMix)
	if t.forMix {
		return nil
	}
	cases, err := t.heldOutCases(ctx)
	t.mix = fitMix(cases, t.mix)
	return err
}

// heldOutCases gathers the evidence about each question from a model that was trained on the other half of
// the data. On its own training questions a model, prior and executions alike, is surer than it should be.
func (t *trainer) heldOutCases(ctx context.Context) ([]mixCase, error) {
	folds, err := t.set.Folds(2)
	if err != nil {
		return nil, nil // too few questions to hold any out, so the mix stays as it starts
	}
	cases := make([][]mixCase, len(folds))
	err = parallel.Each(t.Threads, len(folds), func(_, i int) error {
		threads := max(t.Threads/len(folds), 1)
		half, err := (&trainer{Job: Job{Threads: threads}, set: folds[i].Train, forMix: true}).train(ctx, t.Theory, t.Settings)
		if errors.Is(err, errNothingToLearn) {
			return nil
		} else if err != nil {
			return err
		}
		graded, err := half.Grade(ctx, folds[i].Test, Scoring{Given: t.Settings.Given, Threads: threads})
		for _, g := range graded {
			if g.Question.Answer != nil && g.Answer != nil && g.evidence != nil {
				cases[i] = append(cases[i], mixCase{g.evidence, *g.Question.Answer})
			}
		}
		return err
	})
	return slices.Concat(cases...), err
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
