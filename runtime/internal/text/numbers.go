package text

import (
	"strconv"
	"strings"
)

var numberWords = makeNumberWords()

func makeNumberWords() map[string]float64 {
	const (
		belowTwenty = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
			fifteen sixteen seventeen eighteen nineteen`
		tens = "twenty thirty forty fifty sixty seventy eighty ninety"
	)
	words := map[string]float64{"hundred": 100, "thousand": 1000, "dozen": 12}
	for i, word := range strings.Fields(belowTwenty) {
		words[word] = float64(i)
	}
	for i, word := range strings.Fields(tens) {
		words[word] = float64(20 + 10*i)
	}
	return words
}

// Number reads a numeral, or one or two number words, at the start of tokens,
// which must not be empty. It says how many tokens it took: none if there is no number.
func Number(tokens []string) (n float64, length int) {
	first := tokens[0]
	if digitAt(first, 0) || first[0] == '-' {
		if n, err := strconv.ParseFloat(strings.ReplaceAll(first, ",", ""), 64); err == nil {
			return n, 1
		}
	}
	n, ok := numberWords[first]
	if !ok {
		return 0, 0
	}
	if len(tokens) == 1 {
		return n, 1
	}
	next := numberWords[tokens[1]]
	switch {
	case next >= 100: // three hundred
		return n * next, 2
	case n >= 20 && next > 0 && next < 10: // twenty one
		return n + next, 2
	}
	return n, 1
}
