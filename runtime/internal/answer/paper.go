package answer

import "github.com/p3-lang/p3/runtime/value"

// scoreAsPaper scores each option by an approximate count of the elements of d that it mentions.
// What else the option says, and in what order, makes no difference.
func (o *Options) scoreAsPaper(d value.Datum) {
	for i := range o.options {
		o.scores[i] = 0
		for _, element := range d.Elements() {
			o.scores[i] += o.mentioned(&o.options[i], element)
		}
	}
}

// mentioned says how surely an option mentions an element, from 0 to 1.
func (o *Options) mentioned(own *option, element value.Datum) float64 {
	switch element.Sort {
	case value.SortBool:
		return own.truthFit(element)
	case value.SortNumber:
		return own.numberShare(element)
	case value.SortString:
		start, end := own.locate(element.Text)
		return float64(min(end-start, 1))
	case value.SortRecord:
		return o.mentionedWhole(own, element)
	}
	best := 0.0
	for _, m := range own.mentions {
		best = max(best, o.fit(m, element))
	}
	return best
}

// mentionedWhole needs each entity and symbol of a record, such as both the direction and the name of a change.
func (o *Options) mentionedWhole(own *option, record value.Datum) float64 {
	product := 1.0
	anyNameable := false
	for _, part := range record.Items {
		if isNameable(part) {
			product *= o.mentioned(own, part)
			anyNameable = true
		}
	}
	if !anyNameable {
		return 0
	}
	return product
}
