// Package choose is the inference engine that picks one of the others for each request.
//
// It tries them from the cheapest, and keeps the first result that is good enough. A search with few choices is
// enumerated by the machine. A larger one is counted in decision diagrams, within a budget. Where those do not apply,
// a beam search stands if it prunes nothing. Sampling takes the rest. So no answer rests on a pruned beam, unless the
// scores are raw or the caller asks for one. Training keeps the beam: a gradient can bear its error, and it is faster.
package choose

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/infer/exact"
	"github.com/p3-lang/p3/runtime/internal/infer/sample"
	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/settings"
)

// NewEngine returns an engine on m. The options are those of its beam; with a Beam of 0 it never samples.
func NewEngine(m *vm.Machine, options beam.Options) *Engine {
	evaluator := symbolic.New(m)
	diagrams := exact.Options{States: options.Merge, Evaluator: evaluator}
	diagrams.Budget, diagrams.RecursiveBudget = diagramSteps(options.Merge)
	return &Engine{
		machine:     m,
		evaluator:   evaluator,
		sampled:     map[*program.Program]*estimate{},
		keepsAll:    options.Beam == 0,
		beam:        beam.NewEngine(m, options),
		enumeration: beam.NewEngine(m, beam.Options{}),
		exact:       exact.NewEngine(m, diagrams),
		sample:      sample.NewEngine(m, sample.Options{Full: true, Evaluator: evaluator}),
	}
}

// Engine is an infer.Engine.
type Engine struct {
	machine  *vm.Machine
	keepsAll bool

	beam, enumeration, exact infer.Engine
	sample                   *sample.Engine
	// evaluator is shared by the last two.
	evaluator  *symbolic.Evaluator
	mostStates int

	form  *program.Program
	spent infer.Work
	// beamIsLoaded lets training's searches of one form share its graph.
	beamIsLoaded bool
	// sampled has the forms that only sampling could serve. It is kept only while remembering is set.
	sampled     map[*program.Program]*estimate
	remembering bool
	guiding     guiding
}

const (
	// fewStates is the size of search up to which enumerating beats building diagrams.
	fewStates = 32
	// stepsPerMerged turns the setting "merge", which says what an exact answer is worth, into a budget for diagrams.
	stepsPerMerged = 30
	// quickSteps take about as long as sampling a large form does. Past them, the budget grows more slowly.
	quickSteps = 200_000
	// recursiveFactor multiplies that budget for a recursive form.
	recursiveFactor = 10
	// roughMargin serves a caller that names none, and so wants only the likeliest value.
	roughMargin = 0.03
	// widestMargin is for the forms that matter least.
	widestMargin = 0.15
)

// diagramSteps is the budget for the diagrams of a form that matters. A fixed point takes many passes, and is slow to
// sample too, so it gets more time, unless the setting asks for haste.
func diagramSteps(merge int) (usual, recursive int) {
	steps := max(merge*stepsPerMerged, 1)
	if merge >= settings.Default().Merge {
		recursive = steps * recursiveFactor
	}
	return min(steps, max(quickSteps, steps/3)), recursive
}

// Load turns the engine to a form.
func (e *Engine) Load(form *program.Program, spent infer.Work) {
	e.form = form
	e.spent = spent
	e.beamIsLoaded = false
}

// Infer puts the form's distribution in into.
func (e *Engine) Infer(ctx context.Context, request infer.Request, into *infer.Distribution) error {
	if !e.machine.Policy.Normalise || wantsBeam(request) {
		if !e.beamIsLoaded {
			e.beam.Load(e.form, e.spent)
			e.beamIsLoaded = true
		}
		return e.search(ctx, request, into)
	}
	e.beamIsLoaded = false // the others begin a search of their own on the machine
	request.Exact = request.Exact || e.keepsAll
	request.Margin = marginFor(request)
	if known := e.sampled[e.form]; known != nil && request.Saving >= known.saving && !request.Exact {
		return e.trySampling(ctx, request, into)
	}
	return e.cheapestFirst(ctx, request, into)
}

// search uses the beam, which has the form loaded.
func (e *Engine) search(ctx context.Context, request infer.Request, into *infer.Distribution) error {
	mayEnumerate := request.Exact || e.keepsAll && request.Width == 0
	if request.Purpose != infer.ForExplanation || !mayEnumerate {
		return e.beam.Infer(ctx, request, into)
	}
	plain := request
	plain.Purpose = infer.ForAnswer
	if err := e.beam.Infer(ctx, plain, into); err != nil {
		return err
	}
	return e.retrace(ctx, e.beam, request, into)
}

func (e *Engine) cheapestFirst(ctx context.Context, request infer.Request, into *infer.Distribution) error {
	// The purpose sets the order of a search, and so which instances it scores before it gives up. Samples depend
	// on that, and an explanation must not change them.
	plainErr := e.try(ctx, e.enumeration, e.withFewStates(), infer.Request{Purpose: infer.ForAnswer}, into)
	if plainErr == nil && request.Purpose == infer.ForExplanation {
		return e.retrace(ctx, e.enumeration, infer.Request{Purpose: request.Purpose}, into)
	}
	// If a few executions are too long, only diagrams can help, by sharing the work of their calls.
	isTooLong := !errors.Is(plainErr, limit.States)
	if !limit.Exceeded(plainErr) || isTooLong && into.Work.States <= 1 {
		return plainErr
	}
	if len(e.sampled) > 0 && !request.Exact && !isTooLong && !e.machine.HasGlobals() {
		return e.samplingFirst(ctx, request, into)
	}
	err := e.try(ctx, e.exact, e.spent, request, into)
	unsuited := errors.Is(err, exact.ErrUnsuited)
	switch {
	case !unsuited && !limit.Exceeded(err):
		return err
	case isTooLong:
		return plainErr
	case !unsuited && request.Exact:
		return err
	case unsuited:
		err = e.try(ctx, e.beam, e.spent, request, into)
		if request.Exact || isWhole(into, err) || err != nil && !limit.Exceeded(err) {
			return err
		}
	}
	if e.remembering {
		e.sampled[e.form] = &estimate{saving: request.Saving}
	}
	return e.trySampling(ctx, request, into)
}

func (e *Engine) try(
	ctx context.Context, other infer.Engine, spent infer.Work, request infer.Request, into *infer.Distribution,
) error {
	other.Load(e.form, spent)
	err := other.Infer(ctx, request, into)
	e.mostStates = max(e.mostStates, into.Work.States, e.evaluator.States())
	return err
}

// heavyStates take far longer to search than it does to make a new engine.
const heavyStates = 100_000

// IsHeavy reports whether the engine has made a search so large that its buffers are not worth keeping.
func (e *Engine) IsHeavy() bool { return e.mostStates > heavyStates }

// withFewStates counts all the states as spent, but for a few.
func (e *Engine) withFewStates() infer.Work {
	return infer.Work{Steps: e.spent.Steps, States: max(e.spent.States, limit.States.Max-fewStates)}
}

func wantsBeam(request infer.Request) bool {
	isTraining := request.Purpose == infer.ForGradient || request.AgreeWithLabels || request.Allows != nil
	return isTraining || request.Width > 0
}

// marginFor widens the margin of a form that matters less, so that its samples are in proportion to its weight.
func marginFor(request infer.Request) float64 {
	margin := cmp.Or(request.Margin, roughMargin)
	widest := max(margin, widestMargin)
	usual := min(margin/math.Sqrt(1-request.Saving), widest)
	return min(usual/math.Sqrt(cmp.Or(request.Growth, 1)), widest)
}

// isWhole reports whether a beam search pruned nothing.
func isWhole(d *infer.Distribution, err error) bool {
	return err == nil && d.Margin < 1 && math.IsInf(d.LogLost, -1)
}
