package model

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/text"
)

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
	n := float64(total)
	p := float64(correct) / n
	centre := p + z*z/(2*n)
	spread := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	interval := [2]float64{max((centre-spread)/scale, 0), min((centre+spread)/scale, 1)}
	return Tally{Correct: correct, Total: total, Accuracy: p, Interval: interval}
}

// String gives the accuracy as a percentage, with its counts and its interval.
func (t Tally) String() string {
	bound := func(share float64) string { return strings.TrimSuffix(text.Percent(share, 1), "%") }
	return fmt.Sprintf("%s (%d of %d; 95%% interval %s to %s)",
		text.Percent(t.Accuracy, 1), t.Correct, t.Total, bound(t.Interval[0]), bound(t.Interval[1]))
}

// add counts one answer, and leaves the accuracy to NewTally.
func (t *Tally) add(correct bool) {
	t.Total++
	if correct {
		t.Correct++
	}
}

// Bin holds the answers whose probabilities are within a tenth, with their mean probability and their accuracy.
type Bin struct {
	Count       int     `json:"count"`
	Probability float64 `json:"probability"`
	Accuracy    float64 `json:"accuracy"`
}

// Margins has the median of some margins, their 90th percentile and the largest, and the share of at most 0.01.
type Margins struct {
	Median  float64 `json:"median"`
	P90     float64 `json:"p90"`
	Largest float64 `json:"largest"`
	Small   float64 `json:"share_within_0.01"`
}

// SpreadOf sums up some margins.
func SpreadOf(margins []float64) Margins {
	const small = 0.01
	if len(margins) == 0 {
		return Margins{}
	}
	margins = slices.Sorted(slices.Values(margins))
	n := len(margins)
	within := sort.Search(n, func(i int) bool { return margins[i] > small })
	return Margins{
		Median:  margins[n/2],
		P90:     margins[n*9/10],
		Largest: margins[n-1],
		Small:   float64(within) / float64(n),
	}
}

// String gives the share and the largest.
func (m Margins) String() string {
	return fmt.Sprintf("at most 0.01 for %s; median %.4f, largest %.4f", text.Percent(m.Small, 1), m.Median, m.Largest)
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
	Exact int `json:"exact"`
	// Margins is how the scored answers' margins are spread.
	Margins Margins  `json:"margins"`
	Graded  []Graded `json:"-"`
	// Notices say how the environments were read, such as which fields were ignored.
	Notices []string `json:"-"`
}

// Evaluate scores the model on labelled questions. A question with no answer counts as wrong.
func (m *Model) Evaluate(ctx context.Context, questions []*data.Question, s Scoring) (*Evaluation, error) {
	graded, err := m.Grade(ctx, questions, s)
	if err != nil {
		return nil, err
	}
	return summarise(graded)
}

// What EvaluateDir holds at once: questions, and bytes in the JSON of their environments.
const (
	evaluatedAtOnce   = 2048
	evaluatedEnvBytes = 16 << 20
)

// EvaluateDir is [Model.Evaluate] for a data set on disk, of any size. Its Evaluation has no Graded.
// If unseen, each question first passes through [Unseen].
func (m *Model) EvaluateDir(ctx context.Context, dir string, unseen bool, s Scoring) (*Evaluation, error) {
	var sums scoreSums
	var questions []*data.Question
	envBytes := 0
	flush := func() error {
		graded, err := m.Grade(ctx, questions, s)
		if err != nil {
			return err
		}
		sums.addAll(graded)
		if s.Visit != nil {
			s.Visit(graded)
		}
		questions, envBytes = nil, 0
		return nil
	}
	err := data.Stream(m.Theory, dir, data.Shard{}, data.AllLabels, func(q *data.Question, err error) error {
		if err == nil && unseen {
			q, err = Unseen(m.Theory, q)
		}
		if err != nil {
			return err
		}
		if q.Env != nil && (len(questions) == 0 || q.Env != questions[len(questions)-1].Env) {
			envBytes += len(q.Env.JSON)
		}
		questions = append(questions, q)
		if len(questions) < evaluatedAtOnce && envBytes < evaluatedEnvBytes {
			return nil
		}
		return flush()
	})
	if err != nil {
		return nil, err
	}
	if err := flush(); err != nil {
		return nil, err
	}
	return sums.evaluation()
}

func summarise(graded []Graded) (*Evaluation, error) {
	sums := scoreSums{Evaluation: Evaluation{Graded: graded}}
	sums.addAll(graded)
	return sums.evaluation()
}

// scoreSums is an Evaluation that does not have all its answers yet. Its bins hold sums.
type scoreSums struct {
	Evaluation
	forms   Tally
	margins []float64
	notices data.Notices
}

func (s *scoreSums) addAll(graded []Graded) {
	for _, g := range graded {
		s.Notices = append(s.Notices, s.notices.Of(g.Question.Env)...)
		if g.Answer != nil && g.Question.Form != nil {
			s.forms.add(g.formMatches())
		}
		if !g.Scored {
			s.Unscored++
			continue
		}
		s.add(g.Correct)
		s.margins = append(s.margins, g.Margin)
		if g.Exact {
			s.Exact++
		}
		if g.Probability == nil {
			s.Unanswered++
			continue
		}
		bin := &s.Bins[min(int(*g.Probability*float64(len(s.Bins))), len(s.Bins)-1)]
		bin.Count++
		bin.Probability += *g.Probability
		if g.Correct {
			bin.Accuracy++
		}
	}
}

// evaluation fails if no answer was scored, since an accuracy of 0 would mislead.
func (s *scoreSums) evaluation() (*Evaluation, error) {
	e := s.Evaluation
	if e.Total == 0 {
		return nil, errors.New("no question has both an environment and a label to score")
	}
	e.Tally = NewTally(e.Correct, e.Total)
	if s.forms.Total > 0 {
		e.Forms = new(NewTally(s.forms.Correct, s.forms.Total))
	}
	e.calibrate()
	e.Margins = SpreadOf(s.margins)
	return &e, nil
}

// calibrate turns the bins' sums into means, and finds their error.
func (e *Evaluation) calibrate() {
	for i := range e.Bins {
		bin := &e.Bins[i]
		if bin.Count > 0 {
			e.CalibrationError += math.Abs(bin.Probability-bin.Accuracy) / float64(e.Total-e.Unanswered)
			bin.Probability /= float64(bin.Count)
			bin.Accuracy /= float64(bin.Count)
		}
	}
}
