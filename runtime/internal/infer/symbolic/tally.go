package symbolic

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// A goal that only counts would have a state for each item and each count so far. So its states forget the count, and
// what an edge adds to it is noted apart, as a gain. The gains are added up at the end, without the machine.

// gaining is the status of a node that adds its arg to the count, and passes its worlds on. It comes just before
// the node that it leads to.
const gaining = vm.Choosing

// mostGain keeps the sum of all gains far from overflowing. A count that is larger, or negative, stays in the state.
const mostGain = 1 << 24

// stopOf is nodeOf for a stop of the machine. It takes any count out of the stack.
func (g *graph) stopOf(owner int32, stack []word, status vm.Status, arg word) int32 {
	if !g.goals[owner].counts {
		return g.nodeOf(owner, stack, status, arg)
	}
	var gain word
	count := &arg
	if status != vm.Done {
		count = g.runner.CountIn(stack)
	}
	if count != nil && *count > 0 && *count <= mostGain {
		gain, *count = *count, 0
	}
	next := g.nodeOf(owner, stack, status, arg)
	if gain == 0 {
		return next
	}
	at := g.nodeOf(owner, []word{word(next)}, gaining, gain)
	g.nodes[at].next[0] = next
	return at
}

// addUp moves the worlds in which a goal has returned to the endings for their counts. The goal's part of e.reached
// begins at ended.
func (e *Evaluator) addUp(g int32, ended int, gains []guard.Case) {
	var counts []guard.Case
	others := slices.DeleteFunc(e.reached[ended:], func(at int32) bool {
		n := &e.nodes[at]
		if n.status == vm.Done {
			counts = append(counts, guard.Case{Value: n.arg, Guard: n.waiting})
			n.waiting = guard.Never
		}
		return n.status == vm.Done
	})
	e.reached = e.reached[:ended+len(others)]
	slices.SortFunc(counts, func(a, b guard.Case) int { return cmp.Compare(a.Value, b.Value) })
	if e.listed != nil {
		gains = e.binaryDigits(gains)
	}
	if ordered, is := e.algebra.(guard.Ordered); is {
		deepestFirst := func(a, b guard.Case) int { return cmp.Compare(ordered.Level(b.Guard), ordered.Level(a.Guard)) }
		slices.SortStableFunc(gains, deepestFirst)
	}
	var spare []guard.Case
	for _, gain := range gains {
		counts, spare = e.plus(spare[:0], counts, gain), counts
		if len(counts) > e.MaxWidth {
			e.widen(g)
			return
		}
	}
	for _, count := range counts {
		e.arrive(len(e.queue), e.nodeOf(g, nil, vm.Done, count.Value), count.Guard)
	}
}

// plus appends the counts that follow from some counts and a gain. Both lists rise.
func (e *Evaluator) plus(sums, counts []guard.Case, gain guard.Case) []guard.Case {
	for kept, raised := 0, 0; raised < len(counts) && e.err == nil; {
		sum := guard.Case{Value: counts[raised].Value + gain.Value}
		if kept < len(counts) && counts[kept].Value <= sum.Value {
			sum = guard.Case{Value: counts[kept].Value, Guard: e.algebra.Without(counts[kept].Guard, gain.Guard)}
			kept++
		}
		if counts[raised].Value+gain.Value == sum.Value {
			sum.Guard = e.algebra.Or(sum.Guard, e.both(counts[raised].Guard, gain.Guard))
			raised++
		}
		if sum.Guard != guard.Never {
			sums = append(sums, sum)
		}
	}
	return sums
}

// binaryDigits returns gains with the same total, one for each power of two. It adds in 64 worlds at once.
func (e *Evaluator) binaryDigits(gains []guard.Case) (digits []guard.Case) {
	planes := e.scratch[:0] // a row of words for each digit
	for _, gain := range gains {
		for digit := 0; gain.Value>>digit != 0; digit++ {
			if gain.Value>>digit&1 == 0 {
				continue
			}
			for i, carry := range e.listed.Bits(gain.Guard) {
				for at := digit*e.words + i; carry != 0; at += e.words {
					for at >= len(planes) {
						planes = append(planes, make([]uint64, e.words)...)
					}
					planes[at], carry = planes[at]^carry, planes[at]&carry
				}
			}
		}
	}
	for plane := range slices.Chunk(planes, e.words) {
		digits = append(digits, guard.Case{Value: 1 << len(digits), Guard: e.listed.FromBits(plane)})
	}
	e.scratch = planes
	return digits
}
