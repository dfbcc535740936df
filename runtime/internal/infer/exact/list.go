package exact

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// lister finds the values of a set. It takes the heaviest branch of the verdicts that it has yet to list, and follows
// the likelier verdicts from there to a value. The turns that it passes become branches.
type lister struct {
	verdicts
	into  *infer.Distribution
	trace *trace

	branches branches
	// logAllowed is the log probability of all values. Shares are relative to it.
	logAllowed float64
	// accepted links the items that branches have accepted.
	accepted []acceptedItem
	words    []value.Word

	source  rand.PCG
	sampled value.Table
}

// A branch is the worlds that agree with some verdicts.
type branch struct {
	node int32
	// product and logChance are those of the parts before the node's.
	product   int32
	logChance float64
	// accepted indexes the last item that it has accepted, or is negative.
	accepted int32
	share    float64
}

type acceptedItem struct{ before, item int32 }

const (
	// batch is how many values are listed at a time. So a set with no more is exact, whatever the margin.
	batch = 64
	// stepsPerValue is the cost of making a set, beside that of its items.
	stepsPerValue = 8
)

func (l *lister) list(e *engine, request infer.Request, into *infer.Distribution, t *trace) {
	if e.allowed == guard.Never {
		return
	}
	l.plant(e)
	l.into, l.trace = into, t
	l.logAllowed = e.diagrams.LogChance(e.allowed)
	l.accepted = l.accepted[:0]
	l.branches = append(l.branches[:0], branch{product: allWorlds, accepted: -1, share: 1})
	margin := cmp.Or(request.Margin, e.usual.Margin)
	if request.Exact {
		margin = 0
	}
	// The values that the machine did not try use up some of the margin.
	margin -= min(e.machine.SetAside, margin/2)
	for left := 1.0; len(l.branches) > 0; {
		before := left
		left -= l.listBatch()
		if e.diagrams.Err() != nil {
			return
		}
		// Listing pays as long as each value spares a sample.
		if margin > 0 && (left <= margin || samplesFor(before, margin)-samplesFor(left, margin) < batch) {
			break
		}
	}
	if len(l.branches) == 0 {
		return
	}
	logLeft := math.Inf(-1)
	for _, b := range l.branches {
		logLeft = weights.LogAdd(logLeft, l.logChance(b))
	}
	if math.Exp(logLeft-l.logAllowed) <= margin*negligible || request.Purpose == infer.ForGradient {
		l.lose(logLeft)
	} else {
		l.sample(logLeft, margin)
	}
}

// negligible is the part of a margin that may be lost. A caller must assume the worst of what is lost, and may weigh
// some values far above others, so any more is sampled.
const negligible = 1.0 / 256

// listBatch lists some more values, and returns their share.
func (l *lister) listBatch() (share float64) {
	for i := 0; i < batch && len(l.branches) > 0; i++ {
		b, ok := l.follow(l.branches.pop(), l.takeLikelier)
		if !ok {
			break
		}
		l.addOutcome(b, l.set(b), l.logChance(b))
		share += math.Exp(l.logChance(b) - l.logAllowed)
	}
	return share
}

func (l *lister) logChance(b branch) float64 { return b.logChance + l.nodes[b.node].logChance }

// follow takes a branch to the last item, with the verdicts that choose gives where both are possible.
// It fails if that passes the budget.
func (l *lister) follow(b branch, choose func(branch, *verdict) (accept bool)) (branch, bool) {
	d := l.engine.diagrams
	d.Spend(stepsPerValue + len(l.items) + len(l.engine.certain))
	for d.Err() == nil && !l.isLast(b.node) {
		if l.endsPart(b.node) {
			b.product, b.logChance = l.productOf(b), l.logChance(b)
			b.node = l.roots[l.nodes[b.node].next]
		}
		n := l.split(b.node)
		if d.Err() == nil {
			b = l.turn(b, n.after[0] == impossible || n.after[1] != impossible && choose(b, n))
		}
	}
	return b, d.Err() == nil
}

// turn adds a verdict on its next item to a branch.
func (l *lister) turn(b branch, accept bool) branch {
	n := &l.nodes[b.node]
	if accept {
		l.accepted = append(l.accepted, acceptedItem{b.accepted, n.next})
		b.accepted = int32(len(l.accepted) - 1)
	}
	b.node = n.after[value.Bit(accept)]
	return b
}

// takeLikelier leaves the less likely verdict for later.
func (l *lister) takeLikelier(b branch, n *verdict) (accept bool) {
	accept = n.acceptance > 0.5
	other := l.turn(b, !accept)
	other.share = math.Exp(l.logChance(other) - l.logAllowed)
	l.branches.push(other)
	l.engine.diagrams.Spend(stepsPerBranch)
	return accept
}

func (l *lister) productOf(b branch) int32 { return l.trace.multiply(b.product, l.factor(b.node)) }

// set is the value at the end of a branch.
func (l *lister) set(b branch) value.Word {
	l.words = append(l.words[:0], l.engine.certain...)
	for i := b.accepted; i >= 0; i = l.accepted[i].before {
		l.words = append(l.words, l.items[l.accepted[i].item].Value)
	}
	m := l.engine.machine
	return m.Set(m.Tuple(l.words...))
}

func (l *lister) addOutcome(b branch, set value.Word, score float64) {
	l.into.Outcomes = append(l.into.Outcomes, infer.Outcome{Value: set, Score: score})
	l.trace.outcomes = append(l.trace.outcomes, l.productOf(b))
}

// lose leaves out the branches that are left.
func (l *lister) lose(logLeft float64) {
	l.into.LogLost = logLeft
	l.into.Margin = math.Exp(logLeft - l.logAllowed)
	l.trace.lost = l.trace.beginSum()
	for _, b := range l.branches {
		l.trace.addTerm(b.product, l.factor(b.node), math.Exp(l.logChance(b)-logLeft))
	}
}
