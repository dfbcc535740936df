package write

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// This file words the phrases of std/layout that relate more than two things.

func callsNamed(t *logic.Term, name string) bool {
	return t.Shape == logic.ShapeCall && t.Const.Name == name
}

// byDistance takes apart "the chair closest to the door", or returns nil.
func (s *speaker) byDistance(tests []*logic.Term, key *logic.Term, most bool) *ranking {
	if !callsNamed(key, vm.Distance) || len(key.Args) != 2 || !key.Args[0].Equal(it) || mentions(key.Args[1], it) {
		return nil
	}
	from := key.Args[1]
	isNotItself := func(t *logic.Term) bool {
		return calls(t, logic.NotEqual) && slices.ContainsFunc(t.Args, from.Equal)
	}
	among := s.describe(slices.DeleteFunc(slices.Clone(tests), isNotItself))
	origin := s.value(from)
	if among == nil || origin == nil {
		return nil
	}
	place := join(either(most, "farthest from", "closest to"), origin.text)
	best := &predicate{frame: plainFrame("be", place), reduces: true, weight: origin.weight}
	return &ranking{among: among, best: best}
}

// between words that x lies between two things, or returns nil.
func (s *speaker) between(t, x *logic.Term) *predicate {
	if !callsNamed(t, vm.Between) || len(t.Args) != 3 || !t.Args[0].Equal(x) {
		return nil
	}
	first, second := s.someOf(t.Args[1]), s.someOf(t.Args[2])
	if first == nil || second == nil {
		return nil
	}
	place := join("between", first.text, "and", second.text)
	return &predicate{frame: plainFrame("be", place), reduces: true, weight: second.weight}
}

// someOf words any one member of a set.
func (s *speaker) someOf(set *logic.Term) *phrase {
	tests := testsOf(set)
	if len(tests) == 1 && calls(tests[0], logic.Equal) {
		if only := otherSide(tests[0], it); only != nil {
			return s.value(only)
		}
	}
	return s.quantified(&quantifier{determiner: some}, tests)
}
