package check

// This file resolves the names in an expression. A variable hides a global, and a global hides a built-in function.

import (
	"maps"
	"slices"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
	"github.com/p3-lang/p3/runtime/value"
)

// identName is n's name if it is an identifier, and otherwise "".
func identName(n syntax.Expr) string {
	if ident, ok := n.(*syntax.Ident); ok {
		return ident.Name
	}
	return ""
}

// global returns the declaration that n names, or nil if it names none or a variable hides it.
func (b *body) global(n syntax.Expr) *global {
	name := identName(n)
	if name == "" || b.isLocal(name) {
		return nil
	}
	if b.code.Pos.File.Standard {
		return b.standard[name]
	}
	return b.globals[name]
}

// family returns the family of predicates if n has the form family[word], and otherwise nil.
func (b *body) family(n syntax.Expr) *global {
	index, ok := n.(*syntax.IndexExpr)
	if !ok {
		return nil
	}
	g := b.global(index.X)
	if g == nil || !g.family {
		return nil
	}
	return g
}

// freeName is n's name if no variable or global has it, so that it may be a built-in one. Otherwise it is "".
func (b *body) freeName(n syntax.Expr) string {
	name := identName(n)
	if b.isLocal(name) || b.global(n) != nil {
		return ""
	}
	return name
}

// name checks a name that is used as a value. The order of the cases says which meaning wins.
func (b *body) name(n *syntax.Ident, hint *logic.Type) *ir.Expr {
	if v := b.variable(n); v != nil {
		return ir.Use(v)
	}
	if truth, ok := logic.BoolOf(n.Name); ok {
		return ir.Constant(value.Bool(truth), logic.Bool)
	}
	g := b.global(n)
	enums := b.enumsWith[n.Name]
	t := b.types[n.Name]
	switch {
	case n.Name == "None":
		return ir.Constant(value.None, logic.Optional(logic.Unknown()))
	case n.Name == "entities":
		return ir.New(ir.Entities, logic.Set(logic.Entity), b.at(n))
	case slices.Contains(enums, hint):
		return b.enumValue(hint, n.Name)
	case g != nil && g.family:
		return b.fail(n, "%q is a family of predicates and needs a word, as in %s['word']", n.Name, n.Name)
	case g != nil:
		return b.reference(g, n)
	case len(enums) == 1:
		return b.enumValue(enums[0], n.Name)
	case len(enums) > 1:
		return b.fail(n, "%q is a value of several types; write %s.%s", n.Name, enums[0].Name, n.Name)
	case t != nil && t.Kind == logic.KindEnum:
		b.usedTypes[n.Name] = true
		return allValues(t)
	}
	return b.unknownName(n, hint)
}

// unknownName reports a name that has no value, with the likeliest remedy.
func (b *body) unknownName(n *syntax.Ident, hint *logic.Type) *ir.Expr {
	if _, ok := builtins[n.Name]; ok {
		return b.fail(n, "the built-in %s must be called; to pass it, wrap it in a lambda", n.Name)
	}
	if b.code.Quoted() && b.code.Value == n.Name && hint.Is(logic.KindString) {
		return b.fail(n, `unknown name %q; YAML takes the outer quotes, so for a string write "'%[1]s'"`, n.Name)
	}
	known := append(b.globalNames(), "entities")
	known = slices.AppendSeq(known, maps.Keys(builtins))
	for scope := b; scope != nil; scope = scope.outer {
		known = slices.AppendSeq(known, maps.Keys(scope.vars))
	}
	return b.fail(n, "unknown name %q%s", n.Name, toolchain.Suggest(n.Name, known))
}

func (b *body) enumValue(t *logic.Type, name string) *ir.Expr {
	b.usedTypes[t.Name] = true
	return ir.Constant(value.Word(slices.Index(t.Values, name)), t)
}

// enumHint is t if it is an enum, and otherwise unknown.
// It lets `d == increase` find the value even where a function has its name.
func enumHint(t *logic.Type) *logic.Type {
	if bare(t).Kind == logic.KindEnum {
		return bare(t)
	}
	return logic.Unknown()
}
