package model

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/p3-lang/p3/runtime/data"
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
	return fmt.Sprintf("%.1f%% (%d of %d; 95%% interval %.1f to %.1f)",
		100*t.Accuracy, t.Correct, t.Total, 100*t.Interval[0], 100*t.Interval[1])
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
	return fmt.Sprintf("at most 0.01 for %.1f%%; median %.4f, largest %.4f", 100*m.Small, m.Median, m.Largest)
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
}

// Evaluate scores the model on labelled questions. A question with no answer counts as wrong.
func (m *Model) Evaluate(ctx context.Context, questions []*data.Question, s Scoring) (*Evaluation, error) {
	graded, err := m.Grade(ctx, questions, s)
	if err != nil {
		return nil, err
	}
	return summarise(graded)
}

// summarise fails if no answer was scored, since an accuracy of 0 would mislead.
func summarise(graded []Graded) (*Evaluation, error) {
	e := &Evaluation{Graded: graded}
	var forms Tally
	var margins []float64
	for _, g := range graded {
		if g.Answer != nil && g.Question.Form != nil {
			forms.add(g.formMatches())
		}
		if !g.Scored {
			e.Unscored++
			continue
		}
		e.add(g.Correct)
		margins = append(margins, g.Margin)
		if g.Exact {
			e.Exact++
		}
		if g.Probability == nil {
			e.Unanswered++
		}
	}
	if e.Total == 0 {
		return nil, errors.New("no question has both an environment and a label to score")
	}
	e.Tally = NewTally(e.Correct, e.Total)
	if forms.Total > 0 {
		e.Forms = new(NewTally(forms.Correct, forms.Total))
	}
	e.calibrate()
	e.Margins = SpreadOf(margins)
	return e, nil
}

// calibrate fills in the bins and their error. A bin holds sums until it has all its answers.
func (e *Evaluation) calibrate() {
	for _, g := range e.Graded {
		if !g.Scored || g.Probability == nil {
			continue
		}
		bin := &e.Bins[min(int(*g.Probability*float64(len(e.Bins))), len(e.Bins)-1)]
		bin.Count++
		bin.Probability += *g.Probability
		if g.Correct {
			bin.Accuracy++
		}
	}
	for i := range e.Bins {
		bin := &e.Bins[i]
		if bin.Count > 0 {
			e.CalibrationError += math.Abs(bin.Probability-bin.Accuracy) / float64(e.Total-e.Unanswered)
			bin.Probability /= float64(bin.Count)
			bin.Accuracy /= float64(bin.Count)
		}
	}
}
