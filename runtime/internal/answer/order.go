package answer

import (
	"slices"

	"github.com/p3-lang/p3/runtime/value"
)

// sequence is the mentions of one kind, in the order that an option gives them.
type sequence struct {
	mentions []mention
	// loose says that they are only listed, as in "x and y", which claims no order.
	loose bool
	// tangled says that arrows run both ways among them, which fits no order.
	tangled bool
}

// sequenceOf takes mentions in the order of the text.
func (p passage) sequenceOf(mentions []mention) sequence {
	s := sequence{mentions: slices.Clone(mentions)}
	joints := p.joints(mentions)
	if len(joints) == 0 {
		return s
	}
	allBackward := !slices.ContainsFunc(joints, func(j joint) bool { return j.direction != backward })
	if allBackward {
		slices.Reverse(s.mentions)
	}
	runs := func(way direction) bool {
		return slices.ContainsFunc(joints, func(j joint) bool { return j.isArrow && j.direction == way })
	}
	s.tangled = runs(forward) && runs(backward)
	anyLink := slices.ContainsFunc(joints, func(j joint) bool { return j.binding == byLink })
	s.loose = !anyLink && joints[len(joints)-1].binding == byAnd
	return s
}

// looseOrderWorth makes "y and x" lose to "x and y", and to nothing else.
const looseOrderWorth = 0.999

// orderWorth scales an option's score by whether it keeps the order of d, if d has one.
// Mentions that name nothing in d are passed over.
func (s sequence) orderWorth(d value.Datum, names func(mention, value.Datum) bool) float64 {
	switch {
	case d.Sort != value.SortList || !s.tangled && s.follows(d.Items, names):
		return 1
	case s.loose:
		return looseOrderWorth
	}
	return 0
}

// follows reports whether the mentions that name any of the items do so in the items' order.
func (s sequence) follows(items []value.Datum, names func(mention, value.Datum) bool) bool {
	at := -1
	for _, m := range s.mentions {
		isNamed := func(item value.Datum) bool { return names(m, item) }
		// A record has several parts to name, and any item may be named twice running.
		staysPut := at >= 0 && isNamed(items[at])
		if staysPut && items[at].Sort == value.SortRecord {
			continue
		}
		ahead := slices.IndexFunc(items[at+1:], isNamed)
		switch {
		case ahead >= 0:
			at += 1 + ahead
		case !staysPut && slices.ContainsFunc(items, isNamed):
			return false
		}
	}
	return true
}
