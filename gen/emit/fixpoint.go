package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

// A recursive function that may come back to an open call tells the machine of each call, which then either iterates
// to the least fixed point or refuses.

// bottom is the value from which a function's fixed point is iterated.
func bottom(f *ir.Func) *jen.Statement {
	if f.Result.Is(logic.KindBool) {
		return rt("value.False")
	}
	return rt("value.Empty")
}

// bottomsKey lists those values for the functions that can suspend.
func (e *Emitter) bottomsKey() jen.Code {
	var bottoms []jen.Code
	for _, f := range e.Funcs {
		if f.Reentry == ir.Iterated && f.Resumable {
			bottoms = append(bottoms, key(e.entries[f], bottom(f)))
		}
	}
	return keyIf(len(bottoms) > 0, "Bottoms", jen.Map(word()).Add(word(), lines(bottoms...)))
}

// callKey names the present call, whose arguments are args. A function that it is given may itself use the
// recursion, even under negation, so only calls with the same functions share a table.
func (f *function) callKey(args []jen.Code) jen.Code {
	scope := []jen.Code{jen.Id(f.entries[f.Leader])}
	for i, param := range f.Params {
		if param.Type.Has(func(t *logic.Type) bool { return t.Kind == logic.KindFunc }) {
			scope = append(scope, args[i])
		}
	}
	if len(scope) > 1 {
		scope = []jen.Code{m("Tuple", scope...)}
	}
	return m("CallKey", append(append(scope, jen.Id(f.entries[f.Func.Func])), args...)...)
}

// enter begins a call of a resumable function.
func (f *function) enter() jen.Code {
	var args []jen.Code
	for i := range f.Params {
		args = append(args, dotted("m", "Args").Index(jen.Lit(i)))
	}
	switch f.Reentry {
	case ir.Iterated:
		return jen.If(jen.Op("!").Add(m("Enter", f.callKey(args), bottom(f.Func.Func)))).Block(jen.Return())
	case ir.Refused:
		return m("EnterOnce", f.callKey(args), f.site(f.Pos))
	}
	return jen.Null()
}

// leave ends what enter began.
func (f *function) leave() jen.Code {
	switch f.Reentry {
	case ir.Iterated:
		return m("Leave")
	case ir.Refused:
		return m("Pop")
	}
	return jen.Null()
}

// solved is the body of a plain function that has the machine decide when compute runs.
func (f *function) solved(compute string) jen.Code {
	call := f.callKey(each(f.Params, func(v *ir.Var) *jen.Statement { return jen.Add(pack(f.name(v), v.Type)) }))
	body := jen.Func().Params().Add(word()).Block(jen.Return(pack(m(compute, each(f.Params, f.name)...), f.Result)))
	if f.Reentry == ir.Refused {
		return jen.Return(unpack(m("SolveOnce", call, f.site(f.Pos), body), f.Result))
	}
	return jen.Return(unpack(m("Solve", call, bottom(f.Func.Func), body), f.Result))
}
