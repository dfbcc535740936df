package write

import (
	"cmp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/logic"
)

// description is all that a form says of a variable, sorted by where it goes in a noun phrase.
type description struct {
	adjectives []string
	// noun may be empty. owner follows it with "of", and then come the exceptions.
	noun       string
	owner      *phrase
	exceptions []string
	clauses    []*predicate
	// whole is set, and nothing else, for a set that is no noun with modifiers: "the owl and the fox".
	whole *phrase
}

func (d *description) isBare() bool { return d.noun == "" && len(d.adjectives) == 0 }

// describe words the tests of the variable it.
func (s *speaker) describe(tests []*logic.Term) *description {
	if len(tests) == 1 {
		if whole := s.enumerated(tests[0]); whole != nil {
			return &description{whole: whole}
		}
	}
	var exceptions []string
	var others []*logic.Term
	for _, test := range idioms(tests) {
		if left := s.enumerated(denied(test)); left != nil && left.weight == endsInName {
			exceptions = append(exceptions, left.text)
		} else {
			others = append(others, test)
		}
	}
	parts := s.predicates(others, it)
	if parts == nil {
		return nil
	}
	d := s.arrange(s.merged(others, parts))
	d.exceptions = exceptions
	return d
}

// merged joins the predicates that have the same link: "eats both a and b". There is one of them for each test.
func (s *speaker) merged(tests []*logic.Term, parts []*predicate) []*predicate {
	for _, first := range parts {
		var alike, otherTests []*logic.Term
		var others []*predicate
		for i, p := range parts {
			if first.link.sameAs(p.link) {
				alike = append(alike, tests[i])
			} else {
				otherTests, others = append(otherTests, tests[i]), append(others, p)
			}
		}
		if len(alike) < 2 {
			continue
		}
		if l, objects := s.linkedToSeveral(logic.And(alike...), it); objects != nil {
			return append(s.merged(otherTests, others), s.transitive(l, objects))
		}
	}
	return parts
}

// enumerated words a test that names what passes it, or that asks for membership of a set with a name. t may be nil.
func (s *speaker) enumerated(t *logic.Term) *phrase {
	if t == nil {
		return nil
	}
	if other := otherSide(t, it); other != nil && other.Closed() {
		return s.value(other)
	}
	if member, collection := membership(t); member != nil && member.IsVar(0) && collection.Closed() {
		if word, _, _ := s.relation(t); word == nil {
			return s.set(collection)
		}
	}
	if t.Shape != logic.ShapeOr {
		return nil
	}
	list := &phrase{plural: true}
	for _, operand := range t.Args {
		item := s.plainly().enumerated(operand)
		if item == nil {
			return nil
		}
		list.items, list.weight = append(list.items, item.text), max(list.weight, item.weight)
	}
	list.text = series(list.items, "and")
	return list
}

// arrange takes a plain noun as the head if there is one, and otherwise a noun with an owner.
func (s *speaker) arrange(parts []*predicate) *description {
	d := &description{}
	s.lightFirst(parts)
	head := slices.IndexFunc(parts, func(p *predicate) bool { return p.noun != "" && p.owner == nil })
	if head < 0 {
		head = slices.IndexFunc(parts, func(p *predicate) bool {
			return p.noun != "" && (p.weight == endsInName || len(parts) == 1)
		})
	}
	for i, p := range parts {
		switch {
		case i == head:
			d.noun, d.owner = p.noun, p.owner
		case p.adjective != "" && !p.reduces && (head >= 0 || len(parts) > 1):
			d.adjectives = append(d.adjectives, p.adjective)
		default:
			d.clauses = append(d.clauses, p)
		}
	}
	return d
}

// head words a description's adjectives and noun.
func (s *speaker) head(d *description, plural bool) string {
	noun := cmp.Or(d.noun, s.usually(s.anything.Noun...))
	if plural {
		noun = s.Plural(noun)
	}
	return join(strings.Join(d.adjectives, " "), noun)
}

// modifiers words all that follows a description's noun.
func (s *speaker) modifiers(d *description, plural bool) (words string, ending weight) {
	ending = endsInNoun
	if d.owner != nil {
		words, ending = "of "+d.owner.text, d.owner.weight
	}
	for _, exception := range d.exceptions {
		words = join(words, s.usually("other than", "besides", "apart from", "except"), exception)
	}
	clauses := d.clauses
	for len(clauses) > 0 && (len(clauses) == 1 || clauses[0].weight == endsInName) {
		reduced := s.reduced(clauses[0], plural)
		if reduced == "" {
			break
		}
		words, ending = join(words, reduced), max(clauses[0].weight, endsInNoun)
		clauses = clauses[1:]
	}
	if len(clauses) == 0 {
		return words, ending
	}
	return join(words, s.relative(s.coordinate(clauses, "and"), plural)), endsInClause
}

// nominal words a description with no determiner.
func (s *speaker) nominal(d *description, plural bool) *phrase {
	if d.whole != nil {
		return &phrase{text: "of " + d.whole.text, plural: plural, weight: d.whole.weight}
	}
	if d.isBare() && len(d.clauses) == 1 && d.clauses[0].adjective != "" && !d.clauses[0].reduces {
		d = &description{adjectives: []string{d.clauses[0].adjective}, exceptions: d.exceptions}
	}
	modifiers, ending := s.modifiers(d, plural)
	return &phrase{text: join(s.head(d, plural), modifiers), plural: plural, weight: ending}
}

// definite words a description with "the", or with its owner in front.
func (s *speaker) definite(d *description, plural bool) *phrase {
	if d.whole != nil {
		return d.whole
	}
	determiner := "the"
	if d.owner != nil && d.owner.definite && d.owner.weight == endsInName && s.sometimes(3) {
		unowned := *d
		determiner, unowned.owner = possessive(d.owner), nil
		d = &unowned
	}
	p := s.nominal(d, plural)
	p.text, p.definite = join(determiner, p.text), !plural
	return p
}
