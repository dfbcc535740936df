package check

// This file has the built-in functions. Each has a typing rule of its own, and none can be passed as a value.

import (
	"cmp"
	"math"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// builtin is a function that takes from fewest to most arguments.
type builtin struct {
	fewest, most int
	check        rule
}

// rule checks a call that has an allowed number of arguments.
type rule func(b *body, n *syntax.CallExpr, hint *logic.Type) *ir.Expr

const unlimited = math.MaxInt

var builtins map[string]builtin

// The rules lead back to the table, so Go would refuse it as the variable's initial value.
func init() {
	builtins = map[string]builtin{
		"abs":    {1, 1, (*body).abs},
		"all":    {1, 1, quantifier(ir.All)},
		"any":    {1, 1, quantifier(ir.Any)},
		"box":    {4, 4, (*body).box},
		"choose": {0, unlimited, (*body).choose},
		"count":  {1, 1, (*body).count},
		"entity": {1, 1, ofString(ir.Named, logic.Entity)},
		"exists": {1, 1, (*body).exists},
		"exp":    {1, 1, mathFunction("Exp")},
		"float":  {1, 1, numberCast(logic.Float)},
		"forall": {1, 1, (*body).forall},
		"int":    {1, 1, numberCast(logic.Int)},
		"len":    {1, 1, (*body).count},
		"list":   {1, 1, collectionCast(logic.List)},
		"log":    {1, 1, mathFunction("Log")},
		"max":    {2, unlimited, extreme(ir.Max)},
		"min":    {2, unlimited, extreme(ir.Min)},
		"pair":   {2, 2, (*body).barePair},
		"range":  {1, 2, (*body).rangeOf},
		"set":    {1, 1, collectionCast(logic.Set)},
		"sqrt":   {1, 1, mathFunction("Sqrt")},
		"sum":    {1, 1, (*body).sum},
		"words":  {1, 1, ofString(ir.Words, logic.List(logic.String))},
	}
}

// ofString is the rule for an operation on one string.
func ofString(op ir.Op, result *logic.Type) rule {
	return func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
		return ir.New(op, result, b.at(n), b.expr(n.Args[0], logic.String))
	}
}

// mathFunction is the rule for the function of Go's package math with this name.
func mathFunction(name string) rule {
	return func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
		return mathCall(name, b.at(n), b.expr(n.Args[0], logic.Float))
	}
}

func mathCall(name string, at diag.Pos, arg *ir.Expr) *ir.Expr {
	return &ir.Expr{Op: ir.Math, Text: name, Type: logic.Float, Pos: at, Args: []*ir.Expr{arg}}
}

// choose takes one collection of options, or else the options themselves. With none, it fails.
func (b *body) choose(n *syntax.CallExpr, hint *logic.Type) *ir.Expr {
	if len(n.Args) == 1 {
		options, elem := b.collection(n.Args[0], hint)
		return ir.New(ir.Choose, elem, b.at(n), options)
	}
	items, elem := b.alternatives(n.Args, enumHint(hint))
	options := ir.New(ir.Tuple, logic.List(elem), b.at(n), items...)
	return ir.New(ir.Choose, elem, b.at(n), options)
}

// collection checks n as a list, a set or a filter, and returns the type of its items too.
// itemHint matters only if it is an enum.
func (b *body) collection(n syntax.Expr, itemHint *logic.Type) (items *ir.Expr, elem *logic.Type) {
	elem = logic.Unknown()
	items = b.hinted(n, logic.List(enumHint(itemHint)))
	return b.convert(items, logic.List(elem)), elem
}

// items checks the one argument of a call as a collection of anything.
func (b *body) items(n *syntax.CallExpr) *ir.Expr {
	return b.expr(n.Args[0], logic.List(logic.Unknown()))
}

// count is also len. A comprehension's items are counted as they come, and not kept.
func (b *body) count(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	items := b.items(n)
	if items.Op == ir.Collect {
		return fold(ir.Count, logic.Int, items)
	}
	return ir.New(ir.Len, logic.Int, b.at(n), items)
}

// exists stops at a comprehension's first item, provided that skipping the items can skip no effect.
func (b *body) exists(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	items := b.items(n)
	if items.Op == ir.Collect && items.Args[0].Op == ir.Variable {
		found := fold(ir.Any, logic.Bool, items)
		found.Args = []*ir.Expr{ir.Constant(value.True, logic.Bool)}
		return found
	}
	size := ir.New(ir.Len, logic.Int, b.at(n), items)
	return not(ir.New(ir.Equal, logic.Bool, b.at(n), size, ir.Constant(0, logic.Int)))
}

// forall takes a function, and tries it on its argument's whole domain.
func (b *body) forall(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	item := &ir.Var{Name: "item", Type: logic.Unknown()}
	test := b.expr(n.Args[0], logic.Func(item.Type, logic.Bool))
	clauses, passes := testEach(test, item)
	return &ir.Expr{Op: ir.All, Type: logic.Bool, Args: []*ir.Expr{passes}, Clauses: clauses}
}

// quantifier is the rule for any and all, which take a list of bools.
func quantifier(op ir.Op) rule {
	return func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
		return fold(op, logic.Bool, b.expr(n.Args[0], logic.List(logic.Bool)))
	}
}

// sum gives an int for ints, and otherwise a float.
func (b *body) sum(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	items := b.items(n)
	// A comprehension can leave out what is missing, so its items convert as any optional does.
	if items.Op != ir.Collect && elemOf(items.Type).Is(logic.KindOptional) {
		name := cmp.Or(identName(n.Args[0]), "items")
		return b.fail(n.Args[0], "sum cannot add the missing values that a %s may hold; leave them out, as in "+
			"sum([v for v in %s if v != None]), or replace them, as in sum([0 if v == None else v for v in %[2]s])",
			items.Type, name)
	}
	total := fold(ir.Sum, nil, items) // its type is that of the terms
	term := total.Args[0]
	term, total.Type = b.toNumber(b.convert(term, bare(term.Type)))
	total.Args = []*ir.Expr{term}
	return total
}

// abs works on floats, and turns the result for an int back into one.
func (b *body) abs(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	operand, t := b.toNumber(b.present(n.Args[0]))
	size := mathCall("Abs", b.at(n), b.convert(operand, logic.Float))
	if t == logic.Int {
		return wrap(ir.Truncate, t, size)
	}
	return size
}

// extreme is the rule for min and max.
func extreme(op ir.Op) rule {
	return func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
		operands := make([]*ir.Expr, len(n.Args))
		for i, arg := range n.Args {
			operands[i] = b.present(arg)
		}
		t := b.toNumbers(operands)
		return ir.New(op, t, b.at(n), operands...)
	}
}

// numberCast is the rule for int and float, which also make the conversions that are never implicit.
func numberCast(t *logic.Type) rule {
	return func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
		e := b.present(n.Args[0])
		switch {
		case e.Type.Is(logic.KindBool):
			e = wrap(ir.Same, logic.Int, e)
		case e.Type.Is(logic.KindFloat) && t == logic.Int:
			e = wrap(ir.Truncate, t, e)
		}
		return b.convert(e, t)
	}
}

// collectionCast is the rule for list and set.
func collectionCast(constructor func(*logic.Type) *logic.Type) rule {
	return func(b *body, n *syntax.CallExpr, hint *logic.Type) *ir.Expr {
		t := constructor(elemOf(hint))
		return ir.New(ir.Same, t, b.at(n), b.expr(n.Args[0], t))
	}
}

// rangeOf checks range. Its operation always has both bounds.
func (b *body) rangeOf(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	bounds := b.exprs(n.Args, logic.Int)
	if len(bounds) == 1 {
		bounds = []*ir.Expr{ir.Constant(0, logic.Int), bounds[0]}
	}
	return ir.New(ir.Range, logic.List(logic.Int), b.at(n), bounds...)
}

func (b *body) box(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	return ir.New(ir.Tuple, logic.Box, b.at(n), b.exprs(n.Args, logic.Float)...)
}

// barePair refuses pair(x, y) with no field after it. With one, dot takes the whole expression.
func (b *body) barePair(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	return b.fail(n, "a pair is not a value; take one of its fields, as in pair(x, y).field")
}
