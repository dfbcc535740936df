package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Tokens splits s into case-folded words and numbers. Punctuation, blanks to
// fill and a possessive 's are dropped. Scripts written without spaces give one
// token per character.
func Tokens(s string) []string {
	if isPlain(s) {
		return strings.Fields(s)
	}
	s = fold(s)
	tokens := make([]string, 0, len(s)/5+1)
	start := -1 // of the token being read, if any
	flush := func(end int) {
		if start >= 0 {
			tokens = append(tokens, strings.TrimSuffix(s[start:end], "'s"))
			start = -1
		}
	}
	for i, r := range s {
		switch {
		case standsAlone(r):
			flush(i)
			tokens = append(tokens, string(r))
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			if start < 0 {
				start = i
			}
		case start >= 0 && joins(s, i):
			// The token goes on.
		case start < 0 && isMinusSign(s, i):
			start = i
		default:
			flush(i)
		}
	}
	flush(len(s))
	return tokens
}

// isPlain reports whether s has only small letters and spaces, as do the thousands of phrases of a lexicon.
func isPlain(s string) bool {
	for i := range len(s) {
		if s[i] != ' ' && (s[i] < 'a' || s[i] > 'z') {
			return false
		}
	}
	return true
}

// standsAlone reports whether r belongs to a script that is written without spaces.
func standsAlone(r rune) bool {
	const firstKana = 0x3040 // spares most text the look-up
	return r >= firstKana && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// isMinusSign reports whether the byte at i begins a negative number, and is not a hyphen.
func isMinusSign(s string, i int) bool {
	return s[i] == '-' && digitAt(s, i+1) && (i == 0 || s[i-1] == ' ')
}

// joins reports whether the punctuation at i is part of a word: can't, 3.5, 1,000.
func joins(s string, i int) bool {
	switch s[i] {
	case '\'':
		return i+1 < len(s) && s[i+1] >= 'a' && s[i+1] <= 'z'
	case '.':
		return digitAt(s, i-1) && digitAt(s, i+1)
	case ',':
		return digitAt(s, i-1) && digitAt(s, i+1) && digitAt(s, i+2) && digitAt(s, i+3) && !digitAt(s, i+4)
	}
	return false
}

func digitAt(s string, i int) bool { return i < len(s) && s[i] >= '0' && s[i] <= '9' }

// typography straightens apostrophes, and drops the characters that cannot be seen.
var typography = strings.NewReplacer("’", "'", "‘", "'", "ʼ", "'", "\u200b", "", "\u00ad", "", "\ufeff", "")

// fold removes differences of case, Unicode form and typography.
func fold(s string) string {
	if strings.IndexFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) < 0 {
		return strings.ToLower(s)
	}
	return typography.Replace(cases.Fold().String(norm.NFKC.String(s)))
}

// Key is equal for names that differ only in case, spacing or Unicode form.
func Key(s string) string { return strings.Join(strings.Fields(fold(s)), " ") }
