package answer

import (
	"slices"

	"github.com/p3-lang/p3/runtime/value"
)

// tolerance keeps rounding from breaking a tie.
const tolerance = 1e-9

// Select returns the options that fit d best, reusing the memory of into. Several are a tie.
// Options that are worded alike count once, as the first, except in the paper's scoring.
func (o *Options) Select(d value.Datum, into []int) []int {
	if o.wording.paper {
		o.scoreAsPaper(d)
	} else {
		o.scoreByShare(d)
	}
	best := o.bestScore()
	selected := into[:0]
	for i, score := range o.scores {
		if score <= 0 || score < best-tolerance {
			continue
		}
		isRepeat := slices.ContainsFunc(selected, func(j int) bool { return o.Alike(i, j) })
		if o.wording.paper || !isRepeat {
			selected = append(selected, i)
		}
	}
	return selected
}

// Score is how well option i fitted the last denotation given to Select.
func (o *Options) Score(i int) float64 {
	return o.scores[i]
}

func (o *Options) bestScore() float64 {
	best := 0.0
	for _, score := range o.scores {
		best = max(best, score)
	}
	return best
}

// fit says how surely a mention names an entity or a symbol, from 0 to 1.
func (o *Options) fit(m mention, element value.Datum) float64 {
	switch {
	case m.isEntity && element.Sort == value.SortEntity:
		return m.fit(int(element.Number))
	case !m.isEntity && element.Sort == value.SortSymbol:
		symbol, known := slices.BinarySearch(o.wording.symbols, element.Text)
		if known {
			return m.fit(symbol)
		}
	}
	return 0
}

// isNameable reports whether d is of a sort that mentions name.
func isNameable(d value.Datum) bool {
	return d.Sort == value.SortEntity || d.Sort == value.SortSymbol
}
