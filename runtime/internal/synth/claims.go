package synth

import "github.com/p3-lang/p3/runtime/logic"

// claim draws a question whose answer is yes, or one whose answer is no. A false claim is a near miss: its subject
// is of a kind that the rest can be true of.
func (s *sampler) claim(truth bool, depth int) *logic.Term {
	all := s.subjects()
	ways := []way{
		{60, func() *logic.Term { return s.claimOfOne(truth, depth) }},
		{12, func() *logic.Term { return s.existence(truth, depth) }},
		{7, func() *logic.Term { return s.universal(truth) }},
		{7, func() *logic.Term {
			group := s.group(all, depth)
			n := len(s.members(group)) + s.random.IntN(3) - 1
			return s.build("lambda b, f: b(count(f))", s.countBound(float64(n)), group)
		}},
		{3, func() *logic.Term {
			f, g := s.group(all, 0), s.group(all, 0)
			first, second := s.members(f), s.members(g)
			if len(first.without(second)) == 0 || len(second.without(first)) == 0 {
				return nil // one holds the other, so there is no need to count
			}
			c := s.comparison(pick(s.random, []string{">", ">", "<", "=="}))
			return s.build("lambda c, f, g: c(count(f), count(g))", c, f, g)
		}},
		{given(s.hasNames(), 3), func() *logic.Term {
			head := s.plural(all)
			a, b := s.twoNames(s.members(head))
			return s.build("lambda f, a, b: f(a) and f(b)", s.plainModifier(head, 0), a, b)
		}},
	}
	for i, w := range ways {
		ways[i].draw = func() *logic.Term { return s.having(truth, w.draw()) }
	}
	return s.either(ways...)
}

// having returns a claim if it has this truth, and otherwise nil.
func (s *sampler) having(truth bool, claim *logic.Term) *logic.Term {
	if v := s.ask(claim); !v.exists() || isTrue(v.Datum) != truth {
		return nil
	}
	return claim
}

// claimOfOne says something of one entity.
func (s *sampler) claimOfOne(truth bool, depth int) *logic.Term {
	head := s.plural(s.subjects())
	// The depth goes to the subject or to the rest.
	subjectDepth := s.random.IntN(depth + 1)
	test := s.modifier(head, depth-subjectDepth)
	if s.chance(0.15) {
		head, test = s.anything(), s.noun(s.subjects())
	}
	among := s.members(s.both(head, test))
	if !truth {
		among = s.members(head).without(among)
	}
	subject := s.one(among.within(s.subjects()), subjectDepth)
	if subject == nil || test == nil || !isName(subject) && sharesWord(subject, test) {
		return nil // "is the red one red?"
	}
	return s.build("lambda f, a: f(a)", test, subject)
}

// existence says that a group has members, or that it has none.
func (s *sampler) existence(truth bool, depth int) *logic.Term {
	template, inhabited := "lambda f: exists(f)", truth
	if s.chance(0.1) {
		template, inhabited = "lambda f: not exists(f)", !truth
	}
	if inhabited {
		return s.build(template, s.described(s.subjects(), depth))
	}
	return s.build(template, s.emptyGroup())
}

// universal says something of all of a group.
func (s *sampler) universal(truth bool) *logic.Term {
	all := s.subjects()
	group := s.group(all, 0)
	// A test that splits the group is false of all of it. One that splits a wider group may be true.
	wider := group
	if truth {
		wider = s.plural(s.members(group))
	}
	test := s.plainModifier(wider, 0)
	if group == nil || test == nil || sharesWord(group, test) {
		return nil
	}
	return s.build("lambda f, p: all_of(f, p)", group, test)
}
