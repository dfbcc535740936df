package model

import (
	"context"
	"fmt"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/value"
)

// Metrics are what a question can be scored on. "auto" takes the first that it has a label for.
// Where "denotation" is asked for, a question with only a form is scored on that form's value.
var Metrics = []string{"auto", "answer", "denotation", "logical_form"}

// Scoring says how to evaluate.
type Scoring struct {
	// Metric is one of Metrics, or empty for "auto".
	Metric string
	// Given is as for QueryOf.
	Given []string
	// Threads defaults to the number of processors.
	Threads int
	// Visit, if set, is for EvaluateDir, which keeps no answers. It gets them in order, some at a time.
	Visit func([]Graded)
}

// Graded is a question with the model's answer, which is nil if the question has no environment.
type Graded struct {
	Question *data.Question
	*Answer
	// Scored is false if the question has no label for the metric.
	Scored, Correct bool
	// denotation is the labelled one, or else the value of the labelled form if the metric calls for it.
	denotation *value.Datum
}

// Grade answers the questions that have an environment. Its answers have no reading or sentence.
func (m *Model) Grade(ctx context.Context, questions []*data.Question, s Scoring) ([]Graded, error) {
	graded := make([]Graded, len(questions))
	err := parallel.Each(s.Threads, len(questions), func(_, i int) error {
		q := questions[i]
		graded[i].Question = q
		if q.Env == nil {
			return nil
		}
		a, err := m.answer(ctx, QueryOf(q, s.Given), nil)
		if err != nil {
			return fmt.Errorf("%s: %w", q.Place, err)
		}
		graded[i] = Graded{Question: q, denotation: q.Denotation}
		if s.Metric == "denotation" && q.Denotation == nil && q.Form != nil {
			given := Query{Env: q.Env, Form: q.Form, NeedsForm: true, Labelled: q.Env.Labelled()}
			labelled, err := m.answer(ctx, given, nil)
			if err != nil {
				return fmt.Errorf("%s: %w", q.Place, err)
			}
			graded[i].denotation = labelled.Denotation
		}
		graded[i] = graded[i].grade(a, s.Metric)
		return nil
	})
	return graded, err
}

// Again grades another answer to the same question.
func (g Graded) Again(a *Answer, metric string) bool { return g.grade(a, metric).Correct }

func (g Graded) grade(a *Answer, metric string) Graded {
	q := g.Question
	g = Graded{Question: q, Answer: a, Scored: true, denotation: g.denotation}
	auto := metric == "auto" || metric == ""
	switch {
	case q.Declined && (auto || metric == "denotation"):
		g.Correct = a.Denotation == nil
	case q.Answer != nil && (auto || metric == "answer"):
		g.Correct = a.Answer != nil && sameOption(q.Options, *a.Answer, *q.Answer)
	case g.denotation != nil && (auto || metric == "denotation"):
		g.Correct = a.Denotation != nil && a.Denotation.Matches(*g.denotation)
	case q.Form != nil && (auto || metric == "logical_form"):
		g.Correct = g.formMatches()
	default:
		g.Scored = false
	}
	return g
}

func (g Graded) formMatches() bool { return g.Form != nil && *g.Form == g.Question.Form.String() }

// sameOption does not hold it against an answer that the options repeat themselves.
func sameOption(options []string, i, j int) bool {
	return i == j || answer.Same(options[i], options[j])
}
