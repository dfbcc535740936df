package check

import (
	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

func not(e *ir.Expr) *ir.Expr { return ir.New(ir.Not, logic.Bool, e.Pos, e) }

// numbers converts operands to int if all are ints, and otherwise to float.
func (b *body) numbers(operands ...*ir.Expr) (*logic.Type, []*ir.Expr) {
	t := logic.Float
	for _, e := range operands {
		if e.Type.Is(logic.KindFloat) {
			t = logic.Float
			break
		} else if e.Type.Is(logic.KindInt) {
			t = logic.Int
		}
	}
	for i, e := range operands {
		operands[i] = b.convert(e, t)
	}
	return t, operands
}

func negate(e *ir.Expr) *ir.Expr {
	switch {
	case e.Op != ir.Literal:
		return ir.New(ir.Subtract, e.Type, e.Pos, ir.Constant(0, e.Type), e)
	case e.Type.Is(logic.KindFloat):
		return ir.Constant(value.Float(-e.Word.Float()), e.Type)
	}
	return ir.Constant(-e.Word, e.Type)
}

func (b *body) unary(n *syntax.UnaryExpr) *ir.Expr {
	switch n.Op {
	case syntax.NOT:
		return ir.New(ir.Not, logic.Bool, b.at(n), b.expr(n.X, logic.Bool))
	case syntax.MINUS:
		_, operands := b.numbers(b.value(n.X))
		return negate(operands[0])
	case syntax.TILDE:
		return b.fail(n, `the language has no unary operator ~; write "not" to negate`)
	}
	return b.fail(n, "the language has no unary operator %s", n.Op)
}

var (
	arithmetic   = map[syntax.Token]ir.Op{syntax.PLUS: ir.Add, syntax.MINUS: ir.Subtract, syntax.STAR: ir.Multiply}
	setOperators = map[syntax.Token]ir.Op{syntax.PIPE: ir.Union, syntax.AMP: ir.Intersect, syntax.MINUS: ir.Difference}
)

func (b *body) binary(n *syntax.BinaryExpr) *ir.Expr {
	at := b.code.At(int(n.OpPos.Line), int(n.OpPos.Col))
	both := func(op ir.Op, operand, result *logic.Type) *ir.Expr {
		return ir.New(op, result, at, b.expr(n.X, operand), b.expr(n.Y, operand))
	}
	switch n.Op {
	case syntax.AND:
		return both(ir.And, logic.Bool, logic.Bool)
	case syntax.OR:
		return both(ir.Or, logic.Bool, logic.Bool)
	case syntax.SLASH:
		return both(ir.Divide, logic.Float, logic.Float)
	case syntax.SLASHSLASH:
		return both(ir.Quotient, logic.Int, logic.Int)
	case syntax.PERCENT:
		return both(ir.Modulo, logic.Int, logic.Int)
	case syntax.EQL, syntax.NEQ:
		left := b.loose(n.X, logic.Unknown())
		operands := []*ir.Expr{left, b.loose(n.Y, enumHint(left.Type))}
		b.alike(operands)
		return negateIf(n.Op == syntax.NEQ, ir.New(ir.Equal, logic.Bool, at, operands...))
	case syntax.IN, syntax.NOT_IN:
		item, elem := b.loose(n.X, logic.Unknown()), logic.Unknown()
		items := b.convert(b.loose(n.Y, logic.List(enumHint(item.Type))), logic.List(elem))
		return negateIf(n.Op == syntax.NOT_IN, ir.New(ir.In, logic.Bool, at, b.convert(item, elem), items))
	case syntax.EQ:
		return b.fail(n, "arguments are given in order, without names")
	}
	left, right := b.value(n.X), b.value(n.Y)
	collections := left.Type.IsCollection() || right.Type.IsCollection()
	if op, ok := setOperators[n.Op]; ok && (collections || n.Op != syntax.MINUS) {
		t := logic.Set(logic.Unknown())
		return ir.New(op, t, at, b.convert(left, t), b.convert(right, t))
	}
	if n.Op == syntax.PLUS && collections {
		t := logic.List(logic.Unknown())
		return ir.New(ir.Concat, t, at, b.convert(left, t), b.convert(right, t))
	}
	t, operands := b.numbers(left, right)
	switch n.Op {
	case syntax.PLUS, syntax.MINUS, syntax.STAR:
		return ir.New(arithmetic[n.Op], t, at, operands...)
	case syntax.LT, syntax.GE:
		return negateIf(n.Op == syntax.GE, ir.New(ir.Less, logic.Bool, at, operands...))
	case syntax.LE, syntax.GT:
		return negateIf(n.Op == syntax.GT, ir.New(ir.LessEqual, logic.Bool, at, operands...))
	}
	b.diags.Errorf(at, "the language has no operator %s", n.Op)
	return invalid()
}

func negateIf(negated bool, e *ir.Expr) *ir.Expr {
	if negated {
		return not(e)
	}
	return e
}

// enumHint lets `d == increase` find the value even where a function has its name.
func enumHint(t *logic.Type) *logic.Type {
	if bare(t).Kind == logic.KindEnum {
		return bare(t)
	}
	return logic.Unknown()
}
