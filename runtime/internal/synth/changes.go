package synth

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// conditional asks what follows from a change to a named entity, or what would bring that change about.
func (s *sampler) conditional(truth bool) *logic.Term {
	cause := s.part(vm.PartCause, s.parts[vm.PartDirectCause])
	direct := s.part(vm.PartDirectCause, s.parts[vm.PartCause])
	all := s.subjects()
	event := s.premise(cause)
	// The fate is a test of an entity: that the event changes it in some way.
	fate := s.either(
		way{3, func() *logic.Term {
			return s.build("lambda cause, e, f, x: cause(e, f(x))", cause, event, pick(s.random, s.changes))
		}},
		way{given(len(s.fates) > 0, 1), func() *logic.Term {
			return s.build("lambda r, e, x: r(e, x)", pick(s.random, s.fates), event)
		}},
	)
	affected := s.members(fate)
	if len(affected) == 0 {
		return nil
	}
	return s.either(
		way{8, func() *logic.Term {
			return s.build("lambda cause, e, a, f: cause(e, f(a))", cause, event, s.name(affected))
		}},
		way{4, func() *logic.Term { return s.both(s.head(affected), fate) }},
		way{1, func() *logic.Term { return s.build("lambda f: count(f)", fate) }},
		way{4, func() *logic.Term {
			if !truth {
				return s.build("lambda f, a: f(a)", fate, s.name(all.without(affected)))
			}
			return s.build("lambda f, a: f(a)", fate, s.name(affected))
		}},
		way{2, func() *logic.Term { return s.inhabited(s.build("lambda c, e, result: c(e, result)", direct, event)) }},
		way{2, func() *logic.Term { return s.inhabited(s.build("lambda c, e, reason: c(reason, e)", direct, event)) }},
	)
}

// premise draws a change to a named entity. One whose only effects are like itself may be "stays the same", of which
// nobody asks the effects.
func (s *sampler) premise(cause *logic.Term) *logic.Term {
	change := pick(s.random, s.changes)
	event := s.build("lambda f, a: f(a)", change, s.name(s.subjects()))
	hasOtherEffect := func(other *logic.Term) bool {
		effects := s.build("lambda cause, e, f, x: cause(e, f(x))", cause, event, other)
		return !other.Equal(change) && len(s.members(effects)) > 0
	}
	if len(s.changes) > 1 && !slices.ContainsFunc(s.changes, hasOtherEffect) {
		return nil
	}
	return event
}

// inhabited returns a set unless it is empty.
func (s *sampler) inhabited(set *logic.Term) *logic.Term {
	if len(s.ask(set).Items) == 0 {
		return nil
	}
	return set
}
