package text

import (
	"cmp"
	"slices"
	"strings"
)

// maxMended bounds how many tokens Repairs searches again for.
const maxMended = 8

// Repairs returns the sure matches that Find misses, in order of position, whether the index is fuzzy or not. In each,
// one token is a name of two words run together, or is no word and is one slip from just one word of the names.
// If fuzzy, it may also be a plural or a dialect's spelling that Find does not know.
func (n *Names) Repairs(tokens []string) []Match {
	var repairs []Match
	mended := 0
	for i, token := range tokens {
		if !maySlip(token) || n.vocabulary()[n.key(token)] {
			continue
		}
		repairs = append(repairs, n.runTogether(token, i)...)
		if word, ok := n.mend(token); ok && mended < maxMended {
			repairs = append(repairs, n.findWith(tokens, i, word)...)
			mended++
		}
	}
	if len(repairs) == 0 {
		return nil
	}
	type place struct{ start, end, owner int }
	seen := map[place]bool{}
	for _, m := range n.Find(tokens) {
		seen[place{m.Start, m.End, m.Owner}] = true
	}
	repairs = slices.DeleteFunc(repairs, func(m Match) bool { return seen[place{m.Start, m.End, m.Owner}] })
	slices.SortStableFunc(repairs, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return repairs[:min(len(repairs), maxMatches)]
}

// listWords makes the set of the keys in all names.
func (n *Names) listWords() map[string]bool {
	words := map[string]bool{}
	for name := range n.whole {
		for word := range strings.FieldsSeq(name) {
			words[word] = true
		}
	}
	return words
}

// runTogether matches token i with the names that it spells without their space.
func (n *Names) runTogether(token string, i int) (found []Match) {
	const shortestPart = 3 // "planta" is no "plant A"
	for cut := shortestPart; cut <= len(token)-shortestPart; cut++ {
		if !n.vocabulary()[token[:cut]] {
			continue
		}
		owners := n.whole[string(appendKey(appendKey(nil, token[:cut]), n.key(token[cut:])))]
		for _, owner := range owners[:min(len(owners), maxMatches)] {
			found = append(found, Match{Start: i, End: i + 1, Owner: owner, Score: joinedSimilarity})
		}
	}
	return found
}

// mend returns the one word of the names that a token stands for.
func (n *Names) mend(token string) (string, bool) {
	if n.fuzzy {
		for _, word := range otherSpellings(token) {
			if n.vocabulary()[word] {
				return word, true
			}
		}
	}
	if isReal(token) {
		return "", false
	}
	meant := ""
	for word, kind := range unslipped(token) {
		key := n.key(word)
		if kind == farFetched || !n.vocabulary()[key] {
			continue
		}
		if meant != "" && n.key(meant) != key {
			return "", false
		}
		meant = word
	}
	return meant, meant != ""
}

// findWith returns the sure matches that hold token i, once a word is put in its place.
func (n *Names) findWith(tokens []string, i int, word string) (found []Match) {
	mended := slices.Clone(tokens)
	mended[i] = word
	for _, m := range n.Find(mended) {
		if m.Start <= i && i < m.End && !m.Doubtful {
			m.Score *= 1 - (1-oneEditSimilarity)/float64(m.End-m.Start)
			found = append(found, m)
		}
	}
	return found
}
