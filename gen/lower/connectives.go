package lower

import (
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

// A connective stops at the operand that decides it, unless the model is eager. Then only a certain
// operand stops it, so that a guard such as `depth > 0 and ...` still guards.

func eager() *ir.Expr { return &ir.Expr{Op: ir.Eager, Type: logic.Bool} }

func not(e *ir.Expr) *ir.Expr { return ir.New(ir.Not, logic.Bool, e.Pos, e) }

// operandsOf flattens a chain of one connective.
func operandsOf(op ir.Op, e *ir.Expr) []*ir.Expr {
	if e.Op != op {
		return []*ir.Expr{e}
	}
	return append(operandsOf(op, e.Args[0]), operandsOf(op, e.Args[1])...)
}

// connective evaluates a chain of "and" or of "or" into result.
func (l *lowering) connective(e *ir.Expr, result *ir.Var) {
	operands := operandsOf(e.Op, e)
	first, rest := operands[0], operands[1]
	for _, operand := range operands[2:] {
		rest = ir.New(e.Op, logic.Bool, e.Pos, rest, operand)
	}
	l.compute(result, first)
	undecided := ir.Use(result)
	if e.Op == ir.Or {
		undecided = not(undecided)
	}
	if !first.Uncertain() || !rest.Uncertain() {
		l.when(undecided, func() { l.compute(result, rest) })
		return
	}
	l.when(ir.New(ir.Or, logic.Bool, e.Pos, undecided, eager()), func() {
		others := &ir.Var{Name: "others", Type: logic.Bool}
		l.compute(others, rest) // even if it cannot change the result
		l.assign(result, ir.New(e.Op, logic.Bool, e.Pos, ir.Use(result), ir.Use(others)))
	})
}
