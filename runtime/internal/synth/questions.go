package synth

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// depths has each depth of nesting as often as real questions do.
var depths = []int{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2}

// question draws a whole form, tidied as a parse is, that has an answer worth giving.
func (s *sampler) question() *logic.Term {
	depth := pick(s.random, depths)
	all := s.subjects()
	measured, related, named := len(s.measures) > 0, len(s.relations) > 0, s.hasNames()
	valued := slices.Concat(s.measures, s.attributes)
	// The truth of a claim is drawn first, so that yes and no are even however hard either is to find.
	truth := s.chance(0.5)
	ways := []way{
		{28, func() *logic.Term { return s.described(all, depth) }},
		{3, func() *logic.Term { return s.noun(all) }},
		{2, s.emptyGroup},
		{10, func() *logic.Term { return s.build("lambda f: count(f)", s.described(all, depth)) }},
		{2, func() *logic.Term { return s.build("lambda f: count(f)", s.head(all)) }},
		{0.5, func() *logic.Term { return s.build("lambda f: count(f)", s.emptyGroup()) }},
		{20, func() *logic.Term { return s.claim(truth, depth) }},
		{given(measured, 9) + given(related, 3), func() *logic.Term { return s.best(all, depth+1) }},
		{given(len(valued) > 0, 14), func() *logic.Term { return s.valueOf(valued, depth) }},
		{given(len(s.functions) > 0, 5), func() *logic.Term { return s.belonging(all, depth) }},
		{given(len(valued) > 0, 2), func() *logic.Term { return s.summary("values_of", valued, depth) }},
		{given(measured, 1.5), func() *logic.Term { return s.summary("sum_of", s.measures, depth) }},
		{given(measured, 1), func() *logic.Term { return s.summary("mean_of", s.measures, depth) }},
		{given(len(s.attributes) > 0, 0.5), func() *logic.Term {
			return s.summary("lambda s, f: count(values_of(s, f))", s.attributes, -1)
		}},
		{given(named && (measured || related), 1.5), s.whichIsBest},
		{given(named, 1), s.whichOfTwo},
		{given(named && len(s.nounsHere()) > 1, 1.5), s.whichKind},
		{given(named && s.hasRoles(), 3), func() *logic.Term { return s.build("lambda a, f: f(a)", s.name(all)) }},
		{given(s.hasRoles(), 0.5), func() *logic.Term { return s.build("defined", s.noun(all)) }},
		{given(len(s.topics) > 0, 4), s.topic},
		{given(len(s.explained) > 0, 1.5), s.why},
		{given(named && len(s.changes) > 0, 14), func() *logic.Term { return s.conditional(truth) }},
	}
	if len(s.classifiers) > 0 {
		ways = append(ways,
			way{3, func() *logic.Term { return s.build("lambda f: count(f)", s.noun(all)) }},
			way{1, func() *logic.Term { return s.build("lambda f: count(f)", s.absentClass()) }},
			way{2, func() *logic.Term { return s.build("lambda f: exists(f)", s.noun(all)) }},
			way{2, func() *logic.Term { return s.build("lambda f: exists(f)", s.absentClass()) }},
		)
	}
	for i, w := range ways {
		ways[i].draw = func() *logic.Term { return s.worthwhile(w.draw()) }
	}
	return s.either(ways...)
}

// largest bounds the size of a form, since nobody asks a question with more parts.
const largest = 30

// worthwhile tidies a form, and returns nil unless it has a value in which every entity is worth asking about.
func (s *sampler) worthwhile(form *logic.Term) *logic.Term {
	v := s.ask(form)
	if !v.exists() || v.partial || len(crowdOf(v.Datum).without(s.subjects())) > 0 {
		return nil
	}
	if v.IsCollection() && len(v.Items) == 0 && form.Shape != logic.ShapeLambda {
		return nil
	}
	if form = s.finish(form); form.Size > largest || repeatsName(form) || vagueness(form) > 1 {
		return nil
	}
	return form
}

// hasRoles reports whether a question may ask which tests an entity passes.
func (s *sampler) hasRoles() bool {
	return s.theory.Signature.Enumerable(logic.Func(logic.Entity, logic.Bool))
}

const eitherName = "lambda a, b, x: x == a or x == b"

// whichIsBest draws "which is larger, a or b?"
func (s *sampler) whichIsBest() *logic.Term {
	a, b := s.twoNames(s.subjects())
	pair := s.build(eitherName, a, b)
	return s.build("lambda pick, f, key: pick(f, key)", pick(s.random, s.superlatives()), pair, s.key(pair))
}

// whichOfTwo draws "which is ..., a or b?"
func (s *sampler) whichOfTwo() *logic.Term {
	a, b := s.twoNames(s.subjects())
	pair := s.build(eitherName, a, b)
	return s.both(pair, s.simple(pair, 0))
}

// whichKind draws "is a an f or a g?", where it is one of them.
func (s *sampler) whichKind() *logic.Term {
	kinds := []*logic.Term{pick(s.random, s.nounsHere()), pick(s.random, s.nounsHere())}
	if kinds[0].Bare() == nil || kinds[1].Bare() == nil {
		return nil // a choice between values asks for their attribute
	}
	a := s.name(s.members(kinds[0]).without(s.members(kinds[1])))
	s.random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
	return s.build("lambda f, g, a: which_of([f, g], a)", kinds[0], kinds[1], a)
}

// topic asks for a function of no, one or two named entities.
func (s *sampler) topic() *logic.Term {
	t := pick(s.random, s.topics)
	a, b := s.twoNames(s.subjects())
	parts := []*logic.Term{t.form, a, b}
	return s.build("lambda f: f", parts[:1+t.arity]...)
}

// why asks for the reason of a true claim about named entities.
func (s *sampler) why() *logic.Term {
	c := pick(s.random, s.explained)
	test := logic.Call(c, "")
	if c.Arity == 2 {
		r := s.build("lambda f, y, x: f(x, y)", test)
		test = s.build("lambda r, a: r(a)", r, s.name(s.partners(r, s.anything())))
	}
	return s.build("lambda f, a: why(f(a), True)", test, s.name(s.members(test)))
}

// isTrue reports whether a value is the boolean true.
func isTrue(d value.Datum) bool { return d.Sort == value.SortBool && d.Number != 0 }
