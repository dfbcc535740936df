package check

// This file checks unary and binary operators. The IR has no !=, >, >= or "not in": each is the negation of another.

import (
	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

func (b *body) unary(n *syntax.UnaryExpr) *ir.Expr {
	switch n.Op {
	case syntax.NOT:
		return ir.New(ir.Not, logic.Bool, b.at(n), b.expr(n.X, logic.Bool))
	case syntax.MINUS:
		operand, _ := b.toNumber(b.present(n.X))
		return negative(operand)
	case syntax.TILDE:
		return b.fail(n, `the language has no unary operator ~; write "not" to negate`)
	}
	return b.fail(n, "the language has no unary operator %s", n.Op)
}

// negative is -e. That of a literal is a literal.
func negative(e *ir.Expr) *ir.Expr {
	switch {
	case e.Op != ir.Literal:
		return ir.New(ir.Subtract, e.Type, e.Pos, ir.Constant(0, e.Type), e)
	case e.Type.Is(logic.KindFloat):
		return ir.Constant(value.Float(-e.Word.Float()), e.Type)
	}
	return ir.Constant(-e.Word, e.Type)
}

// operatorAt is the place of a binary expression. It is the operator's, so that a fault says which one it was.
func (b *body) operatorAt(n *syntax.BinaryExpr) diag.Pos {
	return b.code.At(int(n.OpPos.Line), int(n.OpPos.Col))
}

func (b *body) binary(n *syntax.BinaryExpr) *ir.Expr {
	switch n.Op {
	case syntax.AND:
		return b.uniform(n, ir.And, logic.Bool)
	case syntax.OR:
		return b.uniform(n, ir.Or, logic.Bool)
	case syntax.SLASH:
		return b.uniform(n, ir.Divide, logic.Float)
	case syntax.SLASHSLASH:
		return b.uniform(n, ir.Quotient, logic.Int)
	case syntax.PERCENT:
		return b.uniform(n, ir.Modulo, logic.Int)
	case syntax.EQL, syntax.NEQ:
		return notIf(n.Op == syntax.NEQ, b.equality(n))
	case syntax.IN, syntax.NOT_IN:
		return notIf(n.Op == syntax.NOT_IN, b.membership(n))
	case syntax.EQ:
		// This is how the parser gives f(name=value).
		return b.fail(n, "arguments are given in order, without names")
	}
	return b.overloaded(n)
}

// uniform checks an operator whose operands and result all have the type t.
func (b *body) uniform(n *syntax.BinaryExpr, op ir.Op, t *logic.Type) *ir.Expr {
	left := b.expr(n.X, t)
	right := b.expr(n.Y, t)
	return ir.New(op, t, b.operatorAt(n), left, right)
}

// equality does not unwrap an optional operand, so that it can be compared with None.
func (b *body) equality(n *syntax.BinaryExpr) *ir.Expr {
	left := b.hinted(n.X, logic.Unknown())
	right := b.hinted(n.Y, enumHint(left.Type))
	b.spellClass(left, right)
	b.spellClass(right, left)
	operands := []*ir.Expr{left, right}
	b.toSharedType(operands)
	return ir.New(ir.Equal, logic.Bool, b.operatorAt(n), operands...)
}

// membership converts the item to the type of the collection's items, and never the other way.
func (b *body) membership(n *syntax.BinaryExpr) *ir.Expr {
	item := b.hinted(n.X, logic.Unknown())
	items, elem := b.collection(n.Y, item.Type)
	return ir.New(ir.In, logic.Bool, b.operatorAt(n), b.convert(item, elem), items)
}

// overloaded checks the operators whose meaning depends on their operands: sets, lists or numbers.
func (b *body) overloaded(n *syntax.BinaryExpr) *ir.Expr {
	left := b.present(n.X)
	right := b.present(n.Y)
	operands := []*ir.Expr{left, right}
	collections := left.Type.IsCollection() || right.Type.IsCollection()

	var op ir.Op
	t := logic.Set(logic.Unknown())
	switch {
	case n.Op == syntax.PIPE:
		op = ir.Union
	case n.Op == syntax.AMP:
		op = ir.Intersect
	case n.Op == syntax.MINUS && collections:
		op = ir.Difference
	case n.Op == syntax.PLUS && collections:
		op = ir.Concat
		t = logic.List(logic.Unknown())
	default:
		return b.numeric(n, operands)
	}
	b.convertAll(operands, t)
	return ir.New(op, t, b.operatorAt(n), operands...)
}

// numeric checks the operators that take ints or floats.
func (b *body) numeric(n *syntax.BinaryExpr, operands []*ir.Expr) *ir.Expr {
	at := b.operatorAt(n)
	t := b.toNumbers(operands)
	switch n.Op {
	case syntax.PLUS:
		return ir.New(ir.Add, t, at, operands...)
	case syntax.MINUS:
		return ir.New(ir.Subtract, t, at, operands...)
	case syntax.STAR:
		return ir.New(ir.Multiply, t, at, operands...)
	case syntax.LT, syntax.GE:
		return notIf(n.Op == syntax.GE, ir.New(ir.Less, logic.Bool, at, operands...))
	case syntax.LE, syntax.GT:
		return notIf(n.Op == syntax.GT, ir.New(ir.LessEqual, logic.Bool, at, operands...))
	}
	b.diags.Errorf(at, "the language has no operator %s", n.Op)
	return invalid()
}
