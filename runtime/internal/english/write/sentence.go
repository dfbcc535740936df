package write

import (
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// An answer is stated flatly from the first of these probabilities up, and called probable from the second.
const (
	certain  = 0.9
	probable = 0.5
)

// Sentence states that a form has this denotation.
func (w *Writer) Sentence(form *logic.Term, denotation value.Datum) string {
	return w.Hedged(form, denotation, 1)
}

// Hedged is Sentence for a denotation that has only this probability.
func (w *Writer) Hedged(form *logic.Term, denotation value.Datum, probability float64) string {
	s := &speaker{Writer: w.about(form)}
	form = s.grouped(withoutReal(form))
	hedge := when(probability < certain, either(probability < probable, "possibly", "probably"))
	if denotation.Sort == value.SortBool {
		return s.verdict(form, denotation.Number != 0, hedge)
	}
	answer := s.conditional(s.answer(form, denotation))
	if answer == "" {
		answer = either(len(denotation.Elements()) > 1, "the answers are ", "the answer is ") + s.datum(denotation).text
	}
	if hedge != "" {
		answer = hedge + ", " + answer
	}
	return join(s.definition(form), sentence(answer))
}

func sentence(statement string) string { return capitalise(strings.TrimSuffix(statement, ".")) + "." }

// verdict says yes or no, and then what is so.
func (s *speaker) verdict(claim *logic.Term, holds bool, hedge string) string {
	verdict := sentence(join(hedge, either(holds, "yes", either(hedge == "", "no", "not"))))
	if !holds {
		claim = negation(claim)
	}
	c := s.clause(claim)
	if c == nil {
		return verdict
	}
	return join(verdict, sentence(join(when(hedge != "", "it seems that"), s.conditional(s.statement(c)))))
}

// answer gives a statement, with no capital or full stop.
func (s *speaker) answer(form *logic.Term, d value.Datum) string {
	if c := s.consequence(form); c != nil {
		return s.tellConsequence(c, d)
	}
	if x := rolesOf(form); x != nil {
		return s.tellRoles(x, d, nil)
	}
	switch part := s.part(form); {
	case part == partWhy:
		return s.tellWhy(form.Args[0], d)
	case part == partWhich:
		return s.tellRoles(form.Args[1], d, form.Args[0])
	case part == partDefined:
		return s.tellMembers(form.Args[0], d)
	case calls(form, logic.Count):
		return s.tellCount(form.Args[0], d.Number)
	case s.isSet(form):
		return s.tellMembers(form, d)
	case (part == vm.PartMost || part == vm.PartLeast) && len(d.Elements()) > 1:
		return s.tellTie(form, d)
	}
	return s.tellValue(form, d)
}

// here is "in this web", or nothing.
func (s *speaker) here() string {
	if len(s.language.Setting) == 0 {
		return ""
	}
	return "in this " + s.language.Setting[0]
}

func equate(subject, complement *phrase) string {
	return join(subject.text, either(subject.plural, "are", "is"), complement.text)
}

func (s *speaker) tellMembers(set *logic.Term, d value.Datum) string {
	q := s.search(set)
	switch {
	case q == nil:
		return ""
	case len(d.Elements()) == 0:
		return s.tellNone(q)
	}
	members := s.datum(d)
	// "The owl eats the mouse" would hide that only rodents were asked about.
	isOpen := q.asked != nil && q.among.isBare() && len(q.among.exceptions) == 0
	switch {
	case isOpen && q.gap() == nil:
		return join(members.text, s.finite(q.asked, members.plural))
	case isOpen && q.gap().subject.definite && !q.asked.negated:
		return s.statement(filled(q.gap(), members))
	}
	described := s.describe(testsOf(set))
	if described == nil {
		return ""
	}
	return equate(s.definite(described, members.plural), members)
}

// tellNone says that a search finds nothing.
func (s *speaker) tellNone(q *search) string {
	none := "no " + s.nominal(q.among, q.asked == nil).text
	switch {
	case q.among.whole != nil && len(q.among.whole.items) > 1 && q.asked != nil && !q.asked.negated:
		none = s.correlated(q.among.whole.items, "nor")
	case q.among.whole != nil:
		none = "none of " + q.among.whole.text
	case q.among.isBare() && len(q.among.exceptions) == 0:
		none = "nothing"
	}
	none = join(none, when(q.among.whole == nil, s.here()))
	switch {
	case q.asked == nil:
		return join("there", either(strings.HasPrefix(none, "no "), "are", "is"), none)
	case q.asked.negated, q.asked.parts != nil, q.asked.object != nil && q.asked.object.negative:
		return join("there is", none, s.relative(q.asked, false))
	case q.gap() != nil && q.gap().subject.definite:
		return s.statement(filled(q.gap(), &phrase{text: none}))
	}
	return join(none, s.finite(q.asked, false))
}

func (s *speaker) tellCount(set *logic.Term, n float64) string {
	q := s.countable(set)
	switch {
	case q == nil:
		return ""
	case n == 0:
		return s.tellNone(q)
	}
	plural := n != 1
	counted := &phrase{text: join(s.numeral(n), s.nominal(q.among, plural).text), plural: plural}
	switch owner := q.among.owner; {
	case q.asked == nil && owner != nil && owner.definite && len(q.among.exceptions) == 0:
		return join(owner.text, either(owner.plural, "have", "has"), s.numeral(n), s.head(q.among, plural))
	case q.asked == nil:
		return join(s.statement(&clause{subject: counted}), s.here())
	case q.gap() != nil && q.gap().subject.definite && !q.asked.negated:
		return s.statement(filled(q.gap(), counted))
	}
	return s.statement(&clause{subject: counted, predicate: q.asked})
}

func (s *speaker) tellValue(form *logic.Term, d value.Datum) string {
	s.several = map[*logic.Term]bool{form: len(d.Elements()) > 1 && !isChain(d)}
	subject := s.value(form)
	if subject == nil || form.Shape == logic.ShapeLiteral || s.isName(form) {
		return ""
	}
	if d.IsCollection() && len(d.Items) == 0 {
		if noun, isDescribed := strings.CutPrefix(subject.text, "the "); isDescribed && !subject.plural {
			return join("there is no", noun, s.here())
		}
		return ""
	}
	answer := s.datum(d)
	word := s.word(form, vm.ShapeMeasure)
	if part := s.part(form); part == partSum || part == partMean {
		word = s.keyWord(form.Args[1])
	}
	if word != nil && len(word.Unit) > 0 {
		answer.text = join(answer.text, either(d.Number == 1, word.Unit[0], s.Plural(word.Unit[0])))
	}
	return equate(subject, answer)
}

func (s *speaker) tellWhy(claim *logic.Term, reason value.Datum) string {
	c := s.clause(claim)
	if c == nil {
		return ""
	}
	if len(reason.Elements()) == 0 {
		return s.statement(c)
	}
	return join(s.statement(c), "because", s.reason(reason))
}
