package write

import (
	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// consequence is a question whose answers are changes or events.
type consequence struct {
	// affected is set if it asks how that entity changes, and result if it asks what brings that event about.
	// Otherwise it asks what follows.
	affected *phrase
	result   *clause
}

// consequence takes a form apart, if it is such a question.
func (s *speaker) consequence(form *logic.Term) *consequence {
	if form.Shape != logic.ShapeLambda || !s.isCause(form.Args[0]) {
		return nil
	}
	first, second := form.Args[0].Args[0], form.Args[0].Args[1]
	switch {
	case first.IsVar(0):
		if result := s.event(second); result != nil {
			return &consequence{result: result}
		}
	case second.Shape != logic.ShapeVar || !s.supposing(first):
	case second.IsVar(0):
		return &consequence{}
	default:
		if affected := s.value(second.Args[0]); affected != nil {
			return &consequence{affected: affected}
		}
	}
	return nil
}

// infinitive writes "the owl to decrease".
func infinitive(c *clause) string {
	return join(c.subject.text, "to", c.predicate.verb, c.predicate.rest(c.subject.plural))
}

func (s *speaker) askConsequence(c *consequence) string {
	if c.result != nil {
		cause := s.pick("what would cause", "what could cause", "what causes", "which change would cause")
		return join(cause, infinitive(c.result))
	}
	happens := s.pick("what happens", "what would happen", "what will happen")
	if c.affected == nil {
		return happens
	}
	if word := s.word(s.condition, vm.ShapeChange); len(word.Noun) > 0 && s.sometimes(6) {
		noun, who := s.pick(word.Noun...), s.supposed.subject
		s.condition = nil
		return join("how would", inflect.Article(noun), noun, s.pick("in", "of"), who.text, "affect", c.affected.text)
	}
	how := join("how would", c.affected.text, s.pick("change", "be affected"))
	return s.usually(join(happens, "to", c.affected.text), how)
}

func (s *speaker) tellConsequence(c *consequence, d value.Datum) string {
	items := d.Elements()
	switch {
	case c.result != nil && len(items) == 0:
		return join("no change", s.here(), "would cause", infinitive(c.result))
	case c.result != nil:
		result := c.result.predicate
		would := join(c.result.subject.text, "would", result.verb, result.rest(c.result.subject.plural))
		return join(would, "if", s.listed(items, "or").text)
	case len(items) == 0 && c.affected != nil:
		return join(c.affected.text, either(c.affected.plural, "are", "is"), "not known to change")
	case len(items) == 0:
		return join("nothing else", s.here(), "is known to change")
	case c.affected == nil:
		return s.datum(d).text
	}
	var changes []*predicate
	for _, item := range items {
		change := s.changeNamed(item.Text)
		if change == nil {
			return ""
		}
		changes = append(changes, change)
	}
	s.condition = nil // the reading has it
	if len(changes) == 1 {
		return s.statement(&clause{subject: c.affected, predicate: changes[0]})
	}
	ways := make([]string, len(changes))
	for i, change := range changes {
		ways[i] = join(change.verb, change.rest(c.affected.plural))
	}
	return join(c.affected.text, "may", series(ways, "or"))
}
