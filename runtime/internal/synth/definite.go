package synth

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// The quantifiers that the grammar makes of an entity, and of a group with "some".
const (
	raised = "lambda a, p: p(a)"
	some   = "lambda f, p: exists(lambda x: f(x) and p(x))"
)

// one draws an entity from a crowd: mostly by name, and otherwise by a description that fits it alone.
func (s *sampler) one(among crowd, depth int) *logic.Term {
	nests := depth > 0 || depth == 0 && !s.hasNames()
	return s.either(
		way{given(s.hasNames(), 6), func() *logic.Term { return s.name(among) }},
		way{given(nests && len(s.functions) > 0, 3), func() *logic.Term { return s.belonging(among, depth-1) }},
		way{given(nests && len(s.measures) > 0, 5) + given(nests, 0.5), func() *logic.Term {
			if s.picksOne() {
				return s.best(among, depth)
			}
			return s.the(s.best(among, depth))
		}},
		way{given(nests, 1.5), func() *logic.Term { return s.the(s.described(among, depth-1)) }},
	)
}

// definite is one as a quantifier, which is how the grammar reads a subject or an object.
func (s *sampler) definite(among crowd, depth int) *logic.Term {
	entity := s.one(among, depth)
	if entity == nil || entity.Const == nil || entity.Const.Name != "the_one" {
		return s.build(raised, entity)
	}
	group := entity.Args[0]
	if group.Shape == logic.ShapeCall {
		return s.build(some, group) // a superlative, which keeps its ties
	}
	return s.build("lambda f, p: any_of(f, p)", group)
}

// the makes an entity of a group that has just one member.
func (s *sampler) the(group *logic.Term) *logic.Term {
	if len(s.members(group)) != 1 {
		return nil
	}
	return s.build("lambda one, f: one(f)", s.part(vm.PartThe, "the_one"), group)
}

// belonging draws one of a crowd as what a function gives for another entity.
func (s *sampler) belonging(among crowd, depth int) *logic.Term {
	f := pick(s.random, s.functions)
	owners := s.partners(s.build("lambda f, y, x: x == f(y)", f), s.head(among))
	entity := s.build("lambda f, a: f(a)", f, s.one(owners, depth))
	if len(s.whom(entity).within(among).within(s.subjects())) == 0 {
		return nil
	}
	return entity
}
