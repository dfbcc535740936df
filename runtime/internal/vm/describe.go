package vm

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Describe turns a word of type t into a value that outlives the machine.
func (m *Machine) Describe(w Word, t *logic.Type) value.Datum {
	if w == value.None {
		return value.Datum{}
	}
	switch t.Kind {
	case logic.KindOptional:
		return m.Describe(w, t.Elem)
	case logic.KindBool:
		return value.Datum{Sort: value.SortBool, Number: float64(w)}
	case logic.KindInt, logic.KindVector:
		return value.Datum{Sort: value.SortNumber, Number: float64(w)}
	case logic.KindFloat:
		return value.Datum{Sort: value.SortNumber, Number: w.Float()}
	case logic.KindString:
		return value.Datum{Sort: value.SortString, Text: m.Text(w)}
	case logic.KindEntity:
		return value.Datum{
			Sort:     value.SortEntity,
			Number:   float64(w),
			Text:     m.Env.Name(int(w)),
			ID:       m.Env.IDs[w],
			Namesake: m.Env.HasNamesake(int(w)),
			Rivals:   m.Env.Rivals[w],
		}
	case logic.KindEnum:
		return value.Datum{Sort: value.SortSymbol, Text: t.Values[w]}
	case logic.KindFunc:
		return value.Datum{Sort: value.SortSymbol, Text: m.functionName(m.Items(w))}
	}
	return m.describeTuple(w, t)
}

func (m *Machine) describeTuple(w Word, t *logic.Type) value.Datum {
	d := value.Datum{Sort: value.SortList, Items: make([]value.Datum, m.Count(w))}
	switch t.Kind {
	case logic.KindSet:
		d.Sort = value.SortSet
	case logic.KindRecord:
		d.Sort = value.SortRecord
	}
	for _, field := range t.Fields {
		d.Fields = append(d.Fields, field.Name)
	}
	for i, item := range m.Items(w) {
		d.Items[i] = m.Describe(item, itemType(t, i))
	}
	return d
}

// itemType is the type of item i of a list, a set or a record.
func itemType(t *logic.Type, i int) *logic.Type {
	if t.Kind == logic.KindRecord {
		return t.Fields[i].Type
	}
	return t.Elem
}

// Weigh counts the items in a value of type t, however deep. It stops once it is past most, because
// a value whose parts are shared can be far larger than the memory that holds it.
func (m *Machine) Weigh(w Word, t *logic.Type, most int) (items int) {
	if t.Kind == logic.KindOptional {
		t = t.Elem
	}
	if w == value.None || !t.Is(logic.KindList, logic.KindSet, logic.KindRecord) {
		return 1
	}
	if t.Kind != logic.KindRecord && isFlat(t.Elem) {
		return 1 + m.Count(w)*(1+len(t.Elem.Fields))
	}
	for i, item := range m.Items(w) {
		items += m.Weigh(item, itemType(t, i), most-items)
		if items > most {
			break
		}
	}
	return items + 1
}

// isFlat reports whether a type is a single word, or a record of such.
func isFlat(t *logic.Type) bool {
	hasParts := func(t *logic.Type) bool {
		return t.Is(logic.KindList, logic.KindSet, logic.KindRecord, logic.KindOptional)
	}
	if t.Kind != logic.KindRecord {
		return !hasParts(t)
	}
	return !slices.ContainsFunc(t.Fields, func(f logic.Field) bool { return hasParts(f.Type) })
}

// functionName is the name of the declaration that a function value starts, or for a family its word.
func (m *Machine) functionName(closure []Word) string {
	for _, c := range m.Theory.Signature.Consts {
		if Word(c.Entry) != closure[closureEntry] {
			continue
		}
		if c.Family && len(closure) == closureArgs+1 {
			return m.Text(closure[closureArgs])
		}
		return c.Name
	}
	return "lambda"
}
