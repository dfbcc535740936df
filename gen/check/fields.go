package check

// This file checks what is written with a dot: a field of a record or of the environment, or an enum's value.

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// nameField is the field that every entity has without declaring it.
const nameField = "name"

// dot checks x.name. `values` and `pair(x, y)` are not values, so they are recognised here, by their spelling.
func (b *body) dot(n *syntax.DotExpr) *ir.Expr {
	if e := b.qualifiedValue(n); e != nil {
		return e
	}
	if b.freeName(n.X) == "values" {
		return b.inputField(n, ir.EnvValue, valuesOwner, b.schema.Values)
	}
	call, isCall := n.X.(*syntax.CallExpr)
	if isCall && b.freeName(call.Fn) == "pair" && len(call.Args) == 2 {
		return b.inputField(n, ir.PairField, pairOwner, b.schema.Pair, b.exprs(call.Args, logic.Entity)...)
	}
	return b.fieldOfValue(n)
}

// qualifiedValue checks enum.value. It returns nil if n is something else.
func (b *body) qualifiedValue(n *syntax.DotExpr) *ir.Expr {
	typeName := identName(n.X)
	t := b.types[typeName]
	if t == nil || t.Kind != logic.KindEnum || b.isLocal(typeName) {
		return nil
	}
	name := n.Name.Name
	if slices.Contains(t.Values, name) {
		return b.enumValue(t, name)
	}
	if b.global(n.X) != nil {
		return nil // a global shares the enum's name, and its value may have the field
	}
	return b.fail(n.Name, "%s has no value %q%s", t, name, toolchain.Suggest(name, t.Values))
}

// fieldOfValue checks a field of an entity or a record.
func (b *body) fieldOfValue(n *syntax.DotExpr) *ir.Expr {
	before := len(*b.diags)
	owner := b.present(n.X)
	if len(*b.diags) > before {
		return invalid() // a guess at the faulty owner's type could give a second message
	}
	if owner.Type.Is(logic.KindUnknown) {
		logic.Unify(owner.Type, b.guessOwner(n.Name.Name))
	}
	t := owner.Type.Known()
	if t.Kind != logic.KindEntity {
		return b.field(n, ir.Field, t.String(), t.Fields, owner)
	}
	if n.Name.Name == nameField {
		return ir.New(ir.NameOf, logic.String, b.at(n), owner)
	}
	// The name is listed only so that it can be suggested.
	fields := append(slices.Clone(b.schema.Entity), logic.Field{Name: nameField})
	return b.inputField(n, ir.Attribute, entityOwner, fields, owner)
}

// guessOwner picks the type that has a field: entity, unless only a record has it.
func (b *body) guessOwner(field string) *logic.Type {
	if field == nameField || fieldIndex(b.schema.Entity, field) >= 0 {
		return logic.Entity
	}
	for _, t := range append([]*logic.Type{logic.Box}, b.Types...) {
		if fieldIndex(t.Fields, field) >= 0 {
			return t
		}
	}
	return logic.Entity
}

// inputField is field for the environment, whose fields draw a warning if nothing reads them.
func (b *body) inputField(
	n *syntax.DotExpr, op ir.Op, owner inputOwner, fields []logic.Field, args ...*ir.Expr,
) *ir.Expr {
	b.usedInputs[input{owner, n.Name.Name}] = true
	return b.field(n, op, string(owner), fields, args...)
}

// field reads the one of fields that n names, by applying op to args. owner is how an error calls what has them.
func (b *body) field(n *syntax.DotExpr, op ir.Op, owner string, fields []logic.Field, args ...*ir.Expr) *ir.Expr {
	name := n.Name.Name
	i := fieldIndex(fields, name)
	if i < 0 {
		return b.fail(n.Name, "%s has no field %q%s", owner, name, toolchain.Suggest(name, fieldNames(fields)))
	}
	return &ir.Expr{Op: op, Type: fields[i].Type, Index: i, Args: args}
}
