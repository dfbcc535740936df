package answer

import (
	"iter"
	"slices"

	"github.com/p3-lang/p3/runtime/value"
)

// Votes sums, for each option, the probabilities of the denotations that select it.
// A denotation that selects several shares its vote among them if shareTies is set, and otherwise abstains.
func (o *Options) Votes(denotations iter.Seq2[value.Datum, float64], shareTies bool) []float64 {
	votes := make([]float64, len(o.options))
	for denotation, probability := range denotations {
		o.selected = o.Select(denotation, o.selected)
		if len(o.selected) == 1 || shareTies {
			for _, option := range o.selected {
				votes[option] += probability / float64(len(o.selected))
			}
		}
	}
	return votes
}

// Matters reports whether an item of a set can change what the set selects, other than by making it not empty.
func (o *Options) Matters(item value.Datum) bool {
	if slices.ContainsFunc(partsOf(item), func(part value.Datum) bool { return !isNameable(part) }) {
		return true
	}
	_, _, isLink := linkEnds(item)
	for i := range o.options {
		own := &o.options[i]
		if !slices.ContainsFunc(own.mentions, func(m mention) bool { return o.names(m, item) }) {
			continue
		}
		if isLink || o.wording.paper {
			return true
		}
		if score, _ := o.share(own, item); score > 0 {
			return true
		}
	}
	return false
}

// Picks reports whether a denotation selects option i, or one that is worded alike, and no other.
func (o *Options) Picks(denotation value.Datum, i int) bool {
	o.selected = o.Select(denotation, o.selected)
	return len(o.selected) == 1 && o.Alike(o.selected[0], i)
}
