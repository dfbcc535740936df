package check

// This file starts the check of a piece of code, and keeps its local variables.

import (
	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
)

// body checks one piece of code: a function's body, a feature's expression, or a lambda within either.
type body struct {
	*checker
	code load.Text
	fn   *ir.Func
	// vars holds the variables in scope, and assigned those that have a value on every path to here.
	vars     map[string]*ir.Var
	assigned map[*ir.Var]bool
	// loop is the innermost loop around here, or nil.
	loop *ir.Stmt

	// outer is the code around a lambda, and nil for anything else.
	outer *body
	// captured reads each variable of outer that the lambda uses, and copies has the parameter that receives it.
	captured []*ir.Expr
	copies   []*ir.Var
}

func (c *checker) newBody(f *ir.Func, code load.Text) *body {
	b := &body{checker: c, code: code, fn: f, vars: map[string]*ir.Var{}, assigned: map[*ir.Var]bool{}}
	for _, p := range f.Params {
		b.define(p)
	}
	return b
}

// checkExpr checks one expression over f's parameters.
func (c *checker) checkExpr(f *ir.Func, code load.Text, want *logic.Type) *ir.Expr {
	expr, err := logic.ParseExpression(code.Value)
	if err != nil {
		c.reportIn(code, err)
		return invalid()
	}
	return c.newBody(f, code).expr(expr, want)
}

// checkBody checks code and makes it f's body.
func (c *checker) checkBody(f *ir.Func, code load.Text) {
	statements, err := parseBody(code.Value)
	if err != nil {
		c.reportIn(code, err)
		return
	}
	before := len(*c.diags)
	f.Body = c.newBody(f, code).block(statements, true)
	// A faulty statement is dropped, and it may have been the one that gave the value.
	faulty := len(*c.diags) > before
	if !faulty && !ir.Ends(f.Body) {
		c.diags.Errorf(code.At(1, 1),
			"%s can end without a value; end every path with an expression or a return", f.Origin)
	}
}

// parseBody reads statements, or else one expression, which may span lines as a statement cannot.
// If the source is neither, the error is the one for statements.
func parseBody(source string) ([]syntax.Stmt, error) {
	statements, err := logic.ParseStatements(source)
	if err == nil {
		return statements, nil
	}
	expr, exprErr := logic.ParseExpression(source)
	if exprErr != nil {
		return nil, err
	}
	return []syntax.Stmt{&syntax.ExprStmt{X: expr}}, nil
}

func (b *body) at(n syntax.Node) diag.Pos { return startOf(b.code, n) }

// fail reports an error at n, and returns an expression to go on with.
func (b *body) fail(n syntax.Node, format string, args ...any) *ir.Expr {
	b.diags.Errorf(b.at(n), format, args...)
	return invalid()
}

// define puts v in scope, with a value.
func (b *body) define(v *ir.Var) {
	b.vars[v.Name] = v
	b.assigned[v] = true
}

// bind checks `for target in items`. The variable stays in scope until unbind is called.
func (b *body) bind(target, items syntax.Expr) (clause ir.Clause, unbind func()) {
	v := &ir.Var{Name: identName(target), Type: logic.Unknown()}
	clause = ir.Clause{Var: v, Expr: b.expr(items, logic.List(v.Type))}
	if v.Name == "" {
		b.diags.Errorf(b.at(target), "a loop has one variable")
	}
	hidden := b.vars[v.Name]
	b.define(v)
	if hidden == nil {
		return clause, func() { delete(b.vars, v.Name) }
	}
	return clause, func() { b.vars[v.Name] = hidden }
}

// variable returns the local with this name, or nil. In a lambda, the first use of an outer variable captures it.
func (b *body) variable(name *syntax.Ident) *ir.Var {
	if v := b.vars[name.Name]; v != nil {
		if !b.assigned[v] {
			b.diags.Errorf(b.at(name), "%q may have no value here; assign it on every path", name.Name)
		}
		return v
	}
	if b.outer == nil {
		return nil
	}
	source := b.outer.variable(name)
	if source == nil {
		return nil
	}
	own := &ir.Var{Name: source.Name, Type: source.Type}
	b.define(own)
	b.captured = append(b.captured, ir.Use(source))
	b.copies = append(b.copies, own)
	return own
}

// isLocal reports whether a variable has this name. Unlike variable, it captures nothing.
func (b *body) isLocal(name string) bool {
	return b.vars[name] != nil || b.outer != nil && b.outer.isLocal(name)
}
