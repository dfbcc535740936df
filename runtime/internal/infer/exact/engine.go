// Package exact is an inference engine that counts worlds in decision diagrams.
//
// It evaluates a form symbolically with diagrams as guards, trying a few orders for the instances that the form may
// read. A value's probability is then that of its guard. A count comes from its items' guards by dynamic programming.
// A set can have more values than could ever be listed, so the likely ones are listed, each with its exact
// probability, and the rest are left out or sampled, as the margin allows.
//
// Diagrams can grow exponentially. Past its budget the engine gives up, with an error that names a limit.
package exact

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/bdd"
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
)

// Options are an engine's usual effort.
type Options struct {
	// Budget is the most steps to spend on a form's diagrams. Zero, or Request.Exact, allows all that is left of
	// limit.States. Request.Saving reduces it.
	Budget int
	// RecursiveBudget, if it is larger, is the Budget of a form that has a fixed point to find.
	RecursiveBudget int
	// States is a size of graph that a form may have, even if its Budget is too small for that.
	States int
	// Margin stands in for a Request.Margin of zero. If it is zero too, every value of a set is listed.
	Margin float64
	// Evaluator, if set, is shared with another engine.
	Evaluator *symbolic.Evaluator
}

// StepsPerMillisecond is about how fast a Budget is spent, while the diagrams are small.
const StepsPerMillisecond = 30_000

// stepsPerState converts steps to the units of limit.States.
const stepsPerState = 5

// stepsPerStop is the cost of a state of the evaluator's graph. The graph may cost as much again as the diagrams.
const stepsPerStop = 30

// ErrUnsuited refuses a request that diagrams cannot serve, whatever the budget.
var ErrUnsuited = errors.New(
	"decision diagrams need normalised scores, and no labels, global features or fresh choices")

// NewEngine returns an engine on m.
func NewEngine(m *vm.Machine, usual Options) infer.Engine {
	if usual.Evaluator == nil {
		usual.Evaluator = symbolic.New(m)
	}
	return &engine{machine: m, usual: usual, evaluator: usual.Evaluator, diagrams: bdd.New(m)}
}

type engine struct {
	machine   *vm.Machine
	usual     Options
	evaluator *symbolic.Evaluator
	diagrams  *bdd.Manager

	form  *program.Program
	spent infer.Work

	// recurses is set once the form is known to have a fixed point to find.
	recurses bool

	builder
	lister lister
	// guards are those that the trace's factors stand for.
	guards []guard.Guard
}

func (e *engine) Load(form *program.Program, spent infer.Work) {
	e.form, e.spent = form, spent
	e.machine.Policy.Spent = spent
	e.evaluator.Load(form)
}

func (e *engine) Infer(ctx context.Context, request infer.Request, into *infer.Distribution) error {
	t, reusable := into.Trace.(*trace)
	if !reusable {
		t = &trace{}
	}
	t.reset(e.machine, request.Purpose)
	*into = infer.Distribution{
		Outcomes: into.Outcomes[:0],
		Settled:  into.Settled[:0],
		LogMass:  math.Inf(-1),
		LogLost:  math.Inf(-1),
		Trace:    t,
	}
	e.guards = e.guards[:0]
	e.diagrams.Reset(ctx, 0)
	e.wasted = 0
	e.recurses = false
	err := e.distribute(ctx, request, into, t)
	// Some work is refused as soon as its cost is known, and so is counted but never done.
	done := min(e.steps(), e.budget(request))
	into.Work = infer.Work{Steps: e.machine.Steps(), States: 1 + done/stepsPerState}
	if err != nil {
		return err
	}
	e.total(into)
	if request.Purpose == infer.ForExplanation {
		into.Settled = append(into.Settled, e.machine.Settled...)
	}
	if t.kept {
		t.gates = e.diagrams.Copy(e.guards, &t.circuit, t.gates)
	}
	return nil
}

func (e *engine) budget(request infer.Request) int {
	const most = 1 << 29 // so that every node has a guard
	left := min(max(limit.States.Max-e.spent.States, 0), most/stepsPerState) * stepsPerState
	if request.Exact || e.usual.Budget == 0 {
		return left
	}
	usual := e.usual.Budget
	if e.recurses {
		usual = max(usual, e.usual.RecursiveBudget)
	}
	return min(left, int(float64(usual)*(1-request.Saving)))
}

// findInstances explores the form within a budget, which grows if the form turns out to recurse.
func (e *engine) findInstances(ctx context.Context, request infer.Request) ([]int, error) {
	e.evaluator.MaxStates = e.budget(request) / stepsPerStop
	e.evaluator.MaxWidth = e.evaluator.MaxStates
	if !request.Exact {
		e.evaluator.MaxStates = max(e.evaluator.MaxStates, int(float64(e.usual.States)*(1-request.Saving)))
		e.evaluator.MaxWidth = symbolic.UsualWidth
	}
	instances, err := e.evaluator.Instances(ctx)
	if e.recurses || !e.evaluator.Recurses() {
		return instances, err
	}
	before := e.budget(request)
	e.recurses = true
	if e.budget(request) > before {
		return e.findInstances(ctx, request)
	}
	return instances, err
}

// distribute finds the outcomes, what is lost, and the margin that comes of that.
func (e *engine) distribute(ctx context.Context, request infer.Request, into *infer.Distribution, t *trace) error {
	if request.AgreeWithLabels || !e.machine.Policy.Normalise || !symbolic.Suits(e.form) {
		return ErrUnsuited
	}
	instances, err := e.findInstances(ctx, request)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(instances, e.hasGlobalFeatures) {
		return ErrUnsuited
	}
	e.instances = instances
	err = e.build(ctx, request)
	if err != nil {
		return err
	}
	t.failure = e.result.Failure
	switch e.form.Gather {
	case program.Returned:
		for _, c := range e.result.Cases {
			into.Outcomes = append(into.Outcomes, infer.Outcome{Value: c.Value, Score: e.diagrams.LogChance(c.Guard)})
			t.outcomes = append(t.outcomes, t.multiply(allWorlds, e.factor(c.Guard)))
		}
	case program.Tallied:
		e.addParts(into, t)
	case program.Collected:
		e.lister.list(e, request, into, t)
	}
	return e.diagrams.Err()
}

func (e *engine) hasGlobalFeatures(instance int) bool {
	group := e.machine.Instances[instance].Group
	return group != nil && (group.Sized || group.Related)
}

// factor gives a guard a place in the trace.
func (e *engine) factor(g guard.Guard) int32 {
	e.guards = append(e.guards, g)
	return int32(len(e.guards) - 1)
}

// total sums the outcomes, and accounts for the values that the machine did not try.
func (e *engine) total(d *infer.Distribution) {
	for _, outcome := range d.Outcomes {
		d.LogMass = weights.LogAdd(d.LogMass, outcome.Score)
	}
	if !math.IsInf(d.LogLost, -1) {
		d.Pruned = math.Exp(d.LogLost - d.LogTotal())
	}
	d.SetAside = e.machine.SetAside
	setAside := min(d.SetAside, 1)
	if setAside > 0 {
		// At worst, every world that was set aside succeeds, and with the same value.
		d.Margin = min(1, d.Margin+setAside/(setAside+(1-setAside)*math.Exp(d.LogTotal())))
		d.Pruned = 1 - (1-d.Pruned)*math.Exp(-setAside)
	}
	d.Exact = d.Margin == 0 && math.IsInf(d.LogLost, -1)
}
