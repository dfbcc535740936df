package bdd

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// LogChance is the log of a guard's probability. Each node is weighed once, however many guards share it.
func (m *Manager) LogChance(a Guard) float64 {
	weighed := len(m.logChances)
	m.logChances = reuse.Resized(m.logChances, 2*len(m.nodes))
	clear(m.logChances[weighed:])
	m.logChances[guard.Never] = math.Inf(-1)
	return m.logChance(a)
}

func (m *Manager) logChance(a Guard) float64 {
	if m.logChances[a] != 0 || a == guard.Always {
		return m.logChances[a]
	}
	l := &m.levels[m.Level(a)]
	low, high := m.branches(a, m.Level(a))
	sum := weights.LogAdd(l.logLow+m.logChance(low), l.logHigh+m.logChance(high))
	// A sum that rounds to 0 must not look as if it had yet to be found.
	const almostZero = -1e-300
	m.logChances[a] = min(sum, almostZero)
	return m.logChances[a]
}

// Parts numbers the guards so that those with different numbers test no instance in common, and so are independent.
// Each gets the lowest index in its part. It reuses the memory of parts.
func (m *Manager) Parts(guards []Guard, parts []int32) []int32 {
	// The marks say which guard, plus one, came first to each node and then to each level.
	m.marks = reuse.Zeroed(m.marks, len(m.nodes)+len(m.levels))
	parts = parts[:0]
	for i, a := range guards {
		parts = append(parts, int32(i))
		m.claim(a, int32(i), parts)
	}
	for i := range parts {
		parts[i] = parts[parts[i]]
	}
	return parts
}

// claim marks what a guard tests as its owner's, and joins the owner with any that came there before.
// Whatever tests an instance tests its first level, so levels can stand for instances.
func (m *Manager) claim(a Guard, owner int32, parts []int32) {
	i := int(a >> 1)
	if i == 0 || !m.mark(i, owner, parts) {
		return
	}
	n := m.nodes[i]
	m.mark(len(m.nodes)+int(n.level), owner, parts)
	m.claim(n.low, owner, parts)
	m.claim(n.high, owner, parts)
}

func (m *Manager) mark(place int, owner int32, parts []int32) (first bool) {
	if m.marks[place] == 0 {
		m.marks[place] = owner + 1
		return true
	}
	a, b := leader(m.marks[place]-1, parts), leader(owner, parts)
	parts[max(a, b)] = min(a, b)
	return false
}

func leader(i int32, parts []int32) int32 {
	for parts[i] != i {
		parts[i] = parts[parts[i]]
		i = parts[i]
	}
	return i
}
