package lower

import (
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// A comprehension becomes a loop for each "for" and a branch for each "if", around a statement that
// updates its result. No list is built for any, all, len or sum.

// folding is one comprehension that is being lowered.
type folding struct {
	*lowering
	fold   *ir.Expr
	result *ir.Var
	// outermost is the loop that any and all leave once they know the answer.
	outermost *ir.Stmt
}

// fold adds the loops of a comprehension, and returns its value.
func (l *lowering) fold(e *ir.Expr, result *ir.Var) *ir.Expr {
	l.assign(result, ir.Constant(valueOfNoItems(e.Op), e.Type))
	f := folding{lowering: l, fold: e, result: result}
	f.nest(e.Clauses)
	if e.Op == ir.Collect {
		// Items are gathered in a chain, to which one more can be added without copying the rest.
		return ir.New(ir.Unchain, e.Type, e.Pos, ir.Use(result))
	}
	return ir.Use(result)
}

func valueOfNoItems(op ir.Op) value.Word {
	switch op {
	case ir.Collect:
		return value.Empty
	case ir.All:
		return value.True
	}
	return 0 // which is also false, and 0.0
}

func (f *folding) nest(clauses []ir.Clause) {
	if len(clauses) == 0 {
		f.accumulate()
		return
	}
	first := clauses[0]
	rest := func() { f.nest(clauses[1:]) }
	if first.Var == nil {
		f.when(first.Expr, rest)
		return
	}
	loop := &ir.Stmt{Kind: ir.For, Pos: f.fold.Pos, Var: first.Var, Expr: narrowed(f.fold, clauses)}
	if f.outermost == nil {
		f.outermost = loop
	}
	f.loop(loop, rest)
}

// accumulate takes one item into the result.
func (f *folding) accumulate() {
	item := f.expr(f.fold.Args[0])
	switch f.fold.Op {
	case ir.Collect:
		f.update(ir.Link, item)
	case ir.Sum:
		f.update(ir.Add, item)
	case ir.Count:
		if len(item.Args) > 0 {
			f.assign(nil, item) // it may fault
		}
		f.update(ir.Next)
	case ir.Any:
		f.when(item, func() { f.conclude(value.True) })
	case ir.All:
		f.when(ir.New(ir.Not, logic.Bool, f.fold.Pos, item), func() { f.conclude(value.False) })
	}
}

// update applies an operation to the result so far, and to any further operands.
func (f *folding) update(op ir.Op, operands ...*ir.Expr) {
	operands = slices.Insert(operands, 0, ir.Use(f.result))
	f.assign(f.result, ir.New(op, f.fold.Type, f.fold.Pos, operands...))
}

// conclude sets the answer of any or all. An eager model still goes on to make the remaining choices.
func (f *folding) conclude(answer value.Word) {
	f.assign(f.result, ir.Constant(answer, logic.Bool))
	stop := func() { f.add(&ir.Stmt{Kind: ir.Break, Target: f.outermost}) }
	if f.fold.Uncertain() {
		f.when(not(eager()), stop)
	} else {
		stop()
	}
}
