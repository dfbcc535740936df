package denote

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// Options steer Distribute.
type Options struct {
	// Request is made of each form, with a Saving for those that matter less.
	Request infer.Request
	// Growth is for a second try.
	Growth Growth
	// MustRun makes it an error for a form to pass a limit, as Request.Exact does too.
	// Otherwise such a form is left out, and keeps its share of the probability.
	MustRun bool
	// Listed leaves out of the denotations the entities that the theory calls unlisted.
	Listed bool
	// LogEvidence is the log weight of the evidence that the forms were compiled with.
	LogEvidence float64
}

// Distribute resets the runner, runs the forms that are worth it, and normalises over all their executions.
// The distribution is valid until the runner is next used.
func (r *Runner) Distribute(ctx context.Context, forms form.List, options Options) (*Distribution, error) {
	d := r.begin()
	shortlist := NewShortlist(r.model.Settings)
	shortlist.logEvidence = options.LogEvidence
	var spent infer.Work
	// leftOut is the weight of the forms that were too costly to run, relative to those that ran.
	leftOut := 0.0
	for rank, parse := range forms.Parses {
		if !shortlist.Wants(parse.Score) {
			break
		}
		f, err := forms.Form(rank)
		if err != nil {
			continue // the grammar's categories are coarser than the theory's types
		}
		request := options.Request
		request.Saving = shortlist.Saving(parse.Score)
		request.Growth = options.Growth.of(f.Program, spent.Steps)
		c := d.add(f)
		c.growth = request.Growth
		if r.Denotations.Len() > 0 && !request.Exact {
			r.Load(f, withLesserShare(spent))
		} else {
			r.Load(f, spent)
		}
		err = r.Run(ctx, request, &c.Result)
		spent.Steps += c.Work.Steps
		spent.States += c.Work.States
		switch {
		case err == nil:
			shortlist.Ran(f, &c.Result)
			if !c.Exact {
				c.mostBonus = r.mostBonus(f.Compiled)
			}
			continue
		case limit.Exceeded(err) && request.Exact:
			return nil, fmt.Errorf("cannot answer exactly: %s needs %w", f.Program.Form, err)
		case !limit.Exceeded(err) || options.MustRun:
			return nil, err
		}
		d.Forms = d.Forms[:len(d.Forms)-1]
		shortlist.counted++
		leftOut += math.Exp(parse.Score + options.LogEvidence - r.logAnswered(d.Forms))
		if leftOut < 1 {
			continue
		}
		// The forms that ran would give an answer that the costly ones might have outweighed.
		d = r.begin()
		d.OverBudget = err
		return d, nil
	}
	if options.Listed {
		if err := r.leaveOutUnlisted(d); err != nil {
			return nil, err
		}
	}
	d.normalise(leftOut)
	return d, nil
}

// Denote resets the runner, and returns the likeliest value of one form, or null if it has none.
func (r *Runner) Denote(ctx context.Context, f form.Form) (value.Datum, error) {
	c := r.begin().add(f)
	r.Load(f, infer.Work{})
	err := r.Run(ctx, infer.Request{Purpose: infer.ForValues}, &c.Result)
	if err != nil || len(c.Outcomes) == 0 {
		return value.Datum{}, err
	}
	return r.Denotations.Describe(c.Likeliest()), nil
}

// begin returns an empty distribution, in the memory of the last.
func (r *Runner) begin() *Distribution {
	r.Reset()
	d := &r.distribution
	*d = Distribution{
		Forms:         d.Forms[:0],
		Table:         &r.Denotations,
		probabilities: d.probabilities[:0],
		ranked:        d.ranked[:0],
		shortened:     d.shortened[:0],
	}
	return d
}

// add appends a candidate, whose Result keeps the memory of the last one in its place.
func (d *Distribution) add(f form.Form) *Candidate {
	n := len(d.Forms)
	d.Forms = slices.Grow(d.Forms, 1)[:n+1]
	c := &d.Forms[n]
	c.Form = f
	c.Probability, c.variance, c.heaviest = 0, 0, 0
	return c
}

// lesserShare is the part of a question's budget that one form gets, once a likelier form has a value.
const lesserShare = 4

// withLesserShare counts all of the budget as spent, but for at most that share.
func withLesserShare(spent infer.Work) infer.Work {
	return infer.Work{
		Steps:  max(spent.Steps, limit.Steps.Max-limit.Steps.Max/lesserShare),
		States: max(spent.States, limit.States.Max-limit.States.Max/lesserShare),
	}
}

// logAnswered is the log weight of the forms that gave a value, on a scale that suits a form that did not run.
// Raw scores of executions have no bound, so there only the parses count.
func (r *Runner) logAnswered(candidates []Candidate) float64 {
	answered := math.Inf(-1)
	for i := range candidates {
		c := &candidates[i]
		if len(c.Outcomes) == 0 {
			continue
		}
		score := c.Form.Parse.Score
		if r.model.Settings.Normalised() {
			score += c.LogTotal()
		}
		answered = weights.LogAdd(answered, score)
	}
	return answered
}
