package symbolic

import (
	"context"
	"errors"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// Goals are solved depth first, and their circles are found as in Tarjan's algorithm. A goal that has read an unsettled
// one stays open. The first goal of a circle then evaluates its stale members again, until there are none.

// A goal is a call with its arguments.
type goal struct {
	explored
	stage   stage
	endings []ending

	// index is its place in solver.open, and low the least place of a goal that it depends on.
	index, low int32
	// readers have used its endings while it was open. They are stale once those change.
	readers []int32
	stale   bool
	// assumed says that its endings rest on a callee that had not ended.
	assumed bool

	walked
}

// explored is the part of a goal that outlasts an evaluation.
type explored struct {
	start  int32
	states stateIndex
	// returns has the nodes at which it returns false and true, or the same words.
	returns [2]int32
	// counts says that it only adds to the int that it returns.
	counts bool
	// wasWide spares later evaluations from finding that out again.
	wasWide bool
}

type stage uint8

const (
	unsolved stage = iota
	open
	settled
	// A wide goal is executed in one world at a time, and has endings only for those that its callers have asked for.
	wide
)

// begin forgets what an earlier evaluation found of a goal.
func (g *goal) begin(s stage) {
	*g = goal{explored: g.explored, stage: s, endings: g.endings[:0], readers: g.readers[:0]}
}

// solver holds the state of one evaluation.
type solver struct {
	ctx     context.Context
	algebra guard.Algebra
	// widening keeps a goal's earlier endings beside its later ones.
	widening bool
	err      error
	// steps counts the edges that guards have crossed.
	steps int

	open []int32
	// depth counts the goals that are being solved, and recursions those of them that are recursive.
	depth, recursions int
	// recursiveWork is the part of the work that went into those.
	recursiveWork int
	// queue and reached hold the nodes at which guards wait, for each goal that is being evaluated.
	queue, reached []int32
	// gains holds what those goals have counted.
	gains []guard.Case

	accepted []guard.Case
	items    value.Table // numbers accepted
}

const (
	// goalsPerCall allows for the lambdas and helpers between one call of a recursive function and the next.
	goalsPerCall = 10
	stepsPerPoll = 256
)

func (e *Evaluator) beginSolving(ctx context.Context, algebra guard.Algebra, widening bool) {
	e.ctx, e.algebra, e.widening = ctx, algebra, widening
	e.err = nil
	e.steps = 0
	e.open = e.open[:0]
	e.accepted = e.accepted[:0]
	e.items.Reset()
	for i := range e.goals {
		e.goals[i].stage = unsolved
		e.goals[i].walked = walked{}
	}
}

// step counts a step, and now and then polls.
func (e *Evaluator) step() {
	e.steps++
	if e.steps%stepsPerPoll == 0 {
		e.poll()
	}
}

// poll ends the evaluation if it is past a limit.
func (e *Evaluator) poll() {
	e.fail(errors.Join(e.ctx.Err(), e.algebra.Err(), limit.Steps.Check(e.steps)))
}

// fail ends the evaluation with an error, unless it has one already.
func (e *Evaluator) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// read returns the endings of a goal that another calls, as far as they are known. They cover at least
// the worlds in which it is called, unless it is diverse.
func (e *Evaluator) read(caller, callee int32, worlds guard.Guard) []ending {
	if e.goals[callee].stage == unsolved && !e.postpone(callee) {
		if e.depth > goalsPerCall*limit.Recursion.Max {
			return []ending{e.endless()}
		}
		if endings, isWalked := e.solveOrWalk(callee, worlds); isWalked {
			return endings
		}
	}
	if e.goals[callee].stage == wide {
		e.walk(callee, worlds)
	}
	g := &e.goals[callee]
	if g.stage == open {
		e.goals[caller].low = min(e.goals[caller].low, g.low)
		if len(g.readers) == 0 || g.readers[len(g.readers)-1] != caller {
			g.readers = append(g.readers, caller)
		}
		if len(g.endings) == 0 {
			g.endings = append(g.endings, e.bottom(callee))
		}
	}
	return g.endings
}

// solve evaluates a goal for the first time. It is then settled or wide, unless it depends on an open goal.
func (e *Evaluator) solve(id int32) {
	index := int32(len(e.open))
	g := &e.goals[id]
	g.begin(open)
	g.index, g.low = index, index
	e.open = append(e.open, id)
	recursion := value.Bit(e.kind(e.calls.At(int(id))[0]) == recursive)
	e.depth++
	e.recursions += recursion
	if g.wasWide && e.listed != nil {
		e.widen(id)
	} else {
		e.evaluate(id)
	}
	for e.goals[id].low == index && e.sweep(id) {
	}
	e.depth--
	e.recursions -= recursion
	if e.goals[id].stage == wide {
		e.open = e.open[:index]
		return
	}
	if e.goals[id].low == index {
		for _, member := range e.open[index:] {
			e.goals[member].stage = settled
			if e.goals[member].assumed && !e.widening {
				e.fail(errEndless)
			}
		}
		e.open = e.open[:index]
	}
}

// sweep evaluates the stale goals of the circle that first begins, callees first. It reports whether there were any.
func (e *Evaluator) sweep(first int32) (swept bool) {
	for i := len(e.open) - 1; i >= int(e.goals[first].index) && e.err == nil; i-- {
		member := e.open[i]
		if e.goals[member].stale {
			swept = true
			e.evaluate(member)
			e.goals[first].low = min(e.goals[first].low, e.goals[member].low)
		}
	}
	return swept
}
