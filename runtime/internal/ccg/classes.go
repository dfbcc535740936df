package ccg

// This file finds the classes of pick-one predicates in a question. They are words that no theory lists.

import (
	"slices"
	"strings"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/world"
)

// className stands for any class in features.
var className = weights.NewName("a class's name")

// classIndexes shares an index among the environments that have the same classes, as one detector's mostly do.
type classIndexes struct {
	sync.Mutex
	byClasses map[classKey]*nameIndex
}

type classKey struct {
	classes           string
	nouns, isComplete bool
}

// mostClassIndexes keeps a long-lived lexicon's memory flat.
const mostClassIndexes = 256

// classIndex finds the classes of the pick-one predicate with this name.
func (l *Lexicon) classIndex(m *vm.Machine, name string) *nameIndex {
	predicate := m.Theory.Schema.Predicate(name)
	classes := m.Classes(predicate)
	key := classKey{
		classes:    strings.Join(classes, "\n"),
		nouns:      !m.Theory.Schema.Predicates[predicate].OneOf.Adjectives,
		isComplete: len(m.Env.Vocabulary(predicate)) > 0,
	}
	l.classes.Lock()
	defer l.classes.Unlock()
	if l.classes.byClasses == nil || len(l.classes.byClasses) > mostClassIndexes {
		l.classes.byClasses = map[classKey]*nameIndex{}
	}
	if l.classes.byClasses[key] == nil {
		l.classes.byClasses[key] = l.indexClasses(classes, key)
	}
	return l.classes.byClasses[key]
}

func (l *Lexicon) indexClasses(classes []string, key classKey) *nameIndex {
	index := &nameIndex{Names: text.NewNames(false, nil), names: classes}
	taken := map[string]bool{}
	byHead := map[string][]int{}
	for owner, class := range classes {
		for _, form := range l.classForms(ClassPhrase(class), key.nouns) {
			index.Add(owner, form)
			taken[form] = true
		}
		if words := strings.Fields(ClassPhrase(class)); len(words) > 1 && key.nouns {
			head := words[len(words)-1]
			byHead[head] = append(byHead[head], owner)
		}
	}
	for owner, class := range classes {
		words := strings.Fields(ClassPhrase(class))
		if len(words) != 2 || len(byHead[words[1]]) != 1 || taken[words[1]] || l.Knows(words[1]) {
			continue
		}
		// A compound need not be a kind of its last word. That is safe to assume only after a participle, or if the
		// detector is known to have no such class.
		if key.isComplete || strings.HasSuffix(words[0], "ing") || strings.HasSuffix(words[0], "ed") {
			for _, form := range l.classForms(words[1], true) {
				index.Add(owner, form)
			}
		}
	}
	return index
}

// ClassPhrase is a class's name as English has it.
func ClassPhrase(class string) string {
	return strings.Join(text.Tokens(strings.ReplaceAll(class, "_", " ")), " ")
}

// classForms lists a phrase, and for a noun its other numbers.
func (l *Lexicon) classForms(phrase string, isNoun bool) []string {
	if phrase == "" {
		return nil
	}
	forms := []string{phrase}
	last := strings.LastIndexByte(phrase, ' ') + 1
	switch {
	case isNoun && inflect.IsPlural(phrase):
		forms = append(forms, phrase[:last]+text.Singular(phrase[last:]))
	case isNoun:
		forms = append(forms, inflect.New(l.language.Irregular).Plural(phrase), phrase+"s")
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

// preferClasses drops each name that lies within a class's. Entities are often named for their top class, but a
// question that says that word means whatever truly has the class.
func preferClasses(all []foundName) []foundName {
	classes := slices.DeleteFunc(slices.Clone(all), func(f foundName) bool { return !f.isClass })
	return slices.DeleteFunc(all, func(f foundName) bool {
		return slices.ContainsFunc(classes, func(class foundName) bool {
			isWithin := class.Start <= f.Start && f.End <= class.End
			return isWithin && (!f.isClass || f.End-f.Start < class.End-class.Start)
		})
	})
}

// preferKinds drops the grammar's reading of a word such as "item" as anything at all, if it is a class or a kind.
func (s *Sentence) preferKinds(schema *world.Schema) {
	isNarrow := func(m Match) bool {
		isKind := func(kind world.Kind) bool { return kind.Name == text.Singular(s.Tokens[m.Start]) }
		isOwn := m.name == className || m.name != closedClass && slices.ContainsFunc(schema.Kinds, isKind)
		return isOwn && m.Category.text == "N"
	}
	var narrow []Span
	for _, m := range s.Matches {
		if isNarrow(m) {
			narrow = append(narrow, Span{Start: m.Start, End: m.End})
		}
	}
	s.Matches = slices.DeleteFunc(s.Matches, func(m Match) bool {
		isAnything := m.name == closedClass && m.Category.text == "THING"
		return isAnything && slices.Contains(narrow, Span{Start: m.Start, End: m.End})
	})
}

var (
	// colourNouns name both a thing and a colour.
	colourNouns = text.WordSet("orange olive lime lemon peach plum cherry rose violet cream salmon gold silver")
	determiners = text.WordSet("a an the this that any some no one each every which what many another other")
	peopleWords = text.WordSet("who whom whose someone somebody anyone anybody everyone everybody nobody")
)

// dropFalseFriends drops the matches that would ask a detector for what it does not see: the class "orange" for a
// colour, and "anyone" if it has no class for people. The question is then declined.
func (s *Sentence) dropFalseFriends(m *vm.Machine) {
	classifier := m.Theory.Language.NounClassifier()
	if classifier == "" {
		return
	}
	s.Matches = slices.DeleteFunc(s.Matches, func(match Match) bool {
		word := s.Words[match.Start]
		if match.name == className && match.Category.text == "N" && match.End == match.Start+1 && colourNouns[word] {
			return match.Start == 0 || !determiners[s.Words[match.Start-1]]
		}
		isAboutPeople := match.name == closedClass && peopleWords[word] && m.Theory.Language.Person() == nil
		return isAboutPeople && !slices.Contains(m.Classes(m.Theory.Schema.Predicate(classifier)), vm.PersonClass)
	})
}
