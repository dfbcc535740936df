package check

// This file has the implicit conversions, and picks the type that several expressions are to share.

import (
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// convert makes e fit want, by unifying the two types or by an allowed conversion, or else gives an error.
// The conversions are:
//
//	optional[T] to T                    faults at run time on None
//	T to optional[T]                    changes only the type
//	int to float
//	func[T, bool] to a list or a set    the values in T's domain that pass
//	func[T, int] to func[T, float]      wraps the function
//	list[T] to set[T], and back
//
// The first two combine with the others. None reaches inside a collection: a list[int] is not a list[float].
func (b *body) convert(e *ir.Expr, want *logic.Type) *ir.Expr {
	have := e.Type.Known()
	want = want.Known()
	switch {
	case have.Kind == logic.KindOptional && isRequired(want) && e.Op != ir.Literal:
		// The only optional literal is None, which could never be present and so is a mismatch.
		return b.convert(wrap(ir.Present, have.Elem, e), want)
	case want.Kind == logic.KindOptional && isRequired(have):
		return ir.New(ir.Same, want, e.Pos, b.convert(e, want.Elem))
	case have.Kind == logic.KindInt && want.Kind == logic.KindFloat:
		return intToFloat(e)
	case have.Kind == logic.KindFunc && want.IsCollection():
		if logic.Unify(have, logic.Func(want.Elem, logic.Bool)) {
			return filter(e, want.Elem)
		}
	case returns(have, logic.KindInt) && returns(want, logic.KindFloat):
		if logic.Unify(have.Arg, want.Arg) {
			return b.widen(e, want)
		}
	case have.IsCollection() && want.IsCollection():
		if logic.Unify(have.Elem, want.Elem) {
			return toCollection(e, want)
		}
	}
	if logic.Unify(have, want) {
		return e
	}
	b.diags.Errorf(e.Pos, "type mismatch: expected %s, found %s", want, have)
	standIn := invalid()
	standIn.Type = want
	standIn.Pos = e.Pos
	return standIn
}

// isRequired reports whether t is known to have no None.
func isRequired(t *logic.Type) bool { return !t.Is(logic.KindOptional, logic.KindUnknown) }

// returns reports whether t is a function from one argument to the given kind.
func returns(t *logic.Type, kind logic.Kind) bool { return t.Kind == logic.KindFunc && t.Elem.Is(kind) }

// intToFloat converts a literal at once, and anything else at run time.
func intToFloat(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Literal {
		return &ir.Expr{Op: ir.Literal, Type: logic.Float, Pos: e.Pos, Word: value.Float(float64(e.Word))}
	}
	return wrap(ir.ToFloat, logic.Float, e)
}

// toCollection converts between collections of the same items. A set is a sorted list, so only one way takes work.
func toCollection(e *ir.Expr, want *logic.Type) *ir.Expr {
	if e.Type.Is(logic.KindList) && want.Is(logic.KindSet) {
		return wrap(ir.ToSet, want, e)
	}
	return e
}

// widen wraps a function that returns an int in one that returns a float, so that it can be argmax's key.
func (b *body) widen(key *ir.Expr, want *logic.Type) *ir.Expr {
	params := []logic.Field{{Name: "key", Type: key.Type}, {Name: "item", Type: want.Arg}}
	f := b.newLambda(key.Pos, params, logic.Float)
	whole := ir.New(ir.Apply, logic.Int, key.Pos, ir.Use(f.Params[0]), ir.Use(f.Params[1]))
	f.Body = returning(intToFloat(whole))
	return &ir.Expr{Op: ir.Closure, Type: want, Pos: key.Pos, Func: f, Args: []*ir.Expr{key}}
}

// convertAll converts each of exprs, in place.
func (b *body) convertAll(exprs []*ir.Expr, want *logic.Type) {
	for i, e := range exprs {
		exprs[i] = b.convert(e, want)
	}
}

// toSharedType converts exprs, in place, to one type, which it returns. That is a
// float if ints and floats mix, a set if lists and sets do, and optional if any is.
func (b *body) toSharedType(exprs []*ir.Expr) *logic.Type {
	shared := logic.Unknown()
	optional := false
	for _, e := range exprs {
		optional = optional || e.Type.Is(logic.KindOptional)
		t := bare(e.Type)
		if givesWay(shared, t) {
			shared = t
		}
	}
	if optional {
		shared = logic.Optional(shared)
	}
	b.convertAll(exprs, shared)
	return shared
}

// givesWay reports whether, of two types that meet, it is t that converts to other.
func givesWay(t, other *logic.Type) bool {
	switch t.Known().Kind {
	case logic.KindUnknown:
		return true
	case logic.KindInt:
		return other.Is(logic.KindFloat)
	case logic.KindList, logic.KindFunc:
		return other.Is(logic.KindSet)
	}
	return false
}

// toNumbers converts operands, in place, to one type of number, which it returns.
// That is int if some are ints and none is a float, and otherwise float.
func (b *body) toNumbers(operands []*ir.Expr) *logic.Type {
	some := func(kind logic.Kind) bool {
		return slices.ContainsFunc(operands, func(e *ir.Expr) bool { return e.Type.Is(kind) })
	}
	t := logic.Float
	if some(logic.KindInt) && !some(logic.KindFloat) {
		t = logic.Int
	}
	b.convertAll(operands, t)
	return t
}

// toNumber is toNumbers for one operand.
func (b *body) toNumber(e *ir.Expr) (*ir.Expr, *logic.Type) {
	operands := []*ir.Expr{e}
	t := b.toNumbers(operands)
	return operands[0], t
}
