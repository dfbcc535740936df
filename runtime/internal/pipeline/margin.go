package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/limit"
)

// An engine bounds the error of one form. Denotation features and the mix with the prior can magnify that, by an
// amount that shows only in the answer. So an answer whose margin is too wide is found again, with more effort.

// effort says how hard the searches try.
type effort struct {
	// margin is asked of the engine.
	margin float64
	// tryAll tries the values that the setting "certain" would set aside.
	tryAll bool
}

const (
	// usualMargin is wanted if the query does not say. An answer within tolerableMargin is then not found again.
	usualMargin     = 0.01
	tolerableMargin = 0.02
	// headroom aims below the margin that is wanted, so that a near miss costs no further try.
	headroom    = 0.8
	mostRetries = 2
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
	wanted := cmp.Or(q.Margin, usualMargin)
	tolerable := cmp.Or(q.Margin, tolerableMargin)
	isBeam := q.Beam > 0 || !p.Params.Settings.Normalised()
	r, err := p.askOnce(ctx, q, effort{margin: headroom * wanted})
	for range mostRetries {
		if err != nil || isBeam || r.Margin <= tolerable || r.Cause == OverBudget {
			break
		}
		last, lastMargin := r.effort, r.Margin
		r, err = p.askOnce(ctx, q, r.moreEffort(wanted))
		if limit.Exceeded(err) || err == nil && (r.Cause == OverBudget || r.Margin > lastMargin) {
			return p.askOnce(ctx, q, last)
		}
		if err == nil && r.Margin > headroom*lastMargin {
			break
		}
	}
	return r, err
}

// moreEffort is the effort that should bring the result's margin down to the one that is wanted.
func (r *Result) moreEffort(wanted float64) effort {
	parts := r.Denotations.Margin
	if r.Judged != nil || parts.Total() == 0 {
		return effort{margin: r.effort.margin * headroom * wanted / r.Margin, tryAll: true}
	}
	fromNoise := r.Margin * parts.Noise / (parts.Noise + parts.Bias)
	fromBias := r.Margin - fromNoise
	return effort{
		margin: r.effort.margin * min(headroom*wanted/fromNoise, 1),
		tryAll: r.effort.tryAll || fromBias > (1-headroom)*wanted,
	}
}

// finishMargin widens the options' margin to cover the denotations, if they are shown.
func (r *Result) finishMargin() {
	if !r.Guess && !r.Withheld {
		r.Margin = max(r.Margin, r.Denotations.Margin.Total())
	}
}

// mixedMargin bounds the error in the options' probabilities, by moving each vote as far as it may be wrong.
// Noise may move all the votes at once. Bias is one amount, which goes from some of them to others.
func mixedMargin(votes []float64, margin denote.Margin, decide func([]float64) answer.Decision) float64 {
	if margin.Total() == 0 {
		return 0
	}
	decided := decide(votes).Probabilities
	if decided == nil || margin.Total() == 1 {
		return margin.Total()
	}
	// widen raises each option's error to what it would be if one vote changed.
	widen := func(errors []float64, vote int, change float64) {
		if change == 0 {
			return
		}
		moved := slices.Clone(votes)
		moved[vote] = min(max(moved[vote]+change, 0), 1)
		probabilities := decide(moved).Probabilities
		for i, probability := range decided {
			if probabilities == nil { // no vote is left
				errors[i] = 1
			} else {
				errors[i] = max(errors[i], math.Abs(probabilities[i]-probability))
			}
		}
	}
	n := len(votes)
	total, losing, gaining, noise := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for vote := range votes {
		widen(losing, vote, -margin.Bias)
		widen(gaining, vote, margin.Bias)
		below, above := margin.NoiseAround(votes[vote])
		clear(noise)
		widen(noise, vote, -below)
		widen(noise, vote, above)
		floats.Add(total, noise)
	}
	floats.Add(total, losing)
	floats.Add(total, gaining)
	return min(slices.Max(total), 1)
}
