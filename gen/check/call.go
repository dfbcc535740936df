package check

// This file checks calls, and globals that are passed as function values.

import (
	"fmt"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
)

// call checks a call of a global, of a built-in function, or of a function value, trying them in that order.
func (b *body) call(n *syntax.CallExpr, hint *logic.Type) *ir.Expr {
	if g := b.callee(n.Fn); g != nil {
		return b.callGlobal(g, n)
	}
	name := b.freeName(n.Fn)
	f, isBuiltin := builtins[name]
	if !isBuiltin {
		return b.callValue(n)
	}
	if len(n.Args) < f.fewest || len(n.Args) > f.most {
		return b.wrongCount(n, name, f.fewest)
	}
	return f.check(b, n, hint)
}

// callee returns the global that a call of fn goes straight to, or nil. A family counts only with its word.
func (b *body) callee(fn syntax.Expr) *global {
	g := b.global(fn)
	if g != nil && !g.family {
		return g
	}
	return b.family(fn)
}

// callGlobal demands every argument: the language has no partial application.
func (b *body) callGlobal(g *global, n *syntax.CallExpr) *ir.Expr {
	arity := len(g.ownParams())
	if len(n.Args) != arity {
		return b.wrongCount(n, g.Name, arity)
	}
	params, result := b.instantiate(g).Split(arity)
	args := b.familyWord(n.Fn)
	args = append(args, b.arguments(n.Args, params)...)
	return callOf(g.Func, result, b.at(n), args)
}

// callValue checks a call of whatever function n.Fn evaluates to.
func (b *body) callValue(n *syntax.CallExpr) *ir.Expr {
	f := b.present(n.Fn)
	params := unknowns(len(n.Args))
	result := logic.Unknown()
	fits := len(params) > 0 && logic.Unify(f.Type, logic.Func(append(params, result)...))
	if fits {
		args := append([]*ir.Expr{f}, b.arguments(n.Args, params)...)
		return ir.New(ir.Apply, result, b.at(n), args...)
	}
	if f.Type.Is(logic.KindUnknown) {
		return f // most likely faulty, and reported already
	}
	return b.fail(n, "a value of type %s cannot be called with %s", f.Type, countArguments(len(n.Args)))
}

// reference checks a global that n uses as a value. One that takes no arguments is called.
func (b *body) reference(g *global, n syntax.Expr) *ir.Expr {
	t := b.instantiate(g)
	word := b.familyWord(n)
	if len(g.ownParams()) == 0 {
		return callOf(g.Func, t, b.at(n), word)
	}
	return &ir.Expr{Op: ir.Closure, Func: g.Func, Type: t, Args: word}
}

// instantiate is the type of one use of g, with new unknowns for its type parameters.
func (b *body) instantiate(g *global) *logic.Type {
	if g.kind == recordKind {
		b.usedTypes[g.Name] = true
	}
	return g.ownType().Instantiate()
}

// familyWord returns the word of family[word] as a first argument, or no arguments if n is a plain name.
// Spellings of one word must share their weights, so it is normalised: here if it is a literal, or else at run time.
func (b *body) familyWord(n syntax.Expr) []*ir.Expr {
	index, ok := n.(*syntax.IndexExpr)
	if !ok {
		return nil
	}
	word := b.expr(index.Y, logic.String)
	if word.Op == ir.String {
		word.Text = importer.Key(word.Text)
		return []*ir.Expr{word}
	}
	return []*ir.Expr{wrap(ir.FamilyWord, logic.String, word)}
}

// arguments checks lambdas last, when the other arguments have fixed their parameters' types.
func (b *body) arguments(nodes []syntax.Expr, params []*logic.Type) []*ir.Expr {
	args := make([]*ir.Expr, len(nodes))
	var lambdas []int
	for i, n := range nodes {
		if _, ok := n.(*syntax.LambdaExpr); ok {
			lambdas = append(lambdas, i)
			continue
		}
		args[i] = b.expr(n, params[i])
	}
	for _, i := range lambdas {
		args[i] = b.expr(nodes[i], params[i])
	}
	return args
}

func (b *body) wrongCount(n *syntax.CallExpr, name string, want int) *ir.Expr {
	return b.fail(n, "%s takes %s, not %d", name, countArguments(want), len(n.Args))
}

func countArguments(n int) string {
	if n == 1 {
		return "1 argument"
	}
	return fmt.Sprint(n, " arguments")
}
