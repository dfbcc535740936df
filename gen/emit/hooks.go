package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

func (e *Emitter) hookSignatures() (signatures []jen.Code) {
	for _, f := range e.Funcs {
		if !f.Hook {
			continue
		}
		names := newScope(e.globals)
		params := each(f.Params, func(p *ir.Var) *jen.Statement {
			return jen.Id(names.private(p.Name)).Add(e.publicType(p.Type))
		})
		signatures = append(signatures,
			comment("%s is %s (%s).", e.HookMethods[f], f.Origin, line(f.Pos)),
			jen.Id(e.HookMethods[f]).Params(params...).Add(e.publicType(f.Result)))
	}
	return signatures
}

// hookCall is the body of a function that is written in Go.
func (f *function) hookCall() []jen.Code {
	args := each(f.Params, func(p *ir.Var) *jen.Statement {
		return f.toPublic(primary(reprOf(p.Type), f.name(p)), p.Type)
	})
	result := dotted("m", "hooks", f.HookMethods[f.Func.Func]).Call(args...)
	return []jen.Code{jen.Return(f.fromPublic(result, f.Result).as(reprOf(f.Result)).Statement)}
}

// toPublic converts a value for hand-written Go.
func (f *function) toPublic(c code, t *logic.Type) *jen.Statement {
	own := c.as(reprOf(t)).Statement
	converter := func() jen.Code {
		w := jen.Id(f.locals.private("w"))
		converted := f.toPublic(primary(asWord, w), t.Elem)
		return jen.Func().Params(jen.Add(w).Add(word())).Add(f.publicType(t.Elem)).Block(jen.Return(converted))
	}
	switch t.Kind {
	case logic.KindBool, logic.KindInt, logic.KindFloat:
		return own
	case logic.KindString:
		return m("Text", own)
	case logic.KindEntity:
		return dotted("m", "Env", "IDs").Index(own)
	case logic.KindEnum:
		return f.publicType(t).Call(f.typeValue(t).Dot("Values").Index(own))
	case logic.KindOptional:
		return rt("machine.PointerTo").Call(own, converter())
	case logic.KindRecord:
		var keys []jen.Code
		for i, name := range fieldNames(t.Fields) {
			field := primary(reprOf(t.Fields[i].Type), f.recordFields(own, t).Dot(name))
			keys = append(keys, key(name, f.toPublic(field, t.Fields[i].Type)))
		}
		return f.publicType(t).Add(lines(keys...))
	}
	return rt("machine.SliceOf").Call(dotted("m", "Machine"), own, converter())
}

// fromPublic converts, and checks, a value that hand-written Go returned.
func (f *function) fromPublic(v *jen.Statement, t *logic.Type) code {
	// converter is a function from the public type t to a word.
	converter := func(t *logic.Type, convert func(*jen.Statement) jen.Code) *jen.Statement {
		param := jen.Id(f.locals.private("v"))
		return jen.Func().Params(jen.Add(param).Add(f.publicType(t))).Add(word()).Block(jen.Return(convert(param)))
	}
	element := func(v *jen.Statement) jen.Code { return f.fromPublic(v, t.Elem).as(asWord).Statement }
	site := func() jen.Code { return f.site(f.Pos) }
	switch t.Kind {
	case logic.KindBool:
		return primary(asBool, v)
	case logic.KindInt:
		return primary(asInt, m("Int", jen.Int64().Call(v), site()))
	case logic.KindFloat:
		return f.finite(primary(asFloat, v), f.Pos)
	case logic.KindString:
		return primary(asWord, m("String", v))
	case logic.KindEntity:
		return primary(asWord, m("IndexOf", v, dotted("m", "Env", "IDs"), site()))
	case logic.KindEnum:
		return primary(asWord, m("IndexOf", jen.String().Call(v), f.typeValue(t).Dot("Values"), site()))
	case logic.KindOptional:
		return primary(asWord, rt("machine.OptionalOf").Call(v, converter(t.Elem, element)))
	case logic.KindRecord:
		return primary(asWord, converter(t, func(record *jen.Statement) jen.Code {
			var fields []jen.Code
			for i, name := range fieldNames(t.Fields) {
				fields = append(fields, f.fromPublic(record.Clone().Dot(name), t.Fields[i].Type).as(asWord).Statement)
			}
			return m("Tuple", fields...)
		}).Call(v))
	}
	list := rt("machine.ListOf").Call(dotted("m", "Machine"), v, converter(t.Elem, element))
	if t.Kind == logic.KindSet {
		list = m("Set", list)
	}
	return primary(asWord, list)
}
