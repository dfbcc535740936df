package pal

import (
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

const (
	// maxDepth is how far below its root, not counting lambdas, a term is split.
	maxDepth = 2
	// maxFree bounds the variables that an argument abstracts over.
	maxFree = 2
	// A conjunction of more than maxSubsetOperands gives up only single operands, or all but one.
	maxSubsetOperands = 5
)

// halves is a split of a term into a function and its argument.
type halves struct{ function, argument *logic.Term }

// splitTerm lists the ways to write a closed term as one constant-bearing term applied to another.
func splitTerm(t *logic.Term) []halves {
	var s splitter
	s.descend(t, 0, hole{fill: func(replacement *logic.Term) *logic.Term { return replacement }})
	return s.found
}

type splitter struct{ found []halves }

// hole is a place in the term being split.
type hole struct {
	// lambdas counts those around the place.
	lambdas int
	// fill returns the whole term with something else there.
	fill func(*logic.Term) *logic.Term
}

// descend tries the parts of t, which lies at a place in the whole term.
func (s *splitter) descend(t *logic.Term, depth int, at hole) {
	if t.Shape == logic.ShapeAnd {
		s.trySubsets(t, at)
	}
	if t.Shape != logic.ShapeLambda {
		depth++
	}
	if depth > maxDepth || isAtom(t) {
		return
	}
	for i, part := range t.Args {
		within := hole{
			lambdas: at.lambdas + t.Binds(),
			fill: func(replacement *logic.Term) *logic.Term {
				args := slices.Clone(t.Args)
				args[i] = replacement
				return at.fill(t.With(args))
			},
		}
		s.try(part, within)
		s.descend(part, depth, within)
	}
}

// trySubsets tries the conjunctions of some of a conjunction's operands.
func (s *splitter) trySubsets(and *logic.Term, at hole) {
	n := len(and.Args)
	for one := range n {
		s.trySubset(and, at, func(i int) bool { return i == one })
		s.trySubset(and, at, func(i int) bool { return i != one })
	}
	if n > maxSubsetOperands {
		return
	}
	for subset := range uint(1) << n {
		size := bits.OnesCount(subset)
		if size > 1 && size < n-1 {
			s.trySubset(and, at, func(i int) bool { return subset&(1<<i) != 0 })
		}
	}
}

func (s *splitter) trySubset(and *logic.Term, at hole, isTaken func(operand int) bool) {
	var taken, rest []*logic.Term
	for i, operand := range and.Args {
		if isTaken(i) {
			taken = append(taken, operand)
		} else {
			rest = append(rest, operand)
		}
	}
	fill := func(replacement *logic.Term) *logic.Term {
		return at.fill(logic.And(append(rest, replacement)...))
	}
	s.try(logic.And(taken...), hole{lambdas: at.lambdas, fill: fill})
}

// try takes part out as an argument that abstracts over its free variables. The function has a
// new outermost parameter in the part's place, applied to those variables.
func (s *splitter) try(part *logic.Term, at hole) {
	free := part.Free()
	if len(free) > maxFree || !hasConstant(part) {
		return
	}
	argument := part.Rename(func(i int) int { return len(free) - 1 - slices.Index(free, i) })
	passed := make([]*logic.Term, len(free))
	for i, index := range free {
		argument = logic.Lambda(argument)
		passed[i] = logic.Var(index)
	}
	function := logic.Lambda(at.fill(logic.Var(at.lambdas, passed...)))
	isRepeat := slices.ContainsFunc(s.found, func(h halves) bool {
		return h.function.Hash == function.Hash && h.argument.Hash == argument.Hash
	})
	if hasConstant(function) && !isRepeat {
		s.found = append(s.found, halves{function: function, argument: argument})
	}
}

// argumentType infers the type of the argument in a split of a term of type whole. It is not ok if
// the split is ill-typed, or the argument is nothing that a phrase would mean.
func (h halves) argumentType(whole *logic.Type) (typ *logic.Type, ok bool) {
	typ = logic.Unknown()
	if _, err := logic.Fragment(h.argument, typ); err != nil {
		return nil, false
	}
	if _, err := logic.Fragment(h.function, logic.Func(typ, whole)); err != nil {
		return nil, false
	}
	typ = typ.Settle()
	return typ, isPlausibleArgument(h.argument, typ)
}

// isPlausibleArgument rejects an argument that only hands a function on to something else, and one
// with several parameters unless it is a plain relation.
func isPlausibleArgument(t *logic.Term, typ *logic.Type) bool {
	// relationSize is the size of lambda x: lambda y: r(x, y).
	const relationSize = 5
	params, _ := typ.Split(3)
	takesFunction := slices.ContainsFunc(params, func(param *logic.Type) bool { return param.Kind == logic.KindFunc })
	switch len(params) {
	case 0:
		return true
	case 1:
		return !takesFunction || !onlyPassesOn(t)
	case 2:
		return !takesFunction && t.Size == relationSize
	}
	return false
}

// onlyPassesOn reports whether t is lambda x: f(x) for some f.
func onlyPassesOn(t *logic.Term) bool {
	if t.Shape != logic.ShapeLambda {
		return false
	}
	body := t.Args[0]
	return len(body.Args) == 1 && body.Args[0].IsVar(0)
}

// isAtom reports whether t is a literal, or a call such as entity('name') that only makes sense whole.
func isAtom(t *logic.Term) bool {
	if t.Shape == logic.ShapeCall {
		return len(t.Args) == 1 && t.Args[0].Literal == logic.String
	}
	return t.Shape == logic.ShapeLiteral
}

// eachConstant visits the parts of t that a word must account for. "Or" is one, and "and" is not.
func eachConstant(t *logic.Term, visit func(*logic.Term)) {
	t.Walk(func(t *logic.Term) bool {
		if t.Shape == logic.ShapeCall || t.Shape == logic.ShapeLiteral || t.Shape == logic.ShapeOr {
			visit(t)
		}
		return !isAtom(t)
	})
}

func hasConstant(t *logic.Term) (found bool) {
	eachConstant(t, func(*logic.Term) { found = true })
	return found
}
