// Package sample estimates a form's distribution from random worlds, and says how far off it may be.
//
// It has two ways to draw. Where a form has one value in each world and instances are independent, package symbolic
// evaluates it in thousands of worlds at once, with a bit for each. Otherwise the machine runs one execution at a time,
// and global features become its importance weight. Draws come in rounds, until the margin is met or the steps run out.
// With equal weights the margin is a strict bound. With global features it is an estimate: see tilt.go.
//
// A long round is shared among threads: see lanes.go.
//
// If most draws fail, as they do under rare evidence, a pilot run records the sequences of choices that fail, and later
// draws avoid them, or follow a guide that the caller has. That changes no survivor's share, so unlike a fitted
// proposal it cannot hide a part of the answer.
//
// Scores must be normalised. All randomness comes from the form and Options.Seed, so equal calls give equal results.
package sample

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// DefaultMargin is the margin of a request that names none.
const DefaultMargin = 0.01

// Options steer an engine.
type Options struct {
	// Seed picks the draws.
	Seed uint64
	// Steps is the most that one request may spend. It never gets more than half of what its question has left.
	Steps int
	// Plain runs one execution at a time even where there is a faster way.
	Plain bool
	// Full draws as much as the margin would need at any share. A caller that magnifies small shares wants that.
	Full bool
	// Evaluator, if set, is shared with another engine, whose exploring is then not done again.
	Evaluator *symbolic.Evaluator
}

// NewEngine returns a sampler on m.
func NewEngine(m *vm.Machine, options Options) *Engine {
	e := &Engine{job: job{m: m}, options: options}
	e.plain = plain{job: &e.job, runner: program.NewRunner(m)}
	e.sliced = sliced{job: &e.job, evaluator: options.Evaluator}
	if options.Evaluator == nil {
		e.sliced.evaluator = symbolic.New(m)
	}
	return e
}

// Engine is an infer.Engine.
type Engine struct {
	job
	options Options
	plain   plain
	sliced  sliced
	// progress is for the next request, or nil.
	progress *Progress
}

// A job is what the ways of drawing share while they serve one request.
type job struct {
	m       *vm.Machine
	form    *program.Program
	spent   infer.Work
	ctx     context.Context
	request infer.Request
	seed    uint64
	// steps counts the work so far, against budget.
	steps, budget int
	// stepsPerDraw is what the latest draws cost.
	stepsPerDraw float64

	tally    tally
	deadEnds *deadEnds
	trace    *trace
	// drew is set once any draw has had a choice.
	drew bool
}

// A drawer is a way to draw.
type drawer interface {
	// begin starts a search on the machine.
	begin()
	// firstRound is how many draws to begin with, if the margin needs so many.
	firstRound(full int) int
	// setUpSteps is what it would cost another machine to come as far.
	setUpSteps() int
	// draw adds some draws to the tally: about n, unless that is too many for one round.
	draw(n int) error
}

var (
	errInexact = fmt.Errorf("an exact answer would take %w", limit.States)
	errTooFew  = fmt.Errorf("enough samples would take %w", limit.Steps)
	errTooRare = fmt.Errorf("every sampled execution failed, and to find one that does not would take %w", limit.Steps)
)

// Load turns the engine to a form.
func (e *Engine) Load(form *program.Program, spent infer.Work) {
	e.form = form
	e.spent = spent
}

// Infer puts an estimate of the form's distribution in into.
func (e *Engine) Infer(ctx context.Context, request infer.Request, into *infer.Distribution) error {
	*into = infer.Distribution{Outcomes: into.Outcomes[:0], Settled: into.Settled[:0]}
	progress := e.progress
	e.progress = nil
	if request.Exact {
		return errInexact
	}
	e.ctx, e.request = ctx, request
	e.seed = value.Mix(mixed(e.options.Seed), weights.Hash(e.form.Form.String()))
	e.steps = 0
	e.budget = min(cmp.Or(e.options.Steps, math.MaxInt), (limit.Steps.Max-e.spent.Steps)/2)
	e.trace = &trace{m: e.m}

	err := e.sample(progress, into)
	// What an explanation costs is left out, so that asking for one changes no probability.
	into.Work = infer.Work{Steps: e.steps, States: len(into.Outcomes)}
	if err == nil && request.Purpose == infer.ForExplanation {
		if e.trace.best == nil { // draws that were only added to have theirs
			e.plain.findBest()
		}
		into.Settled = append(into.Settled, e.trace.settled...)
	}
	e.m.Policy.Spent = e.spent
	into.Trace = e.trace
	return err
}

// sample draws in the fastest way that serves.
func (e *Engine) sample(progress *Progress, into *infer.Distribution) error {
	steered := e.request.AgreeWithLabels || e.request.Allows != nil
	if !e.options.Plain && !steered && symbolic.Suits(e.form) {
		err := e.sampleSliced(progress, into)
		if !errors.Is(err, errTied) && !errors.Is(err, limit.States) {
			return err
		}
	}
	return e.sampleBy(&e.plain, nil, into)
}

// sampleSliced goes on from any earlier draws.
func (e *Engine) sampleSliced(progress *Progress, into *infer.Distribution) (err error) {
	if progress == nil {
		return e.sampleBy(&e.sliced, e.request.Guide, into)
	}
	earlier := *progress
	*progress = Progress{}
	if earlier.tally.draws == 0 {
		err = e.sampleBy(&e.sliced, e.request.Guide, into)
	} else {
		e.resume(earlier)
		err = e.drawRounds(&e.sliced, into)
	}
	if err == nil && e.drew {
		e.keepProgress(progress)
	}
	return err
}

// avoidFailure begins the dead ends, from a guide or else at a glance.
func (e *Engine) avoidFailure(guide *infer.Junction) error {
	e.deadEnds = &deadEnds{root: guide, isGuide: guide != nil, sought: guide != nil}
	if guide != nil || e.form.Effect()&logic.Fails == 0 {
		return nil
	}
	return e.plain.glance()
}

const (
	// rareShare is the share of survivors under which a pilot is worth its time.
	rareShare = 0.25
	// pilotSteps is about what one costs.
	pilotSteps = 100_000
	// uselessMargin is that of a few dozen samples. An answer from fewer would be no more than a guess.
	uselessMargin = 0.25
)

// sampleBy begins with no draws.
func (e *Engine) sampleBy(d drawer, guide *infer.Junction, into *infer.Distribution) error {
	if err := e.avoidFailure(guide); err != nil {
		return err
	}
	e.restart(d)
	return e.drawRounds(d, into)
}

// drawRounds draws until the margin is met or the budget is spent.
func (e *Engine) drawRounds(d drawer, into *infer.Distribution) error {
	rule := newRule(cmp.Or(e.request.Margin, DefaultMargin))
	if e.options.Full {
		rule.halvings = 0
	}
	t := &e.tally
	first := d.firstRound(min(max(int(rule.look()), plainRound), rule.full))
	wanted := first
	if t.draws > 0 {
		wanted = e.more(&rule)
	}
	for ; wanted > 0; wanted = e.more(&rule) {
		err := e.checkRoom()
		if err == nil && t.draws == 0 {
			err = e.drawFirst(d, first)
		} else if err == nil {
			err = e.round(d, wanted)
		}
		switch {
		case err != nil && !isSpent(err), err != nil && t.draws == 0:
			return err
		case err != nil && t.survivors == 0:
			return errTooRare
		case err != nil && noise(t.size(), rule.risk) > max(rule.margin, uselessMargin):
			return errTooFew
		case err != nil || !e.drew:
			e.report(into, &rule)
			return nil
		case e.needsPilot(&rule):
			err = e.plain.pilot()
			if err != nil {
				return err
			}
			e.restart(d)
		}
	}
	e.report(into, &rule)
	return nil
}

// needsPilot reports whether draws fail so often that it would cost less to find out why.
func (j *job) needsPilot(r *rule) bool {
	more := j.more(r)
	isRare := float64(j.tally.survivors) < rareShare*float64(j.tally.draws) && j.tally.draws+more > 2*r.full
	return !j.deadEnds.sought && isRare && float64(more)*j.stepsPerDraw > float64(min(pilotSteps, j.budget/pilotShare))
}

func (j *job) more(r *rule) int {
	// Draws that avoid the dead ends stand for more that would not.
	floor := j.request.Floor * math.Exp(-j.deadEnds.logLeft())
	return r.more(&j.tally, j.setAside(), min(floor, 1))
}

// drawFirst makes some draws, from which their cost is known. A drawer may find that it has to begin with fewer.
func (j *job) drawFirst(d drawer, n int) (err error) {
	for j.tally.draws == 0 && err == nil {
		err = d.draw(n)
	}
	return err
}

func (j *job) isTraced() bool {
	return j.request.Purpose == infer.ForExplanation || j.request.Purpose == infer.ForGradient
}

func (e *Engine) restart(d drawer) {
	e.drew = false
	e.tally.reset()
	*e.trace = trace{m: e.m, failure: e.trace.failure}
	e.allow(e.budget)
	d.begin()
}

// isSpent reports whether an error only ends the drawing, and says nothing against the draws so far.
func isSpent(err error) bool { return errors.Is(err, limit.Steps) || errors.Is(err, limit.States) }

// checkRoom returns an error once ctx ends, the steps are spent, or the outcomes fill half of the machine's heap.
func (j *job) checkRoom() error {
	switch {
	case j.ctx.Err() != nil:
		return j.ctx.Err()
	case j.steps >= j.budget:
		return limit.Steps
	case j.tally.draws > 0 && j.m.Size() > limit.States.Max:
		return limit.States
	}
	return nil
}

// allow makes the machine fault once its search has taken this many steps.
func (j *job) allow(steps int) { j.m.Policy.Spent.Steps = limit.Steps.Max - steps }

// setAside bounds the share of the survivors' weight that values which are not tried would have had.
func (j *job) setAside() float64 {
	if j.m.Dropped == 0 || j.tally.survivors == 0 {
		return 0
	}
	// Global features may favour the executions that were set aside as much as any that were drawn.
	mean := j.tally.total.weight / float64(j.tally.draws)
	return min(1, j.m.Dropped/(mean*math.Exp(j.deadEnds.logLeft())))
}

// report turns the tally into a distribution.
func (j *job) report(into *infer.Distribution, rule *rule) {
	t := &j.tally
	scale := j.deadEnds.logLeft() - math.Log(float64(t.draws))
	j.trace.logWeights = t.logWeights()
	for i, logWeight := range j.trace.logWeights {
		into.Outcomes = append(into.Outcomes, infer.Outcome{Value: t.values.At(i)[0], Score: scale + logWeight})
	}
	into.LogMass = math.Inf(-1)
	if t.survivors > 0 {
		into.LogMass = scale + t.base + math.Log(t.total.weight)
	}
	into.LogLost = math.Inf(-1)
	into.Exact = !j.drew && j.m.Dropped == 0
	into.Pruned = -math.Expm1(-j.m.Dropped)
	into.SetAside = j.m.Dropped
	into.Margin = j.setAside()
	if j.drew {
		into.Margin = min(1, into.Margin+t.margin(rule.risk))
		into.Noise = t.noise(rule.risk)
	}
	if j.drew && t.survivors == 0 {
		into.LogLost = scale + math.Log(-math.Log(rule.risk))
	}
}
