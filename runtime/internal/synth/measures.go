package synth

import (
	"strconv"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// values lists the different values that a function has among a group.
func (s *sampler) values(group, f *logic.Term) []value.Datum {
	return s.ask(s.build("lambda s, f: values_of(s, f)", group, f)).Items
}

// holders lists those of a group for which a function has a value.
func (s *sampler) holders(group, f *logic.Term) crowd {
	return s.members(s.build("lambda s, f, x: s(x) and count(values_of([x], f)) > 0", group, f))
}

// varying draws a function that has a value for most of a group, and not the same for all.
func (s *sampler) varying(functions []*logic.Term, group *logic.Term) *logic.Term {
	return pickWhere(s.random, functions, func(f *logic.Term) bool {
		return len(s.values(group, f)) > 1 && 4*len(s.holders(group, f)) >= 3*len(s.members(group))
	})
}

// bounded compares a measure with a round number near one of its values.
func (s *sampler) bounded(group *logic.Term) *logic.Term {
	m := s.varying(s.measures, group)
	n := round(pick(s.random, s.values(group, m)).Number, 1+s.random.IntN(2))
	if n <= 0 {
		return nil
	}
	operator := pick(s.random, []string{">", ">", ">", "<", "<", ">=", "<="})
	return s.build("lambda c, m, n, x: c(m(x), n)", s.comparison(operator), m, logic.Number(n))
}

// round keeps so many significant digits.
func round(n float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64) // it was just written
	return rounded
}

// compared compares a measure with that of another of the group.
func (s *sampler) compared(group *logic.Term, depth int) *logic.Term {
	m := s.varying(s.measures, group)
	return s.than(m, s.definite(s.holders(group, m), depth))
}

// than draws "more" or "less" of a number than another has, which is given as a quantifier.
func (s *sampler) than(m, other *logic.Term) *logic.Term {
	c := s.comparison(pick(s.random, []string{">", ">", "<"}))
	return s.build("lambda c, m, q, x: q(lambda y: c(m(x), m(y)))", c, m, other)
}

// alike draws "the same ... as" for an attribute, or "a different ... from".
func (s *sampler) alike(group *logic.Term, depth int) *logic.Term {
	f := s.varying(s.attributes, group)
	other := s.definite(s.holders(group, f), depth)
	if s.chance(0.2) {
		return s.build("lambda f, q, x: q(lambda y: f(x) != f(y))", f, other)
	}
	return s.build("lambda f, q, x: q(lambda y: x != y and f(x) == f(y))", f, other)
}

// valueOf asks for a function of one entity, of a kind for which it has values.
func (s *sampler) valueOf(functions []*logic.Term, depth int) *logic.Term {
	f := pick(s.random, functions)
	return s.build("lambda f, a: f(a)", f, s.one(s.holders(s.anything(), f).within(s.subjects()), depth))
}

// summary asks for a function of all of a group: its values, or what a template makes of them.
func (s *sampler) summary(template string, functions []*logic.Term, depth int) *logic.Term {
	group := s.group(s.subjects(), depth)
	return s.build(template, group, s.varying(functions, group))
}
