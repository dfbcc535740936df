package emit

import (
	"maps"
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// theoryFile has the tables that describe the theory to the runtime.
func (e *Emitter) theoryFile() *jen.File {
	t := e.Runtime
	file := e.newFile("")
	file.PackageComment("Package " + PackageName(t.Name) + " is the compiled theory " + t.Name + ".")
	declare(file, jen.Const().Id("_").Op("=").Add(rt("machine.RunGoGenerateIfThisIsUndefined3")),
		"This stops compiling when the runtime needs newer generated code.")
	for _, declared := range e.Types {
		file.Line().Var().Id(e.types[declared].description).Op("=").Add(e.typeDefinition(declared))
	}
	file.Line().Var().Id("schema").Op("=").Op("&").Add(rt("world.Schema"), lines(
		e.fieldsKey("Entity", t.Schema.Entity),
		e.fieldsKey("Pair", t.Schema.Pair),
		e.fieldsKey("Values", t.Schema.Values),
		listKey("Kinds", "world.Kind", each(t.Schema.Kinds, entityKind)),
		listKey("Facts", "world.Relation", each(t.Schema.Facts, e.relation)),
		listKey("Predicates", "world.Relation", each(t.Schema.Predicates, e.relation)),
		textsKey("Literals", e.literals.texts),
	))
	hasHooks := len(e.HookMethods) > 0
	var params []jen.Code
	if hasHooks {
		params = append(params, jen.Id("hooks").Id("Hooks"))
	}
	hooks := keyIf(hasHooks, "hooks", jen.Id("hooks"))
	executor := jen.Op("&").Id("executor").Values(key("Machine", jen.Id("m")), hooks)
	onMachine := jen.Id("m").Add(pointer(rt("machine.Machine")))
	newCode := jen.Func().Params(onMachine).Add(rt("machine.Code")).Values(jen.Return(executor))
	declare(file, jen.Func().Id("Theory").Params(params...).Add(pointer(rt("machine.Theory"))).Block(
		jen.Return(jen.Op("&").Add(rt("machine.Theory"), lines(e.theoryKeys(newCode)...))),
	), "Theory returns the compiled theory.")
	return file
}

func (e *Emitter) theoryKeys(newCode jen.Code) []jen.Code {
	t := e.Runtime
	mapOf := func(elem jen.Code) *jen.Statement { return jen.Map(jen.String()).Add(elem) }
	operators := map[string]string{}
	for _, f := range e.Funcs {
		if f.Operator != "" {
			operators[f.Operator] = e.entries[f]
		}
	}
	var sites []jen.Code
	for i, name := range e.sites.names {
		sites = append(sites, key(name, jen.Lit(e.sites.texts[i])))
	}
	drawing := rt("machine.Drawing").Values(
		textKey("Box", t.Drawing.Box),
		textKey("Panel", t.Drawing.Panel),
		textKey("Layout", t.Drawing.Layout),
		textsKey("Reversed", t.Drawing.Reversed),
		textsKey("Hidden", t.Drawing.Hidden),
	)
	return []jen.Code{
		textKey("Name", t.Name),
		textKey("Doc", t.Doc),
		key("Schema", jen.Id("schema")),
		key("NewCode", newCode),
		key("Signature", e.signature()),
		key("Operators", mapOf(word()).Add(sorted(operators, jen.Id))),
		e.loopsKey(),
		e.talliesKey(),
		e.bottomsKey(),
		e.fusedKey(),
		listKey("Predicates", "machine.Predicate", each(e.predicates, e.predicateTable)),
		listKey("Denotation", "machine.DenotationFeature", each(t.Denotation, denotationFeature)),
		textsKey("Switches", t.Switches),
		key("Language", e.language()),
		keyIf(len(t.Answers) > 0, "Answers", mapOf(jen.Index().String()).Add(sorted(t.Answers, textList))),
		key("Drawing", drawing),
		keyIf(e.ReadsDiagrams, "ReadPicture", rt("diagram.ReadEnvironment")),
		textsKey("Questions", t.Questions),
		key("Training", mapOf(jen.String()).Add(sorted(t.Training, verbatim))),
		key("Meaning", mapOf(jen.String()).Add(sorted(t.Meaning, lit))),
		keyIf(len(sites) > 0, "Sites", jen.Index().String().Add(lines(sites...))),
	}
}

func (e *Emitter) typeDefinition(t *logic.Type) *jen.Statement {
	args := []jen.Code{jen.Lit(t.Name)}
	if t.Kind == logic.KindEnum {
		return rt("logic.Enum").Call(append(args, each(t.Values, lit)...)...)
	}
	for _, f := range t.Fields {
		args = append(args, jen.Line().Add(rt("logic.Field"), e.field(f)))
	}
	return rt("logic.Record").Call(args...)
}

var typeConstructors = map[logic.Kind]string{
	logic.KindList: "logic.List", logic.KindSet: "logic.Set", logic.KindOptional: "logic.Optional",
}

// typeValue is an expression for the *logic.Type t.
func (e *Emitter) typeValue(t *logic.Type) *jen.Statement {
	t = t.Known()
	switch {
	case t != logic.Box && e.types[t] != nil:
		return jen.Id(e.types[t].description)
	case t.Kind == logic.KindParam:
		return rt("logic.Param").Call(jen.Lit(t.Name))
	case t.Kind == logic.KindFunc:
		args, result := t.Split(math.MaxInt)
		return rt("logic.Func").Call(each(append(args, result), e.typeValue)...)
	case t.Elem != nil:
		return rt(typeConstructors[t.Kind]).Call(e.typeValue(t.Elem))
	}
	return rt("logic." + Exported(t.Name))
}

// typeKey is left out if there is no type.
func (e *Emitter) typeKey(name string, t *logic.Type) jen.Code {
	if t == nil {
		return jen.Null()
	}
	return key(name, e.typeValue(t))
}

func (e *Emitter) field(f logic.Field) *jen.Statement {
	return jen.Values(textKey("Name", f.Name), e.typeKey("Type", f.Type))
}

func (e *Emitter) fieldsKey(name string, fields []logic.Field) jen.Code {
	return listKey(name, "logic.Field", each(fields, e.field))
}

func (e *Emitter) relation(r world.Relation) *jen.Statement {
	return jen.Values(
		textKey("Name", r.Name),
		e.typeKey("Result", r.Result),
		flagKey("Family", r.Family),
		e.fieldsKey("Args", r.Args),
		textsKey("Kinds", r.Kinds),
		oneOfKey(r.OneOf),
	)
}

func entityKind(kind world.Kind) *jen.Statement {
	return jen.Values(textKey("Name", kind.Name), textsKey("Fields", kind.Fields), textsKey("Required", kind.Required))
}

func oneOfKey(oneOf *world.OneOf) jen.Code {
	if oneOf == nil {
		return jen.Null()
	}
	return key("OneOf", jen.Op("&").Add(rt("world.OneOf"), lines(
		textKey("Field", oneOf.Field),
		key("Scores", rt("world."+Exported(string(oneOf.Scores)))),
		textKey("Vocabulary", oneOf.Vocabulary),
		textsKey("Classes", oneOf.Classes),
		flagKey("Adjectives", oneOf.Adjectives),
	)))
}

func (e *Emitter) signature() *jen.Statement {
	s := e.Runtime.Signature
	return rt("logic.NewSignature").Call(
		jen.Index().Add(pointer(rt("logic.Const")), lines(each(s.Consts, e.formConstant)...)),
		jen.Map(jen.String()).Add(pointer(rt("logic.Const")), sorted(s.Domains, e.formConstant)),
	)
}

var effectNames = map[logic.Effect]string{
	logic.Reads:   "logic.Reads",
	logic.Chooses: "logic.Chooses",
	logic.Fails:   "logic.Fails",
}

// formConstant describes a name that logical forms may use.
func (e *Emitter) formConstant(c *logic.Const) *jen.Statement {
	var effects []jen.Code
	for _, effect := range slices.Sorted(maps.Keys(effectNames)) {
		if c.Effect&effect != 0 {
			effects = append(effects, rt(effectNames[effect]))
		}
	}
	return lines(
		textKey("Name", c.Name),
		e.typeKey("Type", c.Type),
		intKey("Arity", c.Arity),
		keyIf(c.Effect != 0, "Effect", jen.Union(effects...)),
		flagKey("Family", c.Family),
		flagKey("Helper", c.Helper),
		flagKey("Identity", c.Identity),
		keyIf(c.Entry != 0, "Entry", jen.Id(e.entries[e.Consts[c]])),
		intKey("Ordinal", c.Ordinal),
	)
}

func templateKey(t machine.Template) jen.Code {
	return key("Template", rt("machine."+Exported(string(t))))
}

func (e *Emitter) predicateTable(p *predicate) *jen.Statement {
	features := each(p.features, func(f feature) *jen.Statement {
		bins := keyIf(f.Bins != nil, "Bins", jen.Id(f.edges))
		return jen.Values(textKey("Name", f.Name), bins, e.typeKey("Key", f.Key))
	})
	globals := each(p.globals, func(g global) *jen.Statement {
		return lines(
			textKey("Name", g.Name),
			templateKey(g.Template),
			keyIf(g.Bins != nil, "Bins", jen.Index().Int().Values(each(g.Bins, lit)...)),
			key("Offset", jen.Id(g.offsets[0])),
		)
	})
	return jen.Id(p.number).Op(":").Add(lines(
		listKey("Features", "machine.Feature", features),
		listKey("Globals", "machine.Global", globals),
		flagKey("Given", p.probabilities != nil),
		flagKey("Guarded", p.guard != nil),
	))
}

func denotationFeature(f machine.DenotationFeature) *jen.Statement {
	return jen.Values(
		textKey("Name", f.Name),
		templateKey(f.Template),
		intKey("UpTo", f.UpTo),
		intKey("MinCount", f.MinCount),
		textsKey("Functions", f.Functions),
	)
}
