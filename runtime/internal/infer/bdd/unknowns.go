package bdd

import (
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// firstUnknown is the level of the first unknown. They all lie below the instances.
const firstUnknown = 1 << 30

// An equation defines an unknown.
type equation struct {
	definition Guard
	support
}

// support is what a guard tests: some instances' levels, from first to last, and some unknowns.
type support struct {
	first, last int32
	unknowns    []int32
}

// substitution is an entry in the cache of substitute.
type substitution struct {
	unknown        int32
	in, by, result Guard
}

const substitutionsCached = 1 << 16

// Unknown returns a guard that stands for one that has yet to be defined.
func (m *Manager) Unknown() Guard {
	if len(m.equations) == 0 {
		m.substitutions = reuse.Zeroed(m.substitutions, substitutionsCached)
	}
	m.equations = append(m.equations, equation{})
	return m.unknown(int32(len(m.equations) - 1))
}

func (m *Manager) unknown(number int32) Guard {
	return m.test(firstUnknown+number, guard.Never, guard.Always)
}

// Define says what an unknown equals. The definition may use any unknown, but may not negate one that depends on this.
func (m *Manager) Define(unknown, definition Guard) {
	m.equations[m.Level(unknown)-firstUnknown] = equation{definition, m.supportOf(definition)}
}

func (m *Manager) supportOf(a Guard) support {
	s := support{first: bottom, last: -1}
	seen := map[Guard]bool{guard.Never: true}
	var visit func(Guard)
	visit = func(a Guard) {
		if seen[a&^1] || !m.Spend(1) {
			return
		}
		seen[a&^1] = true
		n := m.nodes[a>>1]
		if n.level >= firstUnknown {
			s.unknowns = append(s.unknowns, n.level-firstUnknown)
		} else {
			s.first, s.last = min(s.first, n.level), max(s.last, n.level)
		}
		visit(n.low)
		visit(n.high)
	}
	visit(a)
	return s
}

// substitute replaces an unknown in a guard by another guard, which tests only unknowns.
func (m *Manager) substitute(in Guard, unknown int32, by Guard) Guard {
	level := m.Level(in)
	if level > firstUnknown+unknown {
		return in
	}
	known := &m.substitutions[hash(unknown, in, by)%substitutionsCached]
	if known.in == in && known.by == by && known.unknown == unknown {
		return known.result
	}
	if !m.Spend(1) {
		return guard.Never
	}
	low, high := m.branches(in, level)
	var result Guard
	if level == firstUnknown+unknown {
		result = m.either(by, low, high)
	} else {
		low, high = m.substitute(low, unknown, by), m.substitute(high, unknown, by)
		if level < min(m.Level(low), m.Level(high)) {
			result = m.test(level, low, high)
		} else {
			result = m.either(m.unknown(level-firstUnknown), low, high)
		}
	}
	*known = substitution{unknown, in, by, result}
	return result
}

// regardless holds for the values of the unknowns that make a guard hold in every world.
func (m *Manager) regardless(a Guard) Guard {
	level := m.Level(a)
	if level >= firstUnknown {
		return a
	}
	const noUnknown = -1 // which keeps these entries of the cache apart
	known := &m.substitutions[hash(noUnknown, a, guard.Never)%substitutionsCached]
	if known.in != a || known.unknown != noUnknown {
		if !m.Spend(1) {
			return guard.Never
		}
		low, high := m.branches(a, level)
		result := m.And(m.regardless(low), m.regardless(high))
		*known = substitution{unknown: noUnknown, in: a, result: result}
	}
	return known.result
}

// either is high where a condition holds, and low elsewhere.
func (m *Manager) either(condition, low, high Guard) Guard {
	if high == guard.Always {
		return m.Or(condition, low)
	}
	return m.Or(m.And(condition, high), m.Without(low, condition))
}
