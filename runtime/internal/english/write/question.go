package write

import (
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

const blank = "____"

// question words a whole form.
func (s *speaker) question(form *logic.Term) string {
	form = s.grouped(form)
	// A condition goes only with a true question.
	text := s.ask(form, !s.isAboutChange(form))
	if text == "" || strings.HasSuffix(text, ".") {
		return text
	}
	return s.conditional(text) + "?"
}

// ask gives a question with no mark or, if it is free to, a command or statement with its full stop.
func (s *speaker) ask(form *logic.Term, free bool) string {
	if c := s.consequence(form); c != nil {
		return s.askConsequence(c)
	}
	if x := rolesOf(form); x != nil {
		return s.askRoles(x)
	}
	switch part := s.part(form); {
	case part == partWhy:
		return s.askWhy(form.Args[0])
	case part == partDefined:
		return s.askDefinition(form.Args[0])
	case part == partWhich:
		return s.askWhichKind(form.Args[0], form.Args[1])
	case part == vm.PartMost, part == vm.PartLeast:
		return s.askBest(form)
	case calls(form, logic.Count):
		return s.askCount(form.Args[0], free)
	case s.isSet(form):
		return s.askMembers(form, free)
	case isClaim(form):
		return s.askWhether(form, free)
	}
	return s.askValue(form)
}

// isSet reports whether a form has tests that its members pass.
func (s *speaker) isSet(form *logic.Term) bool {
	isRelated := len(form.Args) == 1 && s.word(form, vm.ShapeRelation) != nil
	return form.Shape == logic.ShapeLambda || calls(form, logic.Entities) || isRelated
}

func (s *speaker) askWhether(claim *logic.Term, free bool) string {
	c := s.clause(claim)
	switch {
	case c == nil:
		return ""
	case free && s.sometimes(4):
		statement := s.statement(c)
		return s.pick("true or false: "+statement, statement, statement+". True or false") + "."
	}
	return s.whether(c)
}

func (s *speaker) askWhy(claim *logic.Term) string {
	c := s.clause(claim)
	if c == nil {
		return ""
	}
	return s.usually("why "+s.whether(c), "explain why "+s.statement(c)+".", "how do we know that "+s.statement(c))
}

// askFor asks what a noun phrase stands for. p may be nil.
func (s *speaker) askFor(p *phrase) string {
	if p == nil {
		return ""
	}
	is := either(p.plural, "are", "is")
	return s.usually(
		join("what", is, p.text),
		join(s.pick("name", "give me", "tell me", "find", "show me", when(p.plural, "list")), p.text)+".",
		p.text,
		when(p.weight < endsInClause, join(p.text, is, blank+".")),
	)
}

func (s *speaker) askValue(form *logic.Term) string {
	if calls(form, logic.Minus) {
		if question := s.askDifference(form.Args[0], form.Args[1]); question != "" {
			return question
		}
	}
	if len(form.Args) != 1 {
		return s.askFor(s.value(form))
	}
	word, owner := s.property(form, form.Args[0]), s.value(form.Args[0])
	if word == nil || owner == nil || len(word.Noun) > 0 && !s.sometimes(2) {
		return s.askFor(s.value(form))
	}
	is, does := either(owner.plural, "are", "is"), either(owner.plural, "do", "does")
	adjective, unit, noun := s.usually(word.More...), s.Plural(s.usually(word.Unit...)), s.usually(word.Noun...)
	return s.pick(
		when(adjective != "" && (noun == "" || s.degrees[adjective] == 1), join("how", adjective, is, owner.text)),
		when(len(word.Unit) > 0, join("how many", unit, does, owner.text, "have")),
		when(word.Shape == vm.ShapeAttribute, join("what", noun, is, owner.text)),
		when(noun != "", s.askFor(s.value(form))),
	)
}

// askDifference asks by how much one count exceeds another.
func (s *speaker) askDifference(larger, smaller *logic.Term) string {
	if !calls(larger, logic.Count) || !calls(smaller, logic.Count) {
		return ""
	}
	these, those := s.describe(testsOf(larger.Args[0])), s.describe(testsOf(smaller.Args[0]))
	if these == nil || those == nil {
		return ""
	}
	return join("how many more", s.nominal(these, true).text, "are there than", s.nominal(those, true).text)
}
