package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/limit"
)

// An engine bounds the error of one form. How much of that reaches the reply shows only in the answer: a clear one is
// hardly moved, while denotation features and the prior can magnify it. So a question is first answered roughly, and
// then again with as much more effort as its margin calls for.

// effort says how hard the searches try.
type effort struct {
	// margin is asked of the engine, with so much growth in the samples.
	margin float64
	growth denote.Growth
	// certain, if set, caps the setting of that name. TryAll sets nothing aside.
	certain float64
	tryAll  bool
}

const (
	// usualMargin is wanted if the query does not say, and tolerableMargin if that would take more than cheapSteps.
	usualMargin     = 0.01
	tolerableMargin = 0.025
	cheapSteps      = 400_000
	// firstMargin is asked of the engine at the first try, unless the query wants less.
	firstMargin = 0.02
	// firstCertain is the most that the first try takes for certain. A model may take more, to train faster.
	firstCertain = 1e-6
	// headroom aims below the margin that is wanted, so that a near miss costs no further try.
	headroom    = 0.85
	mostRetries = 4
	// A margin above roughMargin may come of a few heavy samples, and look far worse than it will be. The next try
	// then has at most mostGrowth times as many.
	roughMargin = 0.05
	mostGrowth  = 32
)

// checkMargin refuses a margin that is no probability.
func checkMargin(margin float64) error {
	if margin >= 0 && margin <= 1 {
		return nil
	}
	return fmt.Errorf("the margin is %v, but it must be from 0 to 1", margin)
}

// askWithinMargin asks until the margin is small enough, or more effort does not help.
func (p *Pipeline) askWithinMargin(ctx context.Context, q Query) (*Result, error) {
	s := &p.Params.Settings
	if q.Beam > 0 || q.Exact || !s.Normalised() {
		return p.askOnce(ctx, q, effort{})
	}
	p.engine.Remember(true)
	defer p.engine.Remember(false)
	first := effort{margin: max(firstMargin, q.Margin), certain: firstCertain}
	if q.Margin == 0 {
		first.growth = denote.Sparing()
	}
	r, err := p.askOnce(ctx, q, first)
	if isOverBudget(r, err) && s.Certain > first.certain && p.Grounding.Machine.WouldDrop(s.Certain) {
		p.engine.Remember(false)
		return p.askOnce(ctx, q, effort{margin: first.margin})
	}
	for range mostRetries {
		if err != nil || r.Cause == OverBudget {
			break
		}
		wanted := cmp.Or(q.Margin, r.affordableMargin())
		// A form's sampler stops at half of the steps, and would only stop there again.
		if r.Margin <= wanted || r.steps >= limit.Steps.Max/2 {
			break
		}
		more, helps := r.moreEffort(wanted)
		if !helps {
			break
		}
		last, lastMargin, wasSampled := r.effort, r.Margin, r.Denotations.Margin.Noise > 0
		wasJudged := r.Judged != nil
		r, err = p.askAgain(ctx, q, r, more)
		// More effort can push a form out of its diagrams' budget, or the options' statements out of theirs.
		// But if more samples widen a margin, it was too narrow.
		isWorse := err == nil && (r.Margin > lastMargin && !wasSampled || wasJudged && r.couldNotJudge)
		if isOverBudget(r, err) || isWorse {
			p.engine.Remember(false)
			return p.askOnce(ctx, q, last)
		}
	}
	return r, err
}

// askAgain is askOnce, but leaves out a strict reading that is known to decide nothing.
func (p *Pipeline) askAgain(ctx context.Context, q Query, r *Result, e effort) (*Result, error) {
	if !r.isLoose || r.Judged != nil {
		return p.askOnce(ctx, q, e)
	}
	r.effort, r.steps = e, 0
	if err := p.guess(ctx, q, r); err != nil {
		return nil, err
	}
	p.decide(r)
	r.findMargin()
	return r, nil
}

func isOverBudget(r *Result, err error) bool {
	return limit.Exceeded(err) || err == nil && r.Cause == OverBudget
}

// affordableMargin is the margin to aim for if the query names none.
func (r *Result) affordableMargin() float64 {
	switch {
	case r.Denotations.Margin.Noise == 0 || r.Margin <= usualMargin:
	case float64(r.steps)*r.growthFor(usualMargin) > cheapSteps:
		return tolerableMargin
	case r.Votes == nil && r.steps > cheapSteps/10:
		return firstMargin // it is a close choice among options that most repays a second try
	}
	return usualMargin
}

// growthFor is how many times the samples should bring their part of the margin down to one that is wanted.
func (r *Result) growthFor(wanted float64) float64 {
	marginAfter := func(times float64) float64 {
		return r.marginWith(func(m denote.Margin) denote.Margin { return m.Reducible().After(times) })
	}
	// A margin shrinks at least as fast as the root of the samples grows. The rest is bisection.
	excess := marginAfter(1) / (headroom * wanted)
	tooFew, enough := 1.0, max(excess*excess, 1)
	for enough > 1.2*tooFew {
		times := math.Sqrt(tooFew * enough)
		if marginAfter(times) <= headroom*wanted {
			enough = times
		} else {
			tooFew = times
		}
	}
	return enough
}

// moreEffort is the effort that should bring the result's margin down to the one that is wanted.
// No effort helps with a form that was left out.
func (r *Result) moreEffort(wanted float64) (e effort, helps bool) {
	e = r.effort
	fromSetAside := r.Margin - r.marginWith(denote.Margin.TryingAll)
	e.tryAll = e.tryAll || r.Judged != nil || fromSetAside > (1-headroom)*wanted
	parts := r.Denotations.Margin
	if lost := parts.Lost(); parts.Noise == 0 && lost > 0 {
		e.margin = min(e.margin, lost) // the engine did better than it was asked to
	}
	growth := r.growthFor(wanted)
	if r.Margin > roughMargin {
		growth = min(growth, mostGrowth)
	}
	if r.Judged != nil {
		e.growth = e.growth.Even(growth)
	} else {
		e.growth = e.growth.Grown(&r.Denotations, growth)
	}
	return e, growth > 1 || e.tryAll != r.effort.tryAll
}
