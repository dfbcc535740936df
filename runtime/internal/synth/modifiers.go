package synth

import "github.com/p3-lang/p3/runtime/logic"

// modifier draws a test that some of a group pass, and not all.
func (s *sampler) modifier(group *logic.Term, depth int) *logic.Term {
	if len(s.members(group)) < 2 {
		return nil
	}
	return s.splitting(group,
		way{86, func() *logic.Term { return s.plainModifier(group, depth) }},
		way{8, func() *logic.Term { return s.build("lambda f, x: not f(x)", s.simple(group, depth)) }},
		way{3, func() *logic.Term { return s.alternatives(group) }},
	)
}

// simple draws a modifier that compares nothing, and so reads well after "not" or beside "or".
func (s *sampler) simple(group *logic.Term, depth int) *logic.Term {
	return s.splitting(group, s.simpleWays(group, depth)...)
}

func (s *sampler) simpleWays(group *logic.Term, depth int) []way {
	// The weight of qualities grows with their number, so that a lone adjective is not in every question.
	qualities := min(10*float64(len(s.qualities)+3*len(s.texts)), 60)
	return []way{
		{given(len(s.relations) > 0 && depth >= 0, 60), func() *logic.Term { return s.related(group, depth) }},
		{qualities, func() *logic.Term { return s.quality(group) }},
		{given(len(s.nounsHere()) > 1, 6), func() *logic.Term { return s.noun(s.members(group)) }},
	}
}

// plainModifier is modifier with no "not" or "or" at its top.
func (s *sampler) plainModifier(group *logic.Term, depth int) *logic.Term {
	related, measured := len(s.relations) > 0, len(s.measures) > 0
	// With no names, what something is compared with needs a description.
	compares := s.hasNames() || depth > 0
	return s.splitting(group, append(s.simpleWays(group, depth),
		way{given(measured, 4), func() *logic.Term { return s.bounded(group) }},
		way{given(measured && compares, 5), func() *logic.Term { return s.compared(group, depth) }},
		way{given(len(s.attributes) > 0 && compares, 4), func() *logic.Term { return s.alike(group, depth) }},
		way{given(related && depth >= 0, 3), func() *logic.Term { return s.counted(group) }},
		way{given(related && s.hasNames(), 2), func() *logic.Term { return s.outnumbering(group) }},
		way{given(related && s.hasNames(), 1), func() *logic.Term { return s.sharing(group) }},
	)...)
}

// splitting is either, for the tests that split a group.
func (s *sampler) splitting(group *logic.Term, ways ...way) *logic.Term {
	for i, w := range ways {
		ways[i].draw = func() *logic.Term {
			if test := w.draw(); s.splits(group, test) {
				return test
			}
			return nil
		}
	}
	return s.either(ways...)
}

// splits reports whether some of a group pass a test, and not all.
func (s *sampler) splits(group, test *logic.Term) bool {
	passing := len(s.members(s.both(group, test)))
	return passing > 0 && passing < len(s.members(group))
}

// alternatives joins two modifiers with "or", if each adds to the other.
func (s *sampler) alternatives(group *logic.Term) *logic.Term {
	// People join like with like.
	ways := s.simpleWays(group, 0)
	at := s.weighted(ways)
	if at < 0 {
		return nil
	}
	f, g := ways[at].draw(), ways[at].draw()
	first, second := s.members(s.both(group, f)), s.members(s.both(group, g))
	if len(first.without(second)) == 0 || len(second.without(first)) == 0 {
		return nil
	}
	return s.build("lambda f, g, x: f(x) or g(x)", f, g)
}

// quality draws an adjective or a verb, or a text that an attribute has in this environment.
func (s *sampler) quality(group *logic.Term) *logic.Term {
	return s.either(
		way{float64(len(s.qualities)), func() *logic.Term {
			return pickWhere(s.random, s.qualities, func(test *logic.Term) bool { return s.splits(group, test) })
		}},
		way{3 * float64(len(s.texts)), func() *logic.Term {
			f := s.varying(s.texts, group)
			if f == nil {
				return nil
			}
			text := pick(s.random, s.values(group, f)).Text
			if wordsOf(text) == "" {
				return nil
			}
			return s.build("lambda f, text, x: f(x) == text", f, logic.Text(text))
		}},
	)
}
