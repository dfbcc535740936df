package english

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// sift drops the entries that fit some tokens, but not the sentence that they are in.
func sift(s *ccg.Sentence) {
	// "How many things do the owl and the fox eat?" counts what both eat, but "in total" makes it what either does.
	// Those words may stand anywhere, so it is the entries for "and" that they switch on.
	pools := slices.Contains(s.Words, "and") && asksForTotal(s.Words)
	inverted := invertedAt(s)
	s.Matches = slices.DeleteFunc(s.Matches, func(m ccg.Match) bool {
		if m.Start == inverted {
			return strings.HasPrefix(strings.TrimLeft(m.Category.String(), "("), "VP/")
		}
		switch s.Words[m.Start] {
		case "and":
			return !pools && strings.Contains(m.Category.String(), "POOLED")
		case "other": // where plurals are folded, it would be read as "others"
			return m.Category.String() == "THING"
		case "another": // "Is there another cup?" does not say besides which
			return m.Start > 0 && s.Words[m.Start-1] == "there" && countNeeded(s, m.End) <= 1
		}
		return false
	})
}

var auxiliaries = text.WordSet("is are was were do does did")

// invertedAt finds the verb that opens a question of yes or no, or is -1. That verb begins no fragment, so "Are the
// cups touching?" is never read as "____ are the cups touching".
func invertedAt(s *ccg.Sentence) int {
	first := slices.Index(s.Filler, false)
	if !s.Strict || first < 0 || !auxiliaries[s.Words[first]] || strings.ContainsAny(s.Gaps[first], "_.…") {
		return -1
	}
	return first
}

// countNeeded counts the tokens from start on that are not filler.
func countNeeded(s *ccg.Sentence, start int) (needed int) {
	for _, isFiller := range s.Filler[start:] {
		if !isFiller {
			needed++
		}
	}
	return needed
}

var sharingWords = text.WordSet("both common share shared same")

func asksForTotal(words []string) bool {
	spaced := " " + strings.Join(words, " ") + " "
	has := func(phrase string) bool { return strings.Contains(spaced, " "+phrase+" ") }
	isCount := has("how many") || has("number of")
	isTotal := has("total") || has("in all") || has("altogether")
	return isCount && isTotal && !slices.ContainsFunc(words, func(word string) bool { return sharingWords[word] })
}
