package reference

// This file has the interpreter's values, and converts them from the environment's and to the runtime's.

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// val is any value. Its type says which fields matter.
type val struct {
	// number is also a bool, an entity, an enum's value, or the index of a vector.
	number float64
	text   string
	// items holds a list, a sorted set, a record's fields, or the arguments that a function has so far.
	items []val
	none  bool
	// A function value has fn, or else form: the body of a logical form's lambda, with its scope in items.
	fn   *ir.Func
	form *logic.Typed
}

// num makes a number, or an entity or an enum's value from its index.
func num[T int | float64](n T) val { return val{number: float64(n)} }

func truth(b bool) val {
	if b {
		return num(1)
	}
	return num(0)
}

// holds reads a bool.
func (v val) holds() bool { return v.number != 0 }

// upTo lists the numbers from 0 to n-1.
func upTo(n int) []val {
	var items []val
	for i := range n {
		items = append(items, num(i))
	}
	return items
}

// compare orders two values of one type. None comes last.
func (in *interpreter) compare(a, b val) int {
	return cmp.Or(
		cmp.Compare(truth(a.none).number, truth(b.none).number),
		cmp.Compare(a.number, b.number),
		cmp.Compare(a.text, b.text),
		cmp.Compare(slices.Index(in.Funcs, a.fn), slices.Index(in.Funcs, b.fn)),
		slices.CompareFunc(a.items, b.items, in.compare),
	)
}

func (in *interpreter) equal(a, b val) bool { return in.compare(a, b) == 0 }

func (in *interpreter) contains(list, item val) bool {
	return slices.ContainsFunc(list.items, func(other val) bool { return in.equal(item, other) })
}

// set sorts items and drops repeats.
func (in *interpreter) set(items []val) val {
	sorted := slices.SortedFunc(slices.Values(items), in.compare)
	return val{items: slices.CompactFunc(sorted, in.equal)}
}

// keep is the collection of the items that pass test, which sees them in order.
func keep(items []val, test func(val) bool) val {
	var kept val
	for _, item := range items {
		if test(item) {
			kept.items = append(kept.items, item)
		}
	}
	return kept
}

// itemType is the type of item i of a record or a collection.
func itemType(t *logic.Type, i int) *logic.Type {
	if t.Kind == logic.KindRecord {
		return t.Fields[i].Type
	}
	return t.Elem
}

// decode converts a word of the environment, or a literal.
func (in *interpreter) decode(w value.Word, t *logic.Type) val {
	if w == value.None {
		return val{none: true}
	}
	t = t.Known()
	switch t.Kind {
	case logic.KindOptional:
		return in.decode(w, t.Elem)
	case logic.KindFloat:
		return num(w.Float())
	case logic.KindString:
		return val{text: in.env.Heap.Text(w)}
	case logic.KindList, logic.KindSet, logic.KindRecord:
		var v val
		for i, item := range in.env.Heap.Items(w) {
			v.items = append(v.items, in.decode(item, itemType(t, i)))
		}
		return v
	}
	return num(int(w))
}

// compoundSorts gives the sort of datum for each kind of type that has items.
var compoundSorts = map[logic.Kind]value.Sort{
	logic.KindList:   value.SortList,
	logic.KindSet:    value.SortSet,
	logic.KindRecord: value.SortRecord,
}

// describe gives a value the spelling that Machine.Describe would.
func (in *interpreter) describe(v val, t *logic.Type) value.Datum {
	if v.none {
		return value.Datum{}
	}
	t = t.Known()
	switch t.Kind {
	case logic.KindOptional:
		return in.describe(v, t.Elem)
	case logic.KindBool:
		return value.Datum{Sort: value.SortBool, Number: v.number}
	case logic.KindInt, logic.KindFloat:
		return value.Datum{Sort: value.SortNumber, Number: v.number}
	case logic.KindEntity:
		x := int(v.number)
		return value.Datum{
			Sort:     value.SortEntity,
			Text:     in.env.Name(x),
			ID:       in.env.IDs[x],
			Namesake: in.env.HasNamesake(x),
		}
	case logic.KindEnum:
		return value.Datum{Sort: value.SortString, Text: t.Values[int(v.number)]}
	case logic.KindFunc:
		return value.Datum{Sort: value.SortString, Text: v.fn.Name}
	case logic.KindList, logic.KindSet, logic.KindRecord:
		d := value.Datum{Sort: compoundSorts[t.Kind]}
		for i, item := range v.items {
			d.Items = append(d.Items, in.describe(item, itemType(t, i)))
		}
		return d
	}
	return value.Datum{Sort: value.SortString, Text: v.text}
}
