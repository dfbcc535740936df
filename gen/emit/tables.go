package emit

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

func (e *Emitter) theoryFile() *jen.File {
	t, file := e.Runtime, e.newFile("")
	file.PackageComment("Package " + PackageName(t.Name) + " is the compiled theory " + t.Name + ".")
	file.Comment("This stops compiling when the runtime needs newer generated code.")
	file.Const().Id("_").Op("=").Add(rt("machine.RunGoGenerateIfThisIsUndefined1"))
	for _, declared := range e.Types {
		definition := rt("logic.Enum").Call(each(append([]string{declared.Name}, declared.Values...), lit)...)
		if declared.Kind == logic.KindRecord {
			definition = rt("logic.Record").Call(append([]jen.Code{jen.Lit(declared.Name)},
				each(declared.Fields, func(f logic.Field) *jen.Statement { return rt("logic.Field").Add(e.field(f)) })...)...)
		}
		file.Line().Var().Id(e.typeVars[declared]).Op("=").Add(definition)
	}
	file.Line().Var().Id("schema").Op("=").Op("&").Add(rt("world.Schema"), lines(
		e.fieldsKey("Entity", t.Schema.Entity), e.fieldsKey("Pair", t.Schema.Pair), e.fieldsKey("Values", t.Schema.Values),
		listKey("Facts", "world.Relation", each(t.Schema.Facts, e.relation)),
		listKey("Predicates", "world.Relation", each(t.Schema.Predicates, e.relation)), textsKey("Literals", t.Schema.Literals),
	))
	hooks, given := jen.Null(), jen.Null()
	if len(e.HookMethods) > 0 {
		hooks, given = jen.Id("hooks").Id("Hooks"), jen.Id("hooks")
	}
	file.Line().Type().Id("theory").Struct(hooks)
	file.Line().Comment("Theory returns the compiled theory.")
	file.Func().Id("Theory").Params(hooks).Op("*").Add(rt("machine.Theory")).Block(
		jen.Id("t").Op(":=").Op("&").Id("theory").Values(given),
		jen.Return(jen.Op("&").Add(rt("machine.Theory"), lines(
			textKey("Name", t.Name), textKey("Doc", t.Doc), key("Schema", true, jen.Id("schema")), key("Step", true, jen.Id("t").Dot("step")),
			key("Signature", true, e.signature()),
			listKey("Predicates", "machine.Predicate", e.predicateTables()),
			listKey("Denotation", "machine.DenotationFeature", each(t.Denotation, denotationFeature)),
			textsKey("Switches", t.Switches),
			key("Language", true, e.language()),
			key("Answers", len(t.Answers) > 0, jen.Map(jen.String()).Index().String().Add(sorted(t.Answers, func(phrases []string) *jen.Statement {
				return jen.Values(each(phrases, lit)...)
			}))),
			key("Drawing", true, rt("machine.Drawing").Values(
				textKey("Box", t.Drawing.Box), textsKey("Reversed", t.Drawing.Reversed), textsKey("Hidden", t.Drawing.Hidden))),
			textsKey("Questions", t.Questions),
			key("Training", true, jen.Map(jen.String()).String().Add(sorted(t.Training, verbatim))),
			key("Meaning", true, jen.Map(jen.String()).String().Add(sorted(t.Meaning, lit))),
			key("Sites", len(t.Sites) > 0, jen.Index().String().Add(lines(each(t.Sites, lit)...))),
		))),
	)
	return file
}

func sorted[V any](entries map[string]V, convert func(V) *jen.Statement) *jen.Statement {
	return lines(each(slices.Sorted(maps.Keys(entries)), func(k string) *jen.Statement { return jen.Lit(k).Op(":").Add(convert(entries[k])) })...)
}

// verbatim writes text as a raw string, where Go has one for it.
func verbatim(text string) *jen.Statement {
	if strings.ContainsFunc(text, func(r rune) bool { return r == '`' || r == '\ufeff' || r < ' ' && r != '\n' && r != '\t' }) {
		return jen.Lit(text)
	}
	return jen.Id("`" + text + "`")
}

var typeConstructors = map[logic.Kind]string{logic.KindList: "logic.List", logic.KindSet: "logic.Set", logic.KindOptional: "logic.Optional"}

func (e *Emitter) typeValue(t *logic.Type) *jen.Statement {
	switch t = t.Known(); {
	case e.typeVars[t] != "":
		return jen.Id(e.typeVars[t])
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

func (e *Emitter) field(f logic.Field) *jen.Statement {
	return jen.Values(textKey("Name", f.Name), key("Type", true, e.typeValue(f.Type)))
}

func (e *Emitter) fieldsKey(name string, fields []logic.Field) jen.Code {
	return listKey(name, "logic.Field", each(fields, e.field))
}

func (e *Emitter) relation(r world.Relation) *jen.Statement {
	return jen.Values(textKey("Name", r.Name), key("Result", true, e.typeValue(r.Result)), flagKey("Family", r.Family), e.fieldsKey("Args", r.Args))
}

func (e *Emitter) signature() *jen.Statement {
	constant := func(c *logic.Const) *jen.Statement {
		var effects []string
		for i, name := range []string{"logic.Reads", "logic.Chooses", "logic.Fails"} {
			if c.Effect&(1<<i) != 0 {
				effects = append(effects, name)
			}
		}
		typed := jen.Code(jen.Null())
		if c.Type != nil {
			typed = key("Type", true, e.typeValue(c.Type))
		}
		return jen.Values(
			textKey("Name", c.Name), typed, intKey("Arity", c.Arity), key("Effect", c.Effect != 0, jen.Union(each(effects, rt)...)),
			flagKey("Family", c.Family), flagKey("Helper", c.Helper), key("Entry", c.Entry != 0, jen.Id(e.states[e.Consts[c]])), intKey("Ordinal", c.Ordinal),
		)
	}
	s := e.Runtime.Signature
	return rt("logic.NewSignature").Call(
		jen.Index().Op("*").Add(rt("logic.Const"), lines(each(s.Consts, constant)...)),
		jen.Map(jen.String()).Op("*").Add(rt("logic.Const"), sorted(s.Domains, constant)),
	)
}

// callback lets the runtime call a function that makes no choice.
func (e *Emitter) callback(f *ir.Func, returns bool) *jen.Statement {
	call := m("Evaluate", jen.Id(e.states[f]), jen.Id("args").Op("..."))
	if !f.Resumable {
		args := indexed(func() *jen.Statement { return jen.Id("args") }, len(f.Params))
		call = jen.Id("t").Dot(e.methods[f]).Call(append([]jen.Code{jen.Id("m")}, args...)...)
	}
	header := jen.Func().Params(machineParam(), jen.Id("args").Index().Add(word()))
	if returns {
		return header.Add(word()).Values(jen.Return(call))
	}
	return header.Values(call)
}

func template(t machine.Template) jen.Code {
	return key("Template", true, rt("machine."+Exported(string(t))))
}

func (e *Emitter) predicateTables() (tables []jen.Code) {
	for i, p := range e.Runtime.Predicates {
		features := each(p.Features, func(f machine.Feature) *jen.Statement {
			keyed := jen.Code(jen.Null())
			if f.Key != nil {
				keyed = key("Key", true, e.typeValue(f.Key))
			}
			return jen.Values(textKey("Name", f.Name), key("Bins", f.Bins != nil, jen.Index().Float64().Values(each(f.Bins, lit)...)), keyed)
		})
		var globals []jen.Code
		for j, g := range p.Globals {
			of := jen.Code(jen.Null())
			if f := e.Globals[i][j]; f != nil {
				of = key("Of", true, e.callback(f, true))
			}
			globals = append(globals, jen.Values(key("Name", true, rt("machine.NewName").Call(jen.Lit(g.Name.Text))), template(g.Template),
				key("Bins", g.Bins != nil, jen.Index().Int().Values(each(g.Bins, lit)...)), of))
		}
		tables = append(tables, jen.Id(e.predicates[i]).Op(":").Add(lines(
			key("Fire", true, e.callback(e.Features[i], false)), listKey("Features", "machine.Feature", features), listKey("Globals", "machine.Global", globals))))
	}
	return tables
}

func denotationFeature(f machine.DenotationFeature) *jen.Statement {
	return jen.Values(textKey("Name", f.Name), template(f.Template), intKey("UpTo", f.UpTo), intKey("MinCount", f.MinCount), textsKey("Functions", f.Functions))
}

func (e *Emitter) language() *jen.Statement {
	l := e.Runtime.Language
	var mentions []jen.Code
	for i, mention := range l.Mentions {
		mentions = append(mentions, jen.Values(textKey("Category", mention.Category), textKey("Form", mention.Form),
			flagKey("Fuzzy", mention.Fuzzy), key("Name", true, e.callback(e.Mentions[i], true))))
	}
	return rt("machine.Language").Add(lines(
		e.fieldsKey("Categories", l.Categories), textsKey("Roots", l.Roots), listKey("Mentions", "machine.Mention", mentions),
		flagKey("FoldPlurals", l.FoldPlurals), textsKey("StopWords", l.StopWords),
		listKey("Lexicon", "machine.Source", each(l.Lexicon, func(s machine.Source) *jen.Statement {
			return jen.Values(textKey("Name", s.Name), key("Text", true, verbatim(s.Text)))
		})),
	))
}
