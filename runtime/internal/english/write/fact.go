package write

import (
	"cmp"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Saying is what a test, an attribute or a relation says of its first argument.
type Saying struct {
	// Name is a constant of the signature, and Member its word if it is a family.
	Name, Member string
	// Value is "true" or "false", or else an enum's value or a class.
	Value string
	// Objects are a relation's second arguments. The null datum stands for anything at all, and is only denied.
	Objects []value.Datum
}

// State says some things of one subject, which may be the null datum for "nothing". It is empty if one has no words.
func (w *Writer) State(subject value.Datum, sayings ...Saying) string {
	s := &speaker{Writer: w}
	who := s.party(subject)
	var said []string
	for _, saying := range sayings {
		isVague := subject.Sort == value.SortNull || len(saying.Objects) > 0 && saying.Objects[0].Sort == value.SortNull
		if isVague {
			saying.Value = "true" // "nothing" does the denying
		}
		objects := make([]string, len(saying.Objects))
		for i, object := range saying.Objects {
			objects[i] = s.party(object).text
		}
		p := s.saying(saying, series(objects, either(saying.Value == "false", "or", "and")))
		if p == nil {
			return ""
		}
		if text.Key(subject.Text) == text.Key(saying.Value) && s.isClassifier(saying.Name) {
			who = &phrase{text: "object #" + subject.ID} // it is named for the class that is in question
		}
		said = append(said, s.finite(p, who.plural))
	}
	return sentence(join(who.text, series(said, "and")))
}

func (s *speaker) party(d value.Datum) *phrase {
	if d.Sort == value.SortNull {
		return &phrase{text: "nothing"}
	}
	d.Rivals = nil
	return s.datum(d)
}

// Template words a true instance of a relation of one or two entities, with {0} and {1} for those, {word} for a
// family's word and {value} for a value that is no bool. It is empty for any other relation.
func (w *Writer) Template(r world.Relation) string {
	if !r.OfEntities() {
		return ""
	}
	s := &speaker{Writer: w}
	object := when(len(r.Args) == 2, "{1}")
	isBool := r.Result == nil || r.Result.Is(logic.KindBool)
	switch {
	case !isBool && (r.Family || object != ""):
		noun := either(r.Family, "{word}", spaced(r.Name))
		return join("the", noun, "of {0}", when(object != "", "and {1}"), "is {value}")
	case !isBool:
		return "{0} is {value}"
	case r.Family:
		return join("{0} is {word}", object)
	}
	if p := s.saying(Saying{Name: r.Name, Value: "true"}, object); p != nil {
		return join("{0}", s.finite(p, false))
	}
	return join("{0} is", when(object != "", "in the relation"), `"`+spaced(r.Name)+`"`, when(object != "", "to {1}"))
}

// saying returns nil if there are no words. The object is empty unless it is a relation.
func (s *speaker) saying(saying Saying, object string) (p *predicate) {
	c := s.signature.Lookup(saying.Name)
	if c == nil {
		return nil
	}
	_, result := c.Type.Split(c.Arity)
	if result.Is(logic.KindOptional) {
		result = result.Known().Elem
	}
	switch {
	case !result.Is(logic.KindBool) && object != "":
		return nil
	case !result.Is(logic.KindBool):
		return s.valued(c, result, saying)
	case object != "":
		p = s.related(c, saying.Member, object)
	case c.Family:
		p = s.test(s.lexeme(c, saying.Member))
	default:
		p = s.test(s.words[wordKey{name: c.Name}]) // a bare name does not show its part of speech
	}
	if p != nil {
		p.negated = saying.Value == "false"
	}
	return p
}

func (s *speaker) related(c *logic.Const, member, object string) *predicate {
	word := s.words[wordKey{c.Name, member}]
	if word == nil || word.Shape != vm.ShapeRelation {
		word = improviseRelation(spaced(cmp.Or(member, c.Name)))
	}
	switch l := s.relationLink(word, true); {
	case l != nil && l.verb != "":
		return &predicate{frame: l.then(object)}
	case l != nil && l.owned != "":
		return &predicate{frame: plainFrame("have", join(object, "as", indefinite(l.owned)))}
	}
	return nil
}

func (s *speaker) isClassifier(name string) bool {
	c := s.signature.Lookup(name)
	_, result := c.Type.Split(c.Arity)
	return result.Has(func(t *logic.Type) bool { return t.Is(logic.KindString) })
}

// valued words a class, or the value of an attribute that has words.
func (s *speaker) valued(c *logic.Const, result *logic.Type, saying Saying) *predicate {
	switch {
	case s.classNouns[c.Name]:
		return s.test(&vm.Lexeme{Noun: []string{saying.Value}})
	case result.Is(logic.KindString):
		return adjectival(saying.Value)
	case s.words[wordKey{c.Name, saying.Member}] == nil || !result.Is(logic.KindEnum):
		return nil
	}
	word := s.words[wordKey{name: result.Known().Name + "." + saying.Value}]
	return cmp.Or(s.test(word), adjectival(spaced(saying.Value)))
}
