package jsonin

import (
	"math"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// Text reads a string, trimmed and composed.
func (n Node) Text() string {
	n.Expect(n.Type == gjson.String, "a string")
	// A copy, so that a word in some cache does not keep its whole document in memory.
	return strings.Clone(strings.TrimSpace(n.Str))
}

// Verbatim reads a string that is to be parsed in its turn, neither trimmed nor composed.
func (n Node) Verbatim() string {
	if !n.Expect(n.Type == gjson.String, "a string") {
		return ""
	}
	return gjson.Parse(n.Raw).Str
}

// Label reads a string, or a number as it is written: an id or an option.
func (n Node) Label() string {
	if n.Type == gjson.Number {
		return n.Raw
	}
	return n.Text()
}

// Labels reads a list with Label.
func (n Node) Labels() (labels []string) {
	for _, item := range n.Items() {
		labels = append(labels, item.Label())
	}
	return labels
}

// Number reads a finite number.
func (n Node) Number() float64 {
	if n.Expect(n.Type == gjson.Number && !math.IsInf(n.Num, 0), "a finite number") {
		return n.Num
	}
	return 0
}

// Whole reads a whole number.
func (n Node) Whole() int {
	isWhole := n.Type == gjson.Number && n.Num == math.Trunc(n.Num) && math.Abs(n.Num) <= value.MaxInt
	if n.Expect(isWhole, "a whole number") {
		return int(n.Num)
	}
	return 0
}

// Truth reads true or false.
func (n Node) Truth() bool { return n.Expect(n.IsBool(), "true or false") && n.Bool() }

// Datum reads any value.
func (n Node) Datum() value.Datum { return n.datum(0) }

func (n Node) datum(depth int) value.Datum {
	switch {
	case depth > limit.Nesting.Max:
		n.Fail("%w", limit.Nesting)
	case n.Type == gjson.True:
		return value.Datum{Sort: value.SortBool, Number: 1}
	case n.Type == gjson.False:
		return value.Datum{Sort: value.SortBool}
	case n.Type == gjson.Number:
		return value.Datum{Sort: value.SortNumber, Number: n.Number()}
	case n.Type == gjson.String:
		return value.Datum{Sort: value.SortString, Text: n.Text()}
	case n.IsArray():
		list := value.Datum{Sort: value.SortList}
		for _, item := range n.Items() {
			list.Items = append(list.Items, item.datum(depth+1))
		}
		return list
	case n.IsObject():
		record := value.Datum{Sort: value.SortRecord}
		n.Entries(func(member Node) {
			record.Fields = append(record.Fields, member.Name)
			record.Items = append(record.Items, member.datum(depth+1))
		})
		return record
	}
	return value.Datum{}
}
