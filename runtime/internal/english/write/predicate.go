package write

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// predicate words what t says of x.
func (s *speaker) predicate(t, x *logic.Term) *predicate {
	s.effort += int(t.Size)
	if s.effort > mostEffort || !mentions(t, x) {
		return nil
	}
	if word := s.word(t, vm.ShapeTest); word != nil && t.Args[0].Equal(x) {
		return s.test(word)
	}
	if p := s.between(t, x); p != nil {
		return p
	}
	if p := s.outcome(t, x); p != nil {
		return p
	}
	if subject, p := s.having(t); p != nil && subject.Equal(x) {
		return p
	}
	if l, object := s.linked(t, x); object != nil {
		return s.transitive(l, object)
	}
	if claim := denied(t); claim != nil {
		return s.denial(claim, x)
	}
	if t.Shape == logic.ShapeAnd || t.Shape == logic.ShapeOr {
		return s.compound(t, x)
	}
	if p := s.measured(t, x); p != nil {
		return p
	}
	if member, collection := membership(t); member != nil && member.Equal(x) {
		return s.memberOf(collection)
	}
	return s.throughOwned(t, x)
}

// test words a test or an attribute's value. word may be nil.
func (s *speaker) test(word *vm.Lexeme) *predicate {
	switch {
	case word == nil:
		return nil
	case len(word.Noun) > 0 && (len(word.Adjective)+len(word.Verb) == 0 || !s.sometimes(3)):
		noun := s.usually(word.Noun...)
		return &predicate{frame: frame{"be", indefinite(noun), s.Plural(noun)}, noun: noun, weight: endsInNoun}
	case len(word.Adjective) > 0 && (len(word.Verb) == 0 || !s.sometimes(2)):
		return adjectival(s.usually(word.Adjective...))
	case len(word.Verb) > 0:
		return &predicate{frame: s.activeFrame(side{verbs: word.Verb})}
	}
	return nil
}

func adjectival(adjective string) *predicate {
	isPhrase := strings.Contains(adjective, " ") // such as "at the top", which follows its noun
	return &predicate{frame: plainFrame("be", adjective), adjective: adjective, reduces: isPhrase}
}

// transitive gives a link its object.
func (s *speaker) transitive(l *link, object *phrase) *predicate {
	p := &predicate{frame: l.then(object.text), link: l, object: object, weight: object.weight}
	p.reduces = l.verb == "be" && l.one != "" && l.noun == "" && object.text != ""
	if l.noun != "" && !object.negative {
		p.noun, p.owner = l.noun, object
	}
	if object.afterNot != "" && !l.compares && (strings.HasPrefix(object.text, "none of") || !s.sometimes(2)) {
		p.frame, p.negated = l.then(object.afterNot), true
	}
	// A long subject would keep the reader waiting for its verb.
	if l.turned.verb != "" && (l.verb == "" || object.weight < endsInClause) {
		p.gap = &clause{subject: object, predicate: &predicate{frame: l.turned}}
	}
	switch {
	case l.verb == "" && l.owned != "":
		p.verb = "have"
		p.frame = p.then("as " + indefinite(l.owned))
	case l.verb == "":
		gap := s.statement(p.gap)
		p.frame, p.negated = frame{"be", "something that " + gap, "things that " + gap}, false
		p.weight = endsInClause
	}
	return p
}

// denial words that claim is false of x.
func (s *speaker) denial(claim, x *logic.Term) *predicate {
	if twice := denied(claim); twice != nil {
		return s.predicate(twice, x)
	}
	p := s.predicate(claim, x)
	switch {
	case p == nil:
		return nil
	case p.parts != nil:
		return s.compound(distributed(claim), x)
	case p.negated, p.object != nil && p.object.negative:
		return nil
	}
	negated := &predicate{frame: p.frame, negated: true, weight: p.weight, link: p.link, object: p.object}
	if p.gap != nil && p.object.definite && p.verb != "have" {
		negated.gap = &clause{subject: p.object, predicate: &predicate{frame: p.link.turned, negated: true}}
	}
	return negated
}

// distributed denies "and" or "or" by denying its operands, since "not" cannot plainly cover several verbs.
func distributed(t *logic.Term) *logic.Term {
	operands := make([]*logic.Term, len(t.Args))
	for i, operand := range t.Args {
		operands[i] = negation(operand)
	}
	if t.Shape == logic.ShapeAnd {
		return logic.Or(operands...)
	}
	return logic.And(operands...)
}

// compound words "and" or "or". Tests that make a noun phrase are one: "is a red cube".
func (s *speaker) compound(t, x *logic.Term) *predicate {
	operands := t.Args
	if t.Shape == logic.ShapeAnd {
		operands = idioms(operands)
	}
	if len(operands) < 2 {
		return nil
	}
	parts := s.predicates(operands, x)
	if parts == nil {
		return nil
	}
	if t.Shape == logic.ShapeOr {
		return s.coordinate(parts, "or")
	}
	if d := s.arrange(slices.Clone(parts)); d.noun != "" && len(d.clauses) == 0 {
		one := s.nominal(d, false)
		article := when(!isMass(d.noun), inflect.Article(one.text))
		return &predicate{frame: frame{"be", join(article, one.text), s.nominal(d, true).text}, weight: one.weight}
	}
	return s.coordinate(parts, "and")
}

// predicates is nil unless each test has words.
func (s *speaker) predicates(tests []*logic.Term, x *logic.Term) []*predicate {
	parts := make([]*predicate, len(tests))
	for i, test := range tests {
		if parts[i] = s.predicate(test, x); parts[i] == nil {
			return nil
		}
	}
	return parts
}

func (s *speaker) memberOf(collection *logic.Term) *predicate {
	set := s.set(collection)
	if set == nil {
		return nil
	}
	words := frame{"be", join(when(set.plural, "one of"), set.text), "among " + set.text}
	return &predicate{frame: words, weight: set.weight}
}

// throughOwned words a claim about the one entity that x has: "has a capital that is large".
func (s *speaker) throughOwned(t, x *logic.Term) *predicate {
	for _, arg := range t.Args {
		if len(arg.Args) == 1 && !arg.Args[0].Equal(x) && arg.Binds() == 0 {
			arg = arg.Args[0]
		}
		word := s.word(arg, vm.ShapeFunction)
		if word == nil || len(word.Noun) == 0 || !arg.Args[0].Equal(x) {
			continue
		}
		if p := s.predicate(t, arg); p != nil {
			owned := join(indefinite(s.usually(word.Noun...)), s.relative(p, false))
			return &predicate{frame: plainFrame("have", owned), weight: endsInClause}
		}
	}
	return nil
}
