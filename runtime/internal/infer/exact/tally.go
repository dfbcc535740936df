package exact

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// tallier counts a filter's items: with diagrams within each part, and then by adding the parts' counts.
type tallier struct {
	// exactly has, for each part in turn, where 0, 1, 2 and so on of its items are accepted. Each part has an end.
	exactly []guard.Guard
	ends    []int

	atLeast      []guard.Guard
	totals, next []total
	counts       []total
}

// total is the worlds that have some count.
type total struct {
	logChance float64
	// place is that of a sum in the trace, or for the count of one part, that of a factor.
	place int32
}

func (e *engine) tallyParts() {
	e.exactly, e.ends = e.exactly[:0], e.ends[:0]
	rest := e.tallyPart(e.items, allowedPart, e.allowed)
	for len(rest) > 0 && e.diagrams.Err() == nil {
		rest = e.tallyPart(rest, rest[0].part, guard.Always)
	}
}

// tallyPart counts the first items, as far as they belong to a part, and returns the rest.
func (e *engine) tallyPart(items []item, part int32, within guard.Guard) []item {
	d := e.diagrams
	// atLeast[k] holds where k or more are accepted. The last is Never.
	atLeast := append(e.atLeast[:0], guard.Always, guard.Never)
	for ; len(items) > 0 && items[0].part == part && d.Spend(len(atLeast)); items = items[1:] {
		for k := len(atLeast) - 1; k > 0; k-- {
			atLeast[k] = d.Or(atLeast[k], d.And(items[0].Guard, atLeast[k-1]))
		}
		if atLeast[len(atLeast)-1] != guard.Never {
			atLeast = append(atLeast, guard.Never)
		}
	}
	for k := range len(atLeast) - 1 {
		e.exactly = append(e.exactly, d.And(within, d.Without(atLeast[k], atLeast[k+1])))
	}
	e.atLeast = atLeast
	e.ends = append(e.ends, len(e.exactly))
	return items
}

// addParts adds an outcome for each count that the parts can have together.
func (e *engine) addParts(into *infer.Distribution, t *trace) {
	e.totals = append(e.totals[:0], total{0, allWorlds})
	start := 0
	for _, end := range e.ends {
		e.counts = e.counts[:0]
		for _, g := range e.exactly[start:end] {
			count := total{logChance: e.diagrams.LogChance(g)}
			if g != guard.Never {
				count.place = e.factor(g)
			}
			e.counts = append(e.counts, count)
		}
		start = end
		if !e.diagrams.Spend(stepsPerTerm * len(e.totals) * len(e.counts)) {
			return
		}
		e.next = e.next[:0]
		for n := range len(e.totals) + len(e.counts) - 1 {
			e.next = append(e.next, e.totalOf(n, t))
		}
		e.totals, e.next = e.next, e.totals
	}
	for n, total := range e.totals {
		if !math.IsInf(total.logChance, -1) {
			count := value.Int(len(e.certain) + n)
			into.Outcomes = append(into.Outcomes, infer.Outcome{Value: count, Score: total.logChance})
			t.outcomes = append(t.outcomes, total.place)
		}
	}
}

// stepsPerTerm is the cost of a term of the trace, in time and in memory.
const stepsPerTerm = 3

// totalOf sums the ways in which the totals so far and the next part's counts can add up to n.
func (e *engine) totalOf(n int, t *trace) total {
	least, most := max(0, n+1-len(e.totals)), min(n, len(e.counts)-1)
	sum := total{math.Inf(-1), t.beginSum()}
	for k := least; k <= most; k++ {
		sum.logChance = weights.LogAdd(sum.logChance, e.totals[n-k].logChance+e.counts[k].logChance)
	}
	for k := least; k <= most; k++ {
		before, count := e.totals[n-k], e.counts[k]
		if logChance := before.logChance + count.logChance; !math.IsInf(logChance, -1) {
			t.addTerm(before.place, count.place, math.Exp(logChance-sum.logChance))
		}
	}
	return sum
}
