package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// environmentFile has the Go types through which programs pass in environments and implement hooks.
func (e *Emitter) environmentFile() *jen.File {
	s, file := e.Runtime.Schema, e.newFile("")
	tagged := func(name string, t jen.Code, tag string) jen.Code {
		return jen.Id(name).Add(t).Tag(map[string]string{"json": tag})
	}
	file.Comment("Environment is an environment as a program builds it. An entity is referred to by its ID.")
	file.Type().Id("Environment").Struct(
		tagged("ID", jen.String(), "id,omitzero"), tagged("Group", jen.String(), "group,omitzero"),
		tagged("Entities", jen.Index().Id("Entity"), "entities"),
		tagged("Pairs", jen.Index().Id("Pair"), "pairs,omitzero"), tagged("Values", jen.Id("Values"), "values"),
		tagged("Facts", jen.Id("Facts"), "facts,omitzero"), tagged("Labels", jen.Id("Labels"), "labels,omitzero"),
		tagged("Unlabelled", jen.Id("Labels"), "unlabelled,omitzero"), tagged("Known", jen.Id("Labels"), "known,omitzero"),
	)
	file.Line().Comment("Build checks the environment and makes it ready for questions.")
	file.Func().Params(jen.Id("e").Id("Environment")).Id("Build").Params().Params(jen.Op("*").Add(rt("world.Env")), jen.Error()).Block(
		jen.Return(rt("world.Build").Call(jen.Id("schema"), jen.Id("e"))))
	file.Line().Comment("Entity is a thing in an environment. It needs an ID or a Name, and each stands in for the other.")
	file.Type().Id("Entity").Struct(append([]jen.Code{
		tagged("ID", jen.String(), "id,omitzero"), tagged("Name", jen.String(), "name,omitzero"), tagged("Aliases", jen.Index().String(), "aliases,omitzero"),
	}, e.goFields(s.Entity, "ID", "Name", "Aliases")...)...)
	file.Line().Comment("Pair holds what is known of two entities.")
	file.Type().Id("Pair").Struct(append([]jen.Code{tagged("From", jen.String(), "from"), tagged("To", jen.String(), "to")}, e.goFields(s.Pair, "From", "To")...)...)
	file.Line().Comment("Values holds the fields of the whole environment.")
	file.Type().Id("Values").Struct(e.goFields(s.Values)...)
	e.relations(file, "Facts", "lists what is certainly true.", "Fact", s.Facts)
	e.relations(file, "Labels", "lists the true instances of each predicate. A nil field leaves one unlabelled.", "Label", s.Predicates)
	for _, t := range append([]*logic.Type{logic.Box}, e.Types...) {
		if t.Has(func(part *logic.Type) bool { return part.Is(logic.KindFunc, logic.KindVector) }) {
			continue // no environment or hook can have it
		}
		file.Line().Add(comment("%s is the type %q.", e.goType[t], t.Name))
		if t.Kind == logic.KindRecord {
			file.Type().Id(e.goType[t]).Struct(e.goFields(t.Fields)...)
			continue
		}
		file.Type().Id(e.goType[t]).String()
		file.Line().Add(comment("The values of %s.", e.goType[t]))
		file.Const().Defs(each(t.Values, func(v string) *jen.Statement {
			return jen.Id(e.globals.public(t.Name + "_" + v)).Id(e.goType[t]).Op("=").Lit(v)
		})...)
	}
	if len(e.HookMethods) > 0 {
		file.Line().Comment("Hooks has the theory's functions that are written in Go. They must be safe for concurrent use.")
		file.Type().Id("Hooks").Interface(e.hookSignatures()...)
	}
	return file
}

func (e *Emitter) relations(file *jen.File, name, doc, suffix string, relations []world.Relation) {
	var fields, instances []jen.Code
	names := newScope(nil)
	for _, r := range relations {
		instance := e.globals.public(r.Name + "_" + suffix)
		list := jen.Index().Id(instance)
		if r.Family {
			list = jen.Map(jen.String()).Add(list)
		}
		fields = append(fields, jen.Id(names.public(r.Name)).Add(list).Tag(map[string]string{"json": r.Name + ",omitzero"}))
		instances = append(instances, jen.Line().Add(comment("%s is an instance of %q.", instance, r.Name)), jen.Type().Id(instance).Struct(e.goFields(r.LabelFields())...))
	}
	file.Line().Comment(name + " " + doc)
	file.Type().Id(name).Struct(fields...)
	for _, instance := range instances {
		file.Add(instance)
	}
}

func fieldNames(fields []logic.Field, reserved ...string) []string {
	scope, names := newScope(nil, reserved...), make([]string, len(fields))
	for i, f := range fields {
		names[i] = scope.public(f.Name)
	}
	return names
}

func (e *Emitter) goFields(fields []logic.Field, reserved ...string) (code []jen.Code) {
	for i, name := range fieldNames(fields, reserved...) {
		code = append(code, jen.Id(name).Add(e.goTypeOf(fields[i].Type)).Tag(map[string]string{"json": fields[i].Name}))
	}
	return code
}

func (e *Emitter) goTypeOf(t *logic.Type) *jen.Statement {
	switch t.Kind {
	case logic.KindBool:
		return jen.Bool()
	case logic.KindInt:
		return jen.Int()
	case logic.KindFloat:
		return jen.Float64()
	case logic.KindString, logic.KindEntity:
		return jen.String()
	case logic.KindVector:
		return jen.Map(jen.String()).Float64()
	case logic.KindOptional:
		return jen.Op("*").Add(e.goTypeOf(t.Elem))
	case logic.KindList, logic.KindSet:
		return jen.Index().Add(e.goTypeOf(t.Elem))
	}
	return jen.Id(e.goType[t])
}
