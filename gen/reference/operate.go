package reference

// This file has the operations whose arguments are all evaluated first.

import (
	"fmt"
	"math"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// operate applies e's operation to args. It does not look at e.Args, so logical forms can use it too.
func (in *interpreter) operate(e *ir.Expr, args []val) val {
	switch e.Op {
	case ir.Literal:
		return in.decode(e.Word, e.Type)
	case ir.String:
		return val{text: e.Text}
	case ir.Tuple:
		return val{items: args}
	case ir.Min:
		return slices.MinFunc(args, in.compare)
	case ir.Max:
		return slices.MaxFunc(args, in.compare)

	case ir.Entities:
		return val{items: upTo(len(in.env.IDs))}
	case ir.EnvValue:
		return in.decode(in.env.Values[e.Index], e.Type)
	case ir.Switch:
		return truth(!in.isOff(in.Runtime.Switches[e.Index]))
	case ir.Fact:
		return truth(in.fact(e.Index, args))
	case ir.Read:
		return in.read(e.Index, args)

	case ir.Call:
		return in.call(e.Func, args)
	case ir.Closure:
		return val{fn: e.Func, items: args}
	case ir.Apply:
		result := args[0]
		for _, arg := range args[1:] {
			result = in.apply(result, arg)
		}
		return result
	}
	if len(args) == 1 {
		return in.unary(e, args[0])
	}
	return in.binary(e, args[0], args[1])
}

// mathFunctions holds the functions that ir.Math can name.
var mathFunctions = map[string]func(float64) float64{
	"Abs":  math.Abs,
	"Exp":  math.Exp,
	"Log":  math.Log,
	"Sqrt": math.Sqrt,
}

// unary has the operations of exactly one operand.
func (in *interpreter) unary(e *ir.Expr, a val) val {
	switch e.Op {
	case ir.Attribute:
		return in.decode(in.env.Attributes[e.Index][int(a.number)], e.Type)
	case ir.NameOf:
		return val{text: in.env.Name(int(a.number))}
	case ir.Named:
		return in.named(a.text)
	case ir.Choose:
		return in.choose(a.items)

	case ir.Not:
		return truth(!a.holds())
	case ir.Math:
		return inRange(mathFunctions[e.Text](a.number), e.Type)
	case ir.Truncate:
		return inRange(math.Trunc(a.number), e.Type)
	case ir.ToFloat, ir.Same:
		return a
	case ir.Present:
		require(!a.none)
		return a

	case ir.Field:
		return a.items[e.Index]
	case ir.ToSet:
		return in.set(a.items)
	case ir.Len:
		return num(len(a.items))

	case ir.FamilyWord:
		return val{text: importer.Key(a.text)}
	case ir.Words:
		var words val
		for _, word := range importer.Tokens(a.text) {
			words.items = append(words.items, val{text: word})
		}
		return words
	}
	panic(fmt.Sprintf("reference: no unary operation %d", e.Op))
}

// binary has the operations of exactly two operands.
func (in *interpreter) binary(e *ir.Expr, a, b val) val {
	switch e.Op {
	case ir.PairField:
		fields := in.env.Pair(value.Word(a.number), value.Word(b.number))
		return in.decode(fields[e.Index], e.Type)

	case ir.Equal:
		return truth(in.equal(a, b))
	case ir.Less:
		return truth(a.number < b.number)
	case ir.LessEqual:
		return truth(a.number <= b.number)

	case ir.In:
		return truth(in.contains(b, a))
	case ir.Index:
		return itemAt(a.items, int(b.number))
	case ir.Concat:
		return val{items: slices.Concat(a.items, b.items)}
	case ir.Union:
		return in.set(slices.Concat(a.items, b.items))
	case ir.Intersect:
		return keep(a.items, func(item val) bool { return in.contains(b, item) })
	case ir.Difference:
		return keep(a.items, func(item val) bool { return !in.contains(b, item) })
	case ir.Range:
		var list val
		for n := a.number; n < b.number; n++ {
			list.items = append(list.items, num(n))
		}
		return list
	}
	return inRange(arithmetic(e.Op, a.number, b.number), e.Type)
}

// arithmetic computes in floats, ints included. Division rounds down, as Python's does.
func arithmetic(op ir.Op, a, b float64) float64 {
	switch op {
	case ir.Add:
		return a + b
	case ir.Subtract:
		return a - b
	case ir.Multiply:
		return a * b
	case ir.Divide:
		return a / b
	case ir.Quotient:
		return math.Floor(a / b)
	case ir.Modulo:
		return a - b*math.Floor(a/b)
	}
	panic(fmt.Sprintf("reference: no binary operation %d", op))
}

// inRange makes n a value of type t, or faults if t has no such value. That covers division by zero too.
func inRange(n float64, t *logic.Type) val {
	require(!math.IsNaN(n) && !math.IsInf(n, 0))
	require(t.Is(logic.KindFloat) || math.Abs(n) <= value.MaxInt)
	return num(n + 0) // adding zero turns -0 into 0
}

// itemAt is items[i], where a negative i counts from the end.
func itemAt(items []val, i int) val {
	if i < 0 {
		i += len(items)
	}
	require(0 <= i && i < len(items))
	return items[i]
}

// isOff reports whether the mode goes without a switch or a kind of feature.
func (in *interpreter) isOff(name string) bool { return slices.Contains(in.mode.Without, name) }

// fact reports whether the environment states a fact. It looks at every row, and not at the runtime's index.
func (in *interpreter) fact(index int, args []val) bool {
	table := &in.env.Facts[index]
	params := in.env.Schema.Facts[index].Args
	for row := range table.Len() {
		var stated []val
		for i, w := range table.At(row) {
			stated = append(stated, in.decode(w, params[i].Type))
		}
		if slices.EqualFunc(stated, args, in.equal) {
			return true
		}
	}
	return false
}
