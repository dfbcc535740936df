package world

import (
	"strconv"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// value turns JSON into a word of type t. field is the path of the declaration, such as "entity.size",
// which a vector keeps.
func (d *decoder) value(field string, n jsonin.Node, t *logic.Type) value.Word {
	switch t.Kind {
	case logic.KindOptional:
		if !n.Present() {
			return value.None
		}
		return d.value(field, n, t.Elem)
	case logic.KindBool:
		return value.Bool(n.Truth())
	case logic.KindInt:
		return value.Word(n.Whole())
	case logic.KindFloat:
		return value.Float(n.Number())
	case logic.KindString:
		return d.Heap.String(n.Label())
	case logic.KindEntity:
		return d.entity(n)
	case logic.KindVector:
		return d.vector(field, n)
	case logic.KindEnum:
		return enum(n, t)
	case logic.KindRecord:
		if isPoint(t) && isFlat(n) {
			xy := d.record(field, positional(n, t.Fields[:2]), t.Fields[:2])
			return d.Heap.Tuple(append(xy, value.Float(0))...)
		}
		return d.Heap.Tuple(d.record(field, positional(n, t.Fields), t.Fields)...)
	}
	return d.collection(field, n, t)
}

// isPoint reports whether t is the standard library's point, whose z may be left out.
func isPoint(t *logic.Type) bool {
	return t.Name == "point" && len(t.Fields) == 3 && t.Fields[2] == logic.Field{Name: "z", Type: logic.Float}
}

// isFlat reports whether a point has only an x and a y.
func isFlat(n jsonin.Node) bool {
	if n.IsArray() {
		return len(n.Items()) == 2
	}
	return n.IsObject() && !n.Pick("z")[0].Present()
}

// record reads a node for each field. owner is the path of the declaration that has the fields.
func (d *decoder) record(owner string, nodes []jsonin.Node, fields []logic.Field) []value.Word {
	words := make([]value.Word, len(fields))
	for i, f := range fields {
		words[i] = d.value(owner+"."+f.Name, nodes[i], f.Type)
	}
	return words
}

// positional finds the node for each field: in an object, in a list in their order,
// or for the only field in a bare value.
func positional(n jsonin.Node, fields []logic.Field) []jsonin.Node {
	switch {
	case n.IsArray():
		items := n.Items()
		if n.Expect(len(items) == len(fields), "a list of "+strconv.Itoa(len(fields))+" values") {
			return items
		}
	case len(fields) == 1 && !n.IsObject():
		return []jsonin.Node{n}
	}
	return n.Fields(fieldNames(nil, fields)...)
}

// collection reads a list or a set.
func (d *decoder) collection(field string, n jsonin.Node, t *logic.Type) value.Word {
	n.Expect(n.Raw != "", "a list")
	var items []value.Word
	for _, item := range n.Each() {
		items = append(items, d.value(field, item, t.Elem))
	}
	list := d.Heap.Tuple(items...)
	if t.Kind == logic.KindSet && n.Err() == nil {
		return d.Heap.Set(list)
	}
	return list
}

func enum(n jsonin.Node, t *logic.Type) value.Word {
	i := jsonin.Choose(n.Text(), t.Values)
	if i < 0 {
		n.Fail("%s is not a value of %s%s; its values are %v", n.Raw, t, text.Suggest(n.Str, t.Values), t.Values)
	}
	return value.Word(i)
}

// entity reads a reference to an entity: its id, or else a name that no other has.
func (d *decoder) entity(n jsonin.Node) value.Word {
	id := n.Label()
	entity, ok := d.byID[id]
	if ok || n.Err() != nil {
		return entity
	}
	called := d.Called(id)
	switch len(called) {
	case 1:
		return called[0]
	case 0:
		n.Fail("unknown entity %q%s", id, text.Suggest(id, d.IDs))
	default:
		n.Fail("%d entities are called %q; refer to one by its id", len(called), id)
	}
	return 0
}

// vector adds to Vectors, and returns the index. The numbers of a list are named by their positions.
func (d *decoder) vector(field string, n jsonin.Node) value.Word {
	v := Vector{Field: field}
	add := func(name string, number jsonin.Node) {
		v.Names = append(v.Names, name)
		v.Values = append(v.Values, number.Number())
	}
	const wanted = "a vector: an object of numbers by name, or a list of numbers"
	if n.IsArray() {
		for i, item := range n.Each() {
			add(strconv.Itoa(i), item)
		}
	} else if n.Expect(n.IsObject() || n.Raw == "null", wanted) {
		seen := map[string]bool{}
		n.Entries(func(member jsonin.Node) {
			if seen[member.Name] {
				member.Fail("repeated feature %q", member.Name)
			}
			seen[member.Name] = true
			add(member.Name, member)
		})
	}
	d.readClasses(&v, n)
	d.Vectors = append(d.Vectors, v)
	return value.Word(len(d.Vectors) - 1)
}

// blank is the value of fields that are not given. For the types that it passes over, that is the word 0.
func blank(h *value.Heap, fields []logic.Field) []value.Word {
	words := make([]value.Word, len(fields))
	for i, f := range fields {
		switch f.Type.Kind {
		case logic.KindOptional:
			words[i] = value.None
		case logic.KindString:
			words[i] = value.FirstString // the empty string
		case logic.KindList, logic.KindSet:
			words[i] = value.Empty
		case logic.KindRecord:
			words[i] = h.Tuple(blank(h, f.Type.Fields)...)
		}
	}
	return words
}
