package logic

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// Shape tells terms apart.
type Shape uint8

// The shapes of term.
const (
	// ShapeVar is the variable Index, counted outward from 0, applied to Args.
	ShapeVar Shape = iota
	// ShapeLiteral is a Number or Text of type Literal.
	ShapeLiteral
	// ShapeCall is Const, indexed by Text if it is a family, applied to Args.
	ShapeCall
	// ShapeLambda binds a variable in Args[0].
	ShapeLambda
	ShapeAnd
	ShapeOr
	ShapeList
)

// Term is a logical form or a piece of one. It must not be changed.
type Term struct {
	Shape   Shape
	Effect  Effect
	Index   int32
	Size    int32
	scope   int32 // how many enclosing lambdas the term needs
	Hash    uint64
	Const   *Const
	Literal *Type
	Text    string
	Number  float64
	Args    []*Term
	head    uint64 // the hash of all but Args
}

func finish(t Term) *Term {
	t.Size, t.scope, t.Effect = 1, 0, 0
	switch t.Shape {
	case ShapeVar:
		t.scope, t.head = t.Index+1, uint64(t.Index)
	case ShapeCall:
		t.Effect = t.Const.Effect
	}
	t.Hash = value.Mix(t.head, uint64(t.Shape)<<32|uint64(len(t.Args)))
	for _, arg := range t.Args {
		t.Hash = value.Mix(t.Hash, arg.Hash)
		t.Size = min(t.Size+arg.Size, math.MaxInt32/2)
		t.scope = max(t.scope, arg.scope)
		t.Effect |= arg.Effect
	}
	if t.Shape == ShapeLambda {
		t.scope = max(t.scope-1, 0)
	}
	return &t
}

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
	t := finish(Term{Shape: ShapeCall, Const: c, Text: word, Args: all, head: value.Mix(weights.Hash(c.Name), weights.Hash(word))})
	for range missing {
		t = Lambda(t)
	}
	return t
}

// Lambda binds variable 0 in body. It drops a lambda that only passes its
// variable on, unless that would leave a constant short of arguments.
func Lambda(body *Term) *Term {
	n := len(body.Args)
	if n > 0 && (body.Shape == ShapeVar || body.Shape == ShapeCall && n > body.Const.Arity) && body.Args[n-1].IsVar(0) {
		if rest := body.With(body.Args[:n-1]); !rest.Uses(0) {
			return rest.Shift(-1)
		}
	}
	return finish(Term{Shape: ShapeLambda, Args: []*Term{body}})
}

// And is the conjunction of operands.
func And(operands ...*Term) *Term { return connect(ShapeAnd, True, operands) }

// Or is the disjunction of operands.
func Or(operands ...*Term) *Term { return connect(ShapeOr, False, operands) }

// ListOf is a list literal.
func ListOf(items ...*Term) *Term { return finish(Term{Shape: ShapeList, Args: items}) }

// Smaller operands sort first, which is also the cheapest order to run them in.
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

// IsVar reports whether t is just the variable index.
func (t *Term) IsVar(index int) bool {
	return t.Shape == ShapeVar && int(t.Index) == index && len(t.Args) == 0
}

// Closed reports whether t has no free variable.
func (t *Term) Closed() bool { return t.scope == 0 }

// Uses reports whether the variable index is free in t.
func (t *Term) Uses(index int) bool {
	if int(t.scope) <= index {
		return false
	}
	if t.Shape == ShapeVar && int(t.Index) == index {
		return true
	}
	return slices.ContainsFunc(t.Args, func(arg *Term) bool { return arg.Uses(index + t.Binds()) })
}

// Binds is the number of variables that t binds in its arguments.
func (t *Term) Binds() int {
	if t.Shape == ShapeLambda {
		return 1
	}
	return 0
}

// Free lists the free variables of t, outermost first.
func (t *Term) Free() (indexes []int) {
	for i := int(t.scope) - 1; i >= 0; i-- {
		if t.Uses(i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Walk visits t and the terms within it, except below those for which visit is false.
func (t *Term) Walk(visit func(*Term) bool) {
	if visit(t) {
		for _, arg := range t.Args {
			arg.Walk(visit)
		}
	}
}

// Equal reports whether two terms are the same up to the names of variables.
func (t *Term) Equal(other *Term) bool { return t.Hash == other.Hash && Compare(t, other) == 0 }

// Compare is a total order on terms that depends only on their structure.
func Compare(a, b *Term) int {
	if a == b {
		return 0
	}
	if c := cmp.Or(cmp.Compare(a.Size, b.Size), cmp.Compare(a.Shape, b.Shape), cmp.Compare(b.Index, a.Index)); c != 0 {
		return c
	}
	if a.head != b.head {
		if a.Shape == ShapeCall {
			return cmp.Or(cmp.Compare(a.Const.Name, b.Const.Name), cmp.Compare(a.Text, b.Text))
		}
		return cmp.Or(cmp.Compare(a.Literal.Kind, b.Literal.Kind), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Text, b.Text))
	}
	return slices.CompareFunc(a.Args, b.Args, Compare)
}
