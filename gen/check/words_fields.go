package check

// This file makes functions of the entity fields that have words, since a logical form cannot read a field.

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
)

// declareAccessors makes a function of each entity field that the language section names.
// Bodies have been checked by now, so that editing words cannot change what one means.
func (c *checker) declareAccessors() {
	for _, w := range c.Spec.Language.Words {
		if len(w.Keys) > 0 {
			c.declareAccessor(w.Name)
		}
	}
	// A value's words are true of what has it, so they need a function that gives it.
	for i, field := range c.schema.Entity {
		if enum := bare(field.Type); c.hasValueWords(enum) && !c.isGiven(enum) {
			c.declareAccessor(c.Spec.Entity[i].Name)
		}
	}
	if g := c.declareAccessor(c.Spec.Language.Unlisted); g != nil {
		g.helper = true // nobody asks about it
	}
}

// declareAccessor returns nil if there is no such field, or its name means something else.
func (c *checker) declareAccessor(name load.Text) *global {
	i := fieldIndex(c.schema.Entity, name.Value)
	earlier := c.globals[name.Value]
	isTaken := earlier != nil && !earlier.Pos.File.Standard || slices.Contains(reserved, name.Value)
	if i < 0 || isTaken || !canHaveWords(c.schema.Entity[i].Type) {
		return nil
	}
	c.usedInputs[input{entityOwner, name.Value}] = true
	read := &ir.Expr{Op: ir.Attribute, Type: c.schema.Entity[i].Type, Index: i}
	return c.declareInline(name, functionKind, []logic.Field{{Name: "x", Type: logic.Entity}}, read)
}

// canHaveWords reports whether English can speak of a field of this type.
func canHaveWords(field *logic.Type) bool {
	plain := []logic.Kind{
		logic.KindBool, logic.KindInt, logic.KindFloat, logic.KindEnum, logic.KindString, logic.KindEntity,
		logic.KindUnknown,
	}
	return bare(field).Is(plain...) || holdsEntities(field)
}

// hasValueWords reports whether t is an enum, and the theory declares words for one of its values.
func (c *checker) hasValueWords(t *logic.Type) bool {
	return slices.ContainsFunc(c.Spec.Language.Words, func(w load.Word) bool {
		value, qualified := strings.CutPrefix(w.Name.Value, t.Name+".")
		return len(w.Keys) > 0 && slices.Contains(t.Values, value) && (qualified || c.globals[value] == nil)
	})
}

// isGiven reports whether some function that is no helper gives a t for an entity.
func (c *checker) isGiven(t *logic.Type) bool {
	return slices.ContainsFunc(c.ordered, func(g *global) bool {
		return !g.helper && len(g.Params) == 1 && areEntities(g.Params) && bare(g.Result) == t
	})
}
