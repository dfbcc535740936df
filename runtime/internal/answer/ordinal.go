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
func (w *Wording) readNumbers(own *option, question passage) []number {
	tokens := slices.Clone(own.Tokens)
	for i, token := range tokens {
		isInName := slices.ContainsFunc(own.mentions, func(m mention) bool { return m.start <= i && i < m.end-1 })
		if !isInName {
			tokens[i] = cardinal(token)
		}
	}
	numbers := readCardinals(tokens)
	if slices.ContainsFunc(numbers, func(n number) bool { return tokens[n.end-1] == own.Tokens[n.end-1] }) {
		return readCardinals(own.Tokens)
	}
	for _, m := range own.symbols.mentions {
		for _, r := range w.ranks[m.meanings[0].Owner] {
			if slices.Contains(text.Singulars(question.Tokens), r.noun) {
				numbers = append(numbers, number{start: m.start, end: m.end, value: r.value})
				break
			}
		}
	}
	slices.SortFunc(numbers, func(a, b number) int { return a.start - b.start })
	return numbers
}

// rank is a phrase for a symbol that starts with an ordinal. If "attic" is also "third floor", then it is 3 to a
// question that has the noun "floor".
type rank struct {
	value float64
	noun  string
}

func ranksAmong(phrases []string) (ranks []rank) {
	for _, phrase := range phrases {
		tokens := text.Tokens(phrase)
		if len(tokens) > 1 && cardinal(tokens[0]) != tokens[0] {
			value, _ := text.Number([]string{cardinal(tokens[0])})
			ranks = append(ranks, rank{value: value, noun: text.Singular(tokens[len(tokens)-1])})
		}
	}
	return ranks
}
