package value

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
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
	// ID is an entity's id, and Namesake says that another entity has its name.
	ID       string
	Namesake bool
	// Rivals are the other classes that an entity may well be, if its name is only a guess at that.
	Rivals []string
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

// HasNamesake reports whether d is or holds an entity that its name does not identify.
func (d Datum) HasNamesake() bool {
	return d.Namesake || slices.ContainsFunc(d.Items, Datum.HasNamesake)
}

func (d Datum) hasEntity() bool {
	return d.Sort == SortEntity || slices.ContainsFunc(d.Items, Datum.hasEntity)
}

// IDs returns d with each entity's id in place of its name, or nil if d has no entity.
func (d Datum) IDs() *Datum {
	if !d.hasEntity() {
		return nil
	}
	return new(d.withIDs())
}

// withIDs returns a copy of d in which each entity is its id, as a string.
func (d Datum) withIDs() Datum {
	if d.Sort == SortEntity {
		return Datum{Sort: SortString, Text: d.ID}
	}
	d.Items = slices.Clone(d.Items)
	for i, item := range d.Items {
		d.Items[i] = item.withIDs()
	}
	return d
}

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
		return json.Marshal(append([]Datum{}, d.Items...)) // a nil slice would be null
	case SortRecord:
		return d.marshalRecord()
	}
	return json.Marshal(d.Text)
}

// marshalRecord keeps the fields in their order, as a map would not.
func (d Datum) marshalRecord() ([]byte, error) {
	encoded := []byte("{")
	for i, item := range d.Items {
		key, _ := json.Marshal(d.Fields[i]) // a string always encodes
		member, err := json.Marshal(item)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			encoded = append(encoded, ',')
		}
		encoded = fmt.Appendf(encoded, "%s:%s", key, member)
	}
	return append(encoded, '}'), nil
}

// String writes d for a person to read. An entity that shares its name has its id beside it.
func (d Datum) String() string { return d.spell(true) }

// Plain is String with no ids.
func (d Datum) Plain() string { return d.spell(false) }

func (d Datum) spell(withIDs bool) string {
	items := make([]string, len(d.Items))
	for i, item := range d.Items {
		items[i] = item.spell(withIDs)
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
	if withIDs && d.Namesake {
		return d.Text + " #" + d.ID
	}
	return d.Text
}
