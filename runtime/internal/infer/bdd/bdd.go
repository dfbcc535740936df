// Package bdd represents guards as reduced, ordered binary decision diagrams, and weighs them.
//
// A guard is a node's number, with a low bit that negates it. So negation is free, and conjunction is the only
// operation. Equal nodes are shared through a hash table, which makes equal guards equal numbers, and conjunctions are
// remembered in a cache that may forget. Nothing is collected: a Manager serves one form, within a budget of steps, and
// is then reset in the memory that it has.
//
// An instance with k values that are worth trying has k-1 adjacent levels. Each asks whether it takes one value, given
// that it takes none of those before. The levels are then independent, and one pass gives a guard's probability.
// Below them lie the unknowns of recursive equations, which Solve takes out again.
package bdd

import (
	"context"
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// Guard is a diagram.
type Guard = guard.Guard

// node tests a level. Its low branch is never negated, so that each function has one form.
type node struct {
	level     int32
	low, high Guard
	next      int32 // the next node in its bucket, or 0
}

// conjunction is an entry in the cache.
type conjunction struct{ a, b, result Guard }

const (
	// bottom is the level of node 0, which is Never.
	bottom = math.MaxInt32
	// firstBuckets is small, since most diagrams are, and every Reset clears this many.
	firstBuckets = 1 << 8
	// largestCache is about what a processor keeps near. A larger one costs more in misses than it saves.
	largestCache = 1 << 16
	manyNodes    = 1 << 18
)

// Manager is a guard.Algebra on the instances of a machine. It is not safe for concurrent use.
type Manager struct {
	machine *vm.Machine
	nodes   []node
	buckets []int32
	cache   []conjunction

	meter
	variables
	equations     []equation
	substitutions []substitution
	solver
	// logChances holds the log probability of each guard that has been weighed, and 0 for the others.
	logChances []float64
	// marks is working space for a walk over the diagrams.
	marks []int32
}

// New returns a manager for a machine. It needs a Reset before use.
func New(m *vm.Machine) *Manager { return &Manager{machine: m} }

// Reset forgets all guards and the order of the instances. Err then reports taking more steps than the budget, or ctx
// ending. A step makes at most one node.
func (m *Manager) Reset(ctx context.Context, budget int) {
	m.nodes = append(m.nodes[:0], node{level: bottom})
	m.buckets = reuse.Zeroed(m.buckets, firstBuckets)
	m.cache = reuse.Zeroed(m.cache, firstBuckets)
	m.logChances = m.logChances[:0]
	m.resetVariables()
	m.equations = m.equations[:0]
	m.solved, m.solution = guard.Never, guard.Never
	m.meter = meter{ctx: ctx, budget: budget, nodeCost: 1}
}

// Not holds where a does not.
func Not(a Guard) Guard { return a ^ 1 }

// Or holds where either does.
func (m *Manager) Or(a, b Guard) Guard { return Not(m.And(Not(a), Not(b))) }

// Without holds where a does and b does not.
func (m *Manager) Without(a, b Guard) Guard { return m.And(a, Not(b)) }

// Split parts the worlds of a guard by another.
func (m *Manager) Split(a, by Guard) (within, without Guard) { return m.And(a, by), m.Without(a, by) }

// Equal reports whether two guards hold in the same worlds.
func (m *Manager) Equal(a, b Guard) bool { return a == b }

// And holds where both do.
func (m *Manager) And(a, b Guard) Guard {
	if m.err == nil {
		m.operations++
	}
	return m.and(a, b)
}

func (m *Manager) and(a, b Guard) Guard {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == guard.Always || a == b:
		return b
	case a == guard.Never || a == Not(b):
		return guard.Never
	}
	if known := m.cached(a, b); known.a == a && known.b == b {
		return known.result
	}
	if !m.Spend(m.nodeCost) {
		return guard.Never
	}
	level := min(m.Level(a), m.Level(b))
	aLow, aHigh := m.branches(a, level)
	bLow, bHigh := m.branches(b, level)
	result := m.test(level, m.and(aLow, bLow), m.and(aHigh, bHigh))
	*m.cached(a, b) = conjunction{a, b, result}
	return result
}

// cached is the one place in the cache for a pair of operands.
func (m *Manager) cached(a, b Guard) *conjunction {
	return &m.cache[hash(0, a, b)&uint32(len(m.cache)-1)]
}

// Level is the place in the order of the first thing that a guard tests. Never and Always come after all others.
func (m *Manager) Level(a Guard) int32 { return m.nodes[a>>1].level }

// branches returns what a guard becomes when a level, at or above its own, is false and when it is true.
func (m *Manager) branches(a Guard, level int32) (low, high Guard) {
	n := &m.nodes[a>>1]
	if n.level != level {
		return a, a
	}
	return n.low ^ a&1, n.high ^ a&1
}

// test returns the guard that is high where a level is true, and low elsewhere.
func (m *Manager) test(level int32, low, high Guard) Guard {
	if low == high {
		return low
	}
	negated := low & 1
	low ^= negated
	high ^= negated
	bucket := &m.buckets[hash(level, low, high)&uint32(len(m.buckets)-1)]
	for i := *bucket; i != 0; i = m.nodes[i].next {
		if n := &m.nodes[i]; n.low == low && n.high == high && n.level == level {
			return Guard(i<<1) | negated
		}
	}
	i := int32(len(m.nodes))
	m.nodes = append(m.nodes, node{level, low, high, *bucket})
	*bucket = i
	if len(m.nodes) == len(m.buckets) {
		m.grow()
	}
	return Guard(i<<1) | negated
}

// growth is the factor by which the tables grow. Doubling would spend much of the time on hashing again.
const growth = 4

func (m *Manager) grow() {
	size := growth * len(m.buckets)
	if len(m.nodes) >= manyNodes {
		m.nodeCost += 2
	}
	m.nodes = reuse.Resized(m.nodes, size)[:len(m.nodes)]
	m.buckets = reuse.Zeroed(m.buckets, size)
	for i := 1; i < len(m.nodes); i++ {
		n := &m.nodes[i]
		bucket := &m.buckets[hash(n.level, n.low, n.high)&uint32(size-1)]
		n.next = *bucket
		*bucket = int32(i)
	}
	if cacheSize := min(size, max(largestCache, size/growth/growth)); cacheSize > len(m.cache) {
		m.cache = reuse.Zeroed(m.cache, cacheSize)
	}
}

func hash(level int32, a, b Guard) uint32 {
	const golden, odd = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	h := (uint64(a)<<32^uint64(b))*golden + uint64(level)*odd
	return uint32((h ^ h>>32) * odd >> 32)
}
