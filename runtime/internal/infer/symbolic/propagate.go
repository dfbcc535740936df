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
		case n.status == gaining:
			e.gains = append(e.gains, guard.Case{Value: n.arg, Guard: e.copied(n.waiting)})
			e.arrive(base, n.next[0], n.waiting)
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
	if len(endings) == 2 {
		second, first := e.part(n.waiting, endings[1].guard, endings[0].guard)
		e.leaveBy(g, base, at, endings[0], first)
		e.leaveBy(g, base, at, endings[1], second)
		return
	}
	for _, end := range endings {
		e.leaveBy(g, base, at, end, e.both(n.waiting, end.guard))
	}
}

// leaveBy sends on the worlds in which a node's callee has one ending.
func (e *Evaluator) leaveBy(g int32, base int, at int32, end ending, worlds guard.Guard) {
	switch {
	case worlds == guard.Never:
	case end.status == vm.Done:
		e.arrive(base, e.follow(g, at, end.word), worlds)
	default:
		end = e.inherit(g, int32(e.nodes[at].arg), end)
		e.arrive(base, e.nodeOf(g, nil, end.status, end.word), worlds)
	}
}

// leaveChoice parts the worlds at a node by the value of its instance.
func (e *Evaluator) leaveChoice(g int32, base int, at int32, n node) {
	instance := int(n.arg)
	in := &e.m.Instances[instance]
	scores := e.m.Scores[in.First:][:in.Values]
	if len(scores) == 2 && !math.IsInf(min(scores[0], scores[1]), -1) {
		second, first := e.part(n.waiting, e.algebra.Is(instance, 1), e.algebra.Is(instance, 0))
		e.leaveWith(g, base, at, 0, first)
		e.leaveWith(g, base, at, 1, second)
		return
	}
	for v, score := range scores {
		if !math.IsInf(score, -1) {
			e.leaveWith(g, base, at, v, e.both(n.waiting, e.algebra.Is(instance, v)))
		}
	}
}

// leaveWith sends on the worlds in which a node's instance has its value number v.
func (e *Evaluator) leaveWith(g int32, base int, at int32, v int, worlds guard.Guard) {
	if worlds != guard.Never {
		meaning := e.m.Meaning(&e.m.Instances[e.nodes[at].arg], v)
		e.arrive(base, e.follow(g, at, meaning), worlds)
	}
}

// part is both, twice at once, for two guards that share some worlds between them. It uses the worlds up.
func (e *Evaluator) part(worlds, one, other guard.Guard) (inOne, inOther guard.Guard) {
	e.step()
	switch {
	case e.err != nil:
		return guard.Never, guard.Never
	case worlds == guard.Always:
		return one, other
	case e.listed != nil:
		return e.listed.Divide(worlds, one)
	}
	return e.algebra.Split(worlds, one)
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

// arrive adds worlds to those that wait at a node, which then owns them. The goal's part of the queue begins at base.
func (e *Evaluator) arrive(base int, at int32, worlds guard.Guard) {
	if at == unexplored {
		return
	}
	n := &e.nodes[at]
	switch {
	case n.waiting != guard.Never && e.listed != nil:
		n.waiting = e.listed.Merge(n.waiting, worlds)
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
		e.accepted = append(e.accepted, guard.Case{Value: item})
	}
	e.accepted[i].Guard = e.kept(e.algebra.Or(e.accepted[i].Guard, worlds))
}
