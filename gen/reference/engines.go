package reference

// This file compares the engines for normalised scores with the interpreter.

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/theorytest"
)

// Record counts comparisons with the engines. A margin may be missed now and then, so only many of them can judge it.
type Record struct {
	// Counted is the number of forms that decision diagrams counted, and Sloped those whose gradient was not zero.
	Counted, Sloped int
	// Sampled is the number of estimates that had a margin, and Missed those that were outside it.
	Sampled, Missed int
}

// Check returns an error if margins were missed clearly more often than once in 100.
func (r *Record) Check() error {
	expected := float64(r.Sampled) / 100
	if float64(r.Missed) > expected+3*math.Sqrt(expected) {
		return fmt.Errorf("%d of %d estimates are outside their margins", r.Missed, r.Sampled)
	}
	return nil
}

const (
	// nudge is how far the weights move each way, to find a slope by its definition.
	nudge = 1e-6
	// slopeTolerance allows for rounding in the difference that this makes.
	slopeTolerance = 1e-6
)

// samplers are the ways of sampling that are compared.
var samplers = []theorytest.Method{{Margin: 0.01}, {Margin: 0.03, Plain: true}}

// agreeWithEngines compares with want, which brute force found unless it met a fault.
func (c Case) agreeWithEngines(in *interpreter, form *logic.Typed, want distribution, fault error) error {
	err := c.agreeWithDiagrams(in, form, want, fault)
	if err != nil || fault != nil { // a fault may lie in worlds that no sample has
		return err
	}
	for _, method := range samplers {
		method.Seed = 2*c.Seed + uint64(len(in.mode.Without)) // with one seed, both modes would miss together
		got, err := in.trial.Estimate(c.Form, method, in.worth)
		if limit.Exceeded(err) && want.logTotal() < math.Log(1e-3) {
			continue // to refuse is right when next to nothing survives
		}
		if err == nil {
			err = c.judgeSample(in, got, want)
		}
		if err != nil {
			return fmt.Errorf("%s (%+v, %+v): %w", c.Form, in.mode, method, err)
		}
	}
	return nil
}

func (c Case) agreeWithDiagrams(in *interpreter, form *logic.Typed, want distribution, fault error) error {
	got, err := in.trial.Estimate(c.Form, theorytest.Method{}, in.worth)
	switch {
	case errors.Is(err, theorytest.ErrUnsuited), err != nil && fault != nil:
		return nil
	case err != nil || fault != nil || !got.Exact || !want.near(got.Scores):
		return fmt.Errorf("%s (%+v):\nreference %v %w\ndiagrams %+v %w", c.Form, in.mode, want, fault, got, err)
	}
	from, before := in.nudged(form, -nudge)
	to, after := in.nudged(form, nudge)
	wantSlope := (after - before) / (2 * nudge)
	gotSlope := got.Change(from, to) / (2 * nudge)
	if !(math.Abs(gotSlope-wantSlope) <= slopeTolerance*(1+math.Abs(wantSlope))) {
		return fmt.Errorf("%s (%+v): the slope is %g, but diagrams give %g", c.Form, in.mode, wantSlope, gotSlope)
	}
	c.Record.Counted++
	if math.Abs(wantSlope) > 100*slopeTolerance {
		c.Record.Sloped++
	}
	return nil
}

// worth gives each denotation a random number.
func (in *interpreter) worth(spelling string) float64 { return in.normal("worth", spelling) }

// nudged moves every weight by a random multiple of an amount, and sums each denotation's weight times its worth.
func (in *interpreter) nudged(form *logic.Typed, amount float64) (*theorytest.Trial, float64) {
	moved := *in
	moved.nudge = amount
	moved.trial = in.trial.Blank()
	moved.touched = map[string]instance{}
	found, _ := moved.enumerate(form, nil) // no weight decides whether it faults or is too large
	sum := 0.0
	for spelling, score := range found {
		sum += in.worth(spelling) * math.Exp(score)
	}
	return moved.trial, sum
}

// judgeSample tests the margin on one set of denotations: the likeliest, and a random half of the rest.
func (c Case) judgeSample(in *interpreter, estimate *theorytest.Estimate, want distribution) error {
	got := distribution(estimate.Scores)
	for spelling := range got {
		if _, possible := want[spelling]; !possible {
			return fmt.Errorf("%s was sampled, but the reference has %v", spelling, want)
		}
	}
	if estimate.Exact {
		if !want.near(got) {
			return fmt.Errorf("a sample that says it is exact has %v, and the reference %v", got, want)
		}
		return nil
	}
	gotTotal, wantTotal := got.logTotal(), want.logTotal()
	if !(math.Abs(gotTotal-wantTotal) < 0.1+10*estimate.Margin) {
		return fmt.Errorf("the log of the total weight is %g, but the sample has %g", wantTotal, gotTotal)
	}
	best := slices.Max(slices.Collect(maps.Values(want)))
	off := 0.0
	for spelling, score := range want {
		if score < best && in.worth(spelling) < 0 {
			continue
		}
		off += math.Exp(score - wantTotal)
		if sampled, ok := got[spelling]; ok {
			off -= math.Exp(sampled - gotTotal)
		}
	}
	if len(want) > 1 { // or else it cannot miss
		c.Record.Sampled++
	}
	if !(math.Abs(off) <= estimate.Margin) {
		c.Record.Missed++
	}
	return nil
}

func (d distribution) logTotal() float64 {
	if len(d) == 0 {
		return math.Inf(-1)
	}
	return floats.LogSumExp(slices.Collect(maps.Values(d)))
}
