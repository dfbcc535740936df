package decline

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

const (
	mostSuggestions = 3
	// mostNames is how many names are tried with one word, and mostExamples how many of the theory's questions.
	mostNames    = 3
	mostExamples = 4
)

// suggester gathers questions that have answers.
type suggester struct {
	*inquest
	found []string
	// own has the forms of the question's names, and others those of a few more.
	own, others []*logic.Term
	// used has the functions that the question speaks of.
	used map[string]bool
}

// suggest returns questions that have answers, those nearest to the one that was asked first.
func (in *inquest) suggest() []string {
	s := &suggester{inquest: in, found: in.rewordings, used: map[string]bool{}}
	// The trials so far must not leave it with nothing to offer.
	s.runs = 0
	s.readTopics()
	if in.lexicon.HasGrammar() {
		s.fromWords()
	}
	for _, example := range in.theory.Questions[:min(len(in.theory.Questions), mostExamples)] {
		if !s.isDone() && s.isNew(example) && s.accepts(example) {
			s.found = append(s.found, example)
		}
	}
	return s.found
}

// accepts reports whether a question is understood, asks something new, and has an answer.
func (in *inquest) accepts(question string) bool {
	form := in.read(question)
	return form != nil && in.acceptsForm(form)
}

func (in *inquest) acceptsForm(form *logic.Term) bool {
	isNew := !in.spent[form.Hash]
	in.spent[form.Hash] = true
	return isNew && in.run(form).hasValue()
}

// isDone is content with fewer if one is the question itself, put right.
func (s *suggester) isDone() bool {
	return len(s.found) >= mostSuggestions || len(s.rewordings) > 0 && len(s.found) >= mostSuggestions-1
}

func (s *suggester) isNew(question string) bool {
	isSame := func(other string) bool { return slices.Equal(text.Tokens(other), text.Tokens(question)) }
	return !isSame(s.question) && !slices.ContainsFunc(s.found, isSame)
}

func (s *suggester) readTopics() {
	for _, topic := range s.topics {
		topic.Walk(func(t *logic.Term) bool {
			switch {
			case nameIn(t) != "" && len(s.own) < mostNames && !slices.ContainsFunc(s.own, t.Equal):
				s.own = append(s.own, t)
			case t.Shape == logic.ShapeCall:
				s.used[t.Const.Name] = true
			}
			return true
		})
	}
	for _, list := range s.names() {
		// They are spread out, since neighbours tend to be of one kind.
		stride := max(1, len(list.Names)/mostNames)
		for i := stride / 2; i < len(list.Names) && len(s.others) < 2*mostNames; i += stride {
			s.others = append(s.others, logic.Apply(list.Form, logic.Text(list.Names[i])))
		}
	}
}

// shapes are those of the words that make simple questions, with the likeliest to interest first.
var shapes = []vm.Shape{
	vm.ShapeRelation, vm.ShapeMeasure, vm.ShapeAttribute, vm.ShapeTest, vm.ShapeFunction, vm.ShapeValue,
}

// fromWords asks about the question's own words, and then about one word of each shape in turn.
func (s *suggester) fromWords() {
	byShape := map[vm.Shape][]*vm.Lexeme{}
	for i := range s.theory.Language.Words {
		word := &s.theory.Language.Words[i]
		if !word.Everything {
			byShape[word.Shape] = append(byShape[word.Shape], word)
		}
	}
	for _, shape := range shapes {
		for _, word := range byShape[shape] {
			if s.used[word.Name] {
				s.askAbout(word)
			}
		}
	}
	for round := range mostSuggestions {
		for _, shape := range shapes {
			if round < len(byShape[shape]) {
				s.askAbout(byShape[shape][round])
			}
		}
	}
}

// askAbout offers a word in each kind of question that it makes.
func (s *suggester) askAbout(word *vm.Lexeme) {
	c := s.theory.Signature.Lookup(word.Name)
	if c == nil || s.isDone() {
		return
	}
	call := func(args ...*logic.Term) *logic.Term { return logic.Call(c, word.Member, args...) }
	x := logic.Var(0)
	switch {
	case word.Shape == vm.ShapeValue:
		s.askAboutValue(word, call())
	case word.Shape == vm.ShapeTest:
		s.offer(logic.Lambda(call(x)))
	case c.Arity == 1:
		s.offerNamed(func(name *logic.Term) *logic.Term { return call(name) })
	case c.Arity == 2:
		s.offerNamed(func(name *logic.Term) *logic.Term { return logic.Lambda(call(name, x)) })
		if !word.Symmetric {
			s.offerNamed(func(name *logic.Term) *logic.Term { return logic.Lambda(call(x, name)) })
		}
	}
}

// askAboutValue asks which things have a value of an attribute.
func (s *suggester) askAboutValue(word *vm.Lexeme, value *logic.Term) {
	isItsEnum := func(t *logic.Type) bool { return t.Is(logic.KindEnum) && strings.HasPrefix(word.Name, t.Name+".") }
	for _, attribute := range s.theory.Language.Words {
		if attribute.Shape != vm.ShapeAttribute {
			continue
		}
		c := s.theory.Signature.Lookup(attribute.Name)
		if c.Type.Has(isItsEnum) {
			s.offer(logic.Lambda(logic.Call(logic.Equal, "", logic.Call(c, attribute.Member, logic.Var(0)), value)))
			return
		}
	}
}

// offerNamed offers a form with the first name that gives it an answer. It turns from the question's names to others
// only if there is nothing yet to offer.
func (s *suggester) offerNamed(about func(name *logic.Term) *logic.Term) {
	names := s.own
	if len(names) == 0 || len(s.found) == 0 {
		names = slices.Concat(names, s.others)
	}
	for _, name := range names[:min(len(names), mostNames)] {
		if s.offer(about(name)) {
			return
		}
	}
}

// offer adds a form's reading, if it is understood and its answer is more than "none".
func (s *suggester) offer(form *logic.Term) bool {
	if s.isDone() || s.spent[form.Hash] {
		return false
	}
	s.spent[form.Hash] = true
	if o := s.run(form); !o.hasValue() || o.isEmpty() {
		return false
	}
	question, hasWords := s.writer.Reading(form)
	if !hasWords || !s.isNew(question) {
		return false
	}
	understood := s.read(question)
	if understood == nil || !understood.Equal(form) && !s.acceptsForm(understood) {
		return false
	}
	s.found = append(s.found, question)
	return true
}
