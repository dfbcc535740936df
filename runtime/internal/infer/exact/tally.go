package exact

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/value"
)

// tally adds an outcome for each number of the items that can be accepted, within the allowed worlds.
func (e *engine) tally(items []guard.Case, allowed guard.Guard, into *infer.Distribution, t *trace) {
	d := e.diagrams
	e.items = e.items[:0]
	for _, item := range items {
		e.items = append(e.items, guard.Case{Guard: d.Simplify(item.Guard, allowed)})
	}
	// A diagram is cheap to extend at its top, so the items that come last in the order go first.
	slices.SortStableFunc(e.items, func(a, b guard.Case) int { return cmp.Compare(d.Level(b.Guard), d.Level(a.Guard)) })
	certain := 0
	// atLeast[k] holds where k or more of the other items are accepted. The last is Never.
	atLeast := append(e.atLeast[:0], guard.Always, guard.Never)
	for _, item := range e.items {
		if item.Guard == guard.Always {
			certain++
			continue
		}
		if !d.Spend(len(atLeast)) {
			return
		}
		for k := len(atLeast) - 1; k > 0; k-- {
			atLeast[k] = d.Or(atLeast[k], d.And(item.Guard, atLeast[k-1]))
		}
		if atLeast[len(atLeast)-1] != guard.Never {
			atLeast = append(atLeast, guard.Never)
		}
	}
	e.atLeast = atLeast
	for k := range len(atLeast) - 1 {
		exactly := d.Without(atLeast[k], atLeast[k+1])
		e.addCase(guard.Case{Value: value.Int(certain + k), Guard: d.And(allowed, exactly)}, into, t)
	}
}
