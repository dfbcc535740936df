package reference

// This file evaluates logical forms.

import (
	"fmt"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

// operators gives the operation behind each built-in constant that is one.
var operators = map[*logic.Const]ir.Op{
	logic.Not:       ir.Not,
	logic.Equal:     ir.Equal,
	logic.Less:      ir.Less,
	logic.LessEqual: ir.LessEqual,
	logic.Plus:      ir.Add,
	logic.Minus:     ir.Subtract,
	logic.Times:     ir.Multiply,
	logic.Divide:    ir.Divide,
	logic.In:        ir.In,
	logic.Count:     ir.Len,
	logic.Choose:    ir.Choose,
	logic.Named:     ir.Named,
	logic.Entities:  ir.Entities,
}

// negations gives the operation that each of the other comparisons is the opposite of.
var negations = map[*logic.Const]ir.Op{
	logic.NotEqual:  ir.Equal,
	logic.More:      ir.LessEqual,
	logic.MoreEqual: ir.Less,
}

// term evaluates a typed form. scope has the variables' values, outermost first.
func (in *interpreter) term(n *logic.Typed, scope []val) val {
	if n.Op == logic.OpTerm {
		return in.shape(n, scope)
	}
	first := in.term(n.Args[0], scope)
	switch n.Op {
	case logic.OpFilter:
		return keep(in.domain(n.Type.Elem), func(item val) bool { return in.apply(first, item).holds() })
	case logic.OpApply:
		return in.apply(first, in.term(n.Args[1], scope))
	case logic.OpMember:
		return truth(in.contains(first, in.term(n.Args[1], scope)))
	case logic.OpToSet:
		return in.set(first.items)
	case logic.OpToFloat:
		return first
	case logic.OpPresent:
		abandonIfMissing(first, scope)
		if first.none {
			panic(failure{})
		}
		return first
	}
	panic(fmt.Sprintf("reference: no operation %d of forms", n.Op))
}

// noAnswer ends an execution whose form needs a missing value outside every lambda. The form denotes None.
type noAnswer struct{}

func abandonIfMissing(v val, scope []val) {
	if v.none && len(scope) == 0 {
		panic(noAnswer{})
	}
}

// shape evaluates a node that was written in the form, as opposed to one that typing added.
func (in *interpreter) shape(n *logic.Typed, scope []val) val {
	t := n.Term
	switch t.Shape {
	case logic.ShapeVar:
		return scope[len(scope)-1-int(t.Index)]
	case logic.ShapeLiteral:
		return val{number: t.Number, text: t.Text}
	case logic.ShapeLambda:
		// A function's bare name must keep its identity, since a form may compare or denote it.
		if named := t.Bare(); named != nil {
			return val{fn: in.Consts[named.Const], items: familyWord(named)}
		}
		return val{form: n.Args[0], items: scope}
	case logic.ShapeAnd, logic.ShapeOr:
		return in.connect(n.Args, t.Shape == logic.ShapeOr, scope)
	case logic.ShapeList:
		return val{items: in.terms(n.Args, scope)}
	}
	return in.callTerm(n, scope)
}

func (in *interpreter) terms(nodes []*logic.Typed, scope []val) []val {
	values := make([]val, len(nodes))
	for i, n := range nodes {
		values[i] = in.term(n, scope)
	}
	return values
}

// callTerm evaluates a constant with its arguments.
func (in *interpreter) callTerm(n *logic.Typed, scope []val) val {
	c := n.Term.Const
	switch {
	case c == logic.Forall:
		return in.quantify(n.Args[0], false, scope)
	case c == logic.Exists && n.Args[0].Op == logic.OpFilter:
		return in.quantify(n.Args[0].Args[0], true, scope)
	case n.Type.Is(logic.KindBool) && c != logic.Choose:
		return in.test(n, scope)
	}
	return in.constant(n, in.terms(n.Args, scope))
}

// comparesMissingNumber reports whether arg is an optional number that a call tests for equality.
func comparesMissingNumber(call, arg *logic.Typed) bool {
	c := call.Term.Const
	isEquality := c == logic.Equal || c == logic.NotEqual || c == logic.In
	return isEquality && arg.Type.Is(logic.KindOptional) && arg.Type.Elem.Is(logic.KindInt, logic.KindFloat)
}

// test evaluates a call that gives a bool. Where another call would fault on a missing argument, it is false.
func (in *interpreter) test(n *logic.Typed, scope []val) val {
	args := make([]val, len(n.Args))
	for i, arg := range n.Args {
		optional := arg.Unwrapped()
		if comparesMissingNumber(n, arg) {
			optional = arg
		}
		if optional == nil {
			args[i] = in.term(arg, scope)
			continue
		}
		args[i] = in.term(optional, scope)
		abandonIfMissing(args[i], scope)
		if args[i].none {
			return truth(false)
		}
		if arg.Op == logic.OpToSet {
			args[i] = in.set(args[i].items)
		}
	}
	return in.constant(n, args)
}

// constant applies n's constant to the values of its arguments.
func (in *interpreter) constant(n *logic.Typed, args []val) val {
	c := n.Term.Const
	if op, ok := operators[c]; ok {
		return in.operate(&ir.Expr{Op: op, Type: n.Type}, args)
	}
	if op, ok := negations[c]; ok {
		opposite := in.operate(&ir.Expr{Op: op}, args)
		return truth(!opposite.holds())
	}
	switch {
	case c == logic.Exists:
		return truth(len(args[0].items) > 0)
	case c.Entry == 0: // an enum's value
		return num(c.Ordinal)
	}
	return in.call(in.Consts[c], append(familyWord(n.Term), args...))
}

// familyWord returns a family's word as a first argument, or no arguments for any other constant.
func familyWord(t *logic.Term) []val {
	if t.Const.Family {
		return []val{{text: t.Text}}
	}
	return nil
}

// connect is "or" if decisive is true, and "and" if it is false.
func (in *interpreter) connect(operands []*logic.Typed, decisive bool, scope []val) val {
	result := !decisive
	for _, operand := range operands {
		if result == decisive && !in.evaluatesAnyway(operand.Term) {
			continue
		}
		holds := in.term(operand, scope).holds()
		if holds == decisive {
			result = decisive
		}
	}
	return truth(result)
}

// quantify is exists if decisive is true, and forall if it is false.
func (in *interpreter) quantify(test *logic.Typed, decisive bool, scope []val) val {
	result := !decisive
	for _, item := range in.domain(test.Type.Arg) {
		f := in.term(test, scope)
		if result == decisive && !in.evaluatesAnyway(test.Term) {
			continue
		}
		holds := in.apply(f, item).holds()
		if holds == decisive {
			result = decisive
		}
	}
	return truth(result)
}

// evaluatesAnyway reports whether an operand is evaluated although the result is decided.
// With raw scores it is, if it may make a choice, since that choice's score counts.
func (in *interpreter) evaluatesAnyway(t *logic.Term) bool {
	return in.mode.Raw && (t.Effect != 0 || appliesVariable(t))
}

// appliesVariable reports whether t calls a function that a variable holds, whose effect is not known.
func appliesVariable(t *logic.Term) bool {
	found := false
	t.Walk(func(part *logic.Term) bool {
		found = found || part.Shape == logic.ShapeVar && len(part.Args) > 0
		return true
	})
	return found
}

// domain lists the values that a form ranges over for a type.
func (in *interpreter) domain(t *logic.Type) []val {
	if f := in.Domains[t.String()]; f != nil {
		return in.call(f, nil).items
	}
	return upTo(in.size(t))
}

// size is the number of values of a type that can be counted, and 0 for any other.
func (in *interpreter) size(t *logic.Type) int {
	switch t.Kind {
	case logic.KindEntity:
		return len(in.env.IDs)
	case logic.KindBool:
		return 2
	case logic.KindEnum:
		return len(t.Values)
	}
	return 0
}
