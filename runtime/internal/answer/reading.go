package answer

import (
	"strings"

	"github.com/p3-lang/p3/runtime/value"
)

// Reading says what option i was taken to mention.
func (o *Options) Reading(i int, name func(entity int) string) []string {
	own := &o.options[i]
	var reading []string
	for _, m := range own.mentions {
		reading = append(reading, o.describe(m, name))
	}
	switch {
	case own.reference == nil:
		for _, n := range own.numbers {
			reading = append(reading, value.Datum{Sort: value.SortNumber, Number: n.value}.String())
		}
	case len(own.reference.others) == 0:
		reading = append(reading, "none of the other options")
	default:
		reading = append(reading, "several other options")
	}
	return reading
}

func (o *Options) describe(m mention, name func(entity int) string) string {
	var meanings []string
	for _, meaning := range m.meanings {
		if m.isEntity {
			meanings = append(meanings, name(meaning.Owner))
		} else {
			meanings = append(meanings, o.wording.symbols[meaning.Owner])
		}
	}
	return strings.Join(meanings, " or ")
}
