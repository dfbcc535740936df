package answer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

var (
	irregularOrdinals = map[string]string{
		"first": "one", "second": "two", "third": "three", "fifth": "five", "eighth": "eight", "ninth": "nine",
		"twelfth": "twelve",
	}
	ordinalNumeral = regexp.MustCompile(`^(\d+)(st|nd|rd|th)$`)
)

// cardinal turns "third" into "three" and "3rd" into "3". Any other token stays as it is.
func cardinal(token string) string {
	if word, ok := irregularOrdinals[token]; ok {
		return word
	}
	if parts := ordinalNumeral.FindStringSubmatch(token); parts != nil {
		return parts[1]
	}
	stem, ok := strings.CutSuffix(token, "th")
	if !ok {
		return token
	}
	if tens, ok := strings.CutSuffix(stem, "ie"); ok {
		stem = tens + "y"
	}
	if _, length := text.Number([]string{stem}); length == 0 {
		return token
	}
	return stem
}

// readNumbers finds an option's numbers. Ordinals count only where it has no others: "the first 3" gives 3.
func (own *option) readNumbers(question passage) []number {
	tokens := slices.Clone(own.Tokens)
	for i, token := range tokens {
		if word := cardinal(token); word != token && !own.isInName(i, question) {
			tokens[i] = word
		}
	}
	numbers := readCardinals(tokens)
	isOrdinal := func(n number) bool { return tokens[n.end-1] != own.Tokens[n.end-1] }
	if slices.ContainsFunc(numbers, func(n number) bool { return !isOrdinal(n) }) {
		return readCardinals(own.Tokens)
	}
	return numbers
}

// isInName reports whether token i is part of a longer name, as in "second hand shop". It is not if the question
// has the name's last word, as "Which floor?" has for "second floor": the ordinal then counts what is asked for.
func (own *option) isInName(i int, question passage) bool {
	return slices.ContainsFunc(own.mentions, func(m mention) bool {
		isWithin := m.start <= i && i < m.end-1
		return isWithin && !slices.Contains(text.Singulars(question.Tokens), text.Singular(own.Tokens[m.end-1]))
	})
}
