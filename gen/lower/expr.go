package lower

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
)

func (l *lowering) suspends(e *ir.Expr) bool { return !l.function.Pure && e.Suspends() }

// needsStatements reports whether e cannot be one Go expression.
func (l *lowering) needsStatements(e *ir.Expr) bool {
	return e.Has(func(part *ir.Expr) bool {
		return l.suspends(part) || part.Op == ir.If || part.Clauses != nil
	})
}

// resultNames are for the reader of the generated code. The result of any other operation is called "result".
var resultNames = map[ir.Op]string{
	ir.Read: "seen", ir.Choose: "chosen", ir.Named: "named", ir.And: "both", ir.Or: "either",
	ir.Any: "found", ir.All: "all", ir.Count: "count", ir.Sum: "total", ir.Collect: "items",
}

// expr adds the statements that e needs, and returns what is left of it.
func (l *lowering) expr(e *ir.Expr) *ir.Expr {
	if !l.needsStatements(e) {
		return e
	}
	result := &ir.Var{Name: cmp.Or(resultNames[e.Op], "result"), Type: e.Type}
	switch {
	case l.needsOwnTally(e):
		l.into(result, l.callOfOwn(e))
		return ir.Use(result)
	case e.Clauses != nil:
		return l.fold(e, result)
	case e.Op == ir.If, e.Op == ir.And, e.Op == ir.Or, l.suspends(e):
		l.compute(result, e)
		return ir.Use(result)
	}
	return l.withOperands(e)
}

// compute is into for a variable that e does not read, and so may hold e's partial results.
func (l *lowering) compute(result *ir.Var, e *ir.Expr) {
	switch {
	case e.Op == ir.If:
		l.branch(e.Args[0], func() { l.compute(result, e.Args[1]) }, func() { l.compute(result, e.Args[2]) })
	case (e.Op == ir.And || e.Op == ir.Or) && l.needsStatements(e):
		l.connective(e, result)
	default:
		l.into(result, e)
	}
}

// into evaluates e into v, or only for its effects if v is nil.
func (l *lowering) into(v *ir.Var, e *ir.Expr) {
	switch {
	case e.AlwaysFails():
		l.add(&ir.Stmt{Kind: ir.Fail, Pos: e.Pos})
	case l.suspends(e):
		l.add(&ir.Stmt{Kind: ir.Suspend, Var: v, Expr: l.withOperands(e), Pos: e.Pos})
	default:
		l.assign(v, l.expr(e))
	}
}

// withOperands returns a copy of e whose operands are lowered.
func (l *lowering) withOperands(e *ir.Expr) *ir.Expr {
	own := *e
	own.Args = l.operands(e.Args)
	return &own
}

// operands lowers expressions from left to right. One that could fault is
// computed before the statements of those after it.
func (l *lowering) operands(exprs []*ir.Expr) []*ir.Expr {
	lowered := make([]*ir.Expr, len(exprs))
	for i, e := range exprs {
		lowered[i] = l.expr(e)
		couldFault := len(lowered[i].Args) > 0
		if couldFault && slices.ContainsFunc(exprs[i+1:], l.needsStatements) {
			lowered[i] = l.spill("operand", lowered[i])
		}
	}
	return lowered
}

// spill computes e now, into a new variable.
func (l *lowering) spill(name string, e *ir.Expr) *ir.Expr {
	v := &ir.Var{Name: name, Type: e.Type}
	l.assign(v, e)
	return ir.Use(v)
}
