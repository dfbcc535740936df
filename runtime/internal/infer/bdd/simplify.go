package bdd

import "github.com/p3-lang/p3/runtime/internal/infer/guard"

// Simplify returns a guard that agrees with a wherever care holds. It tests nothing that a does not, and often less.
// This is the operator "restrict" of Coudert and Madre.
func (m *Manager) Simplify(a, care Guard) Guard {
	switch {
	case care <= guard.Always || a <= guard.Always:
		return a
	case a == care:
		return guard.Always
	case a == Not(care):
		return guard.Never
	}
	// The sign keeps these entries of the cache apart from conjunctions.
	if known := m.cached(a, -care); known.a == a && known.b == -care {
		return known.result
	}
	if !m.Spend(m.nodeCost) {
		return guard.Never
	}
	level := min(m.Level(a), m.Level(care))
	low, high := m.branches(a, level)
	careLow, careHigh := m.branches(care, level)
	var result Guard
	switch {
	case low == high:
		result = m.Simplify(a, m.Or(careLow, careHigh))
	case m.isChained(level) || careLow != guard.Never && careHigh != guard.Never:
		result = m.test(level, m.Simplify(low, careLow), m.Simplify(high, careHigh))
	case careLow == guard.Never:
		result = m.Simplify(high, careHigh)
	default:
		result = m.Simplify(low, careLow)
	}
	*m.cached(a, -care) = conjunction{a, -care, result}
	return result
}

// isChained reports whether the next level has the same instance, and so means nothing unless this one is tested.
func (m *Manager) isChained(level int32) bool {
	return level+1 < m.spans[m.levels[level].instance].end
}
