package exact

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/value"
)

// verdicts is a decision tree over whether a filter accepts each item, which grows as it is walked.
// Items fall into independent parts. Each part has one subtree, which follows every leaf of the part before, so the
// diagrams of different parts are never joined.
type verdicts struct {
	engine *engine
	// items are those in doubt, part by part, and certain are those that are always accepted.
	items   []item
	certain []value.Word
	// nodes starts with the root of the first part.
	nodes []verdict

	guards []guard.Guard
	parts  []int32
}

type item struct {
	guard.Case
	part int32
	// root is the node that starts its part, if it is the first there.
	root int32
}

// A verdict is on the items of a part that come before next.
type verdict struct {
	guard     guard.Guard
	logChance float64
	part      int32
	next      int32
	// after has the nodes that reject and accept the next item, or impossible. They are 0 until they are needed.
	after [2]int32
	// acceptance is the probability of after[1].
	acceptance float64
	// factor is its guard's place in the trace, or negative if it has none yet.
	factor int32
}

const impossible = -1

// plant starts a tree over the allowed worlds. They are its first part, with the items that they constrain.
func (v *verdicts) plant(e *engine, items []guard.Case, allowed guard.Guard) {
	v.engine = e
	v.items, v.certain, v.nodes = v.items[:0], v.certain[:0], v.nodes[:0]
	v.guards = append(v.guards[:0], allowed)
	for _, c := range items {
		// Items would otherwise all be tied together by whatever the form needs so as not to fail.
		v.guards = append(v.guards, e.diagrams.Simplify(c.Guard, allowed))
	}
	v.parts = e.diagrams.Parts(v.guards, v.parts)
	for i, c := range items {
		c.Guard = v.guards[i+1]
		if c.Guard == guard.Always {
			v.certain = append(v.certain, c.Value)
		} else {
			v.items = append(v.items, item{Case: c, part: v.parts[i+1]})
		}
	}
	slices.SortStableFunc(v.items, func(a, b item) int { return cmp.Compare(a.part, b.part) })
	v.add(allowed, 0, 0)
	part := int32(0)
	for i := range v.items {
		if it := &v.items[i]; it.part != part {
			part = it.part
			it.root = v.add(guard.Always, part, int32(i))
		}
	}
}

func (v *verdicts) add(g guard.Guard, part, next int32) int32 {
	if g == guard.Never {
		return impossible
	}
	logChance := v.engine.diagrams.LogChance(g)
	v.nodes = append(v.nodes, verdict{guard: g, logChance: logChance, part: part, next: next, factor: -1})
	return int32(len(v.nodes) - 1)
}

// isLast reports whether a node comes after all the items.
func (v *verdicts) isLast(node int32) bool { return int(v.nodes[node].next) == len(v.items) }

// endsPart reports whether a node, which is not last, comes after all the items of its part.
func (v *verdicts) endsPart(node int32) bool { return v.items[v.nodes[node].next].part != v.nodes[node].part }

// split returns a node within a part, with the nodes after it.
func (v *verdicts) split(node int32) *verdict {
	if n := v.nodes[node]; n.after[0] == 0 {
		d := v.engine.diagrams
		accepted := d.And(n.guard, v.items[n.next].Guard)
		rejected := guard.Never
		if accepted != n.guard {
			rejected = d.Without(n.guard, v.items[n.next].Guard)
		}
		n.after = [2]int32{v.add(rejected, n.part, n.next+1), v.add(accepted, n.part, n.next+1)}
		n.acceptance = math.Exp(d.LogChance(accepted) - n.logChance)
		v.nodes[node] = n
	}
	return &v.nodes[node]
}

// factor is the place of a node's guard in the trace.
func (v *verdicts) factor(node int32) int32 {
	n := &v.nodes[node]
	if n.factor < 0 {
		n.factor = v.engine.factor(n.guard)
	}
	return n.factor
}
