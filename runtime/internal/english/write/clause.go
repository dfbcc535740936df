package write

import (
	"strings"

	"github.com/p3-lang/p3/runtime/logic"
)

// clause is a claim in words.
type clause struct {
	subject *phrase
	// predicate is nil if the claim is that the subject exists.
	predicate *predicate
	// fixed, if set, is a whole statement that cannot be turned into a question.
	fixed string
	// indirect asks for "Is it true that", since turning it round would blur the meaning.
	indirect bool
}

// clause words a closed claim.
func (s *speaker) clause(t *logic.Term) *clause {
	if x, p := s.having(t); p != nil {
		if subject := s.value(x); subject != nil {
			return &clause{subject: subject, predicate: p}
		}
	}
	if c := s.aboutEntity(t); c != nil {
		return c
	}
	if c := s.aboutSome(t); c != nil {
		return c
	}
	if c := s.aboutValues(t); c != nil {
		return c
	}
	if claim := denied(t); claim != nil {
		if c := s.clause(claim); c != nil {
			return &clause{fixed: "it is not true that " + s.statement(c)}
		}
	}
	if t.Shape != logic.ShapeAnd && t.Shape != logic.ShapeOr {
		return nil
	}
	statements := make([]string, len(t.Args))
	for i, operand := range t.Args {
		c := s.clause(operand)
		if c == nil {
			return nil
		}
		statements[i] = s.statement(c)
	}
	if t.Shape == logic.ShapeOr {
		return &clause{fixed: "either " + strings.Join(statements, " or ")}
	}
	return &clause{fixed: strings.Join(statements, " and ")}
}

// aboutEntity takes an entity in the claim as its subject, if it can one of which the claim is active.
func (s *speaker) aboutEntity(t *logic.Term) (best *clause) {
	entities := entitiesIn(t)
	if len(entities) == 2 && s.sometimes(5) {
		entities[0], entities[1] = entities[1], entities[0]
	}
	for _, x := range entities {
		p := s.predicate(t, x)
		if p == nil || isClumsy(p, t) {
			continue
		}
		subject := s.value(x)
		if subject == nil {
			continue
		}
		c := &clause{subject: subject, predicate: p}
		if p.gap == nil {
			return c
		}
		if best == nil {
			best = filled(p.gap, subject)
		}
	}
	return best
}

// isClumsy reports whether another subject, or "it is not true that", would say t better than p does.
func isClumsy(p *predicate, t *logic.Term) bool {
	if p.link == nil {
		return p.parts != nil && denied(t) != nil
	}
	isQuantified := !p.object.definite && (calls(t, logic.Exists) || calls(negation(t), logic.Exists))
	return p.link.verb == "" && p.verb == "be" && p.gap == nil || p.link.compares && isQuantified
}

// filled puts an object in a gap.
func filled(gap *clause, object *phrase) *clause {
	p := &predicate{frame: gap.predicate.then(object.text), negated: gap.predicate.negated}
	return &clause{subject: gap.subject, predicate: p}
}

// aboutSome takes a quantifier as the subject.
func (s *speaker) aboutSome(t *logic.Term) *clause {
	q := s.quantifier(t)
	if claim := denied(t); q == nil && claim != nil && s.part(claim) == partAll {
		q = s.quantifier(claim)
		q.determiner = notEvery
	}
	if q == nil {
		return nil
	}
	restriction, scope := q.restriction, q.scope
	if q.intersects {
		restriction, scope = s.splitSubject(scope)
	}
	c := &clause{subject: s.quantified(q, restriction), indirect: q.determiner == the || q.determiner == notEvery}
	if len(scope) > 0 {
		c.predicate = s.predicate(logic.And(scope...), it)
	}
	if c.subject == nil || len(scope) > 0 && c.predicate == nil {
		return nil
	}
	return c
}

// splitSubject picks the tests that make a short subject: its adjectives and one noun.
func (s *speaker) splitSubject(tests []*logic.Term) (subject, rest []*logic.Term) {
	hasNoun := false
	return partition(tests, func(t *logic.Term) bool {
		if t.Size > 5 {
			return s.enumerated(t) != nil
		}
		p := s.predicate(t, it)
		isHead := p != nil && p.noun != "" && p.owner == nil && !hasNoun
		hasNoun = hasNoun || isHead
		return isHead || p != nil && p.adjective != ""
	})
}

// aboutValues words a comparison of two numbers or other values.
func (s *speaker) aboutValues(t *logic.Term) *clause {
	left, op, right := comparison(t, func(side *logic.Term) bool { return side.Shape != logic.ShapeLiteral })
	if op == nil {
		return nil
	}
	if calls(left, logic.Count) && calls(right, logic.Count) && op != logic.NotEqual {
		these, those := s.describe(testsOf(left.Args[0])), s.describe(testsOf(right.Args[0]))
		if these != nil && those != nil {
			words := countWords[op]
			more := join(words[0], s.nominal(these, true).text, words[1], s.nominal(those, true).text)
			return &clause{subject: &phrase{text: more, plural: true}}
		}
	}
	subject, other := s.value(left), s.value(right)
	if subject == nil || other == nil {
		return nil
	}
	relation := s.bound(op, false)
	if op == logic.Equal && !isNumber(right) {
		relation = "the same as"
	}
	return &clause{subject: subject, predicate: &predicate{frame: plainFrame("be", join(relation, other.text))}}
}

func (s *speaker) statement(c *clause) string {
	switch {
	case c.fixed != "":
		return c.fixed
	case c.predicate == nil:
		return join("there", either(c.subject.plural, "are", "is"), c.subject.text)
	}
	return join(c.subject.text, s.finite(c.predicate, c.subject.plural))
}

// inverted puts a simple clause's auxiliary first.
func inverted(c *clause) string {
	plural := c.subject.plural
	if c.predicate == nil {
		return join(either(plural, "are", "is"), "there", c.subject.text)
	}
	return join(auxiliary(c.predicate, plural), c.subject.text, afterAuxiliary(c.predicate, plural))
}

// inverts reports whether c makes a clear question with its auxiliary first. A negative one would expect "yes".
func (c *clause) inverts() bool {
	if c.fixed != "" || c.indirect || c.subject.negative {
		return false
	}
	return c.predicate == nil || c.predicate.parts == nil && !c.predicate.negated
}

// whether asks if a clause is true, with no question mark.
func (s *speaker) whether(c *clause) string {
	if c.inverts() && (s.condition != nil || !s.sometimes(6)) {
		if rest, isVague := strings.CutPrefix(c.subject.text, "something"); isVague && !s.sometimes(3) {
			c = &clause{subject: &phrase{text: "anything" + rest}, predicate: c.predicate}
		}
		return inverted(c)
	}
	return "is it true that " + s.statement(c)
}
