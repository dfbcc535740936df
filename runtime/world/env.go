// Package world holds environments: the entities, attributes, facts and labels that a question is about.
//
// A theory declares a [Schema]. An environment's JSON is checked against it and decoded once into an [Env], in
// which every value is a machine word, an entity is its position in the list, and a field or relation is its
// position in the schema. So generated code reads an environment with no names and no checks.
//
// JSON is the only way in: [Build] encodes a Go value and reads it back, and an Env keeps its text so that it
// can be saved or copied. An Env never changes. What others compute from it, they keep with [Derived].
package world

import (
	"slices"
	"sync"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Schema is the input that a theory declares.
type Schema struct {
	// Entity and Pair are the fields of each entity and ordered pair, and Values those of the whole environment.
	Entity, Pair, Values []logic.Field
	// Kinds are those that entities may be of. With none, all are alike.
	Kinds []Kind
	// An environment lists the true instances of Facts, and may have labels for Predicates.
	Facts, Predicates []Relation
	// Literals are the theory's distinct non-empty strings, which every
	// environment interns first so that generated code can name them.
	Literals []string
}

// Predicate returns the number of the predicate with this name, or -1.
func (s *Schema) Predicate(name string) int {
	return slices.IndexFunc(s.Predicates, func(r Relation) bool { return r.Name == name })
}

// Relation is a certain fact or an uncertain predicate.
type Relation struct {
	Name string
	Args []logic.Field
	// Kinds has the kind of entity that each argument must be, or "". It is nil if none must.
	Kinds []string
	// Result is a predicate's type: bool, an enum, or with OneOf an optional string.
	Result *logic.Type
	// OneOf is set for a pick-one predicate.
	OneOf *OneOf
	// Family marks a predicate that takes a word before its arguments, as in name['word'](x).
	Family bool
}

// Env is an environment. It does not change, and is safe for concurrent use.
type Env struct {
	// ID is what a data set's questions call it.
	ID string
	// Group, if set, ties together environments that cross-validation must not split, such as copies of one picture.
	Group string
	// JSON is the text that it was read from.
	JSON string
	// Notes tell the user how a file was understood, such as which way its links were read, and
	// which fields were ignored. A reader adds its own before it returns the environment.
	Notes []string
	// Picture is set by a reader of pictures.
	Picture *Picture
	Schema  *Schema
	// Heap holds the strings, lists and records that the words below refer to.
	Heap *value.Heap

	// IDs, Names and Aliases have an entry per entity. Only ids are sure to differ.
	IDs     []string
	Names   []value.Word
	Aliases [][]string
	// Rivals has, for an entity that is named for its top class, the other classes that it may well be.
	Rivals [][]string
	// Entities is the set of all entities.
	Entities value.Word
	// Attributes holds a column per declared entity field.
	Attributes [][]value.Word
	// Values has a word for each of the schema's Values.
	Values []value.Word
	// Facts has, for each of the schema's Facts, the arguments of which it is true.
	Facts []value.Table
	// Vectors are what words of type vector index. The first is empty.
	Vectors []Vector
	// Labels has an entry per predicate, nil where there are none. Known has the
	// same form, but is input: it fixes a predicate's values when answering too.
	Labels, Known []*Labels

	pairs     value.Table    // numbers the listed pairs
	pairRows  [][]value.Word // the first is for pairs that are not listed
	byName    func() map[string][]value.Word
	namesakes func() []bool
	rename    func(string) string // what was done to the names in JSON
	derived   sync.Map
}

// Vector is a list of named numbers.
type Vector struct {
	// Field is the declaration that it was read for, such as "entity.features".
	Field  string
	Names  []string
	Values []float64
	// Classes has the word for each name, if a pick-one predicate reads the vector.
	Classes []value.Word
}

// Labelled reports whether any predicate has labels.
func (e *Env) Labelled() bool {
	for _, labels := range e.Labels {
		if labels != nil {
			return true
		}
	}
	return false
}

// Pair returns the fields of the pair (a, b).
func (e *Env) Pair(a, b value.Word) []value.Word { return e.pairRows[e.PairIndex(a, b)] }

// PairRows holds the fields of every listed pair, after a first row that serves all the others.
func (e *Env) PairRows() [][]value.Word { return e.pairRows }

// PairIndex is the place of the pair (a, b) in PairRows.
func (e *Env) PairIndex(a, b value.Word) int { return e.pairs.Find([]value.Word{a, b}) + 1 }

// Holds reports whether a fact is true of args.
func (e *Env) Holds(fact int, args ...value.Word) bool { return e.Facts[fact].Find(args) >= 0 }

// Derived returns what build makes from e, which is kept under key for as long
// as e lives. Indexes and bound vectors are built once this way.
func Derived[K comparable, V any](e *Env, key K, build func() V) V {
	if kept, ok := e.derived.Load(key); ok {
		return kept.(V)
	}
	kept, _ := e.derived.LoadOrStore(key, build())
	return kept.(V)
}
