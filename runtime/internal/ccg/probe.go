package ccg

import (
	"cmp"
	"slices"
	"sort"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// This file serves one who asks why a sentence has no parse, and tries it again with something changed.

// NameList is the names that one of the language's mentions finds in an environment. It must not be changed.
type NameList struct {
	Names []string
	// Form is a function of a name.
	Form *logic.Term
}

// NameLists returns the names of m's entities.
func (l *Lexicon) NameLists(m *vm.Machine) []NameList {
	var lists []NameList
	for i, sense := range l.mentions {
		if l.language.Mentions[i].Classes == "" {
			lists = append(lists, NameList{Names: l.nameIndex(m, i).names, Form: sense.Form})
		}
	}
	return lists
}

func (l *Lexicon) nameIndex(m *vm.Machine, mention int) *nameIndex {
	if predicate := l.language.Mentions[mention].Classes; predicate != "" {
		return l.classIndex(m, predicate)
	}
	return world.Derived(m.Env, &l.language.Mentions[mention], func() *nameIndex { return indexNames(m, mention) })
}

// IsName reports whether a match is an entity's name, and no number, pronoun or class.
func (m *Match) IsName() bool {
	return m.Mention && m.name != numeral && m.name != pronoun && m.name != className
}

// Topic returns the form of a match that is a name or one of the theory's words. For any other it is nil.
func (m *Match) Topic() *logic.Term {
	if m.name == closedClass || m.name == numeral || m.name == pronoun {
		return nil
	}
	return m.meaning()
}

// StandIn is something that a span might be, although the lexicon does not say so.
type StandIn struct {
	Span
	// Either Name is an entity's name, or Sense is as a line of the grammar has it.
	Name, Sense string
	Weight      float64
}

// Supposer tries stand-ins in sentences, and reads each sense only once. It is not safe for concurrent use.
type Supposer struct {
	lexicon *Lexicon
	senses  map[string]*lateSense
	// standIns and matches are kept only for their memory.
	standIns Sentence
	matches  []Match
}

// NewSupposer returns one for l's sentences.
func (l *Lexicon) NewSupposer() *Supposer {
	return &Supposer{lexicon: l, senses: map[string]*lateSense{}}
}

// Suppose returns a copy of s that has the stand-ins among its matches. It is valid until the next call.
func (u *Supposer) Suppose(s *Sentence, standIns []StandIn) (*Sentence, error) {
	u.standIns.Matches = u.standIns.Matches[:0]
	for _, in := range standIns {
		if err := u.add(in, s.Words[in.Start:in.End]); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(u.standIns.Matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	own := s.Matches
	u.matches = u.matches[:0]
	for _, added := range u.standIns.Matches {
		before := sort.Search(len(own), func(i int) bool { return own[i].Start > added.Start })
		u.matches = append(append(u.matches, own[:before]...), added)
		own = own[before:]
	}
	u.matches = append(u.matches, own...)
	supposed := *s
	supposed.Matches = u.matches
	return &supposed, nil
}

func (u *Supposer) add(in StandIn, words []string) error {
	l := u.lexicon
	if in.Sense == "" {
		for i, sense := range l.mentions {
			if l.language.Mentions[i].Classes == "" {
				e := &Entry{Words: words, Sense: sense, Weight: in.Weight, name: exactName}
				u.standIns.addMention(in.Start, e, logic.Apply(sense.Form, logic.Text(in.Name)))
			}
		}
		return nil
	}
	late := u.senses[in.Sense]
	if late == nil {
		late = &lateSense{written: in.Sense}
		u.senses[in.Sense] = late
	}
	sense, err := l.readLate(late)
	if err != nil {
		return err
	}
	e := &Entry{Words: words, Sense: sense, Weight: in.Weight, name: closedClass}
	u.standIns.Matches = append(u.standIns.Matches, Match{Start: in.Start, End: in.End, Entry: e})
	return nil
}

// Loosened returns a copy of s in which any token may be skipped, although the entries for guessing stay out.
func (s *Sentence) Loosened() *Sentence {
	loose := *s
	loose.Skips = make([]Span, len(s.Tokens))
	for i := range loose.Skips {
		loose.Skips[i] = Span{Start: i, End: i + 1}
	}
	return &loose
}
