package beam

import (
	"context"
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
)

// NewEngine returns the beam search as an inference engine on m. Requests adjust the usual options.
func NewEngine(m *vm.Machine, usual Options) infer.Engine {
	return &engine{machine: m, searcher: New(m), lockstep: lockstep{m: m}, usual: usual}
}

// engine is a Searcher as an infer.Engine.
type engine struct {
	machine  *vm.Machine
	searcher *Searcher
	lockstep lockstep
	usual    Options

	form *program.Program
	// isLoaded says that the searcher has the form. One that has a script never needs it.
	isLoaded bool
}

func (e *engine) Load(form *program.Program, spent infer.Work) {
	e.machine.Policy.Spent = spent
	e.form = form
	e.isLoaded = false
}

func (e *engine) Infer(ctx context.Context, request infer.Request, into *infer.Distribution) error {
	trace, reusable := into.Trace.(*engineTrace)
	if !reusable {
		trace = &engineTrace{}
	}
	trace.machine = e.machine
	result := &trace.result
	steps, err := e.search(ctx, request, trace)

	*into = infer.Distribution{
		Outcomes: into.Outcomes[:0],
		Settled:  into.Settled[:0],
		Work:     infer.Work{Steps: steps, States: result.States()},
		Trace:    trace,
	}
	if err != nil {
		return err
	}
	for _, outcome := range result.Outcomes {
		into.Outcomes = append(into.Outcomes, infer.Outcome{Value: outcome.Value, Score: outcome.Score})
	}
	into.LogMass = result.LogMass
	into.LogLost = result.Lost.Score
	into.Exact = result.Exact
	into.Pruned = result.Pruned
	into.SetAside = e.machine.SetAside
	into.Margin = e.margin(result)
	if request.Purpose == infer.ForExplanation {
		into.Settled = append(into.Settled, e.machine.Settled...)
	}
	return nil
}

// search fills in a trace, and returns the steps that the form has cost.
func (e *engine) search(ctx context.Context, request infer.Request, into *engineTrace) (steps int, err error) {
	m := e.machine
	options := e.options(request)
	into.isScripted = false
	// Only training meets a form in the same environment often enough to repay a script.
	if request.Purpose == infer.ForGradient && options.Beam > 0 && options.Merge == 0 && options.Wanted == nil {
		if sc := e.lockstep.find(ctx, m, e.form); sc != nil {
			err = m.Guard(func() {
				into.isScripted = e.lockstep.search(sc, e.form.Gather, &options, &into.result, &into.departures)
			})
			if err != nil || into.isScripted {
				return sc.steps, err
			}
		}
	}
	if !e.isLoaded {
		e.searcher.Load(e.form)
		e.isLoaded = true
	}
	err = e.searcher.Run(ctx, options, &into.result)
	return m.Steps(), err
}

// margin is known only if the weight of a pruned execution is that of all its ends. Raw scores and global features
// may yet multiply it by anything.
func (e *engine) margin(result *Result) float64 {
	m := e.machine
	if result.Exact {
		return 0
	}
	if !m.Policy.Normalise || result.pruned && m.HasGlobals() {
		return 1
	}
	unknown := math.Exp(result.Lost.Score) + m.SetAside
	if unknown == 0 {
		return 1
	}
	return unknown / (unknown + math.Exp(result.LogMass))
}

// exactGraphShare is the part of the limit on states that an exact search may explore for merging.
const exactGraphShare = 4

// options returns those that serve a request.
func (e *engine) options(request infer.Request) Options {
	options := e.usual
	options.Saving = request.Saving
	switch {
	case request.Exact:
		options = Options{Merge: limit.States.Max / exactGraphShare}
	case request.Width > 0:
		options.Beam = request.Width
	}
	options.Oracle = request.AgreeWithLabels
	options.Wanted = request.Allows
	options.EstimatePruned = request.Purpose == infer.ForAnswer || request.Purpose == infer.ForExplanation
	options.Untraced = request.Purpose == infer.ForValues || request.Purpose == infer.ForAnswer
	return options
}

// engineTrace is a search's result as an infer.Trace.
type engineTrace struct {
	machine *vm.Machine
	result  Result
	// departures takes the place of the result's links, if isScripted.
	departures departures
	isScripted bool
}

func (t *engineTrace) Backward(masses infer.Masses, gradient *weights.Gradient) {
	for i, mass := range masses.Outcomes {
		t.result.Outcomes[i].Mass = mass
	}
	t.result.Lost.Mass = masses.Lost
	if t.isScripted {
		t.departures.backward(&t.result, t.machine, gradient)
		return
	}
	t.result.Backward(t.machine, gradient)
}

func (t *engineTrace) Best(n int) []infer.Path { return t.result.Best(n) }

func (t *engineTrace) Failure() string { return t.result.Failure() }
