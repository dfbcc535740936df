package symbolic

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// A graph may have hundreds of thousands of states, and exploring it then waits mostly on memory. So each goal has a
// small hash table of its own, which stays in the cache while the goal is explored. And since a goal's stacks begin
// alike, with its arguments, each is stored as what follows the part that it shares with the first.

// states holds the stacks of a graph's nodes, and finds the node that has one.
type states struct {
	// saved is by node.
	saved  []saved
	stacks []word
	// slots has the goals' tables, end to end. Each slot is a node plus one, or 0.
	slots []int32
}

// A span is a part of states.stacks, or of states.slots.
type span struct{ start, length int32 }

// saved is a node's stack, and a hash of its whole state.
type saved struct {
	shared, own span
	hash        uint32
}

// stateIndex is one goal's part of the states.
type stateIndex struct {
	first, table span
	count        int32
}

// firstSlots are enough for a goal that has no loop.
const firstSlots = 8

func (s *states) words(of span) []word { return s.stacks[of.start:][:of.length] }

func (s *states) table(index *stateIndex) []int32 {
	return s.slots[index.table.start:][:index.table.length]
}

// appendStack appends what the machine had saved at a node that does not end.
func (s *states) appendStack(to []word, at int32) []word {
	saved := &s.saved[at]
	return append(append(to, s.words(saved.shared)...), s.words(saved.own)...)
}

// intern returns the node that has a state, and adds it if it is new.
func (g *graph) intern(index *stateIndex, stack []word, status vm.Status, arg word) int32 {
	if 2*index.count >= index.table.length {
		g.growTable(index)
	}
	shared := sharedLength(g.words(index.first), stack)
	own := stack[shared:]
	hash := hashState(own, status, arg)
	table := g.table(index)
	mask := uint32(len(table) - 1)
	slot := hash & mask
	for ; table[slot] != 0; slot = (slot + 1) & mask {
		at := table[slot] - 1
		s, n := &g.saved[at], &g.nodes[at]
		if s.hash == hash && n.arg == arg && n.status == status &&
			s.shared.length == shared && slices.Equal(g.words(s.own), own) {
			return at
		}
	}
	s := saved{shared: span{index.first.start, shared}, own: span{int32(len(g.stacks)), int32(len(own))}, hash: hash}
	g.stacks = append(reuse.Room(g.stacks, len(own)), own...)
	if index.count == 0 {
		index.first = s.own
		s.shared, s.own = s.own, span{}
		s.hash = hashState(nil, status, arg)
		slot = s.hash & mask
	}
	index.count++
	at := g.addNode(status, arg, s)
	table[slot] = at + 1
	return at
}

func sharedLength(a, b []word) int32 {
	n := min(len(a), len(b))
	for i := range n {
		if a[i] != b[i] {
			return int32(i)
		}
	}
	return int32(n)
}

func hashState(own []word, status vm.Status, arg word) uint32 {
	const odd = 0x9E3779B97F4A7C15
	hash := uint64(arg)
	for _, w := range own {
		hash = (hash<<23 | hash>>41 + uint64(w)) * odd
	}
	return uint32(value.Mix(hash, uint64(status)))
}

// growTable moves a goal's table to a larger one.
func (s *states) growTable(index *stateIndex) {
	old := *index
	size := max(4*old.table.length, firstSlots)
	index.table = span{int32(len(s.slots)), size}
	s.slots = append(reuse.Room(s.slots, int(size)), make([]int32, size)...)
	table, mask := s.table(index), uint32(size-1)
	for _, entry := range s.table(&old) {
		if entry == 0 {
			continue
		}
		slot := s.saved[entry-1].hash & mask
		for table[slot] != 0 {
			slot = (slot + 1) & mask
		}
		table[slot] = entry
	}
}
