package symbolic

import (
	"errors"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// An ending is a way for a goal to end: with a value, a failure or a fault. It has a node's status and arg.
type ending struct {
	status vm.Status
	word   word
	guard  guard.Guard
}

var errEndless = fmt.Errorf("a function never stops calling itself: %w", limit.Recursion)

// bottom is what a goal is taken to be before it has been evaluated. With no least value, it has not ended.
func (e *Evaluator) bottom(g int32) ending {
	least, has := e.m.Theory.Bottoms[e.calls.At(int(g))[0]]
	if !has {
		return e.endless()
	}
	return ending{vm.Done, least, guard.Always}
}

// inherit returns how a goal ends if its callee has no value. A circle may begin at a helper that has no least value.
// While that has not ended, its callers take their own.
func (e *Evaluator) inherit(caller, callee int32, end ending) ending {
	if e.goals[callee].stage != open || end.status != vm.Faulted || !errors.Is(e.faults[end.word], errEndless) {
		return end
	}
	e.goals[caller].assumed = e.bottom(caller).status == vm.Done
	return e.bottom(caller)
}

func (e *Evaluator) endless() ending { return ending{vm.Faulted, e.faultOf(errEndless), guard.Always} }

// evaluate finds a goal's endings from the present ones of those that it calls.
func (e *Evaluator) evaluate(id int32) {
	e.goals[id].stale = false
	e.goals[id].assumed = false
	mark, before := e.markGuards(), len(e.reached)
	e.propagate(id)
	reached := e.reached[before:]
	e.reached = e.reached[:before]
	if e.goals[id].stage != wide && e.err == nil {
		if e.widening {
			reached = e.withEarlierEndings(id, reached)
		}
		e.setEndings(id, reached)
	}
	for _, i := range reached {
		e.nodes[i].waiting = guard.Never
	}
	e.releaseGuards(mark)
}

func (e *Evaluator) withEarlierEndings(id int32, reached []int32) []int32 {
	for _, end := range e.goals[id].endings {
		n := e.nodeOf(id, nil, end.status, end.word)
		if e.nodes[n].waiting == guard.Never {
			reached = append(reached, n)
		}
		e.nodes[n].waiting = guard.Always
	}
	return reached
}

// setEndings takes a goal's endings from the nodes that were reached. If they change, its readers are stale.
func (e *Evaluator) setEndings(id int32, reached []int32) {
	g := &e.goals[id]
	// An order that does not depend on earlier evaluations, and in which two lists can be compared.
	slices.SortFunc(reached, e.compareEndings)
	if slices.EqualFunc(g.endings, reached, e.isEnding) {
		return
	}
	for _, reader := range g.readers {
		e.goals[reader].stale = true
	}
	g.readers = g.readers[:0]
	g.endings = g.endings[:0]
	for _, i := range reached {
		n := &e.nodes[i]
		g.endings = append(g.endings, ending{n.status, n.arg, e.kept(n.waiting)})
	}
}

func (e *Evaluator) markGuards() int {
	if e.listed == nil {
		return 0
	}
	return e.listed.Mark()
}

func (e *Evaluator) releaseGuards(mark int) {
	if e.listed != nil {
		e.listed.Release(mark)
	}
}

// kept makes a guard outlast the evaluation of the goal that made it.
func (e *Evaluator) kept(g guard.Guard) guard.Guard {
	if e.listed != nil {
		e.listed.Keep(g)
	}
	return g
}

// copied returns a guard that stays as it is when g is used up.
func (e *Evaluator) copied(g guard.Guard) guard.Guard {
	if e.listed != nil {
		return e.listed.FromBits(e.listed.Bits(g))
	}
	return g
}

func (e *Evaluator) compareEndings(i, j int32) int {
	a, b := &e.nodes[i], &e.nodes[j]
	if a.status != b.status {
		return int(a.status) - int(b.status)
	}
	return e.m.Compare(a.arg, b.arg)
}

func (e *Evaluator) isEnding(end ending, i int32) bool {
	n := &e.nodes[i]
	return end.status == n.status && end.word == n.arg && e.algebra.Equal(end.guard, n.waiting)
}
