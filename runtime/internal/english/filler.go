package english

import (
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// filler decides which tokens of a question a strict parse may skip.
type filler struct {
	// phrases lists those that add nothing, by the tokens that they can begin with.
	phrases map[string][]*fillerPhrase
	// taken has the theory's own phrases, which are filler only if the theory says so.
	taken  map[string]bool
	asides *asides
	// hasGrammar is false if the lexicon has only its own entries. hasWords is true if an author declared some.
	hasGrammar, hasWords bool
}

type fillerPhrase struct {
	wording ccg.Wording
	// atEnd is set if it is filler only as a tag after the question, and declared if the theory lists it.
	atEnd, declared bool
}

// newFiller takes the entries for the theory's own words.
func newFiller(v *vocabulary, own []ccg.Phrase, hasGrammar bool) *filler {
	f := &filler{
		phrases:    map[string][]*fillerPhrase{},
		taken:      make(map[string]bool, len(own)),
		asides:     newAsides(v),
		hasGrammar: hasGrammar,
		hasWords:   hasGrammar && v.DeclaresWords(),
	}
	for _, phrase := range own {
		if !strings.HasPrefix(phrase.Sense, "HERE") {
			f.taken[phrase.Words] = true
		}
	}
	f.asides.own = f.taken
	for _, line := range readLines("filler") {
		pattern, atEnd := strings.CutSuffix(line, "$")
		f.add(v, pattern, &fillerPhrase{atEnd: atEnd})
	}
	for _, phrase := range v.Filler {
		f.add(v, strings.Join(text.Tokens(phrase), " "), &fillerPhrase{declared: true})
	}
	return f
}

func (f *filler) add(v *vocabulary, pattern string, phrase *fillerPhrase) {
	phrase.wording, _ = ccg.ReadWording(pattern, v.FoldPlurals) // a test reads the file
	phrase.wording.EachFirst(func(first string) {
		if !slices.Contains(f.phrases[first], phrase) {
			f.phrases[first] = append(f.phrases[first], phrase)
		}
	})
}

// words lists all that filler and asides are made of.
func (f *filler) words() []string {
	if !f.hasGrammar {
		return nil // such a lexicon corrects spelling toward its own words alone
	}
	words := f.asides.words()
	seen := map[*fillerPhrase]bool{}
	for _, phrases := range f.phrases {
		for _, phrase := range phrases {
			if !seen[phrase] {
				phrase.wording.EachWord(func(word string) { words = append(words, word) })
			}
			seen[phrase] = true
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
	f.asides.mark(l, s, named)
	for i, token := range s.Tokens {
		// An entry may take some of an aside's words, so each is skipped by itself.
		isStutter := i > 0 && token == s.Tokens[i-1] && smallWords[s.Words[i]]
		s.Filler[i] = !named[i] && (s.Filler[i] || isStutter || !strings.ContainsFunc(token, isLetterOrDigit))
		if s.Filler[i] || !named[i] && !Protected(s.Words[i]) && f.isSpare(l, s, i) {
			s.Skips = append(s.Skips, ccg.Span{Start: i, End: i + 1})
		}
	}
	f.markPhrases(s, named)
	if f.hasGrammar {
		bindPronouns(s)
	}
}

func (f *filler) markPhrases(s *ccg.Sentence, named []bool) {
	for start, token := range s.Tokens {
		for _, phrase := range f.phrases[token] {
			for _, end := range phrase.wording.Ends(s.Tokens, start, nil) {
				isOwn := !phrase.declared && f.taken[strings.Join(s.Words[start:end], " ")]
				isTag := end == len(s.Tokens) && strings.ContainsAny(s.Gaps[start], ",.?;-")
				isMisplaced := phrase.atEnd && !isTag || !phrase.declared && matters(s, start)
				if isOwn || isMisplaced || slices.Contains(named[start:end], true) {
					continue
				}
				markAll(s.Filler[start:end])
				s.Skips = append(s.Skips, ccg.Span{Start: start, End: end})
			}
		}
	}
}

// matters reports whether token i, though it is often filler, means something where it stands.
func matters(s *ccg.Sentence, i int) bool {
	switch s.Tokens[i] {
	case "exactly": // "one of them" may be several, while any other number is exact by itself
		number, _ := text.Number(s.Words[i+1:])
		return number == 1
	case "different", "distinct", "separate": // they add nothing to a count, but elsewhere they compare
		return i == 0 || !countingWords[s.Words[i-1]] && !isNumber(s.Words[i-1])
	}
	return false
}

var countingWords = text.WordSet(`many more fewer less most fewest least several multiple few all the of which what`)

func isNumber(word string) bool {
	_, length := text.Number([]string{word})
	return length > 0
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func markAll(marks []bool) {
	for i := range marks {
		marks[i] = true
	}
}

// isSpare goes by what training saw. Entries that stand in for declared words were made to skip the small words, and
// until they are trained there is nothing to tell which others.
func (f *filler) isSpare(l *ccg.Lexicon, s *ccg.Sentence, i int) bool {
	if f.hasWords || l.Gleaned || len(l.Entries) == 0 {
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
	isCount := isNumber(word) && word != "one" // as in "the red one"
	return protected[word] || isCount || strings.HasSuffix(word, "n't")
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
