package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/runtime/logic"
)

// machineFile has the executor, and the methods through which the runtime enters generated code.
func (e *Emitter) machineFile() *jen.File {
	file := e.describedFile("This file has the executor, and the ways into it from the runtime.")
	declare(file, jen.Type().Id("word").Op("=").Add(rt("machine.Word")),
		"word holds any value but a bool, an int or a float whose type is known.")
	declare(file, jen.Type().Id("entity").Op("=").Add(word()), "entity is a position among the environment's entities.")
	e.writeExecutor(file)
	e.writeStep(file)
	e.writePredicateEntries(file)
	e.writeMention(file)
	if e.evaluates {
		writeEvaluate(file)
	}
	for _, t := range append([]*logic.Type{logic.Box}, e.Types...) {
		if e.types[t].unpack != "" {
			e.writeRecord(file, t)
		}
	}
	return file
}

func (e *Emitter) writeExecutor(file *jen.File) {
	fields := []jen.Code{pointer(rt("machine.Machine")), jen.Id("env").Op("*").Id("inputs")}
	if len(e.HookMethods) > 0 {
		fields = append(fields, jen.Id("hooks").Id("Hooks"))
	}
	bind := rt("machine.Bind").Call(dotted("m", "Machine"), jen.Id("readInputs"))
	open := []jen.Code{dotted("m", "env").Op("=").Add(bind)}
	for _, own := range e.memos {
		fields = append(fields, jen.Id(own.field).Add(rt("machine.Memo")).Types(e.ownType(own.result)))
		open = append(open, dotted("m", own.field, "Reset").Call())
	}
	declare(file, jen.Type().Id("executor").Struct(fields...), "executor runs the theory on one machine.")
	declare(file, method("Open").Params().Block(open...), "Open turns to the machine's new environment.")
}

func (e *Emitter) writeStep(file *jen.File) {
	var cases []jen.Code
	for _, f := range e.funcs {
		if f.Pure {
			continue
		}
		states := ids(e.statesOf(f))
		for i := 1; i < len(states); i++ {
			states[i] = jen.Line().Add(states[i])
		}
		step := m(e.methods[f.Func], jen.Id("state"))
		if !f.Resumable {
			call := m(e.methods[f.Func], unpackAll(dotted("m", "Args"), typesOf(f.Params))...)
			step = dotted("m", "Result").Op("=").Add(pack(call, f.Result))
		}
		cases = append(cases, jen.Case(states...).Block(step))
	}
	declare(file, method("Step").Params(jen.Id("state").Add(word())).Block(jen.Switch(jen.Id("state")).Block(cases...)),
		"Step runs one function from a state, until it returns, calls another or needs a choice.")
}

// dispatch is a switch, or nothing if it has no case.
func dispatch(subject jen.Code, cases []jen.Code) jen.Code {
	if len(cases) == 0 {
		return jen.Null()
	}
	return jen.Switch(subject).Block(cases...)
}

// writePredicateEntries writes the methods that take a predicate's number, and go to its own code.
func (e *Emitter) writePredicateEntries(file *jen.File) {
	names := newScope(e.globals)
	number := jen.Id(names.private("predicate"))
	args := jen.Id(names.private("args"))
	slopes := jen.Id(names.private("slopes"))
	var instances, gradients, decisions []jen.Code
	for _, p := range e.predicates {
		own := func(body ...jen.Code) jen.Code { return jen.Case(jen.Id(p.number)).Block(body...) }
		find := m(p.instanceMethod, unpackAll(args, typesOf(p.reader.Params))...)
		instances = append(instances, own(jen.Return(find)))
		gradients = append(gradients, own(
			jen.Id("features").Op(":=").Add(m(p.featuresMethod, unpackAll(args, typesOf(p.measurer.Params))...)),
			dotted("features", "Gradient").Call(slopes),
		))
		if len(p.globals) > 0 {
			decisions = append(decisions, own(m(p.decideMethod, jen.Id("decision"))))
		}
	}
	params := []jen.Code{jen.Add(number).Int(), jen.Add(args).Index().Add(word())}
	declare(file, method("Instance").Params(params...).Int().Block(
		dispatch(number, instances), jen.Panic(jen.Lit("no such predicate")),
	), "Instance finds an instance for the runtime. The states call each predicate's own method.")
	params = append(params, jen.Add(slopes).Add(pointer(rt("machine.Slopes"))))
	declare(file, method("Gradient").Params(params...).Block(dispatch(number, gradients)),
		"Gradient adds an instance's features to slopes.")
	decide := dispatch(dotted("decision", "Group", "Predicate"), decisions)
	declare(file, method("Decide").Params(decisionParam()).Block(decide),
		"Decide adds what one choice changes in its predicate's global features.")
}

func (e *Emitter) writeMention(file *jen.File) {
	names := newScope(e.globals)
	number, x := jen.Id(names.private("mention")), jen.Id(names.private("x"))
	var cases []jen.Code
	for i, f := range e.Mentions {
		cases = append(cases, jen.Case(jen.Lit(i)).Block(jen.Return(m(e.methods[f], x))))
	}
	declare(file, method("Mention").Params(jen.Add(number).Int(), jen.Add(x).Id("entity")).Add(word()).Block(
		dispatch(number, cases), jen.Return(rt("value.None")),
	), "Mention returns the string by which a question may name an entity, or None.")
}

func writeEvaluate(file *jen.File) {
	state, halt := jen.Id("state"), rt("machine.StateHalt")
	params := []jen.Code{jen.Id("function").Add(word()), jen.Id("args").Op("...").Add(word())}
	declare(file, method("evaluate").Params(params...).Add(word()).Block(
		m("Save", halt),
		m("Apply", jen.Id("function"), jen.Id("args").Op("...")),
		jen.For(
			jen.Add(state).Op(":=").Add(m("NextState")),
			jen.Add(state).Op("!=").Add(halt),
			jen.Add(state).Op("=").Add(m("NextState")),
		).Block(m("Step", state)),
		jen.Return(dotted("m", "Result")),
	), "evaluate applies a function value that makes no choice, and runs it to its end.")
}

func (e *Emitter) writeRecord(file *jen.File, t *logic.Type) {
	names, fields := e.types[t], fieldNames(t.Fields)
	declare(file, jen.Type().Id(names.own).Struct(e.ownFields(t.Fields, fields)...),
		"%s holds the fields of a %q.", names.own, t.Name)
	record := jen.Id(newScope(e.globals).private("record"))
	file.Line().Add(method(names.unpack).Params(jen.Add(record).Add(word())).Id(names.own).Block(
		jen.Id("saved").Op(":=").Add(m("Items", record)),
		jen.Return(jen.Id(names.own).Add(lines(unpackedKeys(t.Fields, fields, func(i int) *jen.Statement {
			return item(jen.Id("saved"), i)
		})...))),
	))
}

// unpackedKeys gives each field of a struct the value of a word.
func unpackedKeys(fields []logic.Field, names []string, wordAt func(i int) *jen.Statement) (keys []jen.Code) {
	for i, field := range fields {
		keys = append(keys, key(names[i], unpack(wordAt(i), field.Type)))
	}
	return keys
}
