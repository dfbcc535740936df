package value

import (
	"slices"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// A label is a denotation as someone wrote it in JSON. It has no types of its own, so it is read as
// whatever it is compared with: "8" as a number, "yes" as a bool, a string as an entity's name or id.

// Matches reports whether d is what a label says. One item also matches a set of one.
func (d Datum) Matches(label Datum) bool {
	switch {
	case d.Sort == SortList && label.IsCollection():
		return slices.EqualFunc(d.Items, label.Items, Datum.Matches)
	case d.IsCollection() || label.IsCollection():
		return d.differences(label, 1) == 0
	}
	switch d.Sort {
	case SortRecord:
		return d.matchesRecord(label)
	case SortNumber:
		n, isNumber := label.asNumber()
		// They may differ by one part in 10^9, for rounding.
		gap := d.Number - n
		return isNumber && gap*gap <= 1e-18*d.Number*d.Number
	case SortBool:
		truth, isTruth := label.asTruth()
		return isTruth && truth == (d.Number != 0)
	case SortNull:
		return label.Sort == SortNull
	}
	return label.spells(d.Text) || d.Sort == SortEntity && label.spells(d.ID)
}

// In reports whether d matches an element of label.
func (d Datum) In(label Datum) bool { return slices.ContainsFunc(label.Elements(), d.Matches) }

// Differences counts the elements that only one of d and a label has.
func (d Datum) Differences(label Datum) int {
	return d.differences(label, len(d.Elements())+len(label.Elements()))
}

// differences stops counting at most. Entities that share a name each need an element of the label
// to themselves. Any other element may be listed twice.
func (d Datum) differences(label Datum, most int) (count int) {
	wanted := label.Elements()
	found := make([]bool, len(wanted))
	var namesakes []Datum
	for _, item := range d.Elements() {
		if item.HasNamesake() {
			namesakes = append(namesakes, item)
		} else if !item.markAll(wanted, found) {
			count++
		}
		if count >= most {
			return count
		}
	}
	// Those that the label gives by id go first, so that they take no name that another needs.
	namesakes = slices.DeleteFunc(namesakes, func(item Datum) bool { return item.withIDs().claim(wanted, found) })
	for _, item := range namesakes {
		if !item.claim(wanted, found) {
			count++
		}
	}
	for _, isFound := range found {
		if !isFound {
			count++
		}
	}
	return count
}

// markAll marks every element that d matches, and reports whether there is one.
func (d Datum) markAll(wanted []Datum, found []bool) (matched bool) {
	for i := range wanted {
		if d.Matches(wanted[i]) {
			found[i] = true
			matched = true
		}
	}
	return matched
}

// claim marks the first unmarked element that d matches, and reports whether there is one.
func (d Datum) claim(wanted []Datum, found []bool) bool {
	for i := range wanted {
		if !found[i] && d.Matches(wanted[i]) {
			found[i] = true
			return true
		}
	}
	return false
}

// matchesRecord reports whether label has just d's fields, in any order, with values that match.
func (d Datum) matchesRecord(label Datum) bool {
	for i, field := range d.Fields {
		j := slices.IndexFunc(label.Fields, func(written string) bool { return text.Key(written) == text.Key(field) })
		if j < 0 || !d.Items[i].Matches(label.Items[j]) {
			return false
		}
	}
	return len(d.Fields) == len(label.Fields)
}

// spells reports whether the label d is this name. A name such as 8 or true may be written without quotes.
func (d Datum) spells(name string) bool {
	if d.Sort == SortNull || d.Sort == SortRecord {
		return false
	}
	written := d.Text
	if d.Sort == SortBool || d.Sort == SortNumber {
		written = d.Plain()
	}
	return written == name || text.Key(written) == text.Key(name)
}

// asNumber reads the label d as a number, in digits or in words.
func (d Datum) asNumber() (n float64, ok bool) {
	if d.Sort != SortString {
		return d.Number, d.Sort == SortNumber
	}
	if n, err := strconv.ParseFloat(d.Text, 64); err == nil {
		return n, true
	}
	tokens := text.Tokens(d.Text)
	if len(tokens) == 0 {
		return 0, false
	}
	n, length := text.Number(tokens)
	return n, length == len(tokens)
}

// asTruth reads the label d as a bool.
func (d Datum) asTruth() (truth, ok bool) {
	if d.Sort != SortString {
		return d.Number != 0, d.Sort == SortBool
	}
	switch strings.TrimSuffix(text.Key(d.Text), ".") {
	case "yes", "true":
		return true, true
	case "no", "false":
		return false, true
	}
	return false, false
}
