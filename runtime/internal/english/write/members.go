package write

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// search is a question about a set's members, split into what it asks among and what it asks of them.
type search struct {
	among *description
	// asked is nil if the question is only what there is.
	asked *predicate
}

func (s *speaker) search(set *logic.Term) *search {
	tests := testsOf(set)
	named := slices.IndexFunc(tests, func(t *logic.Term) bool { return s.enumerated(t) != nil })
	if named >= 0 && len(tests) > 1 {
		asked := s.predicate(logic.And(without(tests, named)...), it)
		if asked == nil {
			return nil
		}
		return &search{among: &description{whole: s.enumerated(tests[named])}, asked: asked}
	}
	d := s.describe(tests)
	if d == nil {
		return nil
	}
	if last := len(d.adjectives) - 1; last >= 0 && len(d.clauses) == 0 && d.noun != "" && !s.sometimes(3) {
		d.adjectives, d.clauses = d.adjectives[:last], []*predicate{adjectival(d.adjectives[last])}
	}
	clauses := d.clauses
	if len(clauses) == 0 {
		return &search{among: d}
	}
	// "Which cities in Texas have ..."
	kept := 0
	isShort := clauses[0].reduces && clauses[0].gap == nil && clauses[0].weight == endsInName
	if isShort && len(clauses) > 1 && !d.isBare() {
		kept = 1
	}
	d.clauses = clauses[:kept]
	return &search{among: d, asked: s.coordinate(clauses[kept:], "and")}
}

// gap returns the clause that the members are the object of, if a question is to be made of that.
func (q *search) gap() *clause {
	if gap := q.asked.gap; gap != nil && (!gap.subject.negative || q.asked.link.verb == "") {
		return gap
	}
	return nil
}

func (s *speaker) askMembers(set *logic.Term, free bool) string {
	if free && s.sometimes(4) {
		return s.askFor(s.set(set))
	}
	q := s.search(set)
	switch {
	case q == nil:
		return ""
	case q.asked == nil && q.among.whole == nil && q.among.owner == nil && !s.sometimes(2):
		return s.askKind(q.among)
	case q.asked == nil:
		return s.askFor(s.definite(q.among, true))
	case q.among.whole == nil && q.among.isBare() && len(q.among.exceptions) == 0 && !s.sometimes(3):
		return s.askWith(s.usually("what", "what", either(s.language.Person() == nil, "who", "what")), false, q, free)
	}
	plural := q.among.whole != nil || !s.sometimes(3)
	which := either(q.among.whole != nil, "which", s.usually("which", "what"))
	return s.askWith(join(which, s.nominal(q.among, plural).text), plural, q, false)
}

// askKind avoids "What are the producers?" in a reading, which is close to asking for a definition.
func (s *speaker) askKind(d *description) string {
	kind := s.nominal(d, true).text
	isKind := s.anything.Everything && d.noun != "" && !slices.Contains(s.anything.Noun, d.noun)
	if !isKind || s.sometimes(2) {
		return join(s.usually("which", "what"), kind, "are there")
	}
	return join("which", s.head(&description{}, true), "are", kind)
}

// askWith puts a question word in front of what is asked, or leaves it or a blank in its place.
func (s *speaker) askWith(wh string, plural bool, q *search, mayBlank bool) string {
	gap := q.gap()
	switch {
	case gap == nil && mayBlank && s.sometimes(8):
		return join(blank, s.finite(q.asked, plural)) + "."
	case gap == nil:
		return join(wh, s.finite(q.asked, plural))
	case gap.predicate.negated || s.condition != nil:
	case mayBlank && s.sometimes(6):
		return join(s.statement(gap), blank) + "."
	case s.sometimes(8):
		return join(s.statement(gap), wh)
	}
	question := inverted(gap)
	if at := strings.LastIndexByte(question, ' '); fronts[question[at+1:]] && s.sometimes(4) {
		return join(question[at+1:], wh, question[:at])
	}
	return join(wh, question)
}

// fronts has the prepositions that may go before a question word.
var fronts = map[string]bool{"in": true, "on": true, "with": true, "through": true, "by": true, "from": true}

// countable is search for any collection, whether of entities or not.
func (s *speaker) countable(set *logic.Term) *search {
	word, owners := s.word(set, vm.ShapeTopic), set.Args
	d := &description{}
	if s.part(set) == partValues {
		word, owners = s.keyWord(set.Args[1]), set.Args[:1]
		d.adjectives = []string{"different"}
	}
	if word == nil || len(word.Noun) == 0 || len(owners) > 1 {
		return s.search(set)
	}
	d.noun = s.usually(word.Noun...)
	if len(owners) == 1 && !calls(owners[0], logic.Entities) {
		if d.owner = s.set(owners[0]); d.owner == nil {
			return nil
		}
	}
	return &search{among: d}
}

func (s *speaker) askCount(set *logic.Term, free bool) string {
	if free && s.sometimes(5) {
		if members := s.set(set); members != nil && s.sometimes(2) {
			return "count " + members.text + "."
		}
		return s.askFor(s.numberOf(set))
	}
	q := s.countable(set)
	if q == nil {
		return ""
	}
	if owner := q.among.owner; owner != nil && q.asked == nil && len(q.among.exceptions) == 0 {
		return join("how many", s.head(q.among, true), either(owner.plural, "do", "does"), owner.text, "have")
	}
	howMany := "how many " + s.nominal(q.among, true).text
	if q.asked == nil {
		return howMany + " are there"
	}
	return s.askWith(howMany, true, q, false)
}
