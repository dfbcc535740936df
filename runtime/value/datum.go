package value

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/text"
)

// Sort tells data apart.
type Sort uint8

// The sorts of datum.
const (
	SortNull Sort = iota
	SortBool
	SortNumber
	SortString
	SortEntity
	// SortSymbol is an enum value or a named function.
	SortSymbol
	SortList
	SortSet
	SortRecord
)

// Datum is a value that describes itself, such as a denotation. The zero Datum is null.
type Datum struct {
	Sort Sort
	// Number is a number, 1 or 0 for a bool, or an entity's index.
	Number float64
	// Text is a string, or the name of an entity or a symbol.
	Text string
	// Items are a collection's elements, or a record's values in the order of Fields.
	Items  []Datum
	Fields []string
}

// IsCollection reports whether d is a list or a set.
func (d Datum) IsCollection() bool { return d.Sort == SortList || d.Sort == SortSet }

// Elements returns a collection's items, or else d alone.
func (d Datum) Elements() []Datum {
	if d.IsCollection() {
		return d.Items
	}
	return []Datum{d}
}

// Matches reports whether d is what a label says. A label is JSON, so it has
// names for entities and lists for sets. One name also matches a set of one.
func (d Datum) Matches(label Datum) bool {
	switch {
	case d.Sort == SortList && label.IsCollection():
		return slices.EqualFunc(d.Items, label.Items, Datum.Matches)
	case d.IsCollection() || label.IsCollection():
		return !slices.ContainsFunc(d.Elements(), func(item Datum) bool { return !item.In(label) }) &&
			!slices.ContainsFunc(label.Elements(), func(wanted Datum) bool {
				return !slices.ContainsFunc(d.Elements(), func(item Datum) bool { return item.Matches(wanted) })
			})
	case d.Sort == SortRecord:
		for i, field := range d.Fields {
			if j := slices.Index(label.Fields, field); j < 0 || !d.Items[i].Matches(label.Items[j]) {
				return false
			}
		}
		return len(d.Fields) == len(label.Fields)
	case d.Sort >= SortString:
		return label.Sort >= SortString && label.Sort <= SortSymbol &&
			(d.Text == label.Text || text.Key(d.Text) == text.Key(label.Text))
	}
	gap := d.Number - label.Number
	return d.Sort == label.Sort && gap*gap <= 1e-18*d.Number*d.Number
}

// In reports whether d matches an element of label.
func (d Datum) In(label Datum) bool { return slices.ContainsFunc(label.Elements(), d.Matches) }

// MarshalJSON writes d as the data set format has it.
func (d Datum) MarshalJSON() ([]byte, error) {
	switch d.Sort {
	case SortNull:
		return []byte("null"), nil
	case SortBool:
		return json.Marshal(d.Number != 0)
	case SortNumber:
		return json.Marshal(d.Number)
	case SortList, SortSet:
		return json.Marshal(append([]Datum{}, d.Items...))
	case SortRecord:
		fields := make([][]byte, len(d.Items))
		for i, item := range d.Items {
			encoded, err := json.Marshal(map[string]Datum{d.Fields[i]: item})
			if err != nil {
				return nil, err
			}
			fields[i] = encoded[1 : len(encoded)-1]
		}
		return slices.Concat([]byte("{"), bytes.Join(fields, []byte(",")), []byte("}")), nil
	}
	return json.Marshal(d.Text)
}

// String writes d for a person to read.
func (d Datum) String() string {
	items := make([]string, len(d.Items))
	for i, item := range d.Items {
		items[i] = item.String()
	}
	switch d.Sort {
	case SortNull:
		return "null"
	case SortBool:
		return strconv.FormatBool(d.Number != 0)
	case SortNumber:
		return strconv.FormatFloat(d.Number, 'f', -1, 64)
	case SortList:
		return "[" + strings.Join(items, ", ") + "]"
	case SortSet:
		return "{" + strings.Join(items, ", ") + "}"
	case SortRecord:
		return "(" + strings.Join(items, ", ") + ")"
	}
	return d.Text
}
