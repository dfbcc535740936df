package exact

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/value"
)

// filter holds the items of a form's outermost filter, in independent parts whose diagrams need never be joined.
type filter struct {
	// allowed is where the form does not fail, and does what the request allows. The rest holds only within that.
	allowed guard.Guard
	// items are those in doubt, part by part, and certain are those that are always accepted.
	items   []item
	certain []value.Word

	toPart []guard.Guard
	parts  []int32
}

type item struct {
	guard.Case
	part int32
}

// allowedPart comes first. It has the allowed worlds, and any items that depend on them.
const allowedPart = 0

// partItems fills the filter from the evaluator's result.
func (e *engine) partItems(request infer.Request) {
	e.findAllowed(request)
	e.toPart = append(e.toPart[:0], e.allowed)
	for _, c := range e.result.Items {
		// Items would otherwise all be tied together by whatever the form needs so as not to fail.
		e.toPart = append(e.toPart, e.diagrams.Simplify(c.Guard, e.allowed))
	}
	e.parts = e.diagrams.Parts(e.toPart, e.parts)
	e.items, e.certain = e.items[:0], e.certain[:0]
	for i, c := range e.result.Items {
		c.Guard = e.toPart[i+1]
		if c.Guard == guard.Always {
			e.certain = append(e.certain, c.Value)
		} else {
			e.items = append(e.items, item{c, e.parts[i+1]})
		}
	}
	// A diagram is cheap to extend at its top, so a part's items that come last in the order go first.
	slices.SortStableFunc(e.items, func(a, b item) int {
		return cmp.Or(cmp.Compare(a.part, b.part), cmp.Compare(e.diagrams.Level(b.Guard), e.diagrams.Level(a.Guard)))
	})
}

func (e *engine) findAllowed(request infer.Request) {
	e.allowed = e.result.Succeeds
	if request.Allows == nil {
		return
	}
	for _, c := range e.result.Items {
		if !request.Allows(c.Value, true) {
			e.allowed = e.diagrams.Without(e.allowed, c.Guard)
		}
		if !request.Allows(c.Value, false) {
			e.allowed = e.diagrams.And(e.allowed, c.Guard)
		}
	}
}
