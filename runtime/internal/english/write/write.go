// Package write runs the grammar backward: from a logical form, it writes the question and the answer in English.
//
// It works down the form, and asks of each part what it says about one entity. That gives a predicate, which is
// a verb phrase that is not inflected yet. A relation with its other argument, which may be named, quantified or
// coordinated, is one predicate. The predicates of a variable are sorted into a description: adjectives, a noun, and
// clauses with the lightest first, so that each attaches in one way only. A claim takes as its subject the first
// entity of which it is an active predicate. Wherever English has a choice, a speaker makes it: always the first
// for a reading, and at random for a variation. A function that finds no words returns nil or "", and its caller
// tries the next construction. The last resort spells the form out by its names.
package write

import (
	"math/rand/v2"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// Writer writes in the words of one theory. It is safe for concurrent use.
type Writer struct {
	inflect.Table
	vocabulary
	language *vm.Language
}

// New returns a Writer for a theory.
func New(theory *vm.Theory) *Writer {
	return &Writer{
		Table:      inflect.New(theory.Language.Irregular),
		vocabulary: newVocabulary(theory),
		language:   &theory.Language,
	}
}

// Reading gives the question that a form asks. There is always one, but ok is false if the theory lacks words for
// some part of it, so that the grammar could not read it back.
func (w *Writer) Reading(form *logic.Term) (reading string, ok bool) { return w.Vary(form, nil) }

// Vary is Reading in words and constructions that are drawn at random.
func (w *Writer) Vary(form *logic.Term, random *rand.Rand) (question string, ok bool) {
	s := &speaker{Writer: w.about(form), random: random}
	form = withoutReal(form)
	if question = s.question(form); question == "" {
		return capitalise(s.plainQuestion(form)), false
	}
	return capitalise(question), !s.improvised
}

// about returns the writer for a form. The theory's noun for everything is a test, such as "organism", that a title may
// fail. So a form that lists or counts with no test at all speaks of entities.
func (w *Writer) about(form *logic.Term) *Writer {
	if calls(form, logic.Count) {
		form = form.Args[0]
	}
	if !w.anything.Everything || len(testsOf(form)) > 0 {
		return w
	}
	plain := *w
	plain.anything = &vm.Lexeme{Noun: []string{"entity"}}
	return &plain
}

// speaker writes one text.
type speaker struct {
	*Writer
	// random is nil if every choice is the first.
	random *rand.Rand
	// improvised says that some word is not the theory's.
	improvised bool
	// condition is the event whose effects the form is about.
	condition *logic.Term
	supposed  *clause
	// several says of a term whether it is known to have several values, or just one.
	several map[*logic.Term]bool
	// effort is the size of all the terms that have been tried as predicates.
	effort int
}

// mostEffort stops a large form from trying constructions within constructions for long. It is spelled out instead.
const mostEffort = 20000

// sometimes is true one time in n, and never in a reading.
func (s *speaker) sometimes(n int) bool { return s.random != nil && s.random.IntN(n) == 0 }

// plainly returns a speaker for a part that is not to be varied.
func (s *speaker) plainly() *speaker {
	if s.random == nil {
		return s
	}
	plain := *s
	plain.random = nil
	return &plain
}

// pick chooses among the ways that are not empty.
func (s *speaker) pick(ways ...string) string {
	chosen, seen := "", 0
	for _, way := range ways {
		if way == "" {
			continue
		}
		seen++
		if seen == 1 || s.sometimes(seen) {
			chosen = way
		}
	}
	return chosen
}

// usually is pick with more weight on the first way.
func (s *speaker) usually(ways ...string) string {
	if len(ways) > 0 && ways[0] != "" && !s.sometimes(2) {
		return ways[0]
	}
	return s.pick(ways...)
}
