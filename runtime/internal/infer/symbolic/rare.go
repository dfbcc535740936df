package symbolic

import (
	"math/bits"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// To solve a goal costs as much for one world as for thousands. So a call that few worlds make, of a function whose
// fixed points have been costly to solve, is executed in those worlds instead. That stops once it would cost half as
// much as solving. Only fixed points count: a plain execution tables them too, but may repeat other calls many times.

// A price is what the calls of one function have cost.
type price struct {
	// solving is the work of the latest that was costly to solve, and walking that of the latest walk, for each world.
	solving, walking int
}

const (
	// costlyWork is where a walk begins to repay its set-up.
	costlyWork = 2000
	// Work is counted in the machine's steps. These are the times to cross an edge, and to explore a node.
	workPerEdge, workPerNode = 2, 6
	// walkShare is the part of the cost of solving that walks may take, since they leave nothing for other goals.
	walkShare = 2
	// leastWalking is the work of the shortest walk in one world.
	leastWalking = 8
)

// work measures all that the evaluation has done.
func (e *Evaluator) work() int { return e.m.Steps() + workPerEdge*e.steps + workPerNode*len(e.nodes) }

// solveOrWalk solves a goal, or else returns its endings in just the worlds that call it.
func (e *Evaluator) solveOrWalk(id int32, worlds guard.Guard) (endings []ending, isWalked bool) {
	// The calls within a recursion are made by all the others, so they are always worth solving.
	if e.listed == nil || e.recursions > 0 {
		e.solve(id)
		return nil, false
	}
	entry := e.calls.At(int(id))[0]
	if p := &e.prices[slot(entry)]; p.solving > 0 {
		if endings, isWalked = e.walkIfCheaper(id, worlds, p); isWalked {
			return endings, true
		}
	}
	began, before := e.work(), e.recursiveWork
	e.solve(id)
	if e.kind(entry) == recursive {
		e.recursiveWork += e.work() - began
	}
	if spent := e.recursiveWork - before; spent >= costlyWork {
		e.prices[slot(entry)].solving = spent
	}
	return nil, false
}

// walkIfCheaper gives up as soon as the worlds that are left seem too many.
func (e *Evaluator) walkIfCheaper(id int32, worlds guard.Guard, p *price) (endings []ending, isWalked bool) {
	set, count := e.listed.Bits(worlds), 0
	for _, word := range set {
		count += bits.OnesCount64(word)
	}
	allowed := p.solving/walkShare - e.goals[id].walkedWork
	if count*max(p.walking, leastWalking) > allowed {
		return nil, false
	}
	w, before := walk{Evaluator: e, goal: id, solvesNothing: true}, e.work()
	for i, word := range set {
		for ; word != 0 && e.err == nil; word &= word - 1 {
			w.execute(64*i + bits.TrailingZeros64(word))
			spent := e.work() - before
			p.walking = spent / w.count
			if spent > allowed || w.count >= leastVisits && p.walking*(count-w.count) > allowed {
				return nil, false
			}
		}
	}
	e.goals[id].walkedWork += e.work() - before
	for i := range w.stops.Len() {
		stop := w.stops.At(i)
		endings = append(endings, ending{vm.Status(stop[0]), stop[1], e.guardOf(&w.sightings, i)})
	}
	return endings, true
}
