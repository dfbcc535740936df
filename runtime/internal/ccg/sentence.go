package ccg

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
)

// Sentence is a question with the entries that fit it. It depends on no
// weights, so it outlives an epoch.
type Sentence struct {
	// Words are the question's tokens, and Tokens what the lexicon read them as.
	Words, Tokens []string
	// Matches are in order of Start.
	Matches []Match
	names   []*weights.Name // what features call each token
}

// Match is an entry over the tokens from Start up to End.
type Match struct {
	Start, End int
	*Entry
	// Meaning is the entry's form, applied to the entity's name for a mention.
	Meaning *logic.Term
	// Mention is set for a name or a number, whose entry is made for this sentence.
	Mention bool
}

// Sentence looks up a question's words, and the names of m's entities. If
// correct, an unknown word is read as a known one that is spelled nearly alike.
func (l *Lexicon) Sentence(question string, m *vm.Machine, correct bool) (*Sentence, error) {
	passage := text.Read(question)
	s := &Sentence{Words: passage.Tokens}
	if err := limit.Words.Check(len(s.Words)); err != nil {
		return nil, err
	}
	if l.language.FoldPlurals {
		s.Tokens = text.Singulars(s.Words)
	} else {
		s.Tokens = slices.Clone(s.Words)
	}
	// Names and numbers come first, so that their words are not corrected.
	if err := l.findMentions(s, passage, m); err != nil {
		return nil, err
	}
	l.findNumbers(s)
	for i, token := range s.Tokens {
		if correct && !l.vocabulary[token] && !s.covers(i) {
			s.Tokens[i] = l.speller().Correct(token)
		}
		s.names = append(s.names, m.Name(s.Tokens[i]))
	}
	l.findEntries(s)
	slices.SortStableFunc(s.Matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return s, nil
}

func (l *Lexicon) findEntries(s *Sentence) {
	for start, token := range s.Tokens {
		for _, e := range l.byFirst[token] {
			end := start + len(e.Words)
			if end <= len(s.Tokens) && slices.Equal(e.Words, s.Tokens[start:end]) {
				s.Matches = append(s.Matches, Match{Start: start, End: end, Entry: e, Meaning: e.Form})
			}
		}
	}
}

// covers reports whether token i is part of some match.
func (s *Sentence) covers(i int) bool {
	return slices.ContainsFunc(s.Matches, func(m Match) bool { return m.Start <= i && i < m.End })
}

// Unknown lists the words that no entry or name covers.
func (s *Sentence) Unknown() (words []string) {
	for i, word := range s.Words {
		if !s.covers(i) {
			words = append(words, word)
		}
	}
	return words
}

// Opening returns the names of the first n tokens.
func (s *Sentence) Opening(n int) []*weights.Name { return s.names[:min(n, len(s.names))] }
