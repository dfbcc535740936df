// Package reference is a plain tree-walking interpreter over a checked theory.
// Only tests use it, as the oracle for generated code. It shares no logic with
// the machine or the search: it has its own values, finds each execution by
// running again from the start, and computes global features from their definitions.
package reference

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// val is any value. Bools, ints, entities and enum values are numbers.
type val struct {
	number float64
	text   string
	items  []val
	none   bool
	// A function value has fn, or form, and its first arguments in items.
	fn   *ir.Func
	form *logic.Typed
}

func num[T int | float64](n T) val { return val{number: float64(n)} }
func truth(b bool) val             { return num(int(value.Bool(b))) }
func (v val) holds() bool          { return v.number != 0 }

func (in *interpreter) compare(a, b val) int {
	return cmp.Or(
		cmp.Compare(value.Bool(a.none), value.Bool(b.none)), cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text),
		cmp.Compare(slices.Index(in.Funcs, a.fn), slices.Index(in.Funcs, b.fn)), slices.CompareFunc(a.items, b.items, in.compare))
}

func (in *interpreter) contains(list, item val) bool {
	return slices.ContainsFunc(list.items, func(other val) bool { return in.compare(item, other) == 0 })
}

func (in *interpreter) set(items []val) val {
	sorted := slices.SortedFunc(slices.Values(items), in.compare)
	return val{items: slices.CompactFunc(sorted, func(a, b val) bool { return in.compare(a, b) == 0 })}
}

// An execution ends early by panicking with one of these.
type (
	failure struct{}
	fault   struct{}
)

func require(ok bool) {
	if !ok {
		panic(fault{})
	}
}

func checked(n float64, t *logic.Type) val {
	require(!math.IsNaN(n-n) && (t.Is(logic.KindFloat) || math.Abs(n) <= value.MaxInt))
	return num(n + 0) // adding zero turns -0 into 0
}

// decode converts a word of the environment, or a literal.
func (in *interpreter) decode(w value.Word, t *logic.Type) (v val) {
	switch t = t.Known(); {
	case w == value.None:
		return val{none: true}
	case t.Kind == logic.KindOptional:
		return in.decode(w, t.Elem)
	case t.Kind == logic.KindFloat:
		return num(w.Float())
	case t.Kind == logic.KindString:
		return val{text: in.env.Heap.Text(w)}
	case t.Kind != logic.KindRecord && !t.IsCollection():
		return num(int(w))
	}
	for i, item := range in.env.Heap.Items(w) {
		if t.Kind == logic.KindRecord {
			v.items = append(v.items, in.decode(item, t.Fields[i].Type))
		} else {
			v.items = append(v.items, in.decode(item, t.Elem))
		}
	}
	return v
}

func upTo(n int) (list val) {
	for i := range n {
		list.items = append(list.items, num(i))
	}
	return list
}

type frame map[*ir.Var]val

func (in *interpreter) call(f *ir.Func, args []val) val {
	vars := frame{}
	for i, p := range f.Params {
		vars[p] = args[i]
	}
	_, result := in.block(f.Body, vars)
	return result
}

func (in *interpreter) apply(f, arg val) val {
	if f.items = append(slices.Clone(f.items), arg); f.form != nil {
		return in.term(f.form, f.items)
	} else if len(f.items) < len(f.fn.Params) {
		return f
	}
	return in.call(f.fn, f.items)
}

// block returns the statement that left it early, if any, and a return's value.
func (in *interpreter) block(block []*ir.Stmt, vars frame) (*ir.Stmt, val) {
	for _, s := range block {
		var exit *ir.Stmt
		var result val
		switch s.Kind {
		case ir.Assign:
			vars[s.Var] = in.eval(s.Expr, vars)
		case ir.Branch:
			if in.eval(s.Expr, vars).holds() {
				exit, result = in.block(s.Body, vars)
			} else {
				exit, result = in.block(s.Else, vars)
			}
		case ir.For, ir.Loop:
			exit, result = in.loop(s, vars)
		case ir.Break, ir.Continue:
			exit = s
		case ir.Return:
			exit, result = s, in.eval(s.Expr, vars)
		case ir.Fail:
			panic(failure{})
		default:
			in.fire(s, vars)
		}
		if exit != nil {
			return exit, result
		}
	}
	return nil, val{}
}

func (in *interpreter) loop(s *ir.Stmt, vars frame) (*ir.Stmt, val) {
	var items []val
	if s.Kind == ir.For {
		items = in.eval(s.Expr, vars).items
	}
	for i := 0; s.Kind == ir.Loop || i < len(items); i++ {
		if s.Kind == ir.For {
			vars[s.Var] = items[i]
		}
		if exit, result := in.block(s.Body, vars); exit != nil && exit.Target != s {
			return exit, result
		} else if exit != nil && exit.Kind == ir.Break {
			break
		}
	}
	return nil, val{}
}

func (in *interpreter) eval(e *ir.Expr, vars frame) val {
	arg := func(i int) val { return in.eval(e.Args[i], vars) }
	switch e.Op {
	case ir.Variable:
		return vars[e.Var]
	case ir.If:
		return arg(2 - int(arg(0).number))
	case ir.And, ir.Or:
		return in.connective(e, vars)
	case ir.Collect, ir.Any, ir.All, ir.Count, ir.Sum:
		return in.fold(e, vars)
	}
	args := make([]val, len(e.Args))
	for i := range args {
		args[i] = arg(i)
	}
	if v, ok := in.access(e, args); ok {
		return v
	}
	return in.operate(e, args)
}

// connective stops at the operand that decides. An eager model goes past an uncertain one, while any other is left.
func (in *interpreter) connective(e *ir.Expr, vars frame) val {
	operands := slices.Clone(e.Args)
	for i := 0; i < len(operands); {
		if operands[i].Op == e.Op {
			operands = slices.Replace(operands, i, i+1, operands[i].Args...)
		} else {
			i++
		}
	}
	decisive, decided := e.Op == ir.Or, false
	for i, operand := range operands {
		if in.eval(operand, vars).holds() != decisive {
			continue
		}
		decided = true
		if !in.mode.EagerBodies || !operand.Uncertain() || !slices.ContainsFunc(operands[i+1:], (*ir.Expr).Uncertain) {
			break
		}
	}
	return truth(decided == decisive)
}

func (in *interpreter) fold(e *ir.Expr, vars frame) val {
	result := truth(e.Op == ir.All)
	var bind func(clauses []ir.Clause) (more bool)
	bind = func(clauses []ir.Clause) bool {
		if len(clauses) > 0 && clauses[0].Var == nil {
			return !in.eval(clauses[0].Expr, vars).holds() || bind(clauses[1:])
		} else if len(clauses) > 0 {
			return !slices.ContainsFunc(in.eval(clauses[0].Expr, vars).items, func(item val) bool {
				vars[clauses[0].Var] = item
				return !bind(clauses[1:])
			})
		}
		switch item := in.eval(e.Args[0], vars); e.Op {
		case ir.Collect:
			result.items = append(result.items, item)
		case ir.Count:
			result.number++
		case ir.Sum:
			result = checked(result.number+item.number, e.Type)
		default:
			if item.holds() != (e.Op == ir.All) {
				result = item
				return in.mode.EagerBodies && e.Uncertain()
			}
		}
		return true
	}
	bind(e.Clauses)
	return result
}

// access handles the operations that read the environment, call or choose.
func (in *interpreter) access(e *ir.Expr, args []val) (val, bool) {
	entity := func(i int) value.Word { return value.Word(args[i].number) }
	switch e.Op {
	case ir.Literal:
		return in.decode(e.Word, e.Type), true
	case ir.String:
		return val{text: e.Text}, true
	case ir.Entities:
		return upTo(len(in.env.IDs)), true
	case ir.Attribute:
		return in.decode(in.env.Attributes[e.Index][entity(0)], e.Type), true
	case ir.NameOf:
		return val{text: in.env.Name(int(entity(0)))}, true
	case ir.PairField:
		return in.decode(in.env.Pair(entity(0), entity(1))[e.Index], e.Type), true
	case ir.EnvValue:
		return in.decode(in.env.Values[e.Index], e.Type), true
	case ir.Switch:
		return truth(!slices.Contains(in.mode.Without, in.Runtime.Switches[e.Index])), true
	case ir.Fact:
		return truth(in.fact(e.Index, args)), true
	case ir.Read:
		return in.read(e.Index, args), true
	case ir.Named:
		return in.named(args[0].text), true
	case ir.Choose:
		return in.choose(args[0].items), true
	case ir.Call:
		return in.call(e.Func, args), true
	case ir.Closure:
		return val{fn: e.Func, items: args}, true
	case ir.Apply:
		for _, arg := range args[1:] {
			args[0] = in.apply(args[0], arg)
		}
		return args[0], true
	}
	return val{}, false
}

func (in *interpreter) fact(index int, args []val) bool {
	table := &in.env.Facts[index]
	for row := range table.Len() {
		var stated val
		for i, w := range table.At(row) {
			stated.items = append(stated.items, in.decode(w, in.env.Schema.Facts[index].Args[i].Type))
		}
		if in.compare(stated, val{items: args}) == 0 {
			return true
		}
	}
	return false
}

var functions = map[string]func(float64) float64{"Sqrt": math.Sqrt, "Log": math.Log, "Exp": math.Exp, "Abs": math.Abs}

func (in *interpreter) operate(e *ir.Expr, args []val) val {
	a, b := append(slices.Clone(args), val{})[0], append(slices.Clone(args), val{}, val{})[1]
	switch e.Op {
	case ir.Tuple:
		return val{items: args}
	case ir.Field:
		return a.items[e.Index]
	case ir.Not:
		return truth(!a.holds())
	case ir.Equal:
		return truth(in.compare(a, b) == 0)
	case ir.Less:
		return truth(a.number < b.number)
	case ir.LessEqual:
		return truth(a.number <= b.number)
	case ir.Add:
		return checked(a.number+b.number, e.Type)
	case ir.Subtract:
		return checked(a.number-b.number, e.Type)
	case ir.Multiply:
		return checked(a.number*b.number, e.Type)
	case ir.Divide:
		return checked(a.number/b.number, e.Type)
	case ir.Quotient:
		return checked(math.Floor(a.number/b.number), e.Type)
	case ir.Modulo:
		return checked(a.number-b.number*math.Floor(a.number/b.number), e.Type)
	case ir.Min:
		return slices.MinFunc(args, in.compare)
	case ir.Max:
		return slices.MaxFunc(args, in.compare)
	case ir.Math:
		return checked(functions[e.Text](a.number), e.Type)
	case ir.Truncate:
		return checked(math.Trunc(a.number), e.Type)
	case ir.Present:
		require(!a.none)
	case ir.FamilyWord:
		return val{text: importer.Key(a.text)}
	case ir.ToFloat, ir.Same:
	default:
		return in.operateOnLists(e, a, b)
	}
	return a
}

func (in *interpreter) operateOnLists(e *ir.Expr, a, b val) (list val) {
	switch e.Op {
	case ir.ToSet:
		return in.set(a.items)
	case ir.In:
		return truth(in.contains(b, a))
	case ir.Len:
		return num(len(a.items))
	case ir.Index:
		i := int(b.number)
		require(i >= -len(a.items) && i < len(a.items))
		return a.items[(i+len(a.items))%len(a.items)]
	case ir.Concat:
		list.items = slices.Concat(a.items, b.items)
	case ir.Union:
		return in.set(slices.Concat(a.items, b.items))
	case ir.Intersect, ir.Difference:
		list.items = slices.DeleteFunc(slices.Clone(a.items), func(item val) bool { return in.contains(b, item) == (e.Op == ir.Difference) })
	case ir.Range:
		for n := a.number; n < b.number; n++ {
			list.items = append(list.items, num(n))
		}
	case ir.Words:
		for _, word := range importer.Tokens(a.text) {
			list.items = append(list.items, val{text: word})
		}
	}
	return list
}
