package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

func (e *Emitter) hookSignatures() (signatures []jen.Code) {
	for _, f := range e.Funcs {
		if names := newScope(e.globals); f.Hook {
			params := each(f.Params, func(p *ir.Var) *jen.Statement { return jen.Id(names.private(p.Name)).Add(e.goTypeOf(p.Type)) })
			signatures = append(signatures, comment("%s is %s (%s).", e.HookMethods[f], f.Origin, f.Pos.Portable()),
				jen.Id(e.HookMethods[f]).Params(params...).Add(e.goTypeOf(f.Result)))
		}
	}
	return signatures
}

func (f *function) hookCall() []jen.Code {
	args := each(f.Params, func(p *ir.Var) *jen.Statement { return f.toGo(f.name(p), p.Type) })
	return []jen.Code{jen.Return(f.fromGo(jen.Id("t").Dot("hooks").Dot(f.HookMethods[f.Func.Func]).Call(args...), f.Result))}
}

// toGo converts the word w for hand-written Go.
func (f *function) toGo(w *jen.Statement, t *logic.Type) *jen.Statement {
	converter := func() jen.Code {
		return jen.Func().Params(jen.Id("w").Add(word())).Add(f.goTypeOf(t.Elem)).Values(jen.Return(f.toGo(jen.Id("w"), t.Elem)))
	}
	switch t.Kind {
	case logic.KindBool:
		return w.Clone().Op("==").Add(rt("value.True"))
	case logic.KindInt:
		return jen.Int().Call(w)
	case logic.KindFloat:
		return w.Clone().Dot("Float").Call()
	case logic.KindString:
		return m("Text", w)
	case logic.KindEntity:
		return env().Dot("IDs").Index(w)
	case logic.KindEnum:
		return f.goTypeOf(t).Call(f.typeValue(t).Dot("Values").Index(w))
	case logic.KindOptional:
		return rt("machine.PointerTo").Call(w, converter())
	case logic.KindRecord:
		fields := make([]jen.Code, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = f.toGo(m("Items", w).Index(jen.Lit(i)), field.Type)
		}
		return f.goTypeOf(t).Values(fields...)
	}
	return rt("machine.SliceOf").Call(jen.Id("m"), w, converter())
}

// fromGo converts, and checks, a value v that hand-written Go returned.
func (f *function) fromGo(v *jen.Statement, t *logic.Type) *jen.Statement {
	converter := func(t *logic.Type, body jen.Code) *jen.Statement {
		return jen.Func().Params(jen.Id("v").Add(f.goTypeOf(t))).Add(word()).Values(jen.Return(body))
	}
	switch t.Kind {
	case logic.KindBool:
		return rt("value.Bool").Call(v)
	case logic.KindInt:
		return m("Int", word().Call(v), f.site(f.Pos))
	case logic.KindFloat:
		return m("Finite", v, f.site(f.Pos))
	case logic.KindString:
		return m("String", v)
	case logic.KindEntity:
		return m("IndexOf", v, env().Dot("IDs"), f.site(f.Pos))
	case logic.KindEnum:
		return m("IndexOf", jen.String().Call(v), f.typeValue(t).Dot("Values"), f.site(f.Pos))
	case logic.KindOptional:
		return rt("machine.OptionalOf").Call(v, converter(t.Elem, f.fromGo(jen.Id("v"), t.Elem)))
	case logic.KindRecord:
		fields := make([]jen.Code, len(t.Fields))
		for i, name := range fieldNames(t.Fields) {
			fields[i] = f.fromGo(jen.Id("v").Dot(name), t.Fields[i].Type)
		}
		return converter(t, m("Tuple", fields...)).Call(v)
	}
	list := rt("machine.ListOf").Call(jen.Id("m"), v, converter(t.Elem, f.fromGo(jen.Id("v"), t.Elem)))
	if t.Kind == logic.KindSet {
		return m("Set", list)
	}
	return list
}
