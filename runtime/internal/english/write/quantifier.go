package write

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/logic"
)

type determiner int

const (
	some determiner = iota
	no
	the
	every
	notEvery
	only
	counted
)

// quantifier is a claim about how many of the things that pass one list of tests pass another.
type quantifier struct {
	determiner         determiner
	restriction, scope []*logic.Term
	// intersects says that tests may move from the scope to the restriction.
	intersects bool
	// op and number bound a count.
	op     *logic.Const
	number float64
}

// quantifier takes t apart, if it is one.
func (s *speaker) quantifier(t *logic.Term) *quantifier {
	switch part := s.part(t); {
	case calls(t, logic.Exists):
		return &quantifier{determiner: some, scope: testsOf(t.Args[0]), intersects: true}
	case part == partAny:
		return &quantifier{determiner: the, restriction: testsOf(t.Args[0]), scope: testsOf(t.Args[1])}
	case part == partAll:
		return &quantifier{determiner: every, restriction: testsOf(t.Args[0]), scope: testsOf(t.Args[1])}
	case calls(t, logic.Not) && calls(t.Args[0], logic.Exists):
		return &quantifier{determiner: no, scope: testsOf(t.Args[0].Args[0]), intersects: true}
	case t.Shape == logic.ShapeAnd && len(t.Args) == 2:
		return exclusive(t.Args[0], t.Args[1])
	}
	count, op, limit := comparison(t, func(side *logic.Term) bool { return calls(side, logic.Count) })
	if op == nil || op == logic.NotEqual || !isNumber(limit) {
		return nil
	}
	scope := testsOf(count.Args[0])
	return &quantifier{determiner: counted, scope: scope, intersects: true, op: op, number: limit.Number}
}

// exclusive finds "only" in two claims: that some things pass the scope, and that none of them fails one more test.
func exclusive(something, nothingElse *logic.Term) *quantifier {
	if !calls(something, logic.Exists) || !calls(nothingElse, logic.Not) || !calls(nothingElse.Args[0], logic.Exists) {
		return nil
	}
	scope := testsOf(something.Args[0])
	inScope := func(t *logic.Term) bool { return slices.ContainsFunc(scope, t.Equal) }
	shared, extra := partition(testsOf(nothingElse.Args[0].Args[0]), inScope)
	if len(shared) != len(scope) || len(extra) != 1 || denied(extra[0]) == nil {
		return nil
	}
	return &quantifier{determiner: only, restriction: conjuncts(denied(extra[0])), scope: scope}
}

// idioms puts back together the pairs of conjuncts that one word made, and that a longer "and" has scattered.
func idioms(tests []*logic.Term) []*logic.Term {
	for i, first := range tests {
		for j := i + 1; j < len(tests); j++ {
			if exclusive(first, tests[j]) != nil || likeness(first, tests[j:j+1]) != nil {
				return append(idioms(without(without(tests, j), i)), logic.And(first, tests[j]))
			}
		}
	}
	return tests
}

// quantified words a quantifier as a noun phrase.
func (s *speaker) quantified(q *quantifier, restriction []*logic.Term) *phrase {
	others, rest := partition(restriction, func(t *logic.Term) bool { return q.determiner == every && isNotSubject(t) })
	d := s.describe(rest)
	if d != nil && len(others) > 0 {
		d.adjectives = slices.Insert(d.adjectives, 0, "other")
	}
	switch {
	case d == nil, d.whole != nil && len(others) > 0:
		return nil
	case q.determiner == counted:
		return s.counting(q.op, q.number, d)
	case d.whole != nil:
		return wholly(q.determiner, d.whole)
	case d.isBare() && q.determiner != the && q.determiner != only && !s.sometimes(4):
		return s.pronoun(q.determiner, d)
	}
	plural := q.determiner == only || inflect.IsPlural(d.noun) || q.determiner != the && s.sometimes(3)
	p := s.nominal(d, plural)
	switch q.determiner {
	case some:
		p.text = either(plural || isMass(d.noun), "some", inflect.Article(p.text)) + " " + p.text
	case no:
		p.text, p.afterNot, p.negative = "no "+p.text, "any "+p.text, true
	case the:
		p.text, p.definite = "the "+p.text, true
	case every, notEvery:
		all := either(plural, s.pick("all", "all the", "all of the"), "every")
		p.text = join(when(q.determiner == notEvery, "not"), all, p.text)
	default:
		p.text = join(s.usually("only", "nothing but"), p.text)
	}
	return p
}

// isNotSubject reports whether t says that a quantifier's variable differs from the one just outside it.
func isNotSubject(t *logic.Term) bool {
	return calls(t, logic.NotEqual) && slices.ContainsFunc(t.Args, it.Equal) &&
		slices.ContainsFunc(t.Args, logic.Var(1).Equal)
}

var (
	pronouns  = map[determiner]string{some: "something", no: "nothing", every: "everything", notEvery: "not everything"}
	partitive = map[determiner]string{
		some: "one of", no: "none of", every: "all of", notEvery: "not all of", only: "only",
	}
)

// pronoun words a quantifier that has no noun.
func (s *speaker) pronoun(determiner determiner, d *description) *phrase {
	modifiers, weight := s.modifiers(d, false)
	p := &phrase{text: join(pronouns[determiner], modifiers), weight: weight}
	if determiner == no {
		p.afterNot, p.negative = join("anything", modifiers), true
	}
	return p
}

// wholly quantifies over a set that has a determiner of its own.
func wholly(determiner determiner, set *phrase) *phrase {
	p := *set
	if set.plural || determiner == only || determiner == no || determiner == notEvery {
		p.text = join(partitive[determiner], set.text)
		p.plural = set.plural && determiner != some && determiner != no
		p.definite = false
	}
	if determiner == no {
		p.afterNot, p.negative = join(when(set.plural, "any of"), set.text), true
	}
	return &p
}

// counting writes "at least two plants".
func (s *speaker) counting(op *logic.Const, number float64, d *description) *phrase {
	amount := join(s.bound(op, true), s.numeral(number))
	if d.whole != nil {
		return &phrase{text: join(amount, "of", d.whole.text), plural: number != 1, weight: d.whole.weight}
	}
	p := s.nominal(d, number != 1)
	p.text = join(amount, p.text)
	return p
}
