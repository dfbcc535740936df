package english

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// "How many things do the owl and the fox eat?" counts what both eat, but "in total" makes it what either does. Those
// words may stand anywhere in the question, so it is the entries for "and" that they switch on.

var sharingWords = text.WordSet("both common share shared same")

func asksForTotal(words []string) bool {
	spaced := " " + strings.Join(words, " ") + " "
	has := func(phrase string) bool { return strings.Contains(spaced, " "+phrase+" ") }
	isCount := has("how many") || has("number of")
	isTotal := has("total") || has("in all") || has("altogether")
	return isCount && isTotal && !slices.ContainsFunc(words, func(word string) bool { return sharingWords[word] })
}

// poolOnlyTotals drops the entries that pool names, unless the sentence asks for a total.
func poolOnlyTotals(s *ccg.Sentence) {
	if !slices.Contains(s.Words, "and") || asksForTotal(s.Words) {
		return
	}
	s.Matches = slices.DeleteFunc(s.Matches, func(m ccg.Match) bool {
		return strings.Contains(m.Category.String(), "POOLED")
	})
}
