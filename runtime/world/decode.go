package world

import (
	"encoding/json"
	"slices"
	"strconv"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Fields that every entity and pair has, before the theory's own.
var (
	EntityKeys = []string{"id", "name", "aliases"}
	PairKeys   = []string{"from", "to"}
)

// Decode reads an environment.
func (s *Schema) Decode(root jsonin.Node) (*Env, error) {
	return s.decode(root, func(name string) string { return name })
}

// Parse reads an environment from the JSON text of a file.
func (s *Schema) Parse(file, content string) (*Env, error) {
	return s.Decode(jsonin.Parse(files.Line{File: file, Number: 1, Text: content}))
}

// Renamed returns e with other names and aliases for its entities.
func (e *Env) Renamed(rename func(string) string) (*Env, error) {
	return e.Schema.decode(jsonin.Parse(files.Line{File: e.ID, Number: 1, Text: e.JSON}), rename)
}

// Without returns e with no entity for which the bool field with this index is true.
// The rest keep their numbers.
func (e *Env) Without(field int) *Env {
	type key struct{ field int }
	return Derived(e, key{field}, func() *Env {
		fewer, _ := e.Schema.decode(jsonin.Parse(files.Line{Text: e.JSON}), e.rename) // it has been read before
		kept := slices.DeleteFunc(slices.Clone(e.Heap.Items(e.Entities)), func(entity value.Word) bool {
			return e.Attributes[field][entity] == value.True
		})
		fewer.Entities = fewer.Heap.Tuple(kept...)
		fewer.byName = sync.OnceValue(fewer.indexNames)
		return fewer
	})
}

func (s *Schema) decode(root jsonin.Node, rename func(string) string) (*Env, error) {
	e := &Env{Schema: s, JSON: root.Raw, Heap: value.NewHeap(s.Literals), Vectors: []Vector{{}}, rename: rename}
	e.byName = sync.OnceValue(e.indexNames)
	e.namesakes = sync.OnceValue(e.findNamesakes)
	d := decoder{Env: e, byID: map[string]value.Word{}}
	top := root.Fields("id", "entities", "pairs", "values", "facts", "labels", "known", "group", "unlabelled", "$schema")
	if top[0].Present() {
		e.ID = top[0].Label()
	}
	if top[7].Present() {
		e.Group = top[7].Label()
	}
	top[1].Expect(top[1].Raw != "", "a list of entities")
	d.entities(top[1], rename)
	if root.Err() != nil {
		return nil, root.Err()
	}
	d.pairs(top[2])
	if top[3].Present() || slices.ContainsFunc(s.Values, required) {
		e.Values = d.record("values", top[3].Fields(fieldNames(nil, s.Values)...), s.Values, true)
	} else {
		e.Values = blank(e.Heap, s.Values)
	}
	d.facts(top[4])
	e.Labels, e.Known = d.labels(top[5]), d.labels(top[6])
	for i, open := range d.labels(top[8]) {
		if open != nil && e.Labels[i] != nil {
			e.Labels[i].open = open.Keys
		}
	}
	if root.Err() != nil {
		return nil, root.Err()
	}
	return e, nil
}

type decoder struct {
	*Env
	byID map[string]value.Word
}

func required(f logic.Field) bool { return !f.Type.Is(logic.KindOptional) }

func fieldNames(first []string, fields []logic.Field) []string {
	names := slices.Clone(first)
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}

func (d *decoder) entities(list jsonin.Node, rename func(string) string) {
	items := list.ItemsUpTo(limit.Entities.Max, limit.Entities)
	keys := fieldNames(EntityKeys, d.Schema.Entity)
	rows := make([][]jsonin.Node, len(items))
	all := make([]value.Word, len(items))
	for i, item := range items {
		rows[i], all[i] = item.Fields(keys...), value.Word(i)
		id, name := rows[i][0], rows[i][1]
		if !id.Present() {
			id = name
		} else if !name.Present() {
			name = id
		}
		if _, repeated := d.byID[id.Label()]; repeated {
			id.Fail("two entities have the id %q; give entities with the same name each its own \"id\"", id.Label())
		}
		d.byID[id.Label()] = value.Word(i)
		d.IDs, d.Names = append(d.IDs, id.Label()), append(d.Names, d.Heap.String(rename(name.Label())))
		d.Aliases = append(d.Aliases, nil)
		for _, alias := range rows[i][2].Labels() {
			d.Aliases[i] = append(d.Aliases[i], rename(alias))
		}
	}
	d.Entities = d.Heap.Tuple(all...)
	d.Attributes = make([][]value.Word, len(d.Schema.Entity))
	for _, row := range rows { // a second pass, since a field may refer to a later entity
		for column, w := range d.record("entity", row[len(EntityKeys):], d.Schema.Entity, true) {
			d.Attributes[column] = append(d.Attributes[column], w)
		}
	}
}

func (d *decoder) pairs(list jsonin.Node) {
	d.pairRows = [][]value.Word{blank(d.Heap, d.Schema.Pair)}
	keys := fieldNames(PairKeys, d.Schema.Pair)
	for _, item := range list.Each() {
		row := item.Fields(keys...)
		if _, added := d.Env.pairs.Intern([]value.Word{d.entity(row[0]), d.entity(row[1])}); !added {
			item.Fail("the pair from %s to %s is listed twice", row[0].Raw, row[1].Raw)
		}
		d.pairRows = append(d.pairRows, d.record("pair", row[len(PairKeys):], d.Schema.Pair, false))
	}
}

// blank is the value of fields that are not given.
func blank(h *value.Heap, fields []logic.Field) []value.Word {
	words := make([]value.Word, len(fields))
	for i, f := range fields {
		switch f.Type.Kind {
		case logic.KindOptional:
			words[i] = value.None
		case logic.KindString:
			words[i] = value.FirstString
		case logic.KindList, logic.KindSet:
			words[i] = value.Empty
		case logic.KindRecord:
			words[i] = h.Tuple(blank(h, f.Type.Fields)...)
		}
	}
	return words
}

func (d *decoder) record(owner string, nodes []jsonin.Node, fields []logic.Field, whole bool) []value.Word {
	words := make([]value.Word, len(fields))
	for i, f := range fields {
		if nodes[i].Present() || whole {
			words[i] = d.value(owner+"."+f.Name, nodes[i], f.Type)
		} else {
			words[i] = blank(d.Heap, fields[i:i+1])[0]
		}
	}
	return words
}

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
		i := jsonin.Choose(n.Text(), t.Values)
		if i < 0 {
			n.Fail("%s is not a value of %s%s; its values are %v", n.Raw, t, text.Suggest(n.Str, t.Values), t.Values)
		}
		return value.Word(i)
	case logic.KindRecord:
		return d.Heap.Tuple(d.record(field, positional(n, t.Fields), t.Fields, true)...)
	}
	n.Expect(n.Raw != "", "a list")
	var items []value.Word
	for _, item := range n.Each() {
		items = append(items, d.value(field, item, t.Elem))
	}
	if t.Kind == logic.KindSet && n.Err() == nil {
		return d.Heap.Set(d.Heap.Tuple(items...))
	}
	return d.Heap.Tuple(items...)
}

// positional reads fields from an object, from a list in their order, or the
// only field from a bare value.
func positional(n jsonin.Node, fields []logic.Field) []jsonin.Node {
	names := fieldNames(nil, fields)
	switch {
	case n.IsArray():
		wanted := "a list of " + strconv.Itoa(len(fields)) + " values"
		if items := n.Items(); n.Expect(len(items) == len(fields), wanted) {
			return items
		}
	case len(fields) == 1 && !n.IsObject():
		return []jsonin.Node{n}
	}
	return n.Fields(names...)
}

func (d *decoder) entity(n jsonin.Node) value.Word {
	id := n.Label()
	if w, ok := d.byID[id]; ok || n.Err() != nil {
		return w
	}
	if called := d.Called(id); len(called) == 1 {
		return called[0]
	} else if len(called) > 1 {
		n.Fail("%d entities are called %q; refer to one by its id", len(called), id)
	}
	n.Fail("unknown entity %q%s", id, text.Suggest(id, d.IDs))
	return 0
}

func (d *decoder) vector(field string, n jsonin.Node) value.Word {
	v := Vector{Field: field}
	if n.IsArray() {
		for i, item := range n.Each() {
			v.Names, v.Values = append(v.Names, strconv.Itoa(i)), append(v.Values, item.Number())
		}
	} else if n.Expect(n.IsObject() || n.Raw == "null", "a vector: an object of numbers by name, or a list of numbers") {
		seen := map[string]struct{}{}
		n.Entries(func(member jsonin.Node) {
			if seen[member.Name] = struct{}{}; len(seen) == len(v.Names) {
				member.Fail("repeated feature %q", member.Name)
			}
			v.Names, v.Values = append(v.Names, member.Name), append(v.Values, member.Number())
		})
	}
	d.Vectors = append(d.Vectors, v)
	return value.Word(len(d.Vectors) - 1)
}

// Build reads an environment from a Go value with the JSON form of one, such as
// a generated package's Environment.
func Build[T any](s *Schema, environment T) (*Env, error) {
	encoded, err := json.Marshal(environment)
	if err != nil {
		return nil, err
	}
	return s.Parse("environment", string(encoded))
}
