package check

import (
	"fmt"
	"math"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
)

func call(f *ir.Func, result *logic.Type, at diag.Pos, args []*ir.Expr) *ir.Expr {
	if f.Inline != nil {
		return &ir.Expr{Op: f.Inline.Op, Index: f.Inline.Index, Type: result, Pos: at, Args: args}
	}
	return &ir.Expr{Op: ir.Call, Func: f, Type: result, Pos: at, Args: args}
}

// word returns a family's word as its first argument, or no arguments.
func (b *body) word(n syntax.Expr) []*ir.Expr {
	index, ok := n.(*syntax.IndexExpr)
	if !ok {
		return nil
	}
	word := b.expr(index.Y, logic.String)
	if word.Op == ir.String {
		word.Text = importer.Key(word.Text)
		return []*ir.Expr{word}
	}
	return []*ir.Expr{ir.New(ir.FamilyWord, logic.String, word.Pos, word)}
}

func (b *body) typeOfGlobal(g *global) *logic.Type {
	if g.Inline != nil && g.Inline.Op == ir.Tuple {
		b.used["type "+g.Name] = true
	}
	return signature(g.Func, g.wordParams()).Instantiate()
}

// reference is a declaration used as a value. One with no arguments is called.
func (b *body) reference(g *global, n syntax.Expr) *ir.Expr {
	if len(g.Params) == g.wordParams() {
		return call(g.Func, b.typeOfGlobal(g), b.at(n), b.word(n))
	}
	return &ir.Expr{Op: ir.Closure, Func: g.Func, Type: b.typeOfGlobal(g), Args: b.word(n)}
}

func plural(n int) string {
	if n == 1 {
		return "1 argument"
	}
	return fmt.Sprint(n, " arguments")
}

func (b *body) call(n *syntax.CallExpr, want *logic.Type) *ir.Expr {
	g := b.family(n.Fn)
	if named := b.global(n.Fn); named != nil && !named.family {
		g = named
	}
	if g != nil {
		arity := len(g.Params) - g.wordParams()
		if len(n.Args) != arity {
			return b.fail(n, "%s takes %s, not %d", g.Name, plural(arity), len(n.Args))
		}
		params, result := b.typeOfGlobal(g).Split(arity)
		return call(g.Func, result, b.at(n), append(b.word(n.Fn), b.arguments(n.Args, params)...))
	}
	if builtin := builtins[b.free(n.Fn)]; builtin.check != nil {
		if len(n.Args) < builtin.fewest || len(n.Args) > builtin.most {
			return b.fail(n, "%s takes %s, not %d", b.free(n.Fn), plural(builtin.fewest), len(n.Args))
		}
		return builtin.check(b, n, want)
	}
	f := b.value(n.Fn)
	params, result := make([]*logic.Type, len(n.Args)), logic.Unknown()
	for i := range params {
		params[i] = logic.Unknown()
	}
	if len(n.Args) == 0 || !logic.Unify(f.Type, logic.Func(append(params, result)...)) {
		if f.Type.Is(logic.KindUnknown) {
			return f
		}
		return b.fail(n, "a value of type %s cannot be called with %s", f.Type, plural(len(n.Args)))
	}
	return ir.New(ir.Apply, result, b.at(n), append([]*ir.Expr{f}, b.arguments(n.Args, params)...)...)
}

// arguments checks lambdas last, when the other arguments have fixed their parameters' types.
func (b *body) arguments(nodes []syntax.Expr, params []*logic.Type) []*ir.Expr {
	args := make([]*ir.Expr, len(nodes))
	for _, lambdas := range []bool{false, true} {
		for i, n := range nodes {
			if _, isLambda := n.(*syntax.LambdaExpr); isLambda == lambdas {
				args[i] = b.expr(n, params[i])
			}
		}
	}
	return args
}

type builtin struct {
	fewest, most int
	check        func(b *body, n *syntax.CallExpr, want *logic.Type) *ir.Expr
}

var builtins map[string]builtin

// The table is filled here because its entries lead back to it.
func init() {
	builtins = map[string]builtin{
		"choose": {0, math.MaxInt, (*body).choose},
		"entity": plain(ir.Named, "", logic.String, logic.Entity),
		"words":  plain(ir.Words, "", logic.String, logic.List(logic.String)),
		"sqrt":   plain(ir.Math, "Sqrt", logic.Float, logic.Float),
		"log":    plain(ir.Math, "Log", logic.Float, logic.Float),
		"exp":    plain(ir.Math, "Exp", logic.Float, logic.Float),
		"len":    {1, 1, (*body).count}, "count": {1, 1, (*body).count},
		"exists": {1, 1, (*body).exists}, "forall": {1, 1, (*body).forall},
		"any": {1, 1, quantifier(ir.Any)}, "all": {1, 1, quantifier(ir.All)},
		"sum": {1, 1, (*body).sum}, "abs": {1, 1, (*body).abs},
		"min": {2, math.MaxInt, extreme(ir.Min)}, "max": {2, math.MaxInt, extreme(ir.Max)},
		"int": {1, 1, number(logic.Int)}, "float": {1, 1, number(logic.Float)},
		"set": {1, 1, collection(logic.Set)}, "list": {1, 1, collection(logic.List)},
		"range": {1, 2, (*body).rangeOf},
		"box": {4, 4, func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
			corners, _ := b.allOf(n.Args, logic.Float)
			return ir.New(ir.Tuple, logic.Box, b.at(n), corners...)
		}},
		"pair": {2, 2, func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
			return b.fail(n, "a pair is not a value; take one of its fields, as in pair(x, y).field")
		}},
	}
}

func plain(op ir.Op, name string, param, result *logic.Type) builtin {
	return builtin{1, 1, func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
		return &ir.Expr{Op: op, Text: name, Type: result, Args: []*ir.Expr{b.expr(n.Args[0], param)}}
	}}
}

func (b *body) choose(n *syntax.CallExpr, want *logic.Type) *ir.Expr {
	if len(n.Args) == 1 {
		elem := logic.Unknown()
		return ir.New(ir.Choose, elem, b.at(n), b.convert(b.loose(n.Args[0], logic.List(enumHint(want))), logic.List(elem)))
	}
	items, elem := b.allOf(n.Args, enumHint(want))
	return ir.New(ir.Choose, elem, b.at(n), ir.New(ir.Tuple, logic.List(elem), b.at(n), items...))
}

// fold fuses op with a comprehension, so that no list is built.
func fold(op ir.Op, result *logic.Type, items *ir.Expr) *ir.Expr {
	if items.Op == ir.Collect {
		return &ir.Expr{Op: op, Type: result, Pos: items.Pos, Args: items.Args, Clauses: items.Clauses}
	}
	item := &ir.Var{Name: "item", Type: elemOf(items.Type)}
	folded := ir.New(op, result, items.Pos, ir.UseAt(item, items.Pos))
	folded.Clauses = []ir.Clause{{Var: item, Expr: items}}
	return folded
}

func (b *body) count(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	items := b.expr(n.Args[0], logic.List(logic.Unknown()))
	if items.Op == ir.Collect {
		return fold(ir.Count, logic.Int, items)
	}
	return ir.New(ir.Len, logic.Int, b.at(n), items)
}

func (b *body) exists(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	items := b.expr(n.Args[0], logic.List(logic.Unknown()))
	if items.Op != ir.Collect || items.Args[0].Op != ir.Variable {
		return not(ir.New(ir.Equal, logic.Bool, b.at(n), ir.New(ir.Len, logic.Int, b.at(n), items), ir.Constant(0, logic.Int)))
	}
	found := fold(ir.Any, logic.Bool, items)
	found.Args = []*ir.Expr{ir.Constant(1, logic.Bool)}
	return found
}

func (b *body) forall(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	item := &ir.Var{Name: "item", Type: logic.Unknown()}
	clauses, passes := each(b.expr(n.Args[0], logic.Func(item.Type, logic.Bool)), item)
	return &ir.Expr{Op: ir.All, Type: logic.Bool, Args: []*ir.Expr{passes}, Clauses: clauses}
}

type checkFunc = func(*body, *syntax.CallExpr, *logic.Type) *ir.Expr

func quantifier(op ir.Op) checkFunc {
	return func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
		return fold(op, logic.Bool, b.expr(n.Args[0], logic.List(logic.Bool)))
	}
}

func (b *body) sum(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	items := b.expr(n.Args[0], logic.List(logic.Unknown()))
	// A comprehension can leave out what is missing, so its items convert as any optional does.
	if items.Op != ir.Collect && elemOf(items.Type).Is(logic.KindOptional) {
		name := "items"
		if ident, ok := n.Args[0].(*syntax.Ident); ok {
			name = ident.Name
		}
		return b.fail(n.Args[0], "sum cannot add the missing values that a %s may hold; leave them out, as in "+
			"sum([v for v in %s if v != None]), or replace them, as in sum([0 if v == None else v for v in %[2]s])",
			items.Type, name)
	}
	total := fold(ir.Sum, nil, items)
	total.Type, total.Args = b.numbers(b.convert(total.Args[0], bare(total.Args[0].Type)))
	return total
}

func (b *body) abs(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	t, operands := b.numbers(b.value(n.Args[0]))
	size := &ir.Expr{Op: ir.Math, Text: "Abs", Type: logic.Float, Pos: b.at(n), Args: []*ir.Expr{b.convert(operands[0], logic.Float)}}
	if t == logic.Int {
		return ir.New(ir.Truncate, t, b.at(n), size)
	}
	return size
}

func extreme(op ir.Op) checkFunc {
	return func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
		operands := make([]*ir.Expr, len(n.Args))
		for i, arg := range n.Args {
			operands[i] = b.value(arg)
		}
		t, operands := b.numbers(operands...)
		return ir.New(op, t, b.at(n), operands...)
	}
}

func number(t *logic.Type) checkFunc {
	return func(b *body, n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
		e := b.value(n.Args[0])
		if e.Type.Is(logic.KindBool) {
			e = ir.New(ir.Same, logic.Int, e.Pos, e)
		} else if e.Type.Is(logic.KindFloat) && t == logic.Int {
			e = ir.New(ir.Truncate, t, e.Pos, e)
		}
		return b.convert(e, t)
	}
}

func collection(of func(*logic.Type) *logic.Type) checkFunc {
	return func(b *body, n *syntax.CallExpr, want *logic.Type) *ir.Expr {
		t := of(elemOf(want))
		return ir.New(ir.Same, t, b.at(n), b.expr(n.Args[0], t))
	}
}

func (b *body) rangeOf(n *syntax.CallExpr, _ *logic.Type) *ir.Expr {
	bounds, _ := b.allOf(n.Args, logic.Int)
	if len(bounds) == 1 {
		bounds = []*ir.Expr{ir.Constant(0, logic.Int), bounds[0]}
	}
	return ir.New(ir.Range, logic.List(logic.Int), b.at(n), bounds...)
}
