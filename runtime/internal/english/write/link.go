package write

import (
	"cmp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// link has the words that go between a subject and an object.
type link struct {
	// frame has no verb if English can only say it the other way round.
	frame
	// noun is set if the frame is "is a NOUN of".
	noun string
	// turned has the object as its subject. It is set if it is to be preferred.
	turned frame
	// owned is a noun for the object, as something that the subject has.
	owned string
	// meaning is the same for links that differ only in their words.
	meaning *logic.Term
}

// sameAs takes nil for no link.
func (l *link) sameAs(other *link) bool {
	return l != nil && other != nil && l.meaning != nil && other.meaning != nil && l.meaning.Equal(other.meaning)
}

// Two stand-ins for a link's ends, which no form can hold.
var (
	subjectEnd = logic.Call(&logic.Const{Name: "(subject)", Type: logic.Entity}, "")
	objectEnd  = logic.Call(&logic.Const{Name: "(object)", Type: logic.Entity}, "")
)

// link words what t says of x and y, with x as the subject.
func (s *speaker) link(t, x, y *logic.Term) *link {
	if word, first, second := s.relation(t); word != nil {
		if forward := first.Equal(x) && second.Equal(y); forward || first.Equal(y) && second.Equal(x) {
			return s.relationLink(word, forward)
		}
		return nil
	}
	if other := otherSide(t, x); other != nil && other.Equal(y) {
		return &link{frame: frame{verb: "be"}}
	}
	if l := s.comparisonLink(t, x, y); l != nil {
		return l
	}
	return s.likenessLink(t, x, y)
}

// relation takes apart a claim that one of the theory's words relates two entities.
func (s *speaker) relation(t *logic.Term) (word *vm.Lexeme, first, second *logic.Term) {
	if member, collection := membership(t); member != nil {
		if word = s.word(collection, vm.ShapeRelation); word != nil && len(collection.Args) == 1 {
			return word, collection.Args[0], member
		}
		return nil, nil, nil
	}
	if word = s.word(t, vm.ShapeRelation); word != nil && len(t.Args) == 2 {
		return word, t.Args[0], t.Args[1]
	}
	if calls(t, logic.Equal) {
		for i, side := range t.Args {
			if word = s.word(side, vm.ShapeFunction); word != nil && !t.Args[1-i].Closed() {
				return &vm.Lexeme{Shape: vm.ShapeFunction, ObjectNoun: word.Noun}, side.Args[0], t.Args[1-i]
			}
		}
	}
	return nil, nil, nil
}

// side has a relation's words for one of its arguments as the subject.
type side struct{ verbs, prepositions, nouns []string }

func (s *speaker) relationLink(word *vm.Lexeme, forward bool) *link {
	near := side{word.Verb, word.Preposition, word.SubjectNoun}
	far := side{word.ReverseVerb, word.ReversePreposition, word.ObjectNoun}
	if !forward {
		near, far = far, near
	}
	// A relation's verb is its plainest word, so it is turned round before a reverse one is used.
	if !forward && len(far.verbs) > 0 && hasPassive(far.verbs[0]) && !s.sometimes(5) {
		near.verbs, near.prepositions = nil, nil
	}
	l := &link{frame: s.activeFrame(near), owned: s.usually(far.nouns...)}
	turned := s.activeFrame(far)
	hasOwnVerb := l.verb != ""
	if len(near.nouns) > 0 && (!hasOwnVerb && turned.verb == "" || s.sometimes(4)) {
		l.noun = s.usually(near.nouns...)
		l.frame = s.nounFrame(l.noun, word.Shape == vm.ShapeFunction)
		return l
	}
	if verb := s.usually(far.verbs...); hasPassive(verb) && !word.Symmetric && (!hasOwnVerb || s.sometimes(8)) {
		l.frame = plainFrame("be", s.Participle(verb)+" by")
	}
	if l.verb == "" && turned.verb == "" && l.owned != "" {
		turned = s.nounFrame(l.owned, word.Shape == vm.ShapeFunction)
	}
	if l.verb == "" || hasOwnVerb == s.sometimes(4) {
		l.turned = turned
	}
	if l.verb == "" && l.turned.verb == "" {
		return nil
	}
	return l
}

func (s *speaker) activeFrame(words side) frame {
	if len(words.prepositions) > 0 && (len(words.verbs) == 0 || s.sometimes(2)) {
		return plainFrame("be", s.usually(words.prepositions...))
	}
	verb := s.usually(words.verbs...)
	if rest, ok := strings.CutPrefix(verb, "be "); ok {
		return plainFrame("be", rest)
	}
	return frame{verb: verb}
}

func (s *speaker) nounFrame(noun string, unique bool) frame {
	return frame{"be", either(unique, "the "+noun, indefinite(noun)), s.Plural(noun)}.then("of")
}

func hasPassive(verb string) bool {
	first, _, _ := strings.Cut(verb, " ")
	return first != "" && first != "be" && first != "have" && strings.Count(verb, " ") < 2
}

// linked takes apart what t says of x into a link and its object, which may be quantified or coordinated.
func (s *speaker) linked(t, x *logic.Term) (*link, *phrase) {
	if q := s.quantifier(t); q != nil {
		if l, restriction := s.linkAmong(q, x.Shift(1)); l != nil {
			return l, s.quantified(q, restriction)
		}
	}
	objects := entitiesIn(t)
	if len(t.Args) == 2 && t.Args[1].Shape == logic.ShapeLiteral {
		objects = append(objects, t.Args[1])
	}
	for _, y := range objects {
		if y.Equal(x) {
			continue
		}
		if l := s.link(t, x, y); l != nil {
			l.meaning = replace(replace(t, y, objectEnd), x, subjectEnd)
			return l, s.value(y)
		}
	}
	if l := s.link(t, x, x); l != nil && l.verb != "" {
		return &link{frame: frame{l.verb, join(l.one, "itself"), join(l.many, "themselves")}}, &phrase{definite: true}
	}
	return s.linkedToSeveral(t, x)
}

// linkAmong finds the tests of a quantifier that tie its variable to x. The others restrict the variable.
func (s *speaker) linkAmong(q *quantifier, x *logic.Term) (l *link, restriction []*logic.Term) {
	ties, rest := partition(q.scope, about(x))
	if len(ties) == 0 || len(rest) > 0 && !q.intersects {
		return nil, nil
	}
	tie := logic.And(ties...)
	l = s.link(tie, x, it)
	for i := 0; l == nil && q.intersects && len(ties) > 1 && i < len(ties); i++ {
		if l = s.link(ties[i], x, it); l != nil {
			tie, rest = ties[i], slices.Concat(rest, without(ties, i))
		}
	}
	if l != nil {
		l.meaning = replace(replace(tie, x, subjectEnd), it, objectEnd)
	}
	return l, slices.Concat(q.restriction, rest)
}

// linkedToSeveral finds one link that all the operands of "and" or "or" share.
func (s *speaker) linkedToSeveral(t, x *logic.Term) (shared *link, objects *phrase) {
	conjunction := either(t.Shape == logic.ShapeAnd, "and", "or")
	isPositive := func(operand *logic.Term) bool { return denied(operand) == nil }
	if t.Shape == logic.ShapeAnd && !slices.ContainsFunc(t.Args, isPositive) {
		t, conjunction = distributed(t), "nor"
	}
	if t.Shape != logic.ShapeAnd && t.Shape != logic.ShapeOr {
		return nil, nil
	}
	var parts []*phrase
	for _, operand := range t.Args {
		l, object := s.linked(operand, x)
		if object == nil || !l.sameAs(cmp.Or(shared, l)) {
			return nil, nil
		}
		shared, parts = l, append(parts, object)
	}
	slices.SortStableFunc(parts, func(a, b *phrase) int { return int(a.weight - b.weight) })
	words := make([]string, len(parts))
	for i, part := range parts {
		words[i] = part.text
	}
	last := parts[len(parts)-1]
	plural := conjunction == "and" || last.plural
	return shared, &phrase{text: s.correlated(words, conjunction), plural: plural, weight: last.weight}
}
