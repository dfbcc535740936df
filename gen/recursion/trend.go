package recursion

// This file follows one recursive call's value through expressions. False is below True, a collection is below any
// that has all its items, and functions are ordered by their results.

import (
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// trend says how a value may move as that of the call rises.
type trend uint8

const (
	steady trend = 0
	rises  trend = 1
	falls  trend = 2
	either       = rises | falls
)

func (t trend) flipped() trend { return t&rises<<1 | t&falls>>1 }

// opaque is the trend of something that depends on a value in no known way.
func (t trend) opaque() trend { return t | t.flipped() }

func (f *flow) all(exprs []*ir.Expr) (t trend) {
	for _, e := range exprs {
		t |= f.expr(e)
	}
	return t
}

func (f *flow) expr(e *ir.Expr) trend {
	switch e.Op {
	case ir.Variable:
		return f.vars[e.Var]
	case ir.Call, ir.Closure:
		return f.call(e)
	case ir.Apply:
		return f.expr(e.Args[0]) | f.all(e.Args[1:]).opaque()
	case ir.Or:
		if e.Args[1].Has((*ir.Expr).AlwaysFails) {
			return f.expr(e.Args[0]).opaque() | f.expr(e.Args[1])
		}
		return f.all(e.Args)
	case ir.And, ir.Union, ir.Intersect, ir.Concat, ir.Add, ir.Min, ir.Max, ir.Len, ir.Same, ir.ToSet, ir.ToFloat:
		return f.all(e.Args)
	case ir.Not:
		return f.expr(e.Args[0]).flipped()
	case ir.Subtract, ir.Difference:
		return f.expr(e.Args[0]) | f.expr(e.Args[1]).flipped()
	case ir.Less, ir.LessEqual:
		return f.expr(e.Args[0]).flipped() | f.expr(e.Args[1])
	case ir.Multiply:
		if slices.ContainsFunc(e.Args, isStep) {
			return f.all(e.Args)
		}
	case ir.In:
		return f.expr(e.Args[0]).opaque() | f.expr(e.Args[1])
	case ir.Equal:
		return f.equal(e.Args[0], e.Args[1])
	case ir.If:
		test := f.expr(e.Args[0])
		return switched(test, e.Args[1], e.Args[2]) | f.all(e.Args[1:])
	case ir.Collect, ir.Any, ir.All, ir.Count, ir.Sum:
		return f.fold(e)
	}
	return f.all(e.Args).opaque()
}

// equal knows the comparisons with a least or greatest value.
func (f *flow) equal(a, b *ir.Expr) trend {
	both := f.expr(a) | f.expr(b)
	isSize := a.Op == ir.Len || a.Op == ir.Count
	switch {
	case isTop(a) || isTop(b):
		return both
	case isBottom(a) || isBottom(b) || isSize && b.Op == ir.Literal && b.Word == 0:
		return both.flipped()
	}
	return both.opaque()
}

// switched is how a test moves a value that is then if it holds, and otherwise if not. Either may be nil, for unknown.
func switched(test trend, then, otherwise *ir.Expr) trend {
	switch {
	case isTop(then) || isBottom(otherwise):
		return test
	case isBottom(then) || isTop(otherwise):
		return test.flipped()
	}
	return test.opaque()
}

func isTop(e *ir.Expr) bool { return isBool(e, value.True) }

func isBottom(e *ir.Expr) bool {
	for e != nil && (e.Op == ir.ToSet || e.Op == ir.Same && e.Type.IsCollection()) {
		e = e.Args[0]
	}
	return isBool(e, value.False) || e != nil && e.Op == ir.Tuple && len(e.Args) == 0
}

func isBool(e *ir.Expr, w value.Word) bool {
	return e != nil && e.Op == ir.Literal && e.Type.Is(logic.KindBool) && e.Word == w
}

// fold goes by how the bindings move, and how each item does.
func (f *flow) fold(e *ir.Expr) trend {
	var bindings trend
	for _, clause := range e.Clauses {
		bindings |= f.expr(clause.Expr)
	}
	item := f.expr(e.Args[0])
	switch e.Op {
	case ir.Any:
		return bindings | item
	case ir.All:
		return bindings.flipped() | item
	case ir.Sum:
		return bindings.opaque() | item
	}
	return bindings | item.opaque()
}

// call looks into a function that is given something that moves, unless it is recursive itself.
func (f *flow) call(e *ir.Expr) trend {
	args := make([]trend, len(e.Args))
	var moved trend
	for i, arg := range e.Args {
		args[i] = f.expr(arg)
		moved |= args[i]
	}
	switch {
	case e == f.followed:
		return rises | moved.opaque()
	case moved == steady || e.Func.Recursive || e.Func.Hook || e.Func.Inline != nil:
		return moved.opaque()
	}
	return f.resultOf(e.Func, args)
}
