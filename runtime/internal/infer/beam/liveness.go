package beam

import (
	"math"
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// mask selects the inline bits of a Memory.
type mask [memory.InlineBits / 64]uint64

// liveness finds what an execution at each node can still read. The graph
// treats every read as a new choice, so it has all real paths and perhaps more.
type liveness struct {
	order   []int32 // topological
	waiting []int32
	read    []int32 // the instances that the graph reads
	place   []int32 // an instance's index in read
	reach   []uint64
	live    []mask
	counted mask // the instances that a size feature will count, which stay live
}

// maxLivenessWork bounds nodes times instances, in units of 64 instances.
const maxLivenessWork = 50_000_000

// Each level gets a whole beam. If the graph has many more levels than
// instances, that costs far more than a beam per depth, and little can be forgotten.
const maxRereads = 8

// analyse explores the whole graph and prepares it for merging. It gives up on
// a graph that is too large, has a cycle, or is too deep to be worth a beam.
func (s *Searcher) analyse() bool {
	for from := 0; from < len(s.nodes); from++ {
		if len(s.nodes) > s.Merge || s.states.Size()/deepWords > s.Merge/4 || s.nodes[from].status == vm.Faulted && isBudget(s.faults[s.nodes[from].arg]) {
			return false
		}
		n := s.nodes[from]
		for branch := range n.n {
			possible := n.status != vm.Asking || !math.IsInf(s.m.Scores[s.m.Instances[n.arg].First+branch], -1)
			if possible && s.edges[n.edges+branch] == unexplored {
				s.explore(int32(from), branch, nil)
			}
		}
	}
	if !s.sortNodes() {
		return false
	}
	s.read, s.place = s.read[:0], zeroed(s.place, len(s.m.Instances))
	for _, i := range s.order {
		if n := &s.nodes[i]; n.status == vm.Asking && s.place[n.arg] == 0 {
			s.read = append(s.read, int32(n.arg))
			s.place[n.arg] = int32(len(s.read))
		}
	}
	levels := int32(0)
	for _, i := range s.order {
		levels = max(levels, s.nodes[i].level)
	}
	if len(s.nodes)*len(s.read)/64 > maxLivenessWork || s.Beam > 0 && len(s.read) > 0 && int(levels) > maxRereads*len(s.read) {
		return false
	}
	s.placeRereadInstances()
	s.findLiveBits()
	return true
}

func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

func (s *Searcher) successors(n *node) []int32 { return s.edges[n.edges : n.edges+n.n] }

// sortNodes gives each node a level: the most choices on any path to it.
func (s *Searcher) sortNodes() bool {
	s.waiting, s.order = zeroed(s.waiting, len(s.nodes)), s.order[:0]
	for _, to := range s.edges {
		if to != unexplored {
			s.waiting[to]++
		}
	}
	for i, n := range s.waiting {
		if n == 0 {
			s.order = append(s.order, int32(i))
		}
	}
	for i := 0; i < len(s.order); i++ {
		n := &s.nodes[s.order[i]]
		level := n.level
		if n.status == vm.Asking || n.status == vm.Choosing {
			level++
		}
		for _, to := range s.successors(n) {
			if to == unexplored {
				continue
			}
			s.nodes[to].level = max(s.nodes[to].level, level)
			if s.waiting[to]--; s.waiting[to] == 0 {
				s.order = append(s.order, to)
			}
		}
	}
	return len(s.order) == len(s.nodes)
}

// placeRereadInstances gives memory only to instances that some path reads twice, or that are counted.
func (s *Searcher) placeRereadInstances() {
	s.forgetBits()
	s.counted = mask{}
	for _, instance := range s.read {
		if in := &s.m.Instances[instance]; in.Group != nil && in.Group.Sized {
			s.placeBits(instance)
			s.counted.add(in)
		}
	}
	for first := 0; first < len(s.read); first += 64 {
		s.reach = zeroed(s.reach, len(s.nodes))
		var reread uint64
		for _, i := range slices.Backward(s.order) {
			n := &s.nodes[i]
			for _, to := range s.successors(n) {
				if to != unexplored {
					s.reach[i] |= s.reach[to]
				}
			}
			if n.status == vm.Asking {
				own := uint64(1) << uint(int(s.place[n.arg])-1-first) // zero outside this batch
				reread |= s.reach[i] & own
				s.reach[i] |= own
			}
		}
		for ; reread != 0; reread &= reread - 1 {
			if instance := s.read[first+bits.TrailingZeros64(reread)]; s.m.Instances[instance].Bit == vm.Open {
				s.placeBits(instance)
			}
		}
	}
}

func (s *Searcher) findLiveBits() {
	s.live = zeroed(s.live, len(s.nodes))
	for _, i := range slices.Backward(s.order) {
		n, live := &s.nodes[i], &s.live[i]
		*live = s.counted
		for _, to := range s.successors(n) {
			for word := 0; word < len(live) && to != unexplored; word++ {
				live[word] |= s.live[to][word]
			}
		}
		if n.status == vm.Asking {
			live.add(&s.m.Instances[n.arg])
		}
	}
}

func (m *mask) add(in *vm.Instance) {
	if in.Bit != vm.Open && in.Bit < memory.InlineBits {
		m[in.Bit/64] |= in.Mask << (in.Bit % 64)
	}
}
