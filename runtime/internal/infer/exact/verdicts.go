package exact

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// verdicts is a decision tree over whether a filter accepts each item, which grows as it is walked.
// Each part has one subtree, which follows every leaf of the part before.
type verdicts struct {
	engine *engine
	items  []item
	// nodes starts with the root of the first part. For the first item of any other, roots has its root.
	nodes []verdict
	roots []int32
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

// plant starts a tree over the allowed worlds.
func (v *verdicts) plant(e *engine) {
	v.engine, v.items = e, e.items
	v.nodes = v.nodes[:0]
	v.roots = reuse.Resized(v.roots, len(v.items))
	v.add(e.allowed, allowedPart, 0)
	part := int32(allowedPart)
	for i, it := range v.items {
		if it.part != part {
			part = it.part
			v.roots[i] = v.add(guard.Always, part, int32(i))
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
func (v *verdicts) endsPart(node int32) bool {
	return v.items[v.nodes[node].next].part != v.nodes[node].part
}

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
