package emit

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// operation is a method of the machine that does what an expression says.
type operation struct {
	method string
	args   []repr
	result repr
	// faults is set if it takes a site after its arguments.
	faults bool
}

var (
	oneWord   = []repr{asWord}
	twoWords  = []repr{asWord, asWord}
	twoInts   = []repr{asInt, asInt}
	twoFloats = []repr{asFloat, asFloat}
)

// operations has the arithmetic of ints, and not that of floats.
var operations = map[ir.Op]operation{
	ir.Add:        {method: "Add", args: twoInts, result: asInt, faults: true},
	ir.Subtract:   {method: "Subtract", args: twoInts, result: asInt, faults: true},
	ir.Multiply:   {method: "Multiply", args: twoInts, result: asInt, faults: true},
	ir.Quotient:   {method: "Quotient", args: twoInts, result: asInt, faults: true},
	ir.Modulo:     {method: "Modulo", args: twoInts, result: asInt, faults: true},
	ir.Divide:     {method: "Divide", args: twoFloats, result: asFloat, faults: true},
	ir.Truncate:   {method: "Truncate", args: []repr{asFloat}, result: asInt, faults: true},
	ir.Present:    {method: "Present", args: oneWord, faults: true},
	ir.Len:        {method: "Count", args: oneWord, result: asInt},
	ir.Index:      {method: "Index", args: []repr{asWord, asInt}, faults: true},
	ir.Range:      {method: "Range", args: twoInts, faults: true},
	ir.Concat:     {method: "Concat", args: twoWords, faults: true},
	ir.Union:      {method: "Union", args: twoWords, faults: true},
	ir.Intersect:  {method: "Intersect", args: twoWords},
	ir.Difference: {method: "Difference", args: twoWords},
	ir.ToSet:      {method: "Set", args: oneWord},
	ir.Link:       {method: "Link", args: twoWords},
	ir.Unchain:    {method: "List", args: oneWord},
	ir.Words:      {method: "Words", args: oneWord},
	ir.FamilyWord: {method: "FamilyWord", args: oneWord},
	ir.Eager:      {method: "Eager", result: asBool},
}

var floatOperators = map[ir.Op]string{ir.Add: "+", ir.Subtract: "-", ir.Multiply: "*"}

func isFloatArithmetic(e *ir.Expr) bool {
	return floatOperators[e.Op] != "" && e.Type.Is(logic.KindFloat)
}

// as writes e in a given representation.
func (f *function) as(e *ir.Expr, r repr) code {
	literal := unwrapped(e)
	if r == asWord && literal.Op == ir.Literal && literal.Type.Is(logic.KindBool) {
		return constant(asWord, rt("value."+Exported(strconv.FormatBool(literal.Word.Bool()))))
	}
	return f.expr(e).as(r)
}

// typed writes e as a value of type t.
func (f *function) typed(e *ir.Expr, t *logic.Type) *jen.Statement {
	return f.as(e, reprOf(t)).Statement
}

func (f *function) word(e *ir.Expr) *jen.Statement { return f.as(e, asWord).Statement }

// words writes expressions as words, after some other arguments.
func (f *function) words(exprs []*ir.Expr, first ...jen.Code) []jen.Code {
	return append(first, each(exprs, f.word)...)
}

// arguments writes expressions in the types that a function's parameters have.
func (f *function) arguments(exprs []*ir.Expr, params []*ir.Var) (args []jen.Code) {
	for i, e := range exprs {
		args = append(args, f.typed(e, params[i].Type))
	}
	return args
}

// unwrapped is e without the conversions that change only its type.
func unwrapped(e *ir.Expr) *ir.Expr {
	for e.Op == ir.Same {
		e = e.Args[0]
	}
	return e
}

// expr writes e in whichever representation comes naturally. Its user converts it, if need be.
func (f *function) expr(e *ir.Expr) code {
	if isFloatArithmetic(e) {
		return f.finite(f.floatArithmetic(e), e.Pos)
	}
	if op, ok := operations[e.Op]; ok {
		return f.operate(op, e)
	}
	switch e.Op {
	case ir.Literal:
		return f.literal(e.Word, e.Type)
	case ir.String:
		return f.text(e.Text)
	case ir.Variable:
		return primary(reprOf(e.Var.Type), f.name(e.Var))
	case ir.Same:
		return f.expr(e.Args[0])
	case ir.Entities, ir.Attribute, ir.NameOf, ir.PairField, ir.EnvValue, ir.Fact, ir.Partners, ir.Switch:
		return f.input(e)
	case ir.Tuple:
		return primary(asWord, f.tuple(e))
	case ir.Field:
		record := e.Args[0].Type.Known()
		name := fieldNames(record.Fields)[e.Index]
		return primary(reprOf(record.Fields[e.Index].Type), f.recordFields(f.word(e.Args[0]), record).Dot(name))
	case ir.Item:
		return primary(asWord, m("Items", f.word(e.Args[0])).Index(f.as(e.Args[1], asInt).Statement))
	case ir.In:
		return primary(asBool, m("Contains", f.word(e.Args[1]), f.word(e.Args[0])))
	case ir.Call, ir.Closure, ir.Apply:
		return f.call(e)
	case ir.Min, ir.Max, ir.Math, ir.ToFloat:
		return f.number(e)
	}
	return f.condition(e, false)
}

func (f *function) operate(op operation, e *ir.Expr) code {
	var args []jen.Code
	for i, arg := range e.Args {
		args = append(args, f.as(arg, op.args[i]).Statement)
	}
	if op.faults {
		args = append(args, f.site(e.Pos))
	}
	return primary(op.result, m(op.method, args...))
}

// itemsPerLine is how many items of a long list go on a line.
const itemsPerLine = 6

func (f *function) tuple(e *ir.Expr) *jen.Statement {
	items := f.words(e.Args)
	for i := itemsPerLine; i < len(items); i += itemsPerLine {
		items[i] = jen.Line().Add(items[i])
	}
	return m("Tuple", items...)
}

// input reads the environment, or a setting.
func (f *function) input(e *ir.Expr) code {
	schema := f.Runtime.Schema
	field := func(owner *jen.Statement, fields []logic.Field, names []string) code {
		return primary(reprOf(fields[e.Index].Type), owner.Dot(names[e.Index]))
	}
	switch e.Op {
	case ir.Entities:
		return primary(asWord, dotted("m", "Env", "Entities"))
	case ir.NameOf:
		return primary(asWord, dotted("m", "env", "Entity").Call(f.word(e.Args[0])).Dot("Name"))
	case ir.Attribute:
		return field(dotted("m", "env", "Entity").Call(f.word(e.Args[0])), schema.Entity, entityFieldNames(schema))
	case ir.PairField:
		return field(dotted("m", "env", "Pair").Call(f.words(e.Args)...), schema.Pair, pairFieldNames(schema))
	case ir.EnvValue:
		return field(dotted("m", "env", "Values"), schema.Values, fieldNames(schema.Values))
	case ir.Partners:
		position := rt([]string{"machine.AsFirst", "machine.AsSecond"}[e.Word])
		return primary(asWord, m("Partners", jen.Id(f.predicates[e.Index].number), position, f.word(e.Args[0])))
	case ir.Switch:
		return primary(asBool, m("Switch", jen.Id(f.switches[e.Index])))
	}
	var args []jen.Code
	for i, arg := range e.Args {
		args = append(args, f.typed(arg, schema.Facts[e.Index].Args[i].Type))
	}
	return primary(asBool, dotted("m", "env", f.factMethods[e.Index]).Call(args...))
}

// call writes a call that cannot suspend, or a function value. Only a pure function calls a resumable one this way.
func (f *function) call(e *ir.Expr) code {
	closure := func(held []*ir.Expr) *jen.Statement {
		return m("Closure", f.words(held, jen.Id(f.entries[e.Func]), jen.Lit(len(e.Func.Params)))...)
	}
	switch {
	case e.Op == ir.Closure:
		return primary(asWord, closure(e.Args))
	case e.Op == ir.Apply:
		f.evaluates = true
		return primary(asWord, m("evaluate", f.words(e.Args)...))
	case e.Func.Resumable:
		f.evaluates = true
		return primary(asWord, m("evaluate", f.words(e.Args, closure(nil))...))
	}
	return primary(reprOf(e.Func.Result), m(f.methods[e.Func], f.arguments(e.Args, e.Func.Params)...))
}

func (f *function) number(e *ir.Expr) code {
	switch e.Op {
	case ir.Math:
		return f.finite(primary(asFloat, jen.Qual("math", e.Text).Call(f.typed(e.Args[0], logic.Float))), e.Pos)
	case ir.ToFloat:
		return f.toFloat(e.Args[0])
	}
	r := reprOf(e.Type)
	extreme := constant(r, jen.Id(map[ir.Op]string{ir.Min: "min", ir.Max: "max"}[e.Op]))
	var args []jen.Code
	for _, arg := range e.Args {
		operand := f.as(arg, r)
		args = append(args, operand.Statement)
		extreme.constant = extreme.constant && operand.constant
	}
	extreme.Call(args...)
	return extreme
}

// toFloat converts an int or a bool, which may be an optional one that is not None.
func (f *function) toFloat(e *ir.Expr) code {
	if e.Op == ir.Literal && e.Word != value.None {
		return f.literal(value.Float(float64(e.Word)), logic.Float)
	}
	whole := f.expr(e)
	if whole.repr == asBool {
		return whole.as(asFloat)
	}
	whole = whole.as(asInt)
	converted := primary(asFloat, jen.Float64().Call(whole.Statement))
	converted.constant = whole.constant
	return converted
}

func (f *function) finite(c code, at diag.Pos) code {
	return primary(asFloat, m("Finite", c.Statement, f.site(at)))
}

// floatArithmetic writes sums and products with no check. Once one overflows, so do all around it, and
// the outermost is checked.
func (f *function) floatArithmetic(e *ir.Expr) code {
	if !isFloatArithmetic(e) {
		return f.as(e, asFloat)
	}
	left := f.floatArithmetic(e.Args[0])
	right := f.floatArithmetic(e.Args[1])
	if left.constant && right.constant {
		// Go would work this out exactly, and refuse to compile an overflow.
		left = f.finite(left, e.Pos)
	}
	return binary(asFloat, left, floatOperators[e.Op], right)
}
