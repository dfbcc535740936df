package logic

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// finish works out the fields of t that follow from the others.
func finish(t Term) *Term {
	t.Size = 1
	t.scope = 0
	t.Effect = 0
	switch t.Shape {
	case ShapeVar:
		t.scope = t.Index + 1
		t.head = uint64(t.Index)
	case ShapeCall:
		t.Effect = t.Const.Effect
	}
	t.Hash = value.Mix(t.head, uint64(t.Shape)<<32|uint64(len(t.Args)))
	for _, arg := range t.Args {
		t.Hash = value.Mix(t.Hash, arg.Hash)
		t.Size = min(t.Size+arg.Size, math.MaxInt32/2) // shared subterms could overflow it
		t.scope = max(t.scope, arg.scope)
		t.Effect |= arg.Effect
	}
	if t.Shape == ShapeLambda {
		t.scope = max(t.scope-1, 0)
	}
	return &t
}

// smallVars spares the commonest terms an allocation.
var smallVars = func() (vars [16]*Term) {
	for i := range vars {
		vars[i] = finish(Term{Shape: ShapeVar, Index: int32(i)})
	}
	return vars
}()

// Var is a variable applied to args.
func Var(index int, args ...*Term) *Term {
	if len(args) == 0 && index < len(smallVars) {
		return smallVars[index]
	}
	return finish(Term{Shape: ShapeVar, Index: int32(index), Args: args})
}

func literal(t *Type, text string, number float64) *Term {
	head := value.Mix(weights.Hash(t.Name+text), math.Float64bits(number))
	return finish(Term{Shape: ShapeLiteral, Literal: t, Text: text, Number: number, head: head})
}

// The boolean literals.
var (
	True  = literal(Bool, "", 1)
	False = literal(Bool, "", 0)
)

// Text is a string literal.
func Text(s string) *Term { return literal(String, s, 0) }

// Number is a numeric literal: an int if n is whole, so that 2 and 2.0 are one form.
func Number(n float64) *Term {
	if n == math.Trunc(n) && math.Abs(n) <= value.MaxInt {
		return literal(Int, "", float64(int64(n)))
	}
	return literal(Float, "", n)
}

// Call applies c, indexed by word if it is a family, to args. Arguments that
// are missing are taken by new lambdas.
func Call(c *Const, word string, args ...*Term) *Term {
	missing := max(c.Arity-len(args), 0)
	all := make([]*Term, 0, len(args)+missing)
	for _, arg := range args {
		all = append(all, arg.Shift(missing))
	}
	for i := range missing {
		all = append(all, Var(missing-1-i))
	}
	head := value.Mix(weights.Hash(c.Name), weights.Hash(word))
	t := finish(Term{Shape: ShapeCall, Const: c, Text: word, Args: all, head: head})
	for range missing {
		t = Lambda(t)
	}
	return t
}

// Lambda binds variable 0 in body. It drops a lambda that only passes its
// variable on, unless that would leave a constant short of arguments.
func Lambda(body *Term) *Term {
	if canDropArgument(body) {
		last := len(body.Args) - 1
		if body.Args[last].IsVar(0) {
			rest := body.With(body.Args[:last])
			if !rest.Uses(0) {
				return rest.Shift(-1)
			}
		}
	}
	return rawLambda(body)
}

// canDropArgument reports whether t is an application that is still a term without its last argument.
func canDropArgument(t *Term) bool {
	switch t.Shape {
	case ShapeVar:
		return len(t.Args) > 0
	case ShapeCall:
		return len(t.Args) > t.Const.Arity
	}
	return false
}

// rawLambda is Lambda without its simplification.
func rawLambda(body *Term) *Term { return finish(Term{Shape: ShapeLambda, Args: []*Term{body}}) }

// And is the conjunction of operands.
func And(operands ...*Term) *Term { return connect(ShapeAnd, True, operands) }

// Or is the disjunction of operands.
func Or(operands ...*Term) *Term { return connect(ShapeOr, False, operands) }

// ListOf is a list literal.
func ListOf(items ...*Term) *Term { return finish(Term{Shape: ShapeList, Args: items}) }

// connect flattens, sorts and prunes the operands of "and" or "or". Smaller operands sort first,
// which is also the cheapest order to run them in.
func connect(shape Shape, neutral *Term, operands []*Term) *Term {
	flat := make([]*Term, 0, len(operands)+2)
	for _, operand := range operands {
		if operand.Shape == shape {
			flat = append(flat, operand.Args...)
		} else if operand.Hash != neutral.Hash {
			flat = append(flat, operand)
		}
	}
	slices.SortFunc(flat, Compare)
	// An operand that makes a new choice each time is no repeat of itself.
	flat = slices.CompactFunc(flat, func(a, b *Term) bool { return a.Effect&Chooses == 0 && a.Equal(b) })
	switch len(flat) {
	case 0:
		return neutral
	case 1:
		return flat[0]
	}
	return finish(Term{Shape: shape, Args: flat})
}

// With is t with other arguments, in canonical form.
func (t *Term) With(args []*Term) *Term {
	if slices.Equal(args, t.Args) {
		return t
	}
	switch t.Shape {
	case ShapeLambda:
		return Lambda(args[0])
	case ShapeAnd:
		return And(args...)
	case ShapeOr:
		return Or(args...)
	}
	changed := *t
	changed.Args = args
	return finish(changed)
}

// Map is t with each argument changed, in canonical form. It is nil if any of them becomes nil.
func (t *Term) Map(change func(arg *Term) *Term) *Term {
	return t.MapAt(func(_ int, arg *Term) *Term { return change(arg) })
}

// MapAt is Map for a change that depends on the argument's position. It copies nothing if nothing changes.
func (t *Term) MapAt(change func(i int, arg *Term) *Term) *Term {
	var args []*Term
	for i, arg := range t.Args {
		changed := change(i, arg)
		if changed == nil {
			return nil
		}
		if changed == arg {
			continue
		}
		if args == nil {
			args = make([]*Term, len(t.Args))
			copy(args, t.Args)
		}
		args[i] = changed
	}
	if args == nil {
		return t
	}
	return t.With(args)
}
