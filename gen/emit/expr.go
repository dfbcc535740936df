package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

var (
	// These are methods of the machine. With true, they also take a site for their faults.
	machineOps = map[ir.Op]struct {
		name   string
		faults bool
	}{
		ir.Tuple: {"Tuple", false}, ir.ToSet: {"Set", false}, ir.Len: {"Len", false}, ir.Words: {"Words", false},
		ir.FamilyWord: {"FamilyWord", false}, ir.Link: {"Link", false}, ir.Unchain: {"List", false},
		ir.Divide: {"Divide", true}, ir.Quotient: {"Quotient", true}, ir.Modulo: {"Modulo", true}, ir.Present: {"Present", true},
		ir.Index: {"Index", true}, ir.Concat: {"Concat", true}, ir.Union: {"Union", true}, ir.Range: {"Range", true},
	}
	arithmetic = map[ir.Op]string{ir.Add: "+", ir.Subtract: "-", ir.Multiply: "*"}
)

func env() *jen.Statement { return jen.Id("m").Dot("Env") }

func (f *function) words(exprs []*ir.Expr, first ...jen.Code) []jen.Code {
	return append(first, each(exprs, f.word)...)
}

// word writes e as a machine word.
func (f *function) word(e *ir.Expr) *jen.Statement {
	if op, ok := machineOps[e.Op]; ok {
		if op.faults {
			return m(op.name, append(f.words(e.Args), f.site(e.Pos))...)
		}
		return m(op.name, f.words(e.Args)...)
	}
	switch e.Op {
	case ir.Literal:
		return literalWord(e)
	case ir.String:
		return f.literal(e.Text)
	case ir.Variable:
		return jen.Id(f.vars[e.Var])
	case ir.Entities:
		return env().Dot("Entities")
	case ir.Attribute:
		return env().Dot("Attributes").Index(jen.Lit(e.Index)).Index(f.word(e.Args[0]))
	case ir.NameOf:
		return env().Dot("Names").Index(f.word(e.Args[0]))
	case ir.PairField:
		return env().Dot("Pair").Call(f.words(e.Args)...).Index(jen.Lit(e.Index))
	case ir.EnvValue:
		return env().Dot("Values").Index(jen.Lit(e.Index))
	case ir.Partners:
		return m("Partners", jen.Id(f.predicates[e.Index]), integer(e.Word), f.word(e.Args[0]))
	case ir.Field:
		return m("Items", f.word(e.Args[0])).Index(jen.Lit(e.Index))
	case ir.Item:
		return m("Items", f.word(e.Args[0])).Index(f.word(e.Args[1]))
	case ir.Next:
		return f.word(e.Args[0]).Op("+").Lit(1)
	case ir.Call:
		return jen.Id("t").Dot(f.methods[e.Func]).Call(f.words(e.Args, jen.Id("m"))...)
	case ir.Closure:
		return m("Closure", f.words(e.Args, jen.Id(f.states[e.Func]), jen.Lit(len(e.Func.Params)))...)
	case ir.Add, ir.Subtract, ir.Multiply:
		return f.arithmetic(e)
	case ir.Min:
		return jen.Min(f.words(e.Args)...)
	case ir.Max:
		return jen.Max(f.words(e.Args)...)
	case ir.Math:
		return m("Finite", jen.Qual("math", e.Text).Call(f.float(e.Args[0])), f.site(e.Pos))
	case ir.ToFloat:
		return rt("value.Float").Call(f.float(e))
	case ir.Truncate:
		return m("Truncate", f.float(e.Args[0]), f.site(e.Pos))
	case ir.Same:
		return f.word(e.Args[0])
	case ir.Intersect, ir.Difference:
		return m("Keep", append(f.words(e.Args), jen.Lit(e.Op == ir.Intersect))...)
	}
	return rt("value.Bool").Call(f.test(e, false))
}

func literalWord(e *ir.Expr) *jen.Statement {
	switch {
	case e.Word == value.None:
		return rt("value.None")
	case e.Word == value.Empty:
		return rt("value.Empty")
	case e.Type.Is(logic.KindBool):
		return rt([...]string{"value.False", "value.True"}[e.Word])
	case e.Type.Is(logic.KindFloat):
		return rt("value.Float").Call(jen.Lit(e.Word.Float()))
	}
	return integer(e.Word)
}

func (f *function) arithmetic(e *ir.Expr) *jen.Statement {
	left, right := e.Args[0], e.Args[1]
	switch {
	case e.Type.Is(logic.KindFloat):
		// A product of two constants must overflow when it runs, not when Go compiles it.
		if isConstantFloat(left) && isConstantFloat(right) {
			return m("Finite", f.word(left).Dot("Float").Call().Op(arithmetic[e.Op]).Add(f.float(right)), f.site(e.Pos))
		}
		return m("Finite", f.float(left).Op(arithmetic[e.Op]).Add(f.float(right)), f.site(e.Pos))
	case e.Op == ir.Multiply:
		return m("Multiply", f.word(left), f.word(right), f.site(e.Pos))
	}
	return m("Int", f.word(left).Op(arithmetic[e.Op]).Add(f.word(right)), f.site(e.Pos))
}

// float writes e as a float64.
func (f *function) float(e *ir.Expr) *jen.Statement {
	switch e.Op {
	case ir.Literal:
		return jen.Lit(e.Word.Float())
	case ir.ToFloat:
		return jen.Float64().Call(f.word(e.Args[0]))
	}
	return f.word(e).Dot("Float").Call()
}

// unwrapped is e without the conversions that change only its type.
func unwrapped(e *ir.Expr) *ir.Expr {
	for e.Op == ir.Same {
		e = e.Args[0]
	}
	return e
}

// isConstant reports whether Go takes e's word for a constant.
func isConstant(e *ir.Expr) bool {
	switch e = unwrapped(e); e.Op {
	case ir.Literal:
		return e.Word == value.None || !e.Type.Is(logic.KindFloat)
	case ir.Min, ir.Max:
		return !slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return !isConstant(arg) })
	}
	return e.Op == ir.String
}

// isConstantFloat reports whether Go takes e's float64 for a constant.
func isConstantFloat(e *ir.Expr) bool {
	return e.Op == ir.Literal || e.Op == ir.ToFloat && isConstant(e.Args[0])
}
