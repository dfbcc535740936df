package answer

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/value"
)

// Bools, numbers and strings need no index of names: an option is compared with them directly.

// truthFit is 1 if the option says yes or no as the bool does.
func (own *option) truthFit(truth value.Datum) float64 {
	if own.truth != nil && *own.truth == (truth.Number != 0) {
		return 1
	}
	return 0
}

// rounding is how far off, as a share, an option may give a number that is not whole.
const rounding = 0.005

// equals needs a whole number to be given exactly, and lets any other be rounded.
func (n number) equals(element value.Datum) bool {
	exact := element.Number
	if exact == math.Trunc(exact) {
		return n.value == exact
	}
	return math.Abs(exact-n.value) <= rounding*math.Abs(exact)
}

// numberShare is the share of the option's numbers that d holds.
// Against one number only the first counts, as in "3 of the 5".
func (own *option) numberShare(d value.Datum) float64 {
	elements := d.Elements()
	numbers := own.numbers
	if len(elements) == 1 && len(numbers) > 1 {
		numbers = numbers[:1]
	}
	var found []mention
	for i, n := range numbers {
		if slices.ContainsFunc(elements, n.equals) {
			found = append(found, span(n.start, n.end, i))
		}
	}
	if len(found) == 0 {
		return 0
	}
	share := float64(len(found))/float64(len(numbers)) + breadthBonus*float64(len(found)-1)
	return share * own.sequenceOf(found).orderWorth(d, func(m mention, element value.Datum) bool {
		return numbers[m.meanings[0].Owner].equals(element)
	})
}

// textShare is the share of the option's words that spell strings of d.
func (own *option) textShare(d value.Datum) float64 {
	elements := d.Elements()
	var found []text.Match
	share := 0.0
	for i, element := range elements {
		start, end := own.locate(element.Text)
		if end > start {
			found = append(found, text.Match{Start: start, End: end, Owner: i, Score: 1})
			share += float64(end-start) / float64(len(own.Tokens))
		}
	}
	return share * own.sequenceOf(disjoint(found, false)).orderWorth(d, func(m mention, element value.Datum) bool {
		return elements[m.meanings[0].Owner].Text == element.Text
	})
}

// locate returns the first tokens that spell s, singular or plural, or an empty span.
func (p passage) locate(s string) (start, end int) {
	words := text.Singulars(text.Tokens(s))
	if len(words) == 0 {
		return 0, 0
	}
	spells := func(token, word string) bool { return text.Singular(token) == word }
	for start := 0; start+len(words) <= len(p.Tokens); start++ {
		if len(words) == 1 && p.IsPlainWord(start) {
			continue
		}
		if slices.EqualFunc(p.Tokens[start:start+len(words)], words, spells) {
			return start, start + len(words)
		}
	}
	return 0, 0
}

// span is a mention that surely names owner.
func span(start, end, owner int) mention {
	meaning := text.Match{Start: start, End: end, Owner: owner, Score: 1}
	return mention{start: start, end: end, meanings: []text.Match{meaning}}
}
