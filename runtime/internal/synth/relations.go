package synth

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// partners lists the objects to which some of a group have a relation.
func (s *sampler) partners(r, group *logic.Term) crowd {
	// Defined gives the group itself. As a closed call, it is worked out once, and not again for each object.
	found := s.run(s.build("lambda r, f, y: any_of(defined(f), lambda x: r(y, x))", r, group))
	return crowdOf(found.Datum).within(s.subjects())
}

// relating lists all that have a relation to something.
func (s *sampler) relating(r *logic.Term) crowd {
	found, seen := s.domains[r.Hash]
	if !seen {
		found = s.partners(s.flip(r), s.anything())
		s.domains[r.Hash] = found
	}
	return found
}

// relation draws one that some of a group have, with its objects. So a word gets only arguments that suit it.
func (s *sampler) relation(group *logic.Term) (r *logic.Term, objects crowd) {
	members := s.members(group)
	fits := func(r *logic.Term) bool { return slices.ContainsFunc(s.relating(r), members.has) }
	r = pickWhere(s.random, s.relations, fits)
	if r != nil && isEquation(r) && s.chance(0.7) {
		r = pickWhere(s.random, s.relations, fits) // a function is mostly asked for directly
	}
	return r, s.partners(r, group)
}

// isEquation reports whether a relation was made from a function.
func isEquation(r *logic.Term) bool {
	for r.Shape == logic.ShapeLambda {
		r = r.Args[0]
	}
	return r.Const == logic.Equal
}

// related draws a relation with its object.
func (s *sampler) related(group *logic.Term, depth int) *logic.Term {
	r, objects := s.relation(group)
	if r == nil {
		return nil
	}
	return s.build("lambda q, r, x: q(lambda y: r(y, x))", s.object(objects, depth), r)
}

// object draws a quantifier over some of a crowd, as the grammar's DP: a test of a test.
func (s *sampler) object(among crowd, depth int) *logic.Term {
	const only = "lambda f, p: exists(p) and not exists(lambda x: p(x) and not f(x))"
	nests := depth > 0
	return s.either(
		way{given(s.hasNames() || nests, 60), func() *logic.Term { return s.definite(among, depth) }},
		way{given(nests, 60), func() *logic.Term { return s.build(some, s.described(among, depth-1)) }},
		way{5, func() *logic.Term { return s.build(some, s.head(among)) }},
		way{1, func() *logic.Term { return s.build("lambda f, p: all_of(f, p)", s.group(among, depth-1)) }},
		way{1, func() *logic.Term { return s.build(only, s.noun(among)) }},
		way{given(s.hasNames(), 1), func() *logic.Term {
			return s.build(only, s.build("lambda a, x: x == a", s.name(among)))
		}},
		way{given(s.hasNames(), 4), func() *logic.Term {
			a, b := s.twoNames(among)
			conjunction := pick(s.random, []string{"and", "or"})
			return s.build("lambda a, b, p: p(a) "+conjunction+" p(b)", a, b)
		}},
	)
}

// unrelated draws a relation and a name to which none of a group has it, though they have it to others of its kind.
func (s *sampler) unrelated(group *logic.Term) *logic.Term {
	r, objects := s.relation(group)
	kind := s.members(s.head(objects))
	if !s.hasEverything && 2*len(kind.within(objects)) < len(kind) {
		return nil // too few of the kind are objects to show that it suits the relation
	}
	return s.build("lambda r, a: r(a)", r, s.name(kind.without(objects)))
}

// tally draws a count of what each of a group is related to, which is not the same for all.
func (s *sampler) tally(group *logic.Term) *logic.Term {
	r, objects := s.relation(group)
	if r == nil || isEquation(r) {
		return nil
	}
	tally := s.build("lambda r, f, x: count(lambda y: f(y) and r(y, x))", r, s.head(objects))
	if len(s.values(group, tally)) < 2 {
		return nil
	}
	return tally
}

// counted draws a bound on a tally, as in "has at least two".
func (s *sampler) counted(group *logic.Term) *logic.Term {
	tally := s.tally(group)
	n := pick(s.random, s.values(group, tally)).Number
	return s.build("lambda b, m, x: b(m(x))", s.countBound(n), tally)
}

// countBound draws a test of a count that mentions n. It is nil if that is zero, for which English has "no".
func (s *sampler) countBound(n float64) *logic.Term {
	if n < 1 {
		return nil
	}
	operators := []string{"==", "==", ">", "<="}
	if n > 1 {
		operators = append(operators, ">=", ">=", "<")
	}
	return s.build("lambda c, n, m: c(m, n)", s.comparison(pick(s.random, operators)), logic.Number(n))
}

// outnumbering compares a tally with that of a named entity.
func (s *sampler) outnumbering(group *logic.Term) *logic.Term {
	return s.than(s.tally(group), s.build(raised, s.name(s.members(group))))
}

// sharing draws "the same ... as": being related to something that a named entity is related to.
func (s *sampler) sharing(group *logic.Term) *logic.Term {
	r, objects := s.relation(group)
	if r == nil || isEquation(r) {
		return nil
	}
	const template = "lambda r, f, a, x: x != a and exists(lambda z: f(z) and r(z, x) and r(z, a))"
	return s.build(template, r, s.head(objects), s.name(s.members(group)))
}
