package ccg

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// The kinds of mention. Features see the kind in place of the words, so what training
// learns carries over to names that it never met.
var (
	exactName   = weights.NewName("an entity's name")
	closeName   = weights.NewName("nearly an entity's name")
	partialName = weights.NewName("part of an entity's name")
	pronoun     = weights.NewName("a pronoun")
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
	for _, word := range language.Words {
		if word.Shape == vm.ShapeTest {
			index.AddHeads(word.Noun) // "the oak" is "the oak tree", if a tree is a kind of thing
		}
	}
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

// foundName is a name in a question, by way of one of the language's mentions.
type foundName struct {
	text.Match
	name  string
	sense *Sense
	// isClass says that it names a class, and no entity.
	isClass bool
}

// findMentions adds a match for each name of an entity in the question.
func (l *Lexicon) findMentions(s *Sentence, passage text.Passage, m *vm.Machine) error {
	var all []foundName
	for i, sense := range l.mentions {
		index := l.nameIndex(m, i)
		if index.err != nil {
			return index.err
		}
		matches := passage.Find(index.Names)
		if s.Strict && slices.ContainsFunc(s.Tokens, l.isStrange) {
			matches = append(matches, index.Repairs(passage.Tokens)...)
		}
		isClass := l.language.Mentions[i].Classes != ""
		for _, match := range matches {
			all = append(all, foundName{Match: match, name: index.names[match.Owner], sense: sense, isClass: isClass})
		}
	}
	all = preferClasses(all)
	if s.Strict {
		all = l.sureNames(s, all)
	}
	for _, found := range all {
		e := &Entry{
			Words:  s.Words[found.Start:found.End],
			Sense:  found.sense,
			Weight: mentionCost * (found.Score - 1),
			name:   mentionKind(found),
		}
		if s.byGrammar {
			e.Weight += nameBonus * float64(found.End-found.Start)
		}
		s.addMention(found.Start, e, logic.Apply(found.sense.Form, logic.Text(found.name)))
	}
	return nil
}

// nameBonus, for each word of a name, prefers it to a description that is spelled the same.
const nameBonus = 1.5

func (l *Lexicon) isStrange(token string) bool { return !l.Knows(token) }

// sureNames keeps the names that the question surely means, and notes the rest as doubts.
func (l *Lexicon) sureNames(s *Sentence, all []foundName) (sure []foundName) {
	for _, found := range all {
		if found.Score == 1 {
			sure = append(sure, found)
			continue
		}
		isOrdinary := !slices.ContainsFunc(s.Tokens[found.Start:found.End], l.isStrange)
		withinExact := slices.ContainsFunc(all, func(other foundName) bool {
			return other.Score == 1 && other.Start <= found.Start && found.End <= other.End
		})
		if isOrdinary || withinExact {
			continue
		}
		hasRival := slices.ContainsFunc(all, func(other foundName) bool {
			return !other.Doubtful && other.Start == found.Start && other.End == found.End && other.name != found.name
		})
		if found.Doubtful || hasRival {
			doubt := Doubt{Start: found.Start, End: found.End, Name: found.name, Ambiguous: !found.Doubtful}
			s.Doubts = append(s.Doubts, doubt)
			continue
		}
		sure = append(sure, found)
		repair := Repair{Typed: strings.Join(s.Words[found.Start:found.End], " "), Read: found.name}
		if !found.Partial && !slices.Contains(s.Repairs, repair) {
			s.Repairs = append(s.Repairs, repair)
		}
	}
	return sure
}

func mentionKind(found foundName) *weights.Name {
	switch {
	case found.isClass:
		return className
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
	exact := e.name == exactName || e.name == numeral
	match := Match{Start: start, End: end, Entry: e, Meaning: meaning, Mention: true, Exact: exact}
	s.Matches = append(s.Matches, match)
}
