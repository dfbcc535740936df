package check

// This file lifts lambdas to functions of their own.

import (
	"strings"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

// lambda returns a closure over a new function, whose first parameters receive the variables that it captures.
func (b *body) lambda(n *syntax.LambdaExpr, hint *logic.Type) *ir.Expr {
	paramTypes, result := lambdaTypes(hint, len(n.Params))
	var params []logic.Field
	for i, param := range n.Params {
		name := identName(param)
		if name == "" || fieldIndex(params, name) >= 0 {
			return b.fail(param, "a lambda's parameters are plain names, all different")
		}
		params = append(params, logic.Field{Name: name, Type: paramTypes[i]})
	}
	if len(params) == 0 {
		return b.fail(n, "a lambda needs a parameter")
	}

	f := b.newLambda(b.at(n), params, result)
	inner := b.newBody(f, b.code)
	inner.outer = b
	f.Body = returning(inner.expr(n.Body, result))

	// The closure supplies the captured variables, so its type has only the written parameters.
	closure := &ir.Expr{Op: ir.Closure, Type: funcType(f.Params, result), Func: f, Args: inner.captured}
	f.Params = append(inner.copies, f.Params...)
	return closure
}

// lambdaTypes returns what a hint says of a lambda with n parameters. The rest is unknown.
func lambdaTypes(hint *logic.Type, n int) (params []*logic.Type, result *logic.Type) {
	if hint.IsCollection() {
		hint = logic.Func(hint.Elem, logic.Bool) // the lambda will be the collection's filter
	}
	params, result = hint.Split(n)
	if len(params) < n {
		return append(params, unknowns(n-len(params))...), logic.Unknown()
	}
	return params, result
}

// unknowns returns n new unknown types.
func unknowns(n int) []*logic.Type {
	types := make([]*logic.Type, n)
	for i := range types {
		types[i] = logic.Unknown()
	}
	return types
}

// newLambda adds a function that is named for the one being checked. Its origin is the same however deep it is.
func (b *body) newLambda(at diag.Pos, params []logic.Field, result *logic.Type) *ir.Func {
	const prefix = "a lambda in "
	origin := prefix + strings.TrimPrefix(b.fn.Origin, prefix)
	return b.newFunc(b.fn.Name+"_lambda", origin, at, params, result)
}
