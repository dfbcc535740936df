package emit

import "github.com/dave/jennifer/jen"

// inputsFile has the typed environment that functions and features read.
func (e *Emitter) inputsFile() *jen.File {
	schema := e.Runtime.Schema
	file := e.describedFile("This file has the environment as the executor reads it.")
	fields := []jen.Code{
		jen.Id("source").Add(pointer(rt("world.Env"))),
		jen.Id("entities").Index().Id("entityInput"),
		jen.Id("pairs").Index().Id("pairInput"),
		jen.Id("Values").Id("valuesInput"),
	}
	for _, p := range e.predicates {
		if p.cache != "" {
			fields = append(fields, jen.Id(p.cache).Add(rt("machine.Cache")).Types(jen.Id(p.values)))
		}
	}
	declare(file, jen.Type().Id("inputs").Struct(fields...),
		"inputs is made once for each environment, and shared by every thread.")

	name := jen.Id("Name").Add(word()).Comment("string")
	entityFields := append([]jen.Code{name}, e.ownFields(schema.Entity, entityFieldNames(schema))...)
	file.Line().Type().Id("entityInput").Struct(entityFields...)
	file.Line().Type().Id("pairInput").Struct(e.ownFields(schema.Pair, pairFieldNames(schema))...)
	file.Line().Type().Id("valuesInput").Struct(e.ownFields(schema.Values, fieldNames(schema.Values))...)

	names := newScope(e.globals)
	in := names.private("in")
	x, y := jen.Id(names.private("x")), jen.Id(names.private("y"))
	declare(file, inputsMethod(in, "Entity").Params(jen.Add(x).Id("entity")).Op("*").Id("entityInput").Block(
		jen.Return(jen.Op("&").Add(dotted(in, "entities")).Index(x)),
	), "Entity returns the fields of x.")
	declare(file, inputsMethod(in, "Pair").Params(x, jen.Add(y).Id("entity")).Op("*").Id("pairInput").Block(
		jen.Return(jen.Op("&").Add(dotted(in, "pairs")).Index(dotted(in, "source", "PairIndex").Call(x, y))),
	), "Pair returns the fields of the pair (x, y).")
	for i := range schema.Facts {
		e.writeFact(file, in, i)
	}
	e.writeReadInputs(file)
	return file
}

func inputsMethod(receiver, name string) *jen.Statement {
	return jen.Func().Params(jen.Id(receiver).Op("*").Id("inputs")).Id(name)
}

func (e *Emitter) writeFact(file *jen.File, in string, index int) {
	fact := e.Runtime.Schema.Facts[index]
	names := newScope(e.globals, in)
	var params []jen.Code
	args := []jen.Code{jen.Id(e.facts[index])}
	for _, arg := range fact.Args {
		name := names.private(arg.Name)
		params = append(params, jen.Id(name).Add(e.ownType(arg.Type)))
		args = append(args, pack(jen.Id(name), arg.Type))
	}
	declare(file, inputsMethod(in, e.factMethods[index]).Params(params...).Bool().Block(
		jen.Return(dotted(in, "source", "Holds").Call(args...)),
	), "%s reports whether the fact %q holds.", e.factMethods[index], fact.Name)
}

func (e *Emitter) writeReadInputs(file *jen.File) {
	schema := e.Runtime.Schema
	names := newScope(e.globals)
	in, env := names.private("in"), names.private("env")
	x, name, row := jen.Id(names.private("x")), jen.Id(names.private("name")), jen.Id(names.private("row"))
	grow := func(field, elem string, keys []jen.Code) jen.Code {
		return dotted(in, field).Op("=").Append(dotted(in, field), jen.Id(elem).Add(lines(keys...)))
	}
	attribute := func(i int) *jen.Statement { return item(dotted(env, "Attributes"), i).Index(x) }
	entityKeys := []jen.Code{key("Name", name)}
	entityKeys = append(entityKeys, unpackedKeys(schema.Entity, entityFieldNames(schema), attribute)...)
	index := jen.Id("_")
	if len(schema.Entity) > 0 {
		index = x
	}
	body := []jen.Code{
		jen.Id(in).Op(":=").Op("&").Id("inputs").Values(key("source", jen.Id(env))),
		jen.For(jen.List(index, name).Op(":=").Range().Add(dotted(env, "Names"))).
			Block(grow("entities", "entityInput", entityKeys)),
	}
	if len(schema.Pair) > 0 {
		keys := unpackedKeys(schema.Pair, pairFieldNames(schema), func(i int) *jen.Statement { return item(row, i) })
		rows := jen.List(jen.Id("_"), row).Op(":=").Range().Add(dotted(env, "PairRows")).Call()
		body = append(body, jen.For(rows).Block(grow("pairs", "pairInput", keys)))
	}
	if len(schema.Values) > 0 {
		keys := unpackedKeys(schema.Values, fieldNames(schema.Values), func(i int) *jen.Statement {
			return item(dotted(env, "Values"), i)
		})
		body = append(body, dotted(in, "Values").Op("=").Id("valuesInput").Add(lines(keys...)))
	}
	for _, p := range e.predicates {
		if p.cache != "" {
			body = append(body, dotted(in, p.cache, "Prepare").Call(jen.Id(env), jen.Lit(len(p.Args))))
		}
	}
	body = append(body, jen.Return(jen.Id(in)))
	param := jen.Id(env).Add(pointer(rt("world.Env")))
	declare(file, jen.Func().Id("readInputs").Params(param).Op("*").Id("inputs").Block(body...),
		"readInputs converts an environment's words, which are in the order of the schema's fields.")
}
