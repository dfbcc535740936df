package synth

import (
	"github.com/p3-lang/p3/runtime/logic"
)

// A group is a test of an entity that a noun phrase can state. A depth is how many more noun phrases may nest in one.

func (s *sampler) anything() *logic.Term { return s.build("lambda x: True") }

func (s *sampler) both(f, g *logic.Term) *logic.Term {
	return s.build("lambda f, g, x: f(x) and g(x)", f, g)
}

// noun draws one that some of a crowd pass.
func (s *sampler) noun(among crowd) *logic.Term {
	fits := func(noun *logic.Term) bool { return len(s.members(noun).within(among)) > 0 }
	return pickWhere(s.random, s.nounsHere(), fits)
}

// head draws a noun, or sometimes a word for anything.
func (s *sampler) head(among crowd) *logic.Term {
	vague := 0.1
	if s.hasEverything || len(s.nounsHere()) < 2 {
		vague = 0.5
	}
	if noun := s.noun(among); noun != nil && !s.chance(vague) {
		return noun
	}
	return s.anything()
}

// plural draws a head that at least two pass, so that there is something to tell apart.
func (s *sampler) plural(among crowd) *logic.Term {
	return retry(func() *logic.Term {
		head := s.head(among)
		if len(s.members(head)) < 2 {
			return nil
		}
		return head
	})
}

// narrow adds a modifier to a group.
func (s *sampler) narrow(group *logic.Term, depth int) *logic.Term {
	return s.both(group, s.modifier(group, depth))
}

// described draws a head with a modifier, or now and then with two.
func (s *sampler) described(among crowd, depth int) *logic.Term {
	group := s.narrow(s.plural(among), depth)
	if s.chance(0.15) {
		narrower := s.either(
			way{10, func() *logic.Term { return s.narrow(group, 0) }},
			way{given(len(s.members(group)) > 1, 1), func() *logic.Term {
				return s.both(group, s.build("lambda a, x: not x == a", s.name(s.members(group))))
			}},
		)
		if narrower != nil {
			group = narrower
		}
	}
	if len(s.members(group).within(among)) == 0 {
		return nil
	}
	return group
}

// group draws one of at least two members, with or without a modifier.
func (s *sampler) group(among crowd, depth int) *logic.Term {
	group := s.either(
		way{1, func() *logic.Term { return s.plural(among) }},
		way{given(depth >= 0, 1), func() *logic.Term { return s.described(among, depth) }},
	)
	if len(s.members(group)) < 2 {
		return nil
	}
	return group
}

// emptyGroup draws a group that has no member, though things of its kind do pass tests like its modifier.
func (s *sampler) emptyGroup() *logic.Term {
	head := s.plural(s.subjects())
	group := s.both(head, s.either(
		way{given(s.hasNames() && len(s.relations) > 0, 1), func() *logic.Term { return s.unrelated(head) }},
		way{given(len(s.qualities) > 0, 1), func() *logic.Term {
			// Each of two modifiers fits the head, so it is only here that they do not meet.
			first, second := s.quality(head), s.modifier(head, 0)
			if !s.splits(head, first) || second == nil || sharesWord(first, second) {
				return nil
			}
			return s.both(first, second)
		}},
	))
	if v := s.ask(group); !v.exists() || len(v.Items) > 0 {
		return nil
	}
	return group
}

// best draws a superlative: an entity if the theory picks one, and otherwise a set.
func (s *sampler) best(among crowd, depth int) *logic.Term {
	group := s.group(among, depth-1)
	key := s.key(group)
	best := s.build("lambda pick, f, key: pick(f, key)", pick(s.random, s.superlatives()), group, key)
	winners := s.members(best)
	if len(winners.within(among)) == 0 || !s.leads(group, key, winners) {
		return nil
	}
	return best
}

// leads reports whether the winners stand out: they are few, and a single winner has no equal that was passed over.
func (s *sampler) leads(group, key *logic.Term, winners crowd) bool {
	if !s.picksOne() {
		return 2*len(winners) <= len(s.members(group))
	}
	for _, extreme := range []string{"with_most", "with_least"} {
		tied := s.members(s.build("lambda f, key: "+extreme+"(f, key)", group, key))
		if tied.has(winners[0]) {
			return len(tied) == 1
		}
	}
	return false
}

// key draws a number that differs among a group's members: a measure, or a count of what each is related to.
func (s *sampler) key(group *logic.Term) *logic.Term {
	return s.either(
		way{given(len(s.measures) > 0, 4), func() *logic.Term { return s.varying(s.measures, group) }},
		way{given(len(s.relations) > 0, 1), func() *logic.Term { return s.tally(group) }},
	)
}
