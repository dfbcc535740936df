package answer

import (
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/text"
)

// passage is a question or an option as tokens, with what tokens leave out.
type passage struct {
	tokens []string
	// gaps[i] is the spacing and punctuation before token i. One more gap follows the last token.
	gaps []string
	// capital[i] says whether token i was written with a capital first.
	capital []bool
}

func readPassage(written string) passage {
	tokens := text.Tokens(written)
	return passage{tokens: tokens, gaps: gapsAround(tokens, written), capital: capitals(tokens, written)}
}

func gapsAround(tokens []string, written string) []string {
	gaps := make([]string, 0, len(tokens)+1)
	rest := text.Key(written)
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
	shapes := text.Tokens(cases)
	capital := make([]bool, len(tokens))
	if len(shapes) != len(tokens) {
		return capital // some rare letter splits otherwise than ours
	}
	for i, shape := range shapes {
		capital[i] = shape[0] == upper
	}
	return capital
}

// token returns token i, or "" beyond either end.
func (p passage) token(i int) string {
	if i < 0 || i >= len(p.tokens) {
		return ""
	}
	return p.tokens[i]
}

// runsOn reports whether a token follows token i with no punctuation between them but an opening quote.
func (p passage) runsOn(i int) bool {
	if i < 0 || i+1 >= len(p.tokens) {
		return false
	}
	return strings.TrimRight(p.gaps[i+1], `"'“`) == " "
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
