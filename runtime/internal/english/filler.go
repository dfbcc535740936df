package english

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// filler decides which tokens of a question a strict parse may skip.
type filler struct {
	// phrases lists those that add nothing, by their first token.
	phrases map[string][]fillerPhrase
	asides  *asides
	// hasGrammar is false if the lexicon has only its own entries. hasWords is true if an author declared some.
	hasGrammar, hasWords bool
}

type fillerPhrase struct {
	tokens []string
	// atEnd is set if it is filler only as the last words of a question.
	atEnd bool
}

// newFiller takes the entries for the theory's own words, which are never filler unless the theory says so.
func newFiller(v *vocabulary, own []ccg.Phrase, hasGrammar bool) *filler {
	taken := map[string]bool{}
	for _, phrase := range own {
		if !strings.HasPrefix(phrase.Sense, "HERE") {
			taken[phrase.Words] = true
		}
	}
	f := &filler{phrases: map[string][]fillerPhrase{}, asides: newAsides(v), hasGrammar: hasGrammar}
	f.hasWords = hasGrammar && v.DeclaresWords()
	for _, line := range readLines("filler") {
		pattern, atEnd := strings.CutSuffix(line, "$")
		phrases, _ := ccg.Expand(pattern) // a test reads the file
		for _, phrase := range phrases {
			if !taken[strings.TrimSpace(phrase)] {
				f.add(v, phrase, atEnd)
			}
		}
	}
	for _, phrase := range v.Filler {
		f.add(v, phrase, false)
	}
	return f
}

func (f *filler) add(v *vocabulary, phrase string, atEnd bool) {
	tokens := v.tokens(phrase)
	if len(tokens) > 0 {
		f.phrases[tokens[0]] = append(f.phrases[tokens[0]], fillerPhrase{tokens: tokens, atEnd: atEnd})
	}
}

// tokens splits a phrase as a question is split.
func (v *vocabulary) tokens(phrase string) []string {
	if v.FoldPlurals {
		return text.Singulars(text.Tokens(phrase))
	}
	return text.Tokens(phrase)
}

// words lists all that filler and asides are made of.
func (f *filler) words() []string {
	if !f.hasGrammar {
		return nil // such a lexicon corrects spelling toward its own words alone
	}
	words := f.asides.words()
	for _, phrases := range f.phrases {
		for _, phrase := range phrases {
			words = append(words, phrase.tokens...)
		}
	}
	return words
}

// annotate marks a sentence's filler. A name or a number is never filler, whatever it is spelled like.
func (f *filler) annotate(l *ccg.Lexicon, s *ccg.Sentence) {
	named := make([]bool, len(s.Tokens))
	for _, m := range s.Matches {
		for i := m.Start; i < m.End; i++ {
			named[i] = named[i] || m.Exact
		}
	}
	f.markPhrases(s)
	f.asides.mark(l, s, named)
	for i, token := range s.Tokens {
		isStutter := i > 0 && token == s.Tokens[i-1] && smallWords[s.Words[i]]
		s.Filler[i] = !named[i] && (s.Filler[i] || isStutter)
		s.Spare[i] = !named[i] && !Protected(s.Words[i]) && f.isSpare(l, s, i)
	}
	if f.hasGrammar {
		bindPronouns(s)
	}
}

func (f *filler) markPhrases(s *ccg.Sentence) {
	for start, token := range s.Tokens {
		for _, phrase := range f.phrases[token] {
			end := start + len(phrase.tokens)
			if end > len(s.Tokens) || phrase.atEnd && end < len(s.Tokens) {
				continue
			}
			if slices.Equal(phrase.tokens, s.Tokens[start:end]) {
				markAll(s.Filler[start:end])
			}
		}
	}
}

func markAll(marks []bool) {
	for i := range marks {
		marks[i] = true
	}
}

// isSpare goes by what training saw. Entries that stand in for declared words were made to skip the small words, and
// until they are trained there is nothing to tell which others.
func (f *filler) isSpare(l *ccg.Lexicon, s *ccg.Sentence, i int) bool {
	if f.hasWords || len(l.Entries) == 0 {
		return l.Spare[s.Tokens[i]]
	}
	return l.Spare == nil || l.Spare[s.Tokens[i]] || smallWords[s.Words[i]]
}

// smallWords have no entries in a lexicon that only picks out the words that tell.
var smallWords = text.WordSet(`a an the this that these those what which who is are was were be do does did has have
	of to in on at for there it its their they them me you i name list give show`)

var protected = text.WordSet(`not no never neither nor none nothing nobody cannot without except besides unless
	dont doesnt didnt isnt arent cant wont non only every most least fewest more fewer less`)

// Protected reports whether a word turns a question into another, so that no training can make it spare.
func Protected(word string) bool {
	_, numberLength := text.Number([]string{word})
	isNumber := numberLength > 0 && word != "one" // as in "the red one"
	return protected[word] || isNumber || strings.HasSuffix(word, "n't")
}

var pronouns = text.WordSet("it its they their them")

// bindPronouns lets a pronoun stand for the name before it, if there is just one.
func bindPronouns(s *ccg.Sentence) {
	names := slices.DeleteFunc(slices.Clone(s.Matches), func(m ccg.Match) bool { return m.Category.String() != "NP" })
	for i, word := range s.Words {
		if !pronouns[word] {
			continue
		}
		before := slices.DeleteFunc(slices.Clone(names), func(m ccg.Match) bool { return m.End > i })
		differs := func(m ccg.Match) bool { return !m.Meaning.Equal(before[0].Meaning) }
		if len(before) > 0 && !slices.ContainsFunc(before, differs) {
			s.Refer(i, before[0])
		}
	}
}
