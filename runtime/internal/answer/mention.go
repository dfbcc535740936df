package answer

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// mention is a span of tokens with what it may name.
type mention struct {
	start, end int
	isEntity   bool
	// meanings has the best first.
	meanings []text.Match
}

// fit says how surely the mention names owner, from 0 to 1.
func (m mention) fit(owner int) float64 {
	for _, meaning := range m.meanings {
		if meaning.Owner == owner {
			return meaning.Score
		}
	}
	return 0
}

// bestFit is the fit of the mention that names owner most surely.
func bestFit(mentions []mention, owner int) float64 {
	best := 0.0
	for _, m := range mentions {
		best = max(best, m.fit(owner))
	}
	return best
}

// passage adds to a text what options need to know of it.
type passage struct{ text.Passage }

func readPassage(written string) passage { return passage{text.Read(written)} }

// leastSymbolScore lets a symbol be misspelt, but not guessed from a part of a word.
const leastSymbolScore = 0.75

// findMentions returns what a passage names. Each list is in the order of the text.
func findMentions(p passage, entityNames, phrases *text.Names) (entities, symbols []mention) {
	symbolMatches := slices.DeleteFunc(p.Find(phrases), func(m text.Match) bool {
		return m.Partial || m.Score < leastSymbolScore
	})
	// A phrase for a symbol is that symbol, although it may also be part of some entity's name.
	entityMatches := slices.DeleteFunc(p.Find(entityNames), func(m text.Match) bool {
		return m.Score < 1 && isCovered(m, symbolMatches)
	})
	return disjoint(entityMatches, true), disjoint(symbolMatches, false)
}

// isCovered reports whether one of others spans m and fits at least as well.
func isCovered(m text.Match, others []text.Match) bool {
	return slices.ContainsFunc(others, func(other text.Match) bool {
		return other.Start <= m.Start && other.End >= m.End && other.Score >= m.Score
	})
}

// disjoint keeps the longest and best matches that do not overlap.
func disjoint(matches []text.Match, isEntity bool) []mention {
	weight := func(m text.Match) float64 { return m.Score * float64(m.End-m.Start) }
	slices.SortStableFunc(matches, func(a, b text.Match) int { return cmp.Compare(weight(b), weight(a)) })
	var mentions []mention
	for _, m := range matches {
		i := slices.IndexFunc(mentions, func(kept mention) bool { return kept.start < m.End && m.Start < kept.end })
		switch {
		case i < 0:
			first := mention{start: m.Start, end: m.End, isEntity: isEntity, meanings: []text.Match{m}}
			mentions = append(mentions, first)
		case mentions[i].start == m.Start && mentions[i].end == m.End:
			mentions[i].meanings = append(mentions[i].meanings, m)
		}
	}
	slices.SortFunc(mentions, func(a, b mention) int { return a.start - b.start })
	return mentions
}
