package pal

import (
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

const (
	// maxArguments bounds the arguments that a word takes from the sentence.
	maxArguments = 3
	// maxDepth is how far below its root, not counting lambdas, a term is split.
	maxDepth = 2
	// A longer conjunction gives up only single operands, or all but one.
	maxSubsetOperands = 5
)

// halves is a split of a term into a function and its argument.
type halves struct{ function, argument *logic.Term }

// splitTerm lists the ways to write a closed term as one constant-bearing term applied to another.
func splitTerm(t *logic.Term) []halves {
	var s splitter
	s.descend(t, 0, 0, func(replaced *logic.Term) *logic.Term { return replaced })
	return s.found
}

type splitter struct{ found []halves }

// descend tries the parts of t. rebuild returns the whole term with something else in t's place.
func (s *splitter) descend(t *logic.Term, depth, lambdas int, rebuild func(*logic.Term) *logic.Term) {
	if t.Shape == logic.ShapeAnd {
		s.subsets(t, lambdas, rebuild)
	}
	if t.Shape != logic.ShapeLambda {
		depth++
	}
	if depth > maxDepth || isAtom(t) {
		return
	}
	for i, part := range t.Args {
		within := func(replaced *logic.Term) *logic.Term {
			args := slices.Clone(t.Args)
			args[i] = replaced
			return rebuild(t.With(args))
		}
		s.try(part, lambdas+t.Binds(), within)
		s.descend(part, depth, lambdas+t.Binds(), within)
	}
}

func (s *splitter) subsets(and *logic.Term, lambdas int, rebuild func(*logic.Term) *logic.Term) {
	n := len(and.Args)
	try := func(taken func(int) bool) {
		var part, rest []*logic.Term
		for i, operand := range and.Args {
			if taken(i) {
				part = append(part, operand)
			} else {
				rest = append(rest, operand)
			}
		}
		s.try(logic.And(part...), lambdas, func(replaced *logic.Term) *logic.Term { return rebuild(logic.And(append(rest, replaced)...)) })
	}
	for one := range n {
		try(func(i int) bool { return i == one })
		try(func(i int) bool { return i != one })
	}
	for subset := uint(1); n <= maxSubsetOperands && subset < 1<<n; subset++ {
		if size := bits.OnesCount(subset); size > 1 && size < n-1 {
			try(func(i int) bool { return subset>>i&1 != 0 })
		}
	}
}

// try takes part out as an argument that abstracts over its free variables.
func (s *splitter) try(part *logic.Term, lambdas int, rebuild func(*logic.Term) *logic.Term) {
	free := part.Free()
	if len(free) > 2 || !hasConstant(part) {
		return
	}
	argument := part.Rename(func(i int) int { return len(free) - 1 - slices.Index(free, i) })
	passed := make([]*logic.Term, len(free))
	for i, index := range free {
		argument, passed[i] = logic.Lambda(argument), logic.Var(index)
	}
	function := logic.Lambda(rebuild(logic.Var(lambdas, passed...)))
	if hasConstant(function) && !slices.ContainsFunc(s.found, func(h halves) bool { return h.function.Hash == function.Hash && h.argument.Hash == argument.Hash }) {
		s.found = append(s.found, halves{function, argument})
	}
}

// isAtom reports whether t is a literal, or a call such as city('austin') that only makes sense whole.
func isAtom(t *logic.Term) bool {
	return t.Shape == logic.ShapeLiteral || t.Shape == logic.ShapeCall && len(t.Args) == 1 && t.Args[0].Literal == logic.String
}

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

// types infers the types of a split of a term of type whole. It rejects an
// argument that takes a function or, unless it is one relation, two arguments.
func (h halves) types(whole *logic.Type) (argument *logic.Type, ok bool) {
	argument = logic.Unknown()
	if _, err := logic.Fragment(h.argument, argument); err != nil {
		return nil, false
	}
	if _, err := logic.Fragment(h.function, logic.Func(argument, whole)); err != nil {
		return nil, false
	}
	argument = argument.Settle()
	params, _ := argument.Split(3)
	if slices.ContainsFunc(params, func(t *logic.Type) bool { return t.Kind == logic.KindFunc }) && len(params) > 1 {
		return nil, false
	}
	if len(params) == 1 && params[0].Kind == logic.KindFunc && h.argument.Shape == logic.ShapeLambda && len(h.argument.Args[0].Args) == 1 && h.argument.Args[0].Args[0].IsVar(0) {
		return nil, false
	}
	return argument, len(params) < 2 || len(params) == 2 && h.argument.Size == relationSize
}

// relationSize is the size of lambda x: lambda y: r(x, y).
const relationSize = 5
