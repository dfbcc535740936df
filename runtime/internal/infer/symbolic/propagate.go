package symbolic

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// propagate sends every world through a goal's graph, and adds the nodes at which they end to e.reached.
func (e *Evaluator) propagate(g int32) {
	base, ended, gained := len(e.queue), len(e.reached), len(e.gains)
	e.arrive(base, e.start(g), guard.Always)
	for len(e.queue) > base {
		at := e.dequeue(base)
		n := e.nodes[at]
		e.nodes[at].waiting = guard.Never
		switch {
		case e.err != nil || e.goals[g].stage == wide: // only empty the queue
		case len(e.queue)-base+len(e.reached)-ended > e.width:
			e.widen(g)
		case n.status == calling:
			e.leaveCall(g, base, at, n)
		case n.status == vm.Asking:
			e.leaveChoice(g, base, at, n)
		default:
			if n.status == vm.Accepted {
				e.accept(n.arg, n.waiting)
			}
			e.arrive(base, e.follow(g, at, 0), n.waiting)
		}
	}
	if len(e.gains) > gained && e.goals[g].stage != wide {
		e.addUp(g, ended, e.gains[gained:])
	}
	e.gains = e.gains[:gained]
}

// leaveCall parts the worlds at a node by how its callee ends.
func (e *Evaluator) leaveCall(g int32, base int, at int32, n node) {
	endings := e.read(g, int32(n.arg), n.waiting)
	if e.goals[n.arg].diverse || (len(e.queue)-base)*len(endings) > edgesPerState*e.width {
		e.widen(g)
		return
	}
	for _, end := range endings {
		worlds := e.both(n.waiting, end.guard)
		switch {
		case worlds == guard.Never:
		case end.status == vm.Done:
			e.arrive(base, e.follow(g, at, end.word), worlds)
		default:
			end = e.inherit(g, int32(n.arg), end)
			e.arrive(base, e.nodeOf(g, nil, end.status, end.word), worlds)
		}
	}
}

// leaveChoice parts the worlds at a node by the value of its instance.
func (e *Evaluator) leaveChoice(g int32, base int, at int32, n node) {
	in := e.m.Instances[n.arg]
	for v := range int(in.Values) {
		if math.IsInf(e.m.Scores[int(in.First)+v], -1) {
			continue
		}
		worlds := e.both(n.waiting, e.algebra.Is(int(n.arg), v))
		if worlds != guard.Never {
			e.arrive(base, e.follow(g, at, e.m.Meaning(&in, v)), worlds)
		}
	}
}

// both is the algebra's And, counted as a step.
func (e *Evaluator) both(a, b guard.Guard) guard.Guard {
	e.step()
	switch {
	case e.err != nil:
		return guard.Never
	case a == guard.Always:
		return b
	case b == guard.Always:
		return a
	}
	return e.algebra.And(a, b)
}

// arrive adds worlds to those that wait at a node. The goal's part of the queue begins at base.
func (e *Evaluator) arrive(base int, at int32, worlds guard.Guard) {
	if at == unexplored {
		return
	}
	n := &e.nodes[at]
	switch {
	case n.status == gaining:
		e.gains = append(e.gains, guard.Case{Value: n.arg, Guard: worlds})
		e.arrive(base, n.next, worlds)
	case n.waiting != guard.Never:
		// Past its limit an algebra may say Never, which would take the node for one that is not queued.
		if joined := e.algebra.Or(n.waiting, worlds); joined != guard.Never {
			n.waiting = joined
		}
	case n.ends:
		n.waiting = worlds
		e.reached = append(e.reached, at)
	default:
		n.waiting = worlds
		e.enqueue(base, at)
	}
}

// accept notes worlds in which the outermost filter accepts an item.
func (e *Evaluator) accept(item word, worlds guard.Guard) {
	i, added := e.items.Intern([]word{item})
	if added {
		e.accepted = append(e.accepted, guard.Case{Value: item, Guard: worlds})
		return
	}
	e.accepted[i].Guard = e.algebra.Or(e.accepted[i].Guard, worlds)
}
