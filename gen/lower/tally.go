package lower

import (
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

// A function that counts has a state for each item and each count so far. If it only ever adds to that count and
// returns it, an evaluator can leave the count out of its states, and add up afterward. Such a variable is a tally.

// findTally returns a function's tally, or nil if it has none.
func findTally(f *Func) *ir.Var {
	if f.Recursive || len(f.Suspends) == 0 || !f.Result.Is(logic.KindInt) {
		return nil
	}
	last := f.Body[len(f.Body)-1]
	if last.Kind != ir.Return || last.Expr.Op != ir.Variable {
		return nil
	}
	tally := last.Expr.Var
	afterSetUp := f.Body[slices.IndexFunc(f.Body, func(s *ir.Stmt) bool { return Suspends(s) }):]
	if ir.Holds(afterSetUp, func(s *ir.Stmt) bool { return !keepsTally(s, tally) }) {
		return nil
	}
	return tally
}

// keepsTally reports whether a statement adds to a variable, returns it, or has nothing to do with it.
func keepsTally(s *ir.Stmt, tally *ir.Var) bool {
	isTally := func(e *ir.Expr) bool { return e.Op == ir.Variable && e.Var == tally }
	reads := func(e *ir.Expr) bool { return e.Has(isTally) }
	switch {
	case s.Kind == ir.Return:
		return isTally(s.Expr)
	case s.Var != tally && s.Item != tally:
		return !reads(s.Expr) && !reads(s.Key)
	}
	adds := s.Kind == ir.Assign && (s.Expr.Op == ir.Add || s.Expr.Op == ir.Next)
	return adds && isTally(s.Expr.Args[0]) && !slices.ContainsFunc(s.Expr.Args[1:], reads)
}

// needsOwnTally reports whether a comprehension adds up so many uncertain things that it should be a function.
func (l *lowering) needsOwnTally(e *ir.Expr) bool {
	loops := 0
	for _, clause := range e.Clauses {
		if clause.Var != nil {
			loops++
		}
	}
	isTotal := (e.Op == ir.Count || e.Op == ir.Sum) && e.Type.Is(logic.KindInt)
	isWholeBody := len(l.function.Body) == 1 && l.function.Body[0].Expr == e
	return isTotal && loops > 1 && e.Has(l.suspends) && !isWholeBody && !l.function.Recursive
}

// callOfOwn makes a function of a comprehension's free variables, and returns its call.
func (l *lowering) callOfOwn(e *ir.Expr) *ir.Expr {
	bound := varSet{}
	e.Walk(func(part *ir.Expr) {
		for _, clause := range part.Clauses {
			bound[clause.Var] = true
		}
	})
	call := ir.New(ir.Call, e.Type, e.Pos)
	call.Func = &ir.Func{
		Name:      l.function.Name + "_total",
		Origin:    "a total in " + l.function.Origin,
		Pos:       e.Pos,
		Result:    e.Type,
		Body:      []*ir.Stmt{{Kind: ir.Return, Pos: e.Pos, Expr: e}},
		Effect:    l.function.Effect,
		Resumable: true,
	}
	e.Walk(func(part *ir.Expr) {
		if part.Op == ir.Variable && !bound[part.Var] {
			bound[part.Var] = true
			call.Func.Params = append(call.Func.Params, part.Var)
			call.Args = append(call.Args, part)
		}
	})
	l.made = append(l.made, call.Func)
	return call
}
