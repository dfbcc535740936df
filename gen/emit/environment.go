package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// environmentFile has the Go types through which programs pass in environments and implement hooks.
func (e *Emitter) environmentFile() *jen.File {
	schema := e.Runtime.Schema
	file := e.describedFile("This file has the types in which a program builds an environment.")
	declare(file, jen.Type().Id("Environment").Struct(
		tagged("ID", jen.String(), "id,omitzero"),
		tagged("Group", jen.String(), "group,omitzero"),
		tagged("Entities", jen.Index().Id("Entity"), "entities"),
		tagged("Pairs", jen.Index().Id("Pair"), "pairs,omitzero"),
		tagged("Values", jen.Id("Values"), "values"),
		tagged("Facts", jen.Id("Facts"), "facts,omitzero"),
		tagged("Labels", jen.Id("Labels"), "labels,omitzero"),
		tagged("Unlabelled", jen.Id("Labels"), "unlabelled,omitzero"),
		tagged("Known", jen.Id("Labels"), "known,omitzero"),
	), "Environment is an environment as a program builds it. An entity is referred to by its ID.")

	build := jen.Func().Params(jen.Id("e").Id("Environment")).Id("Build").Params()
	build.Params(pointer(rt("world.Env")), jen.Error())
	declare(file, build.Block(jen.Return(rt("world.Build").Call(jen.Id("schema"), jen.Id("e")))),
		"Build checks the environment and makes it ready for questions.")

	entity := []jen.Code{
		tagged("ID", jen.String(), "id,omitzero"),
		tagged("Name", jen.String(), "name,omitzero"),
		tagged("Aliases", jen.Index().String(), "aliases,omitzero"),
	}
	entity = append(entity, e.publicFields(schema.Entity, entityFieldNames(schema))...)
	declare(file, jen.Type().Id("Entity").Struct(entity...),
		"Entity is a thing in an environment. It needs an ID or a Name, and each stands in for the other.")
	pair := []jen.Code{tagged("From", jen.String(), "from"), tagged("To", jen.String(), "to")}
	declare(file, jen.Type().Id("Pair").Struct(append(pair, e.publicFields(schema.Pair, pairFieldNames(schema))...)...),
		"Pair holds what is known of two entities.")
	declare(file, e.publicStruct("Values", schema.Values), "Values holds the fields of the whole environment.")

	e.writeRelations(file, "Facts", "Fact", schema.Facts, "lists what is certainly true.")
	e.writeRelations(file, "Labels", "Label", schema.Predicates,
		"lists the true instances of each predicate. A nil field leaves one unlabelled.")
	for _, t := range append([]*logic.Type{logic.Box}, e.Types...) {
		e.writePublicType(file, t)
	}
	if len(e.HookMethods) > 0 {
		declare(file, jen.Type().Id("Hooks").Interface(e.hookSignatures()...),
			"Hooks has the theory's functions that are written in Go. They must be safe for concurrent use.")
	}
	return file
}

func tagged(name string, t jen.Code, tag string) jen.Code {
	return jen.Id(name).Add(t).Tag(map[string]string{"json": tag})
}

func (e *Emitter) writePublicType(file *jen.File, t *logic.Type) {
	if t.Has(func(part *logic.Type) bool { return part.Is(logic.KindFunc, logic.KindVector) }) {
		return // no environment or hook can have it
	}
	name := e.types[t].public
	if t.Kind == logic.KindRecord {
		declare(file, e.publicStruct(name, t.Fields), "%s is the type %q.", name, t.Name)
		return
	}
	declare(file, jen.Type().Id(name).String(), "%s is the type %q.", name, t.Name)
	values := each(t.Values, func(v string) *jen.Statement {
		return jen.Id(e.globals.public(t.Name + "_" + v)).Id(name).Op("=").Lit(v)
	})
	declare(file, jen.Const().Defs(values...), "The values of %s.", name)
}

// writeRelations writes a struct with a list for each relation, and then the type of each list's items.
func (e *Emitter) writeRelations(file *jen.File, name, suffix string, relations []world.Relation, doc string) {
	var fields []jen.Code
	var instances []string
	names := newScope(nil)
	for _, r := range relations {
		instance := e.globals.public(r.Name + "_" + suffix)
		list := jen.Index().Id(instance)
		if r.Family {
			list = jen.Map(jen.String()).Add(list)
		}
		fields = append(fields, tagged(names.public(r.Name), list, r.Name+",omitzero"))
		instances = append(instances, instance)
	}
	declare(file, jen.Type().Id(name).Struct(fields...), "%s %s", name, doc)
	for i, r := range relations {
		declare(file, e.publicStruct(instances[i], r.LabelFields()), "%s is an instance of %q.", instances[i], r.Name)
	}
}

// fieldNames gives a struct's fields their Go names.
func fieldNames(fields []logic.Field, reserved ...string) []string {
	scope := newScope(nil, reserved...)
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = scope.public(f.Name)
	}
	return names
}

func entityFieldNames(s *world.Schema) []string { return fieldNames(s.Entity, "ID", "Name", "Aliases") }

func pairFieldNames(s *world.Schema) []string { return fieldNames(s.Pair, "From", "To") }

func (e *Emitter) publicStruct(name string, fields []logic.Field) jen.Code {
	return jen.Type().Id(name).Struct(e.publicFields(fields, fieldNames(fields))...)
}

func (e *Emitter) publicFields(fields []logic.Field, names []string) (code []jen.Code) {
	for i, field := range fields {
		code = append(code, tagged(names[i], e.publicType(field.Type), field.Name))
	}
	return code
}

// publicType is the Go type in which programs and hooks hold a value of type t.
func (e *Emitter) publicType(t *logic.Type) *jen.Statement {
	switch t.Kind {
	case logic.KindBool, logic.KindInt, logic.KindFloat:
		return e.ownType(t)
	case logic.KindString, logic.KindEntity:
		return jen.String()
	case logic.KindVector:
		return jen.Map(jen.String()).Float64()
	case logic.KindOptional:
		return pointer(e.publicType(t.Elem))
	case logic.KindList, logic.KindSet:
		return jen.Index().Add(e.publicType(t.Elem))
	}
	return jen.Id(e.types[t].public)
}
