package write

import (
	"cmp"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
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
	// compares marks a link after which "any" would mean "every".
	compares bool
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
	l := cmp.Or(s.comparisonLink(t, x, y), s.likenessLink(t, x, y))
	if l != nil {
		l.compares = true
	}
	return l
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
	if t.Shape == logic.ShapeOr {
		return s.eitherPreposition(t)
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

// eitherPreposition makes one word, such as "in or on", of prepositions that have the same two ends.
func (s *speaker) eitherPreposition(or *logic.Term) (word *vm.Lexeme, first, second *logic.Term) {
	var prepositions []string
	for i, operand := range or.Args {
		part, a, b := s.relation(operand)
		if part == nil || len(part.Preposition) == 0 || i > 0 && (!a.Equal(first) || !b.Equal(second)) {
			return nil, nil, nil
		}
		first, second = a, b
		prepositions = append(prepositions, part.Preposition[0])
	}
	return &vm.Lexeme{Shape: vm.ShapeRelation, Preposition: []string{strings.Join(prepositions, " or ")}}, first, second
}

// side has a relation's words for one of its arguments as the subject.
type side struct{ verbs, prepositions, nouns []string }

// addsNothing reports whether the first verb only leads up to the first preposition, as "lie in" does.
func (words side) addsNothing() bool {
	return strings.HasSuffix(words.verbs[0], " "+words.prepositions[0])
}

func (s *speaker) relationLink(word *vm.Lexeme, forward bool) *link {
	near := side{word.Verb, word.Preposition, word.SubjectNoun}
	far := side{word.ReverseVerb, word.ReversePreposition, word.ObjectNoun}
	if !forward {
		near, far = far, near
	}
	// A verb of one word is a relation's plainest, so it is turned round before a reverse one is used.
	isPlain := len(far.verbs) > 0 && hasPassive(far.verbs[0]) && !strings.Contains(far.verbs[0], " ")
	if !forward && isPlain && !s.sometimes(5) {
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
	if verb := s.usually(far.verbs...); hasPassive(verb) && !word.Symmetric && !hasOwnVerb {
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
	if len(words.prepositions) > 0 && (len(words.verbs) == 0 || words.addsNothing() != s.sometimes(3)) {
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

// stative has the verbs that take no passive, even with their prepositions: nothing "is belonged to".
var stative = text.WordSet("belong consist come go lie become resemble cost weigh lack")

func hasPassive(verb string) bool {
	first, _, _ := strings.Cut(verb, " ")
	return first != "" && first != "be" && first != "have" && !stative[first] && strings.Count(verb, " ") < 2
}
