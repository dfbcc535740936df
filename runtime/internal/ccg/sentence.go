package ccg

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Sentence is a question with the entries that fit it. It depends on no
// weights, so it outlives an epoch.
type Sentence struct {
	// Words are the question's tokens, and Tokens what the lexicon read them as.
	Words, Tokens []string
	// Matches are in order of Start.
	Matches []Match
	names   []*weights.Name
}

// Match is an entry over the tokens from Start up to End.
type Match struct {
	Start, End int
	*Entry
	// Meaning is the entry's form, applied to the entity's name for a mention.
	Meaning *logic.Term
	Mention bool
}

// The kinds of mention, each with its own weight.
var (
	exactName   = weights.NewName("an entity's name")
	closeName   = weights.NewName("nearly an entity's name")
	numeral     = weights.NewName("a number")
	partialName = weights.NewName("part of an entity's name")
)

// mentionCost scales what an imperfect mention costs before any training.
const mentionCost = 2

// Sentence looks up a question's words, and the names of m's entities. If
// correct, an unknown word is read as a known one that is spelled nearly alike.
func (l *Lexicon) Sentence(question string, m *vm.Machine, correct bool) (*Sentence, error) {
	passage := text.Read(question)
	s := &Sentence{Words: passage.Tokens}
	if err := limit.Words.Check(len(s.Words)); err != nil {
		return nil, err
	}
	if s.Tokens = slices.Clone(s.Words); l.language.FoldPlurals {
		s.Tokens = text.Singulars(s.Words)
	}
	if err := l.findMentions(s, passage, m); err != nil {
		return nil, err
	}
	l.findNumbers(s)
	for i, token := range s.Tokens {
		if correct && !l.vocabulary[token] && !s.covers(i) {
			s.Tokens[i] = l.spelling.correct(l, token)
		}
		s.names = append(s.names, m.Name(s.Tokens[i]))
	}
	for start, token := range s.Tokens {
		for _, e := range l.byFirst[token] {
			if end := start + len(e.Words); end <= len(s.Tokens) && slices.Equal(e.Words, s.Tokens[start:end]) {
				s.Matches = append(s.Matches, Match{Start: start, End: end, Entry: e, Meaning: e.Form})
			}
		}
	}
	slices.SortStableFunc(s.Matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return s, nil
}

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

// nameIndex finds the names that one mention allows in one environment.
type nameIndex struct {
	*text.Names
	names []string
	err   error
}

func indexNames(m *vm.Machine, number int) *nameIndex {
	mention := &m.Theory.Language.Mentions[number]
	index := &nameIndex{Names: text.NewNames(mention.Fuzzy, m.Theory.Language.StopWords)}
	owners := map[value.Word]int{}
	index.err = m.Guard(func() {
		for entity, own := range m.Env.Names {
			name := m.Mention(number, value.Word(entity))
			if name == value.None {
				continue
			}
			if _, seen := owners[name]; !seen {
				owners[name], index.names = len(index.names), append(index.names, m.Text(name))
				index.Add(owners[name], m.Text(name))
			}
			for _, alias := range m.Env.Aliases[entity] {
				if name == own {
					index.Add(owners[name], alias)
				}
			}
		}
	})
	return index
}

func (l *Lexicon) findMentions(s *Sentence, passage text.Passage, m *vm.Machine) error {
	for i, sense := range l.mentions {
		mention := &l.language.Mentions[i]
		index := world.Derived(m.Env, mention, func() *nameIndex { return indexNames(m, i) })
		if index.err != nil {
			return index.err
		}
		for _, found := range passage.Find(index.Names) {
			e := &Entry{Words: s.Words[found.Start:found.End], Sense: sense, Weight: mentionCost * (found.Score - 1), name: exactName}
			if found.Partial {
				e.name = partialName
			} else if found.Score < 1 {
				e.name = closeName
			}
			s.Matches = append(s.Matches, Match{found.Start, found.End, e, logic.Apply(sense.Form, logic.Text(index.names[found.Owner])), true})
		}
	}
	return nil
}

// findNumbers gives each number in the question every declared category of a numeric type.
func (l *Lexicon) findNumbers(s *Sentence) {
	for _, sense := range l.numerals {
		for start := 0; start < len(s.Words); start++ {
			if n, length := text.Number(s.Words[start:]); length > 0 {
				e := &Entry{Words: s.Words[start : start+length], Sense: sense, name: numeral}
				s.Matches = append(s.Matches, Match{start, start + length, e, logic.Number(n), true})
				start += length - 1
			}
		}
	}
}

// speller finds the known word nearest to an unknown one.
type speller struct {
	once    sync.Once
	byStart map[string][]text.Word
}

// Typos seldom touch the start of a word, so only words that start alike are compared.
const sameStart = 2

var endings = []string{"ing", "ed", "es", "e", "s", "ly"}

func stem(word string) string {
	for _, ending := range endings {
		if root, ok := strings.CutSuffix(word, ending); ok && len(root) >= 4 {
			return root
		}
	}
	return word
}

func (s *speller) correct(l *Lexicon, token string) string {
	s.once.Do(func() {
		s.byStart = map[string][]text.Word{}
		for _, word := range l.Vocabulary() {
			if len(word) > sameStart {
				s.byStart[word[:sameStart]] = append(s.byStart[word[:sameStart]], text.NewWord(word))
			}
		}
	})
	if len(token) <= sameStart+1 {
		return token
	}
	word, nearest, best := text.NewWord(token), token, 0.0
	for _, known := range s.byStart[token[:sameStart]] {
		similarity := 0.0
		if len(token) > 5 || word.Singular == known.Singular {
			similarity = word.Similarity(known) // a short word is one edit from too many others
		}
		if stem(token) == stem(known.Text) {
			similarity = max(similarity, 0.95)
		}
		if similarity > best {
			nearest, best = known.Text, similarity
		}
	}
	return nearest
}

// Opening returns the names of the first n tokens.
func (s *Sentence) Opening(n int) []*weights.Name { return s.names[:min(n, len(s.names))] }
