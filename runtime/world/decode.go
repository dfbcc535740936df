package world

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Fields that every entity and pair has, before the theory's own.
var (
	EntityKeys = []string{"id", "name", "aliases"}
	PairKeys   = []string{"from", "to"}
)

// Parse reads an environment from the JSON text of a file. The file's name serves only for messages.
func (s *Schema) Parse(file, content string) (*Env, error) {
	return s.Decode(jsonin.Parse(files.Line{File: file, Number: 1, Text: content}))
}

// Decode reads an environment from JSON that is already parsed, such as a part of a request.
func (s *Schema) Decode(root jsonin.Node) (*Env, error) {
	return s.decode(root, func(name string) string { return name })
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

// Renamed returns e with other names and aliases for its entities.
func (e *Env) Renamed(rename func(string) string) (*Env, error) {
	return e.Schema.decode(jsonin.Parse(files.Line{File: e.ID, Number: 1, Text: e.JSON}), rename)
}

// Without returns e with no entity for which the bool field with this index is true.
// The rest keep their numbers.
func (e *Env) Without(field int) *Env {
	type key struct{ field int }
	return Derived(e, key{field}, func() *Env {
		fewer, _ := e.Renamed(e.rename) // a fresh copy, which cannot fail since e was read
		kept := slices.DeleteFunc(slices.Clone(e.Heap.Items(e.Entities)), func(entity value.Word) bool {
			return e.Attributes[field][entity] == value.True
		})
		fewer.Entities = fewer.Heap.Tuple(kept...)
		fewer.byName = sync.OnceValue(fewer.indexNames) // decoding may have indexed them all
		return fewer
	})
}

// document has the members of an environment's JSON object.
type document struct {
	id, group                      jsonin.Node
	entities, pairs, values, facts jsonin.Node
	labels, known, unlabelled      jsonin.Node
}

func (d *decoder) document(root jsonin.Node) document {
	// "$schema" is there for editors, and is not read.
	members := d.fields("", root, []string{
		"id", "entities", "pairs", "values", "facts", "labels", "known", "group", "unlabelled", "$schema",
	})
	return document{
		id:         members[0],
		entities:   members[1],
		pairs:      members[2],
		values:     members[3],
		facts:      members[4],
		labels:     members[5],
		known:      members[6],
		group:      members[7],
		unlabelled: members[8],
	}
}

// decoder fills in an Env. Its methods return no errors: a JSON node keeps its document's first, and gives
// harmless values after it.
type decoder struct {
	*Env
	byID map[string]value.Word
	// ignored has the paths of the first few fields that the theory does not declare.
	ignored []string
}

func (s *Schema) decode(root jsonin.Node, rename func(string) string) (*Env, error) {
	e := &Env{Schema: s, JSON: root.Raw, Heap: value.NewHeap(s.Literals), Vectors: []Vector{{}}, rename: rename}
	e.byName = sync.OnceValue(e.indexNames)
	e.namesakes = sync.OnceValue(e.findNamesakes)
	d := decoder{Env: e, byID: map[string]value.Word{}}
	doc := d.document(root)
	if doc.id.Present() {
		e.ID = doc.id.Label()
	}
	if doc.group.Present() {
		e.Group = doc.group.Label()
	}
	d.readEntities(doc.entities)
	if root.Err() != nil {
		return nil, root.Err() // all the rest refers to the entities
	}
	d.readPairs(doc.pairs)
	d.readValues(doc.values)
	d.readFacts(doc.facts)
	e.Labels = d.labels(doc.labels)
	e.Known = d.labels(doc.known)
	for i, unlabelled := range d.labels(doc.unlabelled) {
		if unlabelled != nil && e.Labels[i] != nil {
			e.Labels[i].unlabelled = unlabelled.Keys
		}
	}
	if root.Err() != nil {
		return nil, root.Err()
	}
	e.Notes = d.notes()
	return e, nil
}

// readEntities makes two passes, since a field may refer to a later entity.
func (d *decoder) readEntities(list jsonin.Node) {
	list.Expect(list.Raw != "", "a list of entities")
	items := list.ItemsUpTo(limit.Entities.Max, limit.Entities)
	keys := fieldNames(EntityKeys, d.Schema.Entity)
	declared := make([][]jsonin.Node, len(items))
	all := make([]value.Word, len(items))
	for i, item := range items {
		members := d.fields("entity", item, keys)
		id, name, aliases := members[0], members[1], members[2]
		declared[i] = members[len(EntityKeys):]
		all[i] = d.addEntity(id, name, aliases, declared[i])
	}
	d.Entities = d.Heap.Tuple(all...)
	d.Attributes = make([][]value.Word, len(d.Schema.Entity))
	for _, members := range declared {
		for column, word := range d.attributes(members) {
			d.Attributes[column] = append(d.Attributes[column], word)
		}
	}
}

// addEntity gives an entity the next number. Its name stands in for its id, and its top class or else
// its id for its name.
func (d *decoder) addEntity(id, name, aliases jsonin.Node, declared []jsonin.Node) value.Word {
	if !id.Present() {
		id = name
	}
	entity := value.Word(len(d.IDs))
	label := id.Label()
	if _, ok := d.byID[label]; ok {
		id.Fail(`two entities have the id %q; give entities with the same name each its own "id"`, label)
	}
	d.byID[label] = entity
	d.IDs = append(d.IDs, label)
	called := label
	var rivals []string
	if name.Present() {
		called = name.Label()
	} else if guesses := d.guesses(declared); len(guesses) > 0 {
		called = cmp.Or(guesses[0].class, label)
		rivals = rivalsOf(guesses)
	}
	d.Rivals = append(d.Rivals, rivals)
	d.Names = append(d.Names, d.Heap.String(d.rename(called)))
	var renamed []string
	for _, alias := range aliases.Labels() {
		renamed = append(renamed, d.rename(alias))
	}
	d.Aliases = append(d.Aliases, renamed)
	return entity
}

// readPairs lets a pair leave out any field, which is then as in a pair that is not listed.
func (d *decoder) readPairs(list jsonin.Node) {
	fields := d.Schema.Pair
	unlisted := blank(d.Heap, fields)
	d.pairRows = [][]value.Word{unlisted}
	keys := fieldNames(PairKeys, fields)
	paths := make([]string, len(fields))
	for i, f := range fields {
		paths[i] = "pair." + f.Name
	}
	var members []jsonin.Node
	for _, item := range list.Each() {
		members = d.fieldsInto(members, "pair", item, keys)
		from, to := members[0], members[1]
		_, added := d.pairs.Intern([]value.Word{d.entity(from), d.entity(to)})
		if !added {
			item.Fail("the pair from %s to %s is listed twice", from.Raw, to.Raw)
		}
		row := slices.Clone(unlisted)
		for i, member := range members[len(PairKeys):] {
			if member.Present() {
				row[i] = d.value(paths[i], member, fields[i].Type)
			}
		}
		d.pairRows = append(d.pairRows, row)
	}
}

// readValues lets the whole object be left out if every value may be.
func (d *decoder) readValues(object jsonin.Node) {
	fields := d.Schema.Values
	d.Values = blank(d.Heap, fields)
	if !object.Present() && !slices.ContainsFunc(fields, d.Schema.needsValue) {
		return
	}
	for i, member := range d.fields("values", object, fieldNames(nil, fields)) {
		if member.Present() || d.Schema.needsValue(fields[i]) {
			d.Values[i] = d.value("values."+fields[i].Name, member, fields[i].Type)
		}
	}
}

// needsValue reports whether every environment must have this one of the schema's Values.
func (s *Schema) needsValue(f logic.Field) bool { return required(f) && !s.isVocabulary(f) }

func required(f logic.Field) bool { return !f.Type.Is(logic.KindOptional) }

// fieldNames lists first, and then the names of fields.
func fieldNames(first []string, fields []logic.Field) []string {
	names := slices.Clone(first)
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}
