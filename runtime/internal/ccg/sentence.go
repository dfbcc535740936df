package ccg

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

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
	// Gaps has the spacing and punctuation before each word, and after the last.
	Gaps []string
	// Matches are in order of Start.
	Matches []Match

	// Strict says that a parse may not guess, and may skip only whole spans of Skips.
	Strict bool
	// Skips are the phrases that add nothing, and the words that training found it could do without.
	Skips []Span
	// Filler marks the tokens of the former.
	Filler []bool
	// Asides are spans that only point at the environment, such as "in this picture".
	Asides []Aside
	// Doubts are the names that a strict sentence left out, as too unsure or too many.
	Doubts []Doubt
	// Repairs are the misspellings that a strict sentence put right.
	Repairs []Repair

	// byGrammar says that the grammar's entries and rules take part.
	byGrammar bool
	names     []*weights.Name // what features call each token
}

// Match is an entry over the tokens from Start up to End.
type Match struct {
	Start, End int
	*Entry
	// Meaning is the entry's form, applied to the entity's name for a mention. It is nil for the grammar's entries.
	Meaning *logic.Term
	// Mention is set for a name or a number, whose entry is made for this sentence.
	Mention bool
	// Exact is set for a number, and for a whole name that is spelled right.
	Exact bool
}

// meaning is Meaning, for the grammar's entries too.
func (m *Match) meaning() *logic.Term {
	if m.Meaning == nil {
		return m.form()
	}
	return m.Meaning
}

// Span is the tokens from Start up to End.
type Span struct{ Start, End int }

// Aside is the tokens from Start up to End. Those from Core up to CoreEnd are its noun.
type Aside struct{ Start, Core, CoreEnd, End int }

// Doubt is a name that the tokens from Start up to End may stand for.
type Doubt struct {
	Start, End int
	Name       string
	// Ambiguous says that it would do, were it the only one.
	Ambiguous bool
}

// Repair is a misspelling, and what it was read as.
type Repair struct{ Typed, Read string }

// Sentence looks up a question's words, and the names of m's entities, for a parse that may skip any of them. If
// correct, an unknown word is read as a known one that is spelled nearly alike.
func (l *Lexicon) Sentence(question string, m *vm.Machine, correct bool) (*Sentence, error) {
	return l.lookUp(&Sentence{}, question, m, correct)
}

// StrictSentence is Sentence for a parse that must account for every word that matters.
func (l *Lexicon) StrictSentence(question string, m *vm.Machine) (*Sentence, error) {
	s, err := l.lookUp(&Sentence{Strict: true}, question, m, true)
	if err != nil {
		return nil, err
	}
	if spaced, repairs := l.unjoin(s, question); len(repairs) > 0 {
		return l.lookUp(&Sentence{Strict: true, Repairs: repairs}, spaced, m, true)
	}
	return s, nil
}

// unjoin puts back the space between an article and its word, as in "ablue block".
func (l *Lexicon) unjoin(s *Sentence, question string) (spaced string, repairs []Repair) {
	for i, word := range s.Words {
		isName := func(m Match) bool { return m.Mention && m.Start <= i && i < m.End }
		if l.Knows(word) || l.Spare[word] || slices.ContainsFunc(s.Matches, isName) {
			continue
		}
		if words, ok := text.Unjoin(word, l.Knows); ok {
			question = regexp.MustCompile(`(?i)\b`+regexp.QuoteMeta(word)+`\b`).ReplaceAllLiteralString(question, words)
			repairs = append(repairs, Repair{Typed: word, Read: words})
		}
	}
	return question, repairs
}

func (l *Lexicon) lookUp(s *Sentence, question string, m *vm.Machine, correct bool) (*Sentence, error) {
	// Entries that were written for guessing are at their best alone, with no grammar to pull a parse astray.
	s.byGrammar = l.HasGrammar() && (s.Strict || !l.hasGuesses)
	passage := text.Read(question)
	s.Words = passage.Tokens
	s.Gaps = passage.Gaps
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
		if correct && !l.Knows(token) && !l.Spare[token] && !s.Covers(i) {
			l.correct(s, i)
		}
		s.names = append(s.names, m.Name(s.Tokens[i]))
	}
	s.Filler = make([]bool, len(s.Tokens))
	if l.grammar != nil && (s.Strict || s.byGrammar) {
		l.grammar.Annotate(l, s)
	}
	buffer := matchBuffers.Get().(*[]Match)
	defer matchBuffers.Put(buffer)
	s.Matches = append((*buffer)[:0], s.Matches...)
	if err := l.findEntries(s); err != nil {
		return nil, err
	}
	slices.SortStableFunc(s.Skips, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	s.Matches = slices.DeleteFunc(s.Matches, s.isAside)
	if s.byGrammar {
		l.grammar.Sift(s)
	}
	s.preferKinds(m.Theory.Schema)
	s.dropFalseFriends(m)
	*buffer = s.Matches
	s.Matches = sortedByStart(s.Matches, len(s.Tokens))
	return s, nil
}

// matchBuffers spare a sentence the growing of a list, since it has hundreds of matches.
var matchBuffers = sync.Pool{New: func() any { return new([]Match) }}

// sortedByStart returns a new list, in which matches with the same start keep their order.
func sortedByStart(matches []Match, tokens int) []Match {
	places := make([]int, tokens+1)
	for i := range matches {
		places[matches[i].Start+1]++
	}
	for start := range tokens {
		places[start+1] += places[start]
	}
	sorted := make([]Match, len(matches))
	for _, m := range matches {
		sorted[places[m.Start]] = m
		places[m.Start]++
	}
	return sorted
}

// correct reads token i as a known word, if one is near enough.
func (l *Lexicon) correct(s *Sentence, i int) {
	if !s.Strict {
		s.Tokens[i] = l.speller().Correct(s.Tokens[i])
		return
	}
	repaired, ok := l.speller().Repair(s.Words[i])
	if !ok && i == 0 {
		repaired, ok = l.speller().Unclip(s.Words[i])
	}
	if ok {
		s.Tokens[i] = repaired
		s.Repairs = append(s.Repairs, Repair{Typed: s.Words[i], Read: repaired})
	}
}

func (l *Lexicon) findEntries(s *Sentence) error {
	finder := newSharedFinder(s)
	for start, token := range s.Tokens {
		for _, e := range l.byFirst[token] {
			end := start + len(e.Words)
			if end <= len(s.Tokens) && slices.Equal(e.Words, s.Tokens[start:end]) && s.admits(e) {
				s.Matches = append(s.Matches, Match{Start: start, End: end, Entry: e, Meaning: e.Form})
			}
		}
		if !s.byGrammar {
			continue
		}
		if err := l.findShared(s, start, finder); err != nil {
			return err
		}
	}
	return nil
}

// admits reports whether an entry or a rule may be used.
func (s *Sentence) admits(e *Entry) bool { return !e.Guess || !s.Strict }

// admitsRule is admits for a rule that may be the grammar's.
func (s *Sentence) admitsRule(rule *Entry) bool {
	return s.admits(rule) && (s.byGrammar || !rule.chains)
}

// mentions reports whether a form is just one of the sentence's names or numbers.
func (s *Sentence) mentions(form *logic.Term) bool {
	for i := range s.Matches {
		if m := &s.Matches[i]; m.Mention && m.Meaning.Equal(form) {
			return true
		}
	}
	return false
}

// isAside reports whether a match would take a word of an aside out of it, and leave its noun behind.
func (s *Sentence) isAside(m Match) bool {
	return slices.ContainsFunc(s.Asides, func(a Aside) bool {
		within := a.Start <= m.Start && m.End <= a.End
		hasNoun := m.Start <= a.Core && a.CoreEnd <= m.End
		return within && !hasNoun
	})
}

// Refer lets token i stand for an earlier name.
func (s *Sentence) Refer(i int, name Match) {
	e := &Entry{Words: s.Words[i : i+1], Sense: name.Sense, name: pronoun}
	s.addMention(i, e, name.Meaning)
}

// Covers reports whether token i is part of some match.
func (s *Sentence) Covers(i int) bool {
	return slices.ContainsFunc(s.Matches, func(m Match) bool { return m.Start <= i && i < m.End })
}

// Needs reports whether every parse must have an entry for token i.
func (s *Sentence) Needs(i int) bool {
	return s.Strict && !slices.ContainsFunc(s.Skips, func(skip Span) bool { return skip.Start <= i && i < skip.End })
}

// Unknown lists the words that no entry or name covers, and that are not filler.
func (s *Sentence) Unknown() (words []string) {
	for i, word := range s.Words {
		if !s.Covers(i) && !s.Filler[i] {
			words = append(words, word)
		}
	}
	return words
}

// Opening returns the names of the first n tokens.
func (s *Sentence) Opening(n int) []*weights.Name { return s.names[:min(n, len(s.names))] }
