package check

// This file tells from a signature what kind of word it can have.

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// noShape is that of a signature that English has no way to speak of.
const noShape machine.Shape = ""

// shapes has, for each shape, how errors describe it and the keys that it allows.
var shapes = map[machine.Shape]struct{ is, keys string }{
	machine.ShapeTest: {"is a test of one entity", "noun adjective verb everything because"},
	machine.ShapeRelation: {
		"relates two entities",
		"verb preposition subject_noun object_noun reverse_verb reverse_preposition symmetric because",
	},
	machine.ShapeFunction:  {"gives an entity for an entity", "noun"},
	machine.ShapeMeasure:   {"gives a number for an entity", "measure noun more less unit"},
	machine.ShapeAttribute: {"gives an enum's value or a string for an entity", "attribute noun"},
	machine.ShapeValue:     {"is an enum's value", "noun adjective verb"},
	machine.ShapeChange:    {"gives an event for an entity", "change noun adjective verb determiner"},
	machine.ShapeEffect:    {"is a test of an event and an entity", "verb outcome because"},
	machine.ShapeLink:      {"is a record of two entities", "verb"},
	machine.ShapeTopic:     {"is no test, relation, measure, attribute or change", "noun"},
	machine.ShapePart:      {"stands for a part of the grammar", "stands_for because"},
}

func (v *vocabulary) shapeOfEntry(e entry) machine.Shape {
	switch {
	case e.global == nil:
		return machine.ShapeValue
	case e.StandsFor.Given():
		return machine.ShapePart
	}
	return v.shapeOf(e.global)
}

func (v *vocabulary) shapeOf(g *global) machine.Shape {
	params := g.ownParams()
	isTest := bare(g.Result).Is(logic.KindBool)
	switch {
	case g.kind == recordKind && len(params) == 2 && areEntities(params):
		return machine.ShapeLink
	case g.kind == recordKind || hasKind(g.ownType(), logic.KindParam):
		return noShape
	case isTest && len(params) == 2 && bare(params[0].Type) == v.event && areEntities(params[1:]):
		return machine.ShapeEffect
	case len(params) > 2 || !areEntities(params):
		return noShape
	case len(params) == 1:
		return v.shapeByResult(bare(g.Result))
	case len(params) == 2 && isTest:
		return machine.ShapeRelation
	}
	return machine.ShapeTopic
}

// shapeByResult is the shape of a function of one entity.
func (v *vocabulary) shapeByResult(result *logic.Type) machine.Shape {
	switch {
	case result.Is(logic.KindBool):
		return machine.ShapeTest
	case holdsEntities(result):
		return machine.ShapeRelation
	case result.Is(logic.KindEntity):
		return machine.ShapeFunction
	case result.IsNumber():
		return machine.ShapeMeasure
	case result.Is(logic.KindEnum, logic.KindString):
		return machine.ShapeAttribute
	case result == v.event:
		return machine.ShapeChange
	}
	return machine.ShapeTopic
}

func areEntities(params []*ir.Var) bool {
	return !slices.ContainsFunc(params, func(p *ir.Var) bool { return !bare(p.Type).Is(logic.KindEntity) })
}

// holdsEntities reports whether t is a collection of entities.
func holdsEntities(t *logic.Type) bool {
	return bare(t).IsCollection() && bare(t).Elem.Is(logic.KindEntity)
}

// checkKeys reports whether the shape allows all of e's keys, and gives an error for the first that it does not.
func (v *vocabulary) checkKeys(e entry, shape machine.Shape) bool {
	subject := e.name
	if e.global != nil && e.global.kind != recordKind {
		subject += ", of type " + e.global.ownType().String() + ","
	}
	if shape == noShape {
		v.diags.Errorf(e.Name.Pos, "%s can have no words: they are for functions of at most two entities, "+
			"tests of an event and an entity, records of two entities, and enums' values", subject)
		return false
	}
	allowed := strings.Fields(shapes[shape].keys)
	if shape == machine.ShapeRelation && holdsEntities(e.global.Result) {
		allowed = append(allowed, "noun")
	}
	for _, key := range e.Keys {
		if !slices.Contains(allowed, key.Value) {
			v.diags.Errorf(key.Pos, "%s %s, so it cannot have %q; its keys are: %s",
				subject, shapes[shape].is, key.Value, strings.Join(allowed, ", "))
			return false
		}
	}
	return true
}
