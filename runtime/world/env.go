// Package world holds environments: the entities, attributes, facts and labels
// that a theory's schema describes, decoded once into machine words.
package world

import (
	"sync"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Schema is the input that a theory declares.
type Schema struct {
	Entity, Pair, Values []logic.Field
	Facts, Predicates    []Relation
	// Literals are the theory's distinct non-empty strings, which every
	// environment interns first so that generated code can name them.
	Literals []string
}

// Relation is a certain fact or an uncertain predicate.
type Relation struct {
	Name   string
	Args   []logic.Field
	Result *logic.Type
	Family bool
}

// Env is an environment. It does not change, and is safe for concurrent use.
type Env struct {
	ID string
	// Group, if set, ties together environments that cross-validation must not split, such as copies of one picture.
	Group string
	// JSON is the text that it was read from.
	JSON string
	// Notes tell the user how a file was understood, such as which way its links were read.
	// A reader sets them before it returns the environment.
	Notes   []string
	Schema  *Schema
	Heap    *value.Heap
	IDs     []string
	Names   []value.Word
	Aliases [][]string
	// Entities is the set of all entities.
	Entities value.Word
	// Attributes holds a column per declared entity field.
	Attributes [][]value.Word
	Values     []value.Word
	Facts      []value.Table
	// Vectors are what words of type vector index. The first is empty.
	Vectors []Vector
	// Labels has an entry per predicate, nil where there are none. Known has the
	// same form, but is input: it takes the doubt out of a predicate.
	Labels, Known []*Labels

	pairs     value.Table
	pairRows  [][]value.Word // the first is for pairs that are not listed
	byName    func() map[string][]value.Word
	namesakes func() []bool
	rename    func(string) string
	derived   sync.Map
}

// Vector is a named vector from the field that it was read for.
type Vector struct {
	Field  string
	Names  []string
	Values []float64
}

// Labels are the true values of one predicate's instances. An instance's key is
// its family word, if any, and then its arguments.
type Labels struct {
	Keys   value.Table
	Values []value.Word
	closed bool
	// open has the instances that are not false for want of a label.
	open value.Table
}

// Value returns an instance's label. A boolean instance that is not listed is false, unless it is
// listed as unlabelled.
func (l *Labels) Value(key []value.Word) (label value.Word, ok bool) {
	if l == nil {
		return 0, false
	}
	if i := l.Keys.Find(key); i >= 0 {
		return l.Values[i], true
	}
	return value.False, l.closed && l.open.Find(key) < 0
}

// Closed reports whether there are labels, and whatever they do not list is false.
func (l *Labels) Closed() bool { return l != nil && l.closed }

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

// Name returns an entity's name.
func (e *Env) Name(entity int) string { return e.Heap.Text(e.Names[entity]) }

// Called lists the entities with this name, in any letter case. Failing that,
// it lists those with this alias or id.
func (e *Env) Called(name string) []value.Word { return e.byName()[text.Key(name)] }

// HasNamesake reports whether another entity has this one's name.
func (e *Env) HasNamesake(entity int) bool { return e.namesakes()[entity] }

func (e *Env) findNamesakes() []bool {
	shared := make([]bool, len(e.Names))
	for i := range shared {
		shared[i] = len(e.Called(e.Name(i))) > 1
	}
	return shared
}

func (e *Env) indexNames() map[string][]value.Word {
	index, others := map[string][]value.Word{}, map[string][]value.Word{}
	for _, entity := range e.Heap.Items(e.Entities) {
		i := int(entity)
		key := text.Key(e.Name(i))
		index[key] = append(index[key], value.Word(i))
		for _, other := range append([]string{e.IDs[i]}, e.Aliases[i]...) {
			key := text.Key(other)
			if n := len(others[key]); n == 0 || others[key][n-1] != value.Word(i) {
				others[key] = append(others[key], value.Word(i))
			}
		}
	}
	for key, entities := range others {
		if index[key] == nil {
			index[key] = entities
		}
	}
	return index
}

// Derived returns what build makes from e, which is kept under key for as long
// as e lives. Indexes and bound vectors are built once this way.
func Derived[K comparable, V any](e *Env, key K, build func() V) V {
	if kept, ok := e.derived.Load(key); ok {
		return kept.(V)
	}
	kept, _ := e.derived.LoadOrStore(key, build())
	return kept.(V)
}
