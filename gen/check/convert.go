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
//	int to float                        optional ones too
//	func[T, bool] to a list or a set    the values in T's domain that pass
//	func[T, int] to func[T, float]      wraps the function; likewise to an optional result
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
	case isOptional(have, logic.KindInt) && isOptional(want, logic.KindFloat):
		return b.optionalToFloat(e, want)
	case have.Kind == logic.KindFunc && want.Kind == logic.KindFunc && widens(have.Elem, want.Elem):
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

// isOptional reports whether t is None or a value of the given kind.
func isOptional(t *logic.Type, kind logic.Kind) bool {
	return t.Is(logic.KindOptional) && bare(t).Is(kind)
}

// widens reports whether a function's result must be converted to be of type want, and loses nothing by it.
func widens(result, want *logic.Type) bool {
	toFloat := bare(result).Is(logic.KindInt) && bare(want).Is(logic.KindFloat)
	if want.Is(logic.KindOptional) {
		return toFloat || isRequired(result) && logic.Unify(result, bare(want))
	}
	return toFloat && isRequired(result)
}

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

// widen wraps a function in one that converts its result, so that it can be argmax's key, for example.
func (b *body) widen(key *ir.Expr, want *logic.Type) *ir.Expr {
	params := []logic.Field{{Name: "key", Type: key.Type}, {Name: "item", Type: want.Arg}}
	f := b.newLambda(key.Pos, params, want.Elem)
	result := ir.New(ir.Apply, key.Type.Known().Elem, key.Pos, ir.Use(f.Params[0]), ir.Use(f.Params[1]))
	f.Body = returning(b.convert(result, want.Elem))
	return &ir.Expr{Op: ir.Closure, Type: want, Pos: key.Pos, Func: f, Args: []*ir.Expr{key}}
}

// optionalToFloat converts an optional int. It does so in a function, so that e is evaluated only once.
func (b *body) optionalToFloat(e *ir.Expr, want *logic.Type) *ir.Expr {
	f := b.newLambda(e.Pos, []logic.Field{{Name: "a", Type: e.Type}}, want)
	b.checkBody(f, standardCode(optionalToFloat))
	return callOf(f, want, e.Pos, []*ir.Expr{e})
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
