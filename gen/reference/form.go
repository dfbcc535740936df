package reference

import (
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

var operators = map[*logic.Const]ir.Op{
	logic.Not: ir.Not, logic.Equal: ir.Equal, logic.Less: ir.Less, logic.LessEqual: ir.LessEqual, logic.Plus: ir.Add,
	logic.Minus: ir.Subtract, logic.Times: ir.Multiply, logic.Divide: ir.Divide, logic.In: ir.In, logic.Count: ir.Len,
	logic.Choose: ir.Choose, logic.Named: ir.Named, logic.Entities: ir.Entities,
}

var negations = map[*logic.Const]ir.Op{logic.NotEqual: ir.Equal, logic.More: ir.LessEqual, logic.MoreEqual: ir.Less}

// term evaluates a typed form. scope has the variables' values, outermost first.
func (in *interpreter) term(n *logic.Typed, scope []val) val {
	if n.Op == logic.OpFilter {
		test, domain := in.term(n.Args[0], scope), in.domain(n.Type.Elem)
		return val{items: slices.DeleteFunc(slices.Clone(domain), func(item val) bool { return !in.apply(test, item).holds() })}
	}
	if n.Op == logic.OpTerm {
		if v, ok := in.special(n, scope); ok {
			return v
		}
	}
	args := make([]val, len(n.Args))
	for i, arg := range n.Args {
		isTest := n.Op == logic.OpTerm && n.Term.Shape == logic.ShapeCall && n.Type.Is(logic.KindBool) && n.Term.Const != logic.Choose
		if !isTest || arg.Unwrapped() == nil {
			args[i] = in.term(arg, scope)
		} else if args[i] = in.term(arg.Unwrapped(), scope); args[i].none {
			return truth(false)
		} else if arg.Op == logic.OpToSet {
			args[i] = in.set(args[i].items)
		}
	}
	switch n.Op {
	case logic.OpApply:
		return in.apply(args[0], args[1])
	case logic.OpMember:
		return truth(in.contains(args[0], args[1]))
	case logic.OpToSet:
		return in.set(args[0].items)
	case logic.OpPresent, logic.OpToFloat:
		require(!args[0].none)
		return args[0]
	}
	return in.constant(n, args)
}

// special handles the terms that do not simply evaluate their arguments first.
func (in *interpreter) special(n *logic.Typed, scope []val) (val, bool) {
	switch t := n.Term; {
	case t.Shape == logic.ShapeVar:
		return scope[len(scope)-1-int(t.Index)], true
	case t.Shape == logic.ShapeLiteral:
		return val{number: t.Number, text: t.Text}, true
	case t.Shape == logic.ShapeLambda && t.Bare() != nil:
		return val{fn: in.Consts[t.Bare().Const], items: word(t.Bare())}, true
	case t.Shape == logic.ShapeLambda:
		return val{form: n.Args[0], items: scope}, true
	case t.Shape == logic.ShapeAnd || t.Shape == logic.ShapeOr:
		return in.decide(len(n.Args), t.Shape == logic.ShapeOr, func(i int) (*logic.Term, val) { return n.Args[i].Term, val{form: n.Args[i], items: scope} }, nil), true
	case t.Const == logic.Forall || t.Const == logic.Exists && n.Args[0].Op == logic.OpFilter:
		test := n.Args[0]
		if t.Const == logic.Exists {
			test = test.Args[0]
		}
		domain := in.domain(test.Type.Arg)
		return in.decide(len(domain), t.Const == logic.Exists, func(int) (*logic.Term, val) { return test.Term, in.term(test, scope) }, domain), true
	}
	return val{}, false
}

// decide evaluates n operands, or a test on each of items, until one is decisive.
// In the paper's mode it goes on with those that can make a choice.
func (in *interpreter) decide(n int, decisive bool, operand func(int) (*logic.Term, val), items []val) val {
	decided := false
	for i := range n {
		term, thunk := operand(i)
		if decided && (!in.eager || term.Effect == 0 && !usesFunctions(term)) {
			continue
		}
		if items != nil {
			decided = in.apply(thunk, items[i]).holds() == decisive || decided
		} else {
			decided = in.term(thunk.form, thunk.items).holds() == decisive || decided
		}
	}
	return truth(decided == decisive)
}

func usesFunctions(t *logic.Term) (uses bool) {
	t.Walk(func(t *logic.Term) bool {
		uses = uses || t.Shape == logic.ShapeVar && len(t.Args) > 0
		return true
	})
	return uses
}

func word(t *logic.Term) []val {
	if t.Const.Family {
		return []val{{text: t.Text}}
	}
	return nil
}

func (in *interpreter) constant(n *logic.Typed, args []val) val {
	c := n.Term.Const
	if op, ok := negations[c]; ok {
		return truth(!in.operate(&ir.Expr{Op: op}, args).holds())
	}
	switch op, builtin := operators[c]; {
	case n.Term.Shape == logic.ShapeList:
		return val{items: args}
	case c == logic.Exists:
		return truth(len(args[0].items) > 0)
	case builtin:
		e := &ir.Expr{Op: op, Type: n.Type}
		if v, ok := in.access(e, args); ok {
			return v
		}
		return in.operate(e, args)
	case c.Entry == 0:
		return num(c.Ordinal)
	}
	return in.call(in.Consts[c], append(word(n.Term), args...))
}

func (in *interpreter) domain(t *logic.Type) []val {
	if f := in.Domains[t.String()]; f != nil {
		return in.call(f, nil).items
	}
	return upTo(in.size(t)).items
}

func (in *interpreter) size(t *logic.Type) int {
	return map[logic.Kind]int{logic.KindEntity: len(in.env.IDs), logic.KindBool: 2, logic.KindEnum: len(t.Values)}[t.Kind]
}

// describe gives a value the spelling that Machine.Describe would.
func (in *interpreter) describe(v val, t *logic.Type) value.Datum {
	switch t = t.Known(); {
	case v.none:
		return value.Datum{}
	case t.Kind == logic.KindOptional:
		return in.describe(v, t.Elem)
	case t.Kind == logic.KindBool:
		return value.Datum{Sort: value.SortBool, Number: v.number}
	case t.IsNumber():
		return value.Datum{Sort: value.SortNumber, Number: v.number}
	case t.Kind == logic.KindEntity:
		x := int(v.number)
		return value.Datum{Sort: value.SortEntity, Text: in.env.Name(x), ID: in.env.IDs[x], Namesake: in.env.HasNamesake(x)}
	case t.Kind == logic.KindEnum:
		v.text = t.Values[int(v.number)]
	case t.Kind == logic.KindFunc:
		v.text = v.fn.Name
	}
	d := value.Datum{Sort: value.SortString, Text: v.text}
	if sort, compound := map[logic.Kind]value.Sort{logic.KindList: value.SortList, logic.KindSet: value.SortSet, logic.KindRecord: value.SortRecord}[t.Kind]; compound {
		d.Sort = sort
		for i, item := range v.items {
			if t.Kind == logic.KindRecord {
				d.Items = append(d.Items, in.describe(item, t.Fields[i].Type))
			} else {
				d.Items = append(d.Items, in.describe(item, t.Elem))
			}
		}
	}
	return d
}
