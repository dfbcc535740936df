package ccg

import (
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// The kinds of mention. Features see the kind in place of the words, so what training
// learns carries over to names that it never met.
var (
	exactName   = weights.NewName("an entity's name")
	closeName   = weights.NewName("nearly an entity's name")
	partialName = weights.NewName("part of an entity's name")
	numeral     = weights.NewName("a number")
)

// mentionCost scales what an imperfect mention costs before any training.
const mentionCost = 2

// nameIndex finds the names that one mention allows in one environment.
type nameIndex struct {
	*text.Names
	names []string // by owner; entities with the same name are one owner
	err   error    // from the theory's code, if it failed to give a name
}

// indexNames indexes the names that the language's mention with this number gives to m's entities.
func indexNames(m *vm.Machine, number int) *nameIndex {
	language := &m.Theory.Language
	index := &nameIndex{Names: text.NewNames(language.Mentions[number].Fuzzy, language.StopWords)}
	owners := map[value.Word]int{}
	index.err = m.Guard(func() {
		for entity, ownName := range m.Env.Names {
			name := m.Mention(number, value.Word(entity))
			if name == value.None {
				continue
			}
			owner, seen := owners[name]
			if !seen {
				owner = len(index.names)
				owners[name] = owner
				index.names = append(index.names, m.Text(name))
				index.Add(owner, m.Text(name))
			}
			// Aliases stand for the entity's own name, and not for other text that a mention reads.
			if name == ownName {
				for _, alias := range m.Env.Aliases[entity] {
					index.Add(owner, alias)
				}
			}
		}
	})
	return index
}

// findMentions adds a match for each name of an entity in the question.
func (l *Lexicon) findMentions(s *Sentence, passage text.Passage, m *vm.Machine) error {
	for i, sense := range l.mentions {
		index := world.Derived(m.Env, &l.language.Mentions[i], func() *nameIndex { return indexNames(m, i) })
		if index.err != nil {
			return index.err
		}
		for _, found := range passage.Find(index.Names) {
			e := &Entry{
				Words:  s.Words[found.Start:found.End],
				Sense:  sense,
				Weight: mentionCost * (found.Score - 1),
				name:   mentionKind(found),
			}
			s.addMention(found.Start, e, logic.Apply(sense.Form, logic.Text(index.names[found.Owner])))
		}
	}
	return nil
}

func mentionKind(found text.Match) *weights.Name {
	switch {
	case found.Partial:
		return partialName
	case found.Score < 1:
		return closeName
	}
	return exactName
}

// findNumbers gives each number in the question every declared category of a numeric type.
func (l *Lexicon) findNumbers(s *Sentence) {
	for _, sense := range l.numerals {
		for start := 0; start < len(s.Words); {
			n, length := text.Number(s.Words[start:])
			if length > 0 {
				e := &Entry{Words: s.Words[start : start+length], Sense: sense, name: numeral}
				s.addMention(start, e, logic.Number(n))
			}
			start += max(length, 1)
		}
	}
}

func (s *Sentence) addMention(start int, e *Entry, meaning *logic.Term) {
	end := start + len(e.Words)
	s.Matches = append(s.Matches, Match{Start: start, End: end, Entry: e, Meaning: meaning, Mention: true})
}
