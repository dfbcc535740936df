package logic

import (
	"cmp"
	"slices"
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
	// ShapeAnd is the conjunction of two or more Args.
	ShapeAnd
	// ShapeOr is the disjunction of two or more Args.
	ShapeOr
	// ShapeList is the list of Args.
	ShapeList
)

// Term is a logical form or a piece of one. Its Shape says which fields it uses.
// It is made only by this package's functions, and must not be changed.
type Term struct {
	Shape Shape
	// Effect has the effects of all the constants within the term.
	Effect Effect
	Index  int32
	// Size counts the term's nodes.
	Size  int32
	scope int32 // how many enclosing lambdas the term needs
	// Hash is equal for equal terms, and the same in every process.
	Hash    uint64
	Const   *Const
	Literal *Type
	Text    string
	Number  float64
	Args    []*Term
	head    uint64 // the hash of all but Shape and Args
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

// Compare is a total order on terms that depends only on their structure. Smaller terms come first.
func Compare(a, b *Term) int {
	if a == b {
		return 0
	}
	order := cmp.Or(
		cmp.Compare(a.Size, b.Size),
		cmp.Compare(a.Shape, b.Shape),
		cmp.Compare(b.Index, a.Index), // outer variables first
	)
	switch {
	case order != 0:
		return order
	case a.head == b.head:
		return slices.CompareFunc(a.Args, b.Args, Compare)
	case a.Shape == ShapeCall:
		return cmp.Or(cmp.Compare(a.Const.Name, b.Const.Name), cmp.Compare(a.Text, b.Text))
	}
	// Only literals are left to have different heads.
	return cmp.Or(
		cmp.Compare(a.Literal.Kind, b.Literal.Kind),
		cmp.Compare(a.Number, b.Number),
		cmp.Compare(a.Text, b.Text),
	)
}

// Bare returns the call that t wraps if t is just the name of one of the theory's functions, and otherwise nil.
// Such a name is stored as a lambda for each parameter, around a call that passes them on in order.
func (t *Term) Bare() *Term {
	lambdas := 0
	for t.Shape == ShapeLambda {
		lambdas++
		t = t.Args[0]
	}
	if t.Shape != ShapeCall || t.Const.Builtin || len(t.Args) != lambdas || lambdas == 0 {
		return nil
	}
	for i, arg := range t.Args {
		if !arg.IsVar(lambdas - 1 - i) {
			return nil
		}
	}
	return t
}

// Denies reports whether t has a "not" anywhere in it.
func (t *Term) Denies() (found bool) {
	t.Walk(func(part *Term) bool {
		found = found || part.Const == Not
		return !found
	})
	return found
}
