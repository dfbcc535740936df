package text

import (
	"slices"
	"strings"
	"unicode"
)

// Passage is a question or an option as tokens, with what tokens leave out.
type Passage struct {
	Tokens []string
	// Gaps[i] is the spacing and punctuation before token i. One more gap follows the last token.
	Gaps []string
	// capital[i] says whether token i was written with a capital first.
	capital []bool
}

// Read makes a passage of some text.
func Read(written string) Passage {
	tokens := Tokens(written)
	return Passage{Tokens: tokens, Gaps: gapsAround(tokens, written), capital: capitals(tokens, written)}
}

// Find returns the matches of names in the passage, less the words that only look like labels.
func (p Passage) Find(names *Names) []Match {
	return slices.DeleteFunc(names.Find(p.Tokens), func(m Match) bool {
		return m.End == m.Start+1 && p.IsPlainWord(m.Start)
	})
}

// gapsAround returns what lies before, between and after the tokens of a text.
func gapsAround(tokens []string, written string) []string {
	gaps := make([]string, 0, len(tokens)+1)
	rest := Key(written)
	for _, token := range tokens {
		gap, after, _ := strings.Cut(rest, token)
		gaps = append(gaps, gap)
		rest = after
	}
	return append(gaps, rest)
}

// capitals tokenises a copy of the text in which each letter only tells its case.
func capitals(tokens []string, written string) []bool {
	const upper, lower = 'u', 'l'
	cases := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsUpper(r):
			return upper
		case unicode.IsLower(r):
			return lower
		}
		return r
	}, written)
	shapes := Tokens(cases)
	capital := make([]bool, len(tokens))
	if len(shapes) != len(tokens) {
		return capital // some rare letter splits otherwise than ours
	}
	for i, shape := range shapes {
		capital[i] = shape[0] == upper
	}
	return capital
}

// Token returns token i, or "" beyond either end.
func (p Passage) Token(i int) string {
	if i < 0 || i >= len(p.Tokens) {
		return ""
	}
	return p.Tokens[i]
}

// runsOn reports whether a token follows token i with no punctuation between them but an opening quote.
func (p Passage) runsOn(i int) bool {
	if i < 0 || i+1 >= len(p.Tokens) {
		return false
	}
	return strings.TrimRight(p.Gaps[i+1], `"'“`) == " "
}

// WordSet is the set of the words in a text.
func WordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
