package text

import (
	"cmp"
	"slices"
	"strings"
)

// Nearest returns up to n candidates that a phrase may have meant, the likeliest first. Each is near to it in
// spelling, or shares a word with it. Equally near ones keep their order.
func Nearest(phrase string, candidates []string, n int) []string {
	words := Singulars(Tokens(phrase))
	if len(words) == 0 || len(phrase) > longestWord {
		return nil
	}
	var near []string
	scores := map[string]float64{}
	for _, candidate := range candidates {
		if len(candidate) > longestWord || scores[candidate] > 0 {
			continue
		}
		if score := nearness(words, Singulars(Tokens(candidate))); score > 0 {
			near = append(near, candidate)
			scores[candidate] = score
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	return near[:min(len(near), max(n, 0))]
}

// nearness is 1 for the same words, and 0 for phrases with nothing in common.
func nearness(words, others []string) float64 {
	shared := 0.0
	for _, word := range words {
		best := 0.0
		for _, other := range others {
			best = max(best, wordNearness(word, other))
		}
		shared += best
	}
	whole := likeness(strings.Join(words, ""), strings.Join(others, ""))
	return max(whole, 2*shared/float64(len(words)+max(len(words), len(others))))
}

func wordNearness(a, b string) float64 {
	if IsFunctionWord(a) || IsFunctionWord(b) {
		return 0
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) < 4 && a != b {
		return 0 // it is near to too many
	}
	if strings.HasPrefix(b, a) || strings.HasSuffix(b, a) {
		return max(partSimilarity, likeness(a, b))
	}
	return likeness(a, b)
}

// likeness is the share of letters that need no edit, or 0 if more than a third do.
func likeness(a, b string) float64 {
	length := max(len(a), len(b))
	edits := distance(a, b)
	if 3*edits > length {
		return 0
	}
	return 1 - float64(edits)/float64(length)
}

// Likeness is the share of two phrases' letters that need no edit, or 0 if more than a third do.
func Likeness(a, b string) float64 {
	if a == "" || len(a) > longestWord || len(b) > longestWord {
		return 0
	}
	return likeness(a, b)
}
