package check

// This file checks expressions. The three ways in differ in how firmly a type is expected:
// expr demands one, hinted suggests one, and present takes any but an optional.

import (
	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// expr checks n and converts it to want.
func (b *body) expr(n syntax.Expr, want *logic.Type) *ir.Expr {
	return b.convert(b.hinted(n, want), want)
}

// hinted checks n, and leaves its type as it is. The hint types a lambda's parameters
// and the items of a list, and says which enum a value's name is from.
func (b *body) hinted(n syntax.Expr, hint *logic.Type) *ir.Expr {
	e := b.infer(n, bare(hint))
	if e.Pos.File == nil {
		e.Pos = b.at(n)
	}
	return e
}

// present checks n where None would make no sense. An optional value is unwrapped, which faults if it is None.
func (b *body) present(n syntax.Expr) *ir.Expr {
	e := b.hinted(n, logic.Unknown())
	if e.Type.Is(logic.KindOptional) {
		return wrap(ir.Present, bare(e.Type), e)
	}
	return e
}

// alternatives checks nodes against want, or against each other if want is unknown. It returns their type too.
func (b *body) alternatives(nodes []syntax.Expr, want *logic.Type) ([]*ir.Expr, *logic.Type) {
	if !want.Is(logic.KindUnknown) {
		return b.exprs(nodes, want), want
	}
	exprs := make([]*ir.Expr, len(nodes))
	for i, n := range nodes {
		exprs[i] = b.hinted(n, logic.Unknown())
	}
	shared := b.toSharedType(exprs)
	return exprs, shared
}

// exprs checks each of nodes against one type.
func (b *body) exprs(nodes []syntax.Expr, want *logic.Type) []*ir.Expr {
	exprs := make([]*ir.Expr, len(nodes))
	for i, n := range nodes {
		exprs[i] = b.expr(n, want)
	}
	return exprs
}

// infer picks the rule for a node. A rule may leave the position out, for hinted to fill in.
func (b *body) infer(expr syntax.Expr, hint *logic.Type) *ir.Expr {
	switch n := expr.(type) {
	case *syntax.ParenExpr:
		return b.hinted(n.X, hint)
	case *syntax.Ident:
		return b.name(n, hint)
	case *syntax.Literal:
		return b.literal(n)
	case *syntax.ListExpr:
		items, elem := b.alternatives(n.List, elemOf(hint))
		return ir.New(ir.Tuple, logic.List(elem), b.at(n), items...)
	case *syntax.Comprehension:
		if !n.Curly {
			return b.comprehension(n, hint)
		}
	case *syntax.CondExpr:
		return b.conditional(n, hint)
	case *syntax.UnaryExpr:
		return b.unary(n)
	case *syntax.BinaryExpr:
		return b.binary(n)
	case *syntax.DotExpr:
		return b.dot(n)
	case *syntax.IndexExpr:
		return b.index(n)
	case *syntax.CallExpr:
		return b.call(n, hint)
	case *syntax.LambdaExpr:
		return b.lambda(n, hint)
	}
	return b.fail(expr, "the language has no tuples, dicts or slices; use a list or declare a record")
}

func (b *body) literal(n *syntax.Literal) *ir.Expr {
	if n.Token == syntax.STRING {
		return &ir.Expr{Op: ir.String, Type: logic.String, Text: n.Value.(string)}
	}
	number, whole, err := logic.NumberOf(n)
	if err != nil {
		return b.fail(n, "%v", err)
	}
	if whole {
		return ir.Constant(value.Word(number), logic.Int)
	}
	return ir.Constant(value.Float(number), logic.Float)
}

// conditional checks `a if test else b`.
func (b *body) conditional(n *syntax.CondExpr, hint *logic.Type) *ir.Expr {
	test := b.expr(n.Cond, logic.Bool)
	branches := []*ir.Expr{b.hinted(n.True, hint), b.hinted(n.False, hint)}
	for i, branch := range branches {
		// The hint has lost its optional, so to convert an optional branch to it would rule None out.
		if !hint.Is(logic.KindUnknown) && !branch.Type.Is(logic.KindOptional) {
			branches[i] = b.convert(branch, hint)
		}
	}
	shared := b.toSharedType(branches)
	return ir.New(ir.If, shared, b.at(n), test, branches[0], branches[1])
}

// index checks items[i], and a family with its word.
func (b *body) index(n *syntax.IndexExpr) *ir.Expr {
	if g := b.family(n); g != nil {
		return b.reference(g, n)
	}
	elem := logic.Unknown()
	items := b.expr(n.X, logic.List(elem))
	return ir.New(ir.Index, elem, b.at(n), items, b.expr(n.Y, logic.Int))
}

// comprehension gives an ir.Collect, which a caller such as sum or any may turn into a fold of its own.
func (b *body) comprehension(n *syntax.Comprehension, hint *logic.Type) *ir.Expr {
	var clauses []ir.Clause
	for _, clause := range n.Clauses {
		switch clause := clause.(type) {
		case *syntax.ForClause:
			bound, unbind := b.bind(clause.Vars, clause.X)
			defer unbind() // the later clauses and the body see the variable
			clauses = append(clauses, bound)
		case *syntax.IfClause:
			clauses = append(clauses, ir.Clause{Expr: b.expr(clause.Cond, logic.Bool)})
		}
	}
	elem := elemOf(hint)
	item := b.expr(n.Body, elem)
	return &ir.Expr{Op: ir.Collect, Type: logic.List(elem), Args: []*ir.Expr{item}, Clauses: clauses}
}
