package report

import (
	"fmt"
	"math"

	"github.com/p3-lang/p3/runtime/model"
)

// Earlier is what the model that another is held against made of a question.
type Earlier struct {
	Reply
	Correct bool `json:"correct"`
}

// Comparison pairs two models' answers to the same questions.
type Comparison struct {
	// Name says what the model is held against.
	Name string `json:"name"`
	// Before and After count only the questions that were scored for both.
	Before model.Tally `json:"before"`
	After  model.Tally `json:"after"`
	// Fixed and Broke have questions' ids.
	Fixed []string `json:"fixed"`
	Broke []string `json:"broke"`
	// PValue is that of McNemar's exact test, on both sides.
	PValue float64 `json:"p_value"`
	// Unpaired counts the questions that were scored now, and not before.
	Unpaired int `json:"unpaired"`

	// changes has a line for each question in Fixed or Broke, by its id.
	changes map[string]string
}

// Compare holds graded answers against earlier ones, which are by the questions' ids.
func Compare(name string, graded []model.Graded, metric string, earlier map[string]Earlier) (*Comparison, error) {
	c := &Comparison{Name: name, Fixed: []string{}, Broke: []string{}, changes: map[string]string{}}
	paired, before := 0, 0
	for _, g := range graded {
		q := g.Question
		old, isPaired := earlier[q.ID]
		if !g.Scored {
			continue
		}
		if !isPaired {
			c.Unpaired++
			continue
		}
		paired++
		if old.Correct {
			before++
		}
		switch {
		case g.Correct == old.Correct:
			continue
		case g.Correct:
			c.Fixed = append(c.Fixed, q.ID)
		default:
			c.Broke = append(c.Broke, q.ID)
		}
		c.changes[q.ID] = fmt.Sprintf("%s  was: %s  now: %s", q.Text, old.Answer, Said(q, metric, g.Prediction).Answer)
	}
	if paired == 0 {
		return nil, fmt.Errorf("%s has scored none of these questions, so there is nothing to compare", name)
	}
	c.Before = model.NewTally(before, paired)
	c.After = model.NewTally(before+len(c.Fixed)-len(c.Broke), paired)
	c.PValue = signTest(len(c.Fixed), len(c.Broke))
	return c, nil
}

// signTest is the probability that fair coins split at least so unevenly.
func signTest(heads, tails int) float64 {
	n := float64(heads + tails)
	logChance, tail := -n*math.Ln2, 0.0
	for k := range min(heads, tails) + 1 {
		tail += math.Exp(logChance)
		logChance += math.Log((n - float64(k)) / float64(k+1))
	}
	return min(2*tail, 1)
}

// significance words the p-value, with no exponent.
func (c *Comparison) significance() string {
	if c.PValue < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.3f", c.PValue)
}

// verdict says what the p-value means, at the usual level.
func (c *Comparison) verdict() string {
	switch {
	case len(c.Fixed)+len(c.Broke) == 0:
		return "the two are right on the same questions"
	case c.PValue > 0.05:
		return "the difference may well be chance"
	}
	return "the difference is unlikely to be chance"
}

// shownChanges is how many fixed questions the terminal lists, and how many broken ones.
const shownChanges = 10

// Comparison writes the counts, and the first questions that changed.
func (t Terminal) Comparison(c *Comparison) {
	t.Heading("Comparison")
	t.Line("against            %s", c.Name)
	t.Line("before             %s", c.Before)
	t.Line("now                %s", c.After)
	t.Line("paired test        %s: %s", c.significance(), c.verdict())
	if c.Unpaired > 0 {
		t.Line("not compared       %d (not scored before)", c.Unpaired)
	}
	t.changes("fixed", c.Fixed, c)
	t.changes("broke", c.Broke, c)
}

func (t Terminal) changes(name string, ids []string, c *Comparison) {
	t.Line("%-18s %d", name, len(ids))
	for _, id := range ids[:min(len(ids), shownChanges)] {
		t.Line("  %s  %s", id, c.changes[id])
	}
	if len(ids) > shownChanges {
		t.Line("  and %d more, which --json and --report list", len(ids)-shownChanges)
	}
}
