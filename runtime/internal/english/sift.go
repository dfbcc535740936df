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
	s.Matches = slices.DeleteFunc(s.Matches, func(m ccg.Match) bool {
		switch s.Words[m.Start] {
		case "and":
			return !pools && strings.Contains(m.Category.String(), "POOLED")
		case "other": // where plurals are folded, it would be read as "others"
			return m.Category.String() == "THING"
		}
		return false
	})
}

var sharingWords = text.WordSet("both common share shared same")

func asksForTotal(words []string) bool {
	spaced := " " + strings.Join(words, " ") + " "
	has := func(phrase string) bool { return strings.Contains(spaced, " "+phrase+" ") }
	isCount := has("how many") || has("number of")
	isTotal := has("total") || has("in all") || has("altogether")
	return isCount && isTotal && !slices.ContainsFunc(words, func(word string) bool { return sharingWords[word] })
}
