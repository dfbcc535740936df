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
	s := &speaker{Writer: w}
	form = s.grouped(form)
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
	case calls(form, logic.Count) && s.isSet(form.Args[0]):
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
	case q.asked.negated || q.asked.parts != nil:
		return join("there is", none, s.relative(q.asked, false))
	case q.gap() != nil && q.gap().subject.definite:
		return s.statement(filled(q.gap(), &phrase{text: none}))
	}
	return join(none, s.finite(q.asked, false))
}

func (s *speaker) tellCount(set *logic.Term, n float64) string {
	q := s.search(set)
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

func (s *speaker) tellTie(form *logic.Term, d value.Datum) string {
	best := s.superlative(form)
	if best == nil {
		return ""
	}
	return join(s.datum(d).text, "tie as", best.text)
}

func (s *speaker) tellValue(form *logic.Term, d value.Datum) string {
	subject := s.value(form)
	if subject == nil || form.Shape == logic.ShapeLiteral || s.isName(form) {
		return ""
	}
	if d.IsCollection() && len(d.Items) == 0 {
		return join("there is nothing", s.here(), "that is", subject.text)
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

func (s *speaker) tellConsequence(c *consequence, d value.Datum) string {
	items := d.Elements()
	switch {
	case c.result != nil && len(items) == 0:
		return join("no change", s.here(), "would cause", infinitive(c.result))
	case c.result != nil:
		result := c.result.predicate
		would := join(c.result.subject.text, "would", result.verb, result.rest(c.result.subject.plural))
		return join(would, "if", s.listed(items, "or").text)
	case len(items) == 0:
		return join("nothing else", s.here(), "is known to change")
	case c.affected == nil:
		return s.datum(d).text
	}
	var changes []string
	for _, item := range items {
		change := s.changeNamed(item.Text)
		if change == nil {
			return ""
		}
		changes = append(changes, s.finite(change, c.affected.plural))
	}
	s.condition = nil // the reading has it
	if len(changes) > 1 {
		return "some of " + c.affected.text + " " + strings.Join(changes, " and some ")
	}
	return join(c.affected.text, changes[0])
}

func (s *speaker) tellWhy(claim *logic.Term, reason value.Datum) string {
	c := s.clause(claim)
	if c == nil {
		return ""
	}
	return join(s.statement(c), when(len(reason.Elements()) > 0, "because "+s.reason(reason)))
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
