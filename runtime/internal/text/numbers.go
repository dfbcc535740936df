package text

import (
	"math"
	"slices"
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
	words := map[string]float64{}
	for i, word := range strings.Fields(belowTwenty) {
		words[word] = float64(i)
	}
	for i, word := range strings.Fields(tens) {
		words[word] = float64(20 + 10*i)
	}
	return words
}

// scale is a word that multiplies the number before it.
type scale struct {
	word  string
	times float64
}

var scales = []scale{
	{"trillion", 1e12}, {"billion", 1e9}, {"million", 1e6}, {"thousand", 1e3}, {"hundred", 100}, {"dozen", 12},
}

func startsWithScale(tokens []string) bool {
	return len(tokens) > 0 && slices.ContainsFunc(scales, func(s scale) bool { return s.word == tokens[0] })
}

// Number reads a number at the start of tokens, in digits, words or both: "1,000", "a hundred", "1.5 billion",
// "two hundred and fifty". It says how many tokens it took: none if there is no number.
func Number(tokens []string) (n float64, length int) {
	if n, length = smallNumber(tokens); !startsWithScale(tokens[length:]) {
		return n, length
	}
	scaled, scaledLength := scaledNumber(tokens, scales)
	if math.IsInf(scaled, 0) {
		return n, length
	}
	// Rounding takes off the error of multiplying a decimal.
	scaled, _ = strconv.ParseFloat(strconv.FormatFloat(scaled, 'g', 15, 64), 64)
	return scaled, scaledLength
}

// scaledNumber reads a number that may use some scales, of which the largest is first.
func scaledNumber(tokens []string, scales []scale) (n float64, length int) {
	if len(scales) == 0 {
		return smallNumber(tokens)
	}
	n, length = scaledNumber(tokens, scales[1:])
	if length == len(tokens) || tokens[length] != scales[0].word {
		return n, length
	}
	if length == 0 {
		n = 1
	}
	rest, restLength := remainder(tokens[length+1:], scales)
	return n*scales[0].times + rest, length + 1 + restLength
}

// remainder reads what is added to a multiple of the first scale, as "and fifty" is to "two hundred".
func remainder(tokens []string, scales []scale) (n float64, length int) {
	and := 0
	if len(tokens) > 0 && tokens[0] == "and" {
		and = 1
	}
	if and == len(tokens) || numberWords[tokens[and]] == 0 || scales[0].word == "dozen" {
		return 0, 0
	}
	n, length = scaledNumber(tokens[and:], scales[1:])
	length += and
	// A scale after it shows a second number, as in "between five hundred and two thousand".
	if startsWithScale(tokens[length:]) {
		goesOn := scales[0].word == "hundred" && tokens[length] != "hundred" && (and == 0 || n >= 10)
		if !goesOn {
			return 0, 0
		}
	}
	return n, length
}

// smallNumber reads a numeral, or the words of a number below a hundred.
func smallNumber(tokens []string) (n float64, length int) {
	if len(tokens) == 0 {
		return 0, 0
	}
	first := tokens[0]
	if digitAt(first, 0) || strings.HasPrefix(first, "-") {
		if n, err := strconv.ParseFloat(strings.ReplaceAll(first, ",", ""), 64); err == nil {
			return n, 1
		}
	}
	if first == "a" && startsWithScale(tokens[1:]) {
		return 1, 1
	}
	n, ok := numberWords[first]
	if !ok {
		return 0, 0
	}
	if n >= 20 && len(tokens) > 1 {
		if units := numberWords[tokens[1]]; units > 0 && units < 10 {
			return n + units, 2
		}
	}
	return n, 1
}
