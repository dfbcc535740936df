package symbolic

import (
	"context"
	"errors"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// An algebra that can solve equations need not iterate a recursive bool function. Each call of one is taken to be true
// where an unknown holds. Its body, with such unknowns for the calls that it makes, then defines that unknown.

// Equations is an algebra that finds least fixed points by itself.
type Equations interface {
	guard.Algebra
	// Unknown returns a guard that stands for one that has yet to be defined.
	Unknown() guard.Guard
	Define(unknown, definition guard.Guard)
	// Solve replaces the unknowns in a guard by the least solution of their definitions.
	Solve(g guard.Guard) guard.Guard
}

// ErrNoEquations says that a recursive call might fail or fault, so that it has more endings than an unknown can tell.
var ErrNoEquations = errors.New("a recursive call may have no value")

// equator holds the state of an evaluation by equations.
type equator struct {
	equations Equations // nil in any other evaluation
	// postponed are the goals that have an unknown.
	postponed []int32
}

// Recurses reports whether the form has so far called a function with a least fixed point.
func (e *Evaluator) Recurses() bool {
	for id := range e.goals {
		if e.kind(e.calls.At(id)[0]) == recursive {
			return true
		}
	}
	return false
}

// HasEquations reports whether any of those returns a bool.
func (e *Evaluator) HasEquations() bool {
	for id := range e.goals {
		if e.isRecursiveBool(int32(id)) {
			return true
		}
	}
	return false
}

func (e *Evaluator) isRecursiveBool(id int32) bool {
	least, has := e.m.Theory.Bottoms[e.calls.At(int(id))[0]]
	return has && least == value.False
}

// EvaluateByEquations is Evaluate, but leaves recursive bool functions to the algebra. It may give ErrNoEquations.
func (e *Evaluator) EvaluateByEquations(ctx context.Context, equations Equations) (*Result, error) {
	e.equator = equator{equations, e.postponed[:0]}
	defer func() { e.equations = nil }()
	return e.Evaluate(ctx, equations)
}

// postpone settles a goal with an unknown, if the evaluation is by equations and the goal suits that.
func (e *Evaluator) postpone(id int32) bool {
	if e.equations == nil || !e.isRecursiveBool(id) {
		return false
	}
	e.postponed = append(e.postponed, id)
	e.goals[id].begin(settled)
	e.endWith(id, e.equations.Unknown())
	return true
}

// endWith makes a goal true in some worlds, and false in the rest.
func (e *Evaluator) endWith(id int32, truth guard.Guard) {
	falsity := e.algebra.Without(guard.Always, truth)
	g := &e.goals[id]
	g.endings = append(g.endings[:0], ending{vm.Done, value.False, falsity}, ending{vm.Done, value.True, truth})
}

// solveEquations defines each unknown, and takes them all out of the form's guards.
func (e *Evaluator) solveEquations() {
	for i := 0; i < len(e.postponed) && e.err == nil; i++ {
		e.define(e.postponed[i])
	}
	if len(e.postponed) == 0 || e.err != nil {
		return
	}
	form := &e.goals[e.form]
	for i, end := range form.endings {
		form.endings[i].guard = e.equations.Solve(end.guard)
	}
	form.endings = slices.DeleteFunc(form.endings, func(end ending) bool { return end.guard == guard.Never })
	for i, item := range e.accepted {
		e.accepted[i].Guard = e.equations.Solve(item.Guard)
	}
}

func (e *Evaluator) define(id int32) {
	unknown := e.goals[id].endings[value.True].guard
	e.evaluate(id)
	definition := guard.Never
	for _, end := range e.goals[id].endings {
		if end.status != vm.Done {
			e.fail(ErrNoEquations)
		} else if end.word == value.True {
			definition = end.guard
		}
	}
	e.poll()
	if e.err == nil {
		e.equations.Define(unknown, definition)
		e.endWith(id, unknown)
	}
}
