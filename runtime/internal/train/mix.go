package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/prior"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// fitPrior trains the answer prior on the questions that have an answer, and gives a learned mix its first weights.
func fitPrior(ctx context.Context, pool *pipeline.Pool, set *data.Set, job Job) error {
	answered, err := priorQuestions(ctx, pool, set, job)
	if len(answered) == 0 {
		return err
	}
	model := pool.Params
	s := &model.Settings
	if s.Mix == "learned" {
		model.Mix = answer.InitialMix()
	}
	switch s.Prior {
	case "linear":
		model.Linear, err = prior.TrainLinear(ctx, answered, s.PriorEpochs, s.Seed)
	case "lstm":
		model.LSTM, err = prior.TrainLSTM(ctx, answered, s.PriorEpochs, s.Seed)
	}
	return err
}

// priorQuestions lists the questions that have an answer. From a set in parts, it takes as many as may be held.
func priorQuestions(ctx context.Context, pool *pipeline.Pool, set *data.Set, job Job) ([]prior.Question, error) {
	var answered []prior.Question
	for part, err := range eachPart(ctx, set) {
		if err != nil {
			return nil, err
		}
		if part != set && len(answered) >= pool.Params.Settings.Held {
			job.report(Progress{Stage: fmt.Sprintf(
				"the answer prior learns from only %d questions; the setting held allows more", len(answered))})
			break
		}
		for _, q := range part.Questions {
			if q.Answer == nil {
				continue
			}
			text, options := answer.Spell(q.Text, q.Options)
			question, err := pool.PriorQuestion(ctx, q.Env, text, options)
			if err != nil {
				return nil, err
			}
			question.Answer = *q.Answer
			answered = append(answered, question)
		}
		if len(answered) == 0 {
			break // a sample has every kind of label that the rest has
		}
	}
	return answered, nil
}

// mixCase is a question as the mix sees it.
type mixCase struct {
	evidence []answer.Evidence
	answer   int
}

const (
	// mixPenalty draws the mix toward its start, which matters when there are few questions.
	mixPenalty    = 4
	mixIterations = 100
	// mixMargin is wide, since the errors in many questions' votes even out.
	mixMargin = 0.15
)

// fitMix trains a model's mix, if it has a learned one.
func fitMix(model *params.Params, halves []*half) {
	if model.Mix == nil {
		return
	}
	var cases []mixCase
	for _, h := range halves {
		cases = append(cases, h.cases...)
	}
	start := model.Mix
	var chances []float64
	objective := func(gradient, mix []float64) float64 {
		floats.SubTo(gradient, mix, start)
		loss := mixPenalty * floats.Dot(gradient, gradient) / 2
		floats.Scale(mixPenalty, gradient)
		for _, c := range cases {
			chances = answer.Weigh(c.evidence, mix, chances)
			loss -= math.Log(chances[c.answer])
			for i, chance := range chances {
				floats.AddScaled(gradient, chance, c.evidence[i][:])
			}
			floats.Sub(gradient, c.evidence[c.answer][:])
		}
		return loss
	}
	minimiser := learn.Minimiser{Iterations: mixIterations, Tolerance: 1e-6}
	model.Mix = minimiser.Minimise(objective, start)
}

// half gathers the evidence about some questions from a model that was trained on the other half of
// the data. On its own training questions a model, prior and executions alike, is surer than it should be.
type half struct {
	data.Fold
	theory   *machine.Theory
	settings settings.Settings
	cases    []mixCase
}

// halvesFor returns none if the model will have no learned mix, or the set is too small to divide.
func halvesFor(model *params.Params, set *data.Set) (halves []*half) {
	if model.Settings.Mix != "learned" || !slices.ContainsFunc(set.Questions, hasAnswer) {
		return nil
	}
	folds, _ := set.Folds(2)
	for _, fold := range folds {
		halves = append(halves, &half{Fold: fold, theory: model.Theory, settings: model.Settings})
	}
	return halves
}

func (h *half) findCases(ctx context.Context, threads *parallel.Pool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t, err := newTrainer(ctx, h.theory, h.Train, h.settings, Job{Pool: threads})
	if err == nil {
		err = t.fit(ctx, h.Train)
	}
	if errors.Is(err, errNothingToLearn) {
		return nil
	}
	if err != nil {
		return err
	}
	h.cases, err = askCases(ctx, t.pool, h.Test, threads)
	return err
}

// askCases asks the questions that have an environment and an answer, and keeps those that reach the mix.
func askCases(
	ctx context.Context, pool *pipeline.Pool, questions []*data.Question, threads *parallel.Pool,
) ([]mixCase, error) {
	cases := make([]mixCase, len(questions))
	err := threads.Each(len(questions), func(_, i int) error {
		q := questions[i]
		if q.Env == nil || q.Answer == nil {
			return nil
		}
		stages := pool.Get()
		query := pipeline.QueryOf(q, pool.Params.Settings.Given)
		query.Margin = mixMargin
		result, err := stages.Ask(ctx, query)
		if err != nil {
			return fmt.Errorf("%s: %w", q.Place, err)
		}
		cases[i] = mixCase{evidence: result.Decision.Evidence, answer: *q.Answer}
		pool.Put(stages)
		return nil
	})
	return slices.DeleteFunc(cases, func(c mixCase) bool { return c.evidence == nil }), err
}
