package check

// This file declares the kinds of entity, and checks the tests that keep a predicate from having an instance.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// declareKinds gives entities the field that names their kind, and each kind's fields as optional ones. Each kind is
// also a test. The fields join the Spec's, which the rest of the checker keeps in step with the schema's.
func (c *checker) declareKinds() {
	if len(c.Spec.Kinds) == 0 {
		return
	}
	if i := fieldIndex(c.schema.Entity, world.KindField); i >= 0 {
		c.diags.Errorf(c.Spec.Entity[i].Name.Pos, "with kinds, every entity has %q already", world.KindField)
	}
	name := load.Text{Value: world.KindField, Pos: c.Spec.Kinds[0].Name.Pos}
	c.addEntityField(load.Binding{Name: name}, logic.String)
	c.usedInputs[input{entityOwner, world.KindField}] = true
	common := len(c.schema.Entity)
	for _, declared := range c.Spec.Kinds {
		c.schema.Kinds = append(c.schema.Kinds, c.declareKind(declared, common))
		g := c.declare(declared.Name, kindKind, []logic.Field{{Name: "x", Type: logic.Entity}}, logic.Bool)
		g.Body = returning(c.isOfKind(g.Params[0], declared.Name.Value, g.Pos))
	}
}

// declareKind adds a kind's fields after the common ones. Kinds may share a field, if they agree on its type.
func (c *checker) declareKind(declared load.Relation, common int) world.Kind {
	kind := world.Kind{Name: declared.Name.Value}
	for i, f := range c.declareInputs(entityOwner, declared.Args, world.EntityKeys) {
		binding := declared.Args[i]
		switch at := fieldIndex(c.schema.Entity, f.Name); {
		case at < 0:
			c.addEntityField(binding, logic.Optional(bare(f.Type)))
		case at < common:
			c.diags.Errorf(binding.Name.Pos, "every entity has %q already", f.Name)
		case bare(c.schema.Entity[at].Type).String() != bare(f.Type).String():
			c.diags.Errorf(binding.Value.Pos, "another kind has the field %q with the type %s",
				f.Name, bare(c.schema.Entity[at].Type))
		}
		kind.Fields = append(kind.Fields, f.Name)
		if isRequired(f.Type) {
			kind.Required = append(kind.Required, f.Name)
		}
	}
	return kind
}

func (c *checker) addEntityField(binding load.Binding, t *logic.Type) {
	c.Spec.Entity = append(c.Spec.Entity, binding)
	c.schema.Entity = append(c.schema.Entity, logic.Field{Name: binding.Name.Value, Type: t})
}

// isOfKind tests the kind of the entity x.
func (c *checker) isOfKind(x *ir.Var, kind string, at diag.Pos) *ir.Expr {
	own := ir.New(ir.Attribute, logic.String, at, ir.Use(x))
	own.Index = fieldIndex(c.schema.Entity, world.KindField)
	return ir.New(ir.Equal, logic.Bool, at, own, &ir.Expr{Op: ir.String, Type: logic.String, Pos: at, Text: kind})
}

func (c *checker) isKind(name string) bool {
	return slices.ContainsFunc(c.Spec.Kinds, func(kind load.Relation) bool { return kind.Name.Value == name })
}

// argKinds gives a relation's entry in world.Relation.Kinds.
func (c *checker) argKinds(relation load.Relation) []string {
	var kinds []string
	for i, arg := range relation.Args {
		if !c.isKind(arg.Value.Value) {
			continue
		}
		if kinds == nil {
			kinds = make([]string, len(relation.Args))
		}
		kinds[i] = arg.Value.Value
	}
	return kinds
}

// isGuarded reports whether some arguments may make no instance of a predicate.
func (c *checker) isGuarded(p load.Predicate) bool {
	return p.When.Given() || c.argKinds(p.Relation) != nil
}

// checkGuard returns the test of a predicate's arguments, or nil if it has none. Their kinds come first, so that
// its `when` may read their fields.
func (c *checker) checkGuard(p load.Predicate, relation world.Relation) *ir.Func {
	if !c.isGuarded(p) {
		return nil
	}
	at := cmp.Or(p.When, p.Name).Pos
	origin := fmt.Sprintf("the condition of %q", relation.Name)
	f := c.newPureFunc(relation.Name+"_when", origin, at, relation.Args, logic.Bool)
	var tests []*ir.Expr
	for i, kind := range relation.Kinds {
		if kind != "" {
			tests = append(tests, c.isOfKind(f.Params[i], kind, at))
		}
	}
	if p.When.Given() {
		tests = append(tests, c.checkExpr(f, p.When, logic.Bool))
	}
	all := tests[0]
	for _, test := range tests[1:] {
		all = ir.New(ir.And, logic.Bool, at, all, test)
	}
	f.Body = returning(all)
	for _, global := range p.Globals {
		if global.Template == machine.Size {
			c.diags.Errorf(global.Name.Pos,
				"size counts over all arguments, so %s can have no `when` or kinds", p.Name.Value)
		}
	}
	c.recordMeaning("condition of", p.Name, strings.Join(relation.Kinds, " "), outline(p.When))
	return f
}
