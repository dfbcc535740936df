package write

import (
	"strings"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// rolesOf returns x, if form asks which tests x passes.
func rolesOf(form *logic.Term) *logic.Term {
	if form.Shape != logic.ShapeLambda {
		return nil
	}
	if body := form.Args[0]; body.Shape == logic.ShapeVar && len(body.Args) == 1 && body.Args[0].Closed() {
		return body.Args[0]
	}
	return nil
}

func (s *speaker) askRoles(x *logic.Term) string {
	who := s.value(x)
	if who == nil {
		return ""
	}
	is, does := either(who.plural, "are", "is"), either(who.plural, "do", "does")
	return s.pick(
		join("what is the role of", who.text),
		join("what role", does, who.text, "play"),
		join("what", is, who.text),
		join("what kind of", s.usually(s.anything.Noun...), is, who.text),
		join(who.text, is, s.pick("a", "an example of a", "classified as a"), blank+"."),
	)
}

// kind words a test that one noun or adjective names.
func (s *speaker) kind(test *logic.Term) *predicate {
	if test.Shape != logic.ShapeLambda {
		return nil
	}
	if p := s.predicate(test.Args[0], it); p != nil && p.verb == "be" && !p.negated {
		return p
	}
	return nil
}

func (s *speaker) askDefinition(test *logic.Term) string {
	kind := s.kind(test)
	switch {
	case kind == nil:
		return ""
	case kind.noun == "":
		return join("what does", kind.one, "mean")
	}
	return s.usually("what is "+kind.one, "define "+kind.noun+".", join("what does", kind.noun, "mean"))
}

// kinds words each test in a list, after a subject. It is nil if one has no words.
func (s *speaker) kinds(list *logic.Term, plural bool) (words []string) {
	if list.Shape != logic.ShapeList {
		return nil
	}
	for _, test := range list.Args {
		kind := s.kind(test)
		if kind == nil {
			return nil
		}
		words = append(words, kind.rest(plural))
	}
	return words
}

func (s *speaker) askWhichKind(list, x *logic.Term) string {
	who := s.value(x)
	if who == nil {
		return ""
	}
	kinds := s.kinds(list, who.plural)
	return when(kinds != nil, join(either(who.plural, "are", "is"), who.text, series(kinds, "or")))
}

// tellRoles says which tests x passes. offered is the list to choose from, if there is one.
func (s *speaker) tellRoles(x *logic.Term, d value.Datum, offered *logic.Term) string {
	who := s.value(x)
	if who == nil {
		return ""
	}
	var roles []string
	for _, item := range d.Elements() {
		roles = append(roles, s.role(item, who.plural))
	}
	if len(roles) > 0 {
		return equate(who, &phrase{text: series(roles, "and")})
	}
	if offered == nil {
		return join(who.text, either(who.plural, "have", "has"), "no known role", s.here())
	}
	kinds := s.kinds(offered, who.plural)
	return when(kinds != nil, equate(who, &phrase{text: s.correlated(kinds, "nor")}))
}

// definition gives the doc of the kind that a form asks to have defined, as a sentence.
func (s *speaker) definition(form *logic.Term) string {
	if s.part(form) != partDefined || form.Args[0].Bare() == nil {
		return ""
	}
	test := form.Args[0].Bare()
	doc, kind := strings.TrimSpace(s.lexeme(test.Const, test.Text).Doc), s.kind(form.Args[0])
	condition, isTest := strings.CutPrefix(doc, "Whether ")
	switch {
	case doc == "":
		return ""
	case isTest && kind != nil && strings.HasPrefix(condition, "x "):
		return sentence(join("something is", kind.one, "if it", condition[len("x "):]))
	case isTest && kind != nil:
		return sentence(join(`"`+capitalise(either(kind.noun != "", kind.noun, kind.one))+`" says whether`, condition))
	}
	return sentence(doc)
}
