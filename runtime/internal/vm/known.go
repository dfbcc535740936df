package vm

import (
	"slices"

	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// In a large environment whose links are known, nearly all pairs are known to be false. So they
// share one instance, and a loop that needs a link visits only the entities that have one.
// A small environment is treated alike if all of it is known, and nothing is to be explained.

func (m *Machine) maySkipKnown() bool {
	isOpen := func(known *world.Labels) bool { return !known.Closed() }
	return m.isLarge() || m.Policy.Unexplained && !slices.ContainsFunc(m.Env.Known, isOpen)
}

func (m *Machine) isForced(predicate Word) bool {
	return slices.ContainsFunc(m.Policy.Forced, func(f Fact) bool {
		return f.Predicate == m.Theory.Schema.Predicates[predicate].Name
	})
}

func (m *Machine) knownFalse(key []Word) bool {
	if !m.Env.Known[key[0]].Closed() {
		return false
	}
	known, _ := m.Env.Known[key[0]].Value(key[1:])
	return known == value.False && (!m.isForced(key[0]) || m.forced(key) == Open)
}

// The positions of a predicate's two arguments.
const (
	AsFirst = iota
	AsSecond
)

// Partners is a set that holds every entity that may be related to x by a predicate of two entities,
// with x as the argument at this position.
func (m *Machine) Partners(predicate, position int, x Word) Word {
	known := m.Env.Known[predicate]
	if !m.skipsKnown || !known.Closed() || m.Policy.EagerBodies {
		return m.Env.Entities
	}
	index := world.Derived(m.Env, known, func() *[2][][]Word { return m.indexPartners(known) })
	partners := m.Tuple(index[position][x]...)
	for _, f := range m.Policy.Forced {
		if f.Predicate == m.Theory.Schema.Predicates[predicate].Name && f.Args[position] == m.Env.IDs[x] {
			other := Word(slices.Index(m.Env.IDs, f.Args[1-position]))
			partners = m.Union(partners, m.Tuple(other), SiteForm)
		}
	}
	return partners
}

// indexPartners lists, for each position and each entity there, the entities at the other position.
func (m *Machine) indexPartners(known *world.Labels) *[2][][]Word {
	var index [2][][]Word
	for position := range index {
		index[position] = make([][]Word, len(m.Env.IDs))
		for i := range known.Keys.Len() {
			pair := known.Keys.At(i)
			own, other := pair[position], pair[1-position]
			if _, present := slices.BinarySearch(m.Items(m.Env.Entities), other); present {
				index[position][own] = append(index[position][own], other)
			}
		}
		for _, partners := range index[position] {
			slices.Sort(partners)
		}
	}
	return &index
}
