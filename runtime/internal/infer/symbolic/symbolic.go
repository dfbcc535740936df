// Package symbolic evaluates a form in many worlds at once, by driving the generated machine over a guard.Algebra.
//
// A call that reads an uncertain instance is a goal: it runs on a stack of its own, once for all its callers, and ends
// in a few ways, each with the guard of the worlds in which it does. The places at which a goal stops, to read an
// instance or to call another goal, are the nodes of a graph. The machine runs once for each edge, when a guard first
// crosses it. Guards flow through the graph in program order, so that all the paths to a node have joined before any
// goes on. A call that reads nothing uncertain simply runs, and leaves no node. Goals that call each other in a circle
// start from their least value, and are evaluated again until no guard changes.
//
// A goal that sums or collects many uncertain things may have too many states for that. If the worlds are a sample,
// it is executed in each of them in turn, and still looks up the goals that it calls.
package symbolic

import (
	"context"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
)

// Result is a form's value in every world. It is valid until the evaluator is next used.
type Result struct {
	// Cases are the values of a program that returns its value. Their guards are disjoint, and none is Never.
	Cases []guard.Case
	// Items are the values that the outermost filter of any other program accepts. Their guards lie within Succeeds.
	Items []guard.Case
	// Succeeds holds where the execution does not fail.
	Succeeds guard.Guard
	// Failure says why it fails elsewhere, or is empty if it never does.
	Failure string
}

// Evaluator evaluates one form at a time, on one machine. It is not safe for concurrent use.
type Evaluator struct {
	// MaxStates bounds the nodes of a form's graph. Past it, the error is limit.States.
	MaxStates int
	// MaxWidth bounds the states that a goal may be in at once, and so tells early of a form whose states double with
	// each item. Past it, the error is limit.States too, unless the algebra is guard.Listed.
	MaxWidth int
	// MayWalk lets a wider goal be executed in each world of a guard.Listed. Otherwise the error is ErrMustWalk.
	MayWalk bool

	graph
	solver
	walker
	equator
	program *program.Program
	// form is its goal, once the machine has begun to search it.
	form    int32
	started bool
	// entries has the state at which each form in the graph begins. Room is left for their code down to nextEntry.
	entries   map[*program.Program]word
	nextEntry word
	// opening is the machine's count of Openings when the graph was begun.
	opening int
	result  Result
}

// stateShare is the part of the limit on states that a graph may usually take, since a node costs more than a fork.
const stateShare = 3

// UsualWidth is the MaxWidth of a new evaluator.
const UsualWidth = 1 << 10

// UsualStates is its MaxStates.
func UsualStates() int { return limit.States.Max / stateShare }

// New returns an evaluator on m. Engines may share it, if each sets its bounds before it loads a form.
func New(m *vm.Machine) *Evaluator {
	e := &Evaluator{MaxStates: UsualStates(), MaxWidth: UsualWidth, MayWalk: true}
	e.entries = map[*program.Program]word{}
	e.m = m
	e.runner = program.NewRunner(m)
	e.runner.ShowsCalls = true
	return e
}

// Suits reports whether a form has one value in each world. One that makes fresh choices does not.
func Suits(p *program.Program) bool { return p.Effect()&logic.Chooses == 0 }

// Load turns the evaluator to a form. The machine's search begins when the form is first evaluated.
func (e *Evaluator) Load(p *program.Program) {
	e.resetGraph()
	clear(e.entries)
	e.nextEntry = vm.StateForm
	e.opening = e.m.Openings
	e.turnTo(p)
}

// inheritedShare is the part of MaxStates that a form may find taken by others.
const inheritedShare = 3

// Add is Load, but keeps the states of earlier forms in the open environment, so that calls which they share are
// explored once. The machine's search then does not note what those calls read.
func (e *Evaluator) Add(p *program.Program) {
	if e.opening != e.m.Openings || e.States() > e.MaxStates/inheritedShare {
		e.Load(p)
	} else {
		e.turnTo(p)
	}
}

func (e *Evaluator) turnTo(p *program.Program) {
	e.program = p
	e.started = false
	if _, known := e.entries[p]; !known {
		e.entries[p] = e.nextEntry
		e.nextEntry -= word(p.InParts().States())
	}
}

// States is the number of nodes in the graph.
func (e *Evaluator) States() int { return len(e.nodes) }

// Evaluate finds the form's value in the worlds of an algebra. Calls share the states that they explore. The error is
// a fault that happens in some world, a limit, or ctx ending.
func (e *Evaluator) Evaluate(ctx context.Context, algebra guard.Algebra) (*Result, error) {
	err := e.solveForm(ctx, algebra, false)
	if err != nil {
		return nil, err
	}
	r := &e.result
	*r = Result{Cases: r.Cases[:0], Items: r.Items[:0]}
	for _, end := range e.goals[e.form].endings {
		switch {
		case end.status == vm.Faulted:
			return nil, e.faults[end.word]
		case end.status == vm.Done:
			r.Succeeds = algebra.Or(r.Succeeds, end.guard)
			if e.program.Gather == program.Returned {
				r.Cases = append(r.Cases, guard.Case{Value: end.word, Guard: end.guard})
			}
		case r.Failure == "":
			r.Failure = e.m.WhyFailed(end.status, end.word)
		}
	}
	for _, item := range e.accepted {
		item.Guard = algebra.And(item.Guard, r.Succeeds)
		if item.Guard != guard.Never {
			r.Items = append(r.Items, item)
		}
	}
	err = algebra.Err()
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Instances lists the instances with a choice that the form may read, in the order of their first reading. It does
// not see that two readings of one instance agree, so it may list more than any execution reads.
func (e *Evaluator) Instances(ctx context.Context) ([]int, error) {
	var reader possible
	err := e.solveForm(ctx, &reader, true)
	if err != nil {
		return nil, err
	}
	return reader.read, nil
}

// solveForm finds the endings of the whole form.
func (e *Evaluator) solveForm(ctx context.Context, algebra guard.Algebra, widening bool) error {
	if !e.started {
		e.started = true
		entry := e.entries[e.program]
		e.runner.Load(e.program.InParts(), entry)
		e.form = e.goalOf([]word{entry})
	}
	e.m.Memory = nil
	e.beginSolving(ctx, algebra, widening)
	e.beginWalking()
	e.solve(e.form)
	if e.goals[e.form].stage == wide {
		e.walk(e.form, guard.Always)
	}
	if e.equations != nil {
		e.solveEquations()
	}
	e.poll()
	return e.err
}
