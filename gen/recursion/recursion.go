// Package recursion decides what happens when a bool or set function comes back to a call that is still open.
//
// It takes a group of functions that call each other. If some argument moves one way round every cycle, no call can
// come back, and there is nothing to do. Otherwise it follows each recursive call's value to its caller's result.
// If all results can only grow as those values do, the group has a least fixed point. If not, coming back is an error:
// at once if nothing certain could keep the calls from going round, and otherwise when it happens.
package recursion

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

// call is a place where one function of a group calls another, or names it as a value.
type call struct {
	*ir.Expr
	from *ir.Func
}

// Classify sets Reentry on a group of recursive functions, and reports negation through a cycle.
func Classify(group []*ir.Func, diags *diag.List) {
	calls := callsWithin(group)
	// A call that chooses anew is a new trial each time, and not the same value again.
	if group[0].Effect&logic.Chooses != 0 || neverRepeats(group, calls) {
		return
	}
	negated := slices.DeleteFunc(slices.Clone(calls), func(c call) bool { return !grows(c.from) || isMonotone(c) })
	reentry := ir.Refused
	if len(negated) == 0 && !slices.ContainsFunc(group, func(f *ir.Func) bool { return !grows(f) }) {
		reentry = ir.Iterated
	}
	for _, f := range group {
		if grows(f) {
			f.Reentry = reentry
			f.Leader = group[0]
		}
	}
	unchecked := slices.DeleteFunc(calls, func(c call) bool { return mayEnd(c, group) })
	for _, c := range negated {
		back := path(unchecked, c.Func, c.from)
		if slices.Contains(unchecked, c) && back != nil {
			report(c, back, diags)
			return
		}
	}
}

// grows reports whether a function's results have an order with a least value.
func grows(f *ir.Func) bool { return f.Result.Is(logic.KindBool, logic.KindSet) }

func callsWithin(group []*ir.Func) (calls []call) {
	for _, f := range group {
		ir.WalkExprs(f.Body, func(e *ir.Expr) {
			if slices.Contains(group, e.Func) {
				calls = append(calls, call{e, f})
			}
		})
	}
	return calls
}

// path returns the functions on a shortest way from one to another by these calls, with both ends, or nil.
func path(calls []call, from, to *ir.Func) []*ir.Func {
	seen := map[*ir.Func]bool{from: true}
	for queue := [][]*ir.Func{{from}}; len(queue) > 0; queue = queue[1:] {
		way := queue[0]
		last := way[len(way)-1]
		if last == to {
			return way
		}
		for _, c := range calls {
			if c.from == last && !seen[c.Func] {
				seen[c.Func] = true
				queue = append(queue, append(slices.Clone(way), c.Func))
			}
		}
	}
	return nil
}

func report(c call, back []*ir.Func, diags *diag.List) {
	names := []string{c.from.Name}
	for _, f := range back {
		names = append(names, f.Name)
	}
	at := c.Pos
	if at.File == nil {
		at = c.Func.Pos
	}
	diags.Errorf(at, "negation through the cycle %s: this call can come back to itself, and its caller's result can "+
		"shrink as its own grows; use it only under and, or, any, all, in, | and &, "+
		"or add an argument that counts down",
		strings.Join(names, " -> "))
}
