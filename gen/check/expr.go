package check

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
	"github.com/p3-lang/p3/runtime/value"
)

func invalid() *ir.Expr { return ir.Constant(1, logic.Unknown()) }

func (b *body) fail(n syntax.Node, format string, args ...any) *ir.Expr {
	b.diags.Errorf(b.at(n), format, args...)
	return invalid()
}

func (b *body) expr(n syntax.Expr, want *logic.Type) *ir.Expr {
	return b.convert(b.loose(n, want), want)
}

// loose checks n with want as a hint only.
func (b *body) loose(n syntax.Expr, want *logic.Type) *ir.Expr {
	e := b.synthesise(n, bare(want))
	if e.Pos.File == nil {
		e.Pos = b.at(n)
	}
	return e
}

// value checks n where None would make no sense.
func (b *body) value(n syntax.Expr) *ir.Expr {
	e := b.loose(n, logic.Unknown())
	if e.Type.Is(logic.KindOptional) {
		return ir.New(ir.Present, bare(e.Type), e.Pos, e)
	}
	return e
}

func (b *body) convert(e *ir.Expr, want *logic.Type) *ir.Expr {
	have, want := e.Type.Known(), want.Known()
	wrap := func(op ir.Op, t *logic.Type) *ir.Expr { return ir.New(op, t, e.Pos, e) }
	switch {
	case have.Kind == logic.KindOptional && !want.Is(logic.KindOptional, logic.KindUnknown) && e.Op != ir.Literal:
		return b.convert(wrap(ir.Present, have.Elem), want)
	case want.Kind == logic.KindOptional && !have.Is(logic.KindOptional, logic.KindUnknown):
		return ir.New(ir.Same, want, e.Pos, b.convert(e, want.Elem))
	case have.Kind == logic.KindInt && want.Kind == logic.KindFloat && e.Op == ir.Literal:
		return &ir.Expr{Op: ir.Literal, Type: want, Pos: e.Pos, Word: value.Float(float64(e.Word))}
	case have.Kind == logic.KindInt && want.Kind == logic.KindFloat:
		return wrap(ir.ToFloat, want)
	case have.Kind == logic.KindFunc && want.IsCollection() && logic.Unify(have, logic.Func(want.Elem, logic.Bool)):
		return filter(e, want.Elem)
	case have.Kind == logic.KindFunc && want.Kind == logic.KindFunc && have.Elem.Is(logic.KindInt) && want.Elem.Is(logic.KindFloat) &&
		logic.Unify(have.Arg, want.Arg):
		return b.widen(e, want)
	case have.IsCollection() && want.IsCollection() && logic.Unify(have.Elem, want.Elem):
		if have.Kind == logic.KindList && want.Kind == logic.KindSet {
			return wrap(ir.ToSet, want)
		}
	case !logic.Unify(have, want):
		b.diags.Errorf(e.Pos, "type mismatch: expected %s, found %s", want, have)
		return &ir.Expr{Op: ir.Literal, Type: want, Pos: e.Pos, Word: 1}
	}
	return e
}

// widen wraps a function that returns an int in one that returns a float, so that it can be argmax's key.
func (b *body) widen(key *ir.Expr, want *logic.Type) *ir.Expr {
	params := []logic.Field{{Name: "key", Type: key.Type}, {Name: "item", Type: want.Arg}}
	f := b.newLambda(key.Pos, params, logic.Float)
	whole := ir.New(ir.Apply, logic.Int, key.Pos, ir.Use(f.Params[0]), ir.Use(f.Params[1]))
	f.Body = []*ir.Stmt{{Kind: ir.Return, Expr: b.convert(whole, logic.Float)}}
	return &ir.Expr{Op: ir.Closure, Type: want, Pos: key.Pos, Func: f, Args: []*ir.Expr{key}}
}

func (b *body) newLambda(at diag.Pos, params []logic.Field, result *logic.Type) *ir.Func {
	return b.newFunc(b.fn.Name+"_lambda", "a lambda in "+strings.TrimPrefix(b.fn.Origin, "a lambda in "), at, params, result)
}

// each returns the clauses that bind item to every value of its domain, and the call of test on it.
func each(test *ir.Expr, item *ir.Var) (clauses []ir.Clause, passes *ir.Expr) {
	clauses = []ir.Clause{{Var: item, Expr: ir.New(ir.Domain, logic.Set(item.Type), test.Pos)}}
	if test.Op == ir.Closure && len(test.Args)+1 == len(test.Func.Params) &&
		!slices.ContainsFunc(test.Args, func(arg *ir.Expr) bool { return arg.Op != ir.Variable && arg.Op != ir.String }) {
		return clauses, call(test.Func, logic.Bool, test.Pos, append(slices.Clone(test.Args), ir.Use(item)))
	}
	held := &ir.Var{Name: "test", Type: test.Type}
	once := ir.Clause{Var: held, Expr: ir.New(ir.Tuple, logic.List(test.Type), test.Pos, test)}
	return append([]ir.Clause{once}, clauses...), ir.New(ir.Apply, logic.Bool, test.Pos, ir.Use(held), ir.Use(item))
}

// filter is the set of values that pass a one-argument predicate.
func filter(test *ir.Expr, elem *logic.Type) *ir.Expr {
	item := &ir.Var{Name: "item", Type: elem}
	clauses, passes := each(test, item)
	set := ir.New(ir.Collect, logic.Set(elem), test.Pos, ir.UseAt(item, test.Pos))
	set.Clauses = append(clauses, ir.Clause{Expr: passes})
	return set
}

// alike converts expressions to one type: a float if ints and floats mix, a set
// if lists and sets do, and optional if any is.
func (b *body) alike(exprs []*ir.Expr) *logic.Type {
	shared, optional := logic.Unknown(), false
	for _, e := range exprs {
		t := bare(e.Type)
		if optional = optional || e.Type.Is(logic.KindOptional); shared.Is(logic.KindUnknown) ||
			shared.Is(logic.KindInt) && t.Is(logic.KindFloat) || shared.Is(logic.KindList, logic.KindFunc) && t.Is(logic.KindSet) {
			shared = t
		}
	}
	if optional {
		shared = logic.Optional(shared)
	}
	for i, e := range exprs {
		exprs[i] = b.convert(e, shared)
	}
	return shared
}

// allOf checks alternatives against want, or against each other if want is unknown.
func (b *body) allOf(nodes []syntax.Expr, want *logic.Type) ([]*ir.Expr, *logic.Type) {
	exprs, open := make([]*ir.Expr, len(nodes)), want.Is(logic.KindUnknown)
	for i, n := range nodes {
		if open {
			exprs[i] = b.loose(n, logic.Unknown())
		} else {
			exprs[i] = b.expr(n, want)
		}
	}
	if open {
		return exprs, b.alike(exprs)
	}
	return exprs, want
}

func elemOf(want *logic.Type) *logic.Type {
	if want.IsCollection() {
		return want.Known().Elem
	}
	return logic.Unknown()
}

func (b *body) synthesise(expr syntax.Expr, want *logic.Type) *ir.Expr {
	switch n := expr.(type) {
	case *syntax.ParenExpr:
		return b.loose(n.X, want)
	case *syntax.Ident:
		return b.name(n, want)
	case *syntax.Literal:
		return b.literal(n)
	case *syntax.ListExpr:
		items, elem := b.allOf(n.List, elemOf(want))
		return ir.New(ir.Tuple, logic.List(elem), b.at(n), items...)
	case *syntax.Comprehension:
		if !n.Curly {
			return b.comprehension(n, want)
		}
	case *syntax.CondExpr:
		test := b.expr(n.Cond, logic.Bool)
		branches := []*ir.Expr{b.loose(n.True, want), b.loose(n.False, want)}
		for i, branch := range branches {
			if !want.Is(logic.KindUnknown) && !branch.Type.Is(logic.KindOptional) {
				branches[i] = b.convert(branch, want)
			}
		}
		return ir.New(ir.If, b.alike(branches), b.at(n), test, branches[0], branches[1])
	case *syntax.UnaryExpr:
		return b.unary(n)
	case *syntax.BinaryExpr:
		return b.binary(n)
	case *syntax.DotExpr:
		return b.dot(n)
	case *syntax.IndexExpr:
		if g := b.family(n); g != nil {
			return b.reference(g, n)
		}
		elem := logic.Unknown()
		return ir.New(ir.Index, elem, b.at(n), b.expr(n.X, logic.List(elem)), b.expr(n.Y, logic.Int))
	case *syntax.CallExpr:
		return b.call(n, want)
	case *syntax.LambdaExpr:
		return b.lambda(n, want)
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
	} else if whole {
		return ir.Constant(value.Word(number), logic.Int)
	}
	return ir.Constant(value.Float(number), logic.Float)
}

// global returns the declaration that a name means here, unless a variable hides it.
func (b *body) global(n syntax.Expr) *global {
	name, ok := n.(*syntax.Ident)
	if !ok || b.isLocal(name.Name) {
		return nil
	}
	if b.code.Pos.File.Standard {
		return b.globals["std "+name.Name]
	}
	return b.globals[name.Name]
}

func (b *body) family(n syntax.Expr) *global {
	if index, ok := n.(*syntax.IndexExpr); ok {
		if g := b.global(index.X); g != nil && g.family {
			return g
		}
	}
	return nil
}

func (b *body) enumValue(t *logic.Type, name string) *ir.Expr {
	b.used["type "+t.Name] = true
	return ir.Constant(value.Word(slices.Index(t.Values, name)), t)
}

func (b *body) name(n *syntax.Ident, want *logic.Type) *ir.Expr {
	truth, isBool := logic.BoolOf(n.Name)
	v, g, enums := b.variable(n), b.global(n), b.values[n.Name]
	switch {
	case v != nil:
		return ir.Use(v)
	case isBool:
		return ir.Constant(value.Bool(truth), logic.Bool)
	case n.Name == "None":
		return ir.Constant(value.None, logic.Optional(logic.Unknown()))
	case n.Name == "entities":
		return ir.New(ir.Entities, logic.Set(logic.Entity), b.at(n))
	case slices.Contains(enums, want):
		return b.enumValue(want, n.Name)
	case g != nil && g.family:
		return b.fail(n, "%q is a family of predicates and needs a word, as in %s['word']", n.Name, n.Name)
	case g != nil:
		return b.reference(g, n)
	case len(enums) == 1:
		return b.enumValue(enums[0], n.Name)
	case len(enums) > 1:
		return b.fail(n, "%q is a value of several types; write %s.%s", n.Name, enums[0].Name, n.Name)
	case b.types[n.Name] != nil && b.types[n.Name].Kind == logic.KindEnum:
		b.used["type "+n.Name] = true
		return allValues(b.types[n.Name])
	case builtins[n.Name].check != nil:
		return b.fail(n, "the built-in %s must be called; to pass it, wrap it in a lambda", n.Name)
	}
	if b.code.Quoted() && b.code.Value == n.Name && want.Is(logic.KindString) {
		return b.fail(n, `unknown name %q; YAML takes the outer quotes, so for a string write "'%[1]s'"`, n.Name)
	}
	known := slices.AppendSeq(append(b.globalNames(), "entities"), maps.Keys(builtins))
	for scope := b; scope != nil; scope = scope.outer {
		known = slices.AppendSeq(known, maps.Keys(scope.vars))
	}
	return b.fail(n, "unknown name %q%s", n.Name, toolchain.Suggest(n.Name, known))
}

func (b *body) comprehension(n *syntax.Comprehension, want *logic.Type) *ir.Expr {
	e := &ir.Expr{Op: ir.Collect}
	for _, clause := range n.Clauses {
		if loop, ok := clause.(*syntax.ForClause); ok {
			bound, unbind := b.bind(loop.Vars, loop.X)
			defer unbind()
			e.Clauses = append(e.Clauses, bound)
		} else {
			e.Clauses = append(e.Clauses, ir.Clause{Expr: b.expr(clause.(*syntax.IfClause).Cond, logic.Bool)})
		}
	}
	elem := elemOf(want)
	e.Args, e.Type = []*ir.Expr{b.expr(n.Body, elem)}, logic.List(elem)
	return e
}

func (b *body) lambda(n *syntax.LambdaExpr, want *logic.Type) *ir.Expr {
	if want.IsCollection() {
		want = logic.Func(want.Elem, logic.Bool)
	}
	hints, result := want.Split(len(n.Params))
	if len(hints) < len(n.Params) {
		result = logic.Unknown()
	}
	var params []logic.Field
	for i, param := range n.Params {
		name, ok := param.(*syntax.Ident)
		if !ok || fieldIndex(params, name.Name) >= 0 {
			return b.fail(param, "a lambda's parameters are plain names, all different")
		}
		if params = append(params, logic.Field{Name: name.Name, Type: logic.Unknown()}); i < len(hints) {
			params[i].Type = hints[i]
		}
	}
	if len(params) == 0 {
		return b.fail(n, "a lambda needs a parameter")
	}
	f := b.newLambda(b.at(n), params, result)
	inner := b.newBody(f, b.code)
	inner.outer = b
	f.Body = []*ir.Stmt{{Kind: ir.Return, Expr: inner.expr(n.Body, result)}}
	closure := &ir.Expr{Op: ir.Closure, Type: signature(f, 0), Func: f, Args: inner.captured}
	f.Params = append(inner.copies, f.Params...)
	return closure
}

func (b *body) field(n *syntax.DotExpr, op ir.Op, owner string, fields []logic.Field, args ...*ir.Expr) *ir.Expr {
	i := fieldIndex(fields, n.Name.Name)
	if i < 0 {
		var names []string
		for _, f := range fields {
			names = append(names, f.Name)
		}
		return b.fail(n.Name, "%s has no field %q%s", owner, n.Name.Name, toolchain.Suggest(n.Name.Name, names))
	}
	b.used[owner+" "+n.Name.Name] = true
	return &ir.Expr{Op: op, Type: fields[i].Type, Index: i, Args: args}
}

// free returns n's name if it is one that no variable or declaration has.
func (b *body) free(n syntax.Expr) string {
	if name, ok := n.(*syntax.Ident); ok && !b.isLocal(name.Name) && b.global(n) == nil {
		return name.Name
	}
	return ""
}

func (b *body) dot(n *syntax.DotExpr) *ir.Expr {
	if name, ok := n.X.(*syntax.Ident); ok && !b.isLocal(name.Name) {
		if t := b.types[name.Name]; t != nil && slices.Contains(t.Values, n.Name.Name) {
			return b.enumValue(t, n.Name.Name)
		} else if t != nil && t.Kind == logic.KindEnum && b.global(name) == nil {
			return b.fail(n.Name, "%s has no value %q%s", t, n.Name.Name, toolchain.Suggest(n.Name.Name, t.Values))
		}
	}
	if b.free(n.X) == "values" {
		return b.field(n, ir.EnvValue, "values", b.schema.Values)
	}
	if pair, ok := n.X.(*syntax.CallExpr); ok && b.free(pair.Fn) == "pair" && len(pair.Args) == 2 {
		return b.field(n, ir.PairField, "pair", b.schema.Pair, b.expr(pair.Args[0], logic.Entity), b.expr(pair.Args[1], logic.Entity))
	}
	before := len(*b.diags)
	owner := b.value(n.X)
	if len(*b.diags) > before {
		return invalid()
	}
	if owner.Type.Is(logic.KindUnknown) {
		logic.Unify(owner.Type, b.ownerOf(n.Name.Name))
	}
	switch t := owner.Type.Known(); {
	case t.Kind != logic.KindEntity:
		return b.field(n, ir.Field, t.String(), t.Fields, owner)
	case n.Name.Name == "name":
		return ir.New(ir.NameOf, logic.String, b.at(n), owner)
	}
	return b.field(n, ir.Attribute, "entity", append(slices.Clone(b.schema.Entity), logic.Field{Name: "name"}), owner)
}

// ownerOf guesses the type that has a field: entity, unless only a record has it.
func (b *body) ownerOf(field string) *logic.Type {
	for _, t := range append([]*logic.Type{logic.Box}, b.Types...) {
		if fieldIndex(t.Fields, field) >= 0 && fieldIndex(b.schema.Entity, field) < 0 && field != "name" {
			return t
		}
	}
	return logic.Entity
}
