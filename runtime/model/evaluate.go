package model

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// QueryOf asks a data set's question. It reads only the labels that given names:
// "environment", "logical-form" or both.
func QueryOf(q *data.Question, given []string) Query {
	query := Query{Text: q.Text, Options: q.Options, Env: q.Env, Labelled: slices.Contains(given, "environment")}
	if slices.Contains(given, "logical-form") {
		query.Form, query.NeedsForm = q.Form, true
	}
	return query
}

// Metrics are what a question can be scored on. "auto" takes the first that it has a label for.
var Metrics = []string{"auto", "answer", "denotation", "logical_form"}

// Graded is a question with the model's answer.
type Graded struct {
	Question *data.Question
	*Answer
	// Scored is false if the question has no label for the metric.
	Scored, Correct bool
}

// Tally is a count of right answers.
type Tally struct {
	Correct  int     `json:"correct"`
	Total    int     `json:"total"`
	Accuracy float64 `json:"accuracy"`
	// Interval is the accuracy's 95% Wilson interval.
	Interval [2]float64 `json:"interval"`
}

// NewTally works out an accuracy.
func NewTally(correct, total int) Tally {
	if total == 0 {
		return Tally{}
	}
	const z = 1.96
	n, p := float64(total), float64(correct)/float64(total)
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return Tally{correct, total, p, [2]float64{max((centre-spread)/(1+z*z/n), 0), min((centre+spread)/(1+z*z/n), 1)}}
}

func (t Tally) String() string {
	return fmt.Sprintf("%.1f%% (%d of %d; 95%% interval %.1f to %.1f)", 100*t.Accuracy, t.Correct, t.Total, 100*t.Interval[0], 100*t.Interval[1])
}

// Bin holds the answers whose probabilities are within a tenth.
type Bin struct {
	Count       int     `json:"count"`
	Probability float64 `json:"probability"`
	Accuracy    float64 `json:"accuracy"`
}

// Evaluation sums up graded answers.
type Evaluation struct {
	Tally
	// Forms scores exact match of the logical form, where there are labels for it.
	Forms *Tally `json:"logical_form,omitempty"`
	// CalibrationError is the mean gap between probability and accuracy over Bins.
	CalibrationError float64 `json:"expected_calibration_error"`
	Bins             [10]Bin `json:"calibration"`
	Unanswered       int     `json:"unanswered"`
	// Unscored counts the questions with no label for the metric, or no environment.
	Unscored int `json:"unscored"`
	// Exact counts the answers whose search left nothing out.
	Exact  int      `json:"exact"`
	Graded []Graded `json:"-"`
}

func (g *Graded) formMatches() bool { return g.Form != nil && *g.Form == g.Question.Form.String() }

func (g *Graded) grade(metric string) {
	q := g.Question
	switch auto := metric == "auto" || metric == ""; {
	case q.Answer != nil && (auto || metric == "answer"):
		g.Scored, g.Correct = true, g.Answer.Answer != nil && (*g.Answer.Answer == *q.Answer || answer.Same(q.Options[*g.Answer.Answer], q.Options[*q.Answer]))
	case q.Denotation != nil && (auto || metric == "denotation"):
		g.Scored, g.Correct = true, g.Denotation != nil && g.Denotation.Matches(*q.Denotation)
	case q.Form != nil && (auto || metric == "logical_form"):
		g.Scored, g.Correct = true, g.formMatches()
	}
}

// Again grades another answer to the same question.
func (g Graded) Again(a *Answer, metric string) bool {
	g.Answer = a
	g.grade(metric)
	return g.Correct
}

// Scoring says how to evaluate.
type Scoring struct {
	// Metric is one of Metrics, or empty for "auto".
	Metric  string
	Given   []string
	Threads int
}

// Grade answers the questions that have an environment.
func (m *Model) Grade(ctx context.Context, questions []*data.Question, s Scoring) ([]Graded, error) {
	graded := make([]Graded, len(questions))
	return graded, parallel.Each(s.Threads, len(questions), func(_, i int) (err error) {
		g := &graded[i]
		if g.Question = questions[i]; g.Question.Env == nil {
			return nil
		}
		if g.Answer, err = m.Ask(ctx, QueryOf(g.Question, s.Given)); err != nil {
			return fmt.Errorf("%s: %w", g.Question.Place, err)
		}
		g.grade(s.Metric)
		return nil
	})
}

// Evaluate scores the model on labelled questions. A question with no answer counts as wrong.
func (m *Model) Evaluate(ctx context.Context, questions []*data.Question, s Scoring) (*Evaluation, error) {
	graded, err := m.Grade(ctx, questions, s)
	if err != nil {
		return nil, err
	}
	return summarise(graded)
}

func summarise(graded []Graded) (*Evaluation, error) {
	e := &Evaluation{Graded: graded}
	var forms Tally
	for _, g := range graded {
		if g.Answer != nil && g.Question.Form != nil {
			forms.Total, forms.Correct = forms.Total+1, forms.Correct+count(g.formMatches())
		}
		if !g.Scored {
			e.Unscored++
			continue
		}
		e.Total, e.Correct, e.Exact = e.Total+1, e.Correct+count(g.Correct), e.Exact+count(g.Exact)
		if g.Probability == nil {
			e.Unanswered++
			continue
		}
		bin := &e.Bins[min(int(*g.Probability*10), 9)]
		bin.Count, bin.Probability, bin.Accuracy = bin.Count+1, bin.Probability+*g.Probability, bin.Accuracy+float64(count(g.Correct))
	}
	if e.Total == 0 {
		return nil, errors.New("no question has both an environment and a label to score")
	}
	for i := range e.Bins {
		if bin := &e.Bins[i]; bin.Count > 0 {
			e.CalibrationError += math.Abs(bin.Probability-bin.Accuracy) / float64(e.Total-e.Unanswered)
			bin.Probability, bin.Accuracy = bin.Probability/float64(bin.Count), bin.Accuracy/float64(bin.Count)
		}
	}
	if e.Tally = NewTally(e.Correct, e.Total); forms.Total > 0 {
		e.Forms = new(NewTally(forms.Correct, forms.Total))
	}
	return e, nil
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Validation says how to cross-validate.
type Validation struct {
	Scoring
	// Folds is as for data.Set.Folds.
	Folds int
	// Unseen passes each held-out question through the function Unseen.
	Unseen bool
	// Progress, if set, is called as each fold ends, from any goroutine.
	Progress func(fold, folds int, result Tally)
}

// CrossValidate trains and evaluates on each fold. All that is learned, the lexicon too, is learned within the fold.
func CrossValidate(ctx context.Context, theory *machine.Theory, set *data.Set, s settings.Settings, v Validation) (*Evaluation, error) {
	folds, err := set.Folds(v.Folds)
	if err != nil {
		return nil, err
	}
	threads := parallel.Threads(v.Threads)
	graded, scoring := make([][]Graded, len(folds)), Scoring{v.Metric, s.Given, max(threads/len(folds), 1)}
	err = parallel.Each(threads, len(folds), func(_, i int) error {
		m, err := Train(ctx, theory, folds[i].Train, s, Job{Threads: scoring.Threads})
		for j := 0; j < len(folds[i].Test) && err == nil && v.Unseen; j++ {
			folds[i].Test[j], err = Unseen(theory, folds[i].Test[j])
		}
		if err == nil {
			graded[i], err = m.Grade(ctx, folds[i].Test, scoring)
		}
		if err != nil {
			return err
		}
		if result, err := summarise(graded[i]); err == nil && v.Progress != nil {
			v.Progress(i+1, len(folds), result.Tally)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return summarise(slices.Concat(graded...))
}
