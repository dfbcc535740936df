package beam

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// bitSet selects some of the inline bits of an execution's memory.
type bitSet [memory.InlineBits / 64]uint64

// add selects an instance's bits, if they are inline.
func (b *bitSet) add(in *vm.Instance) {
	if memory.IsInline(in.Bit) {
		b[in.Bit/64] |= in.Mask << (in.Bit % 64)
	}
}

// liveness finds what an execution at each node can still read. The graph
// treats every read as a new choice, so it has all real paths and perhaps more.
type liveness struct {
	levelOf []int32  // for each node, the most choices on any path to it
	live    []bitSet // for each node, the memory that still matters there

	order     []int32  // the nodes, each before its successors
	inDegree  []int32  // for each node, the edges into it that the sort has yet to pass
	read      []int32  // the instances that the graph reads
	readIndex []int32  // for each instance, one more than its index in read, or 0
	reach     []uint64 // for each node, which of 64 instances can be read from it
	counted   bitSet   // the instances that a size feature will count, which stay live
}

// maxLivenessWork bounds nodes times instances, in units of 64 instances.
const maxLivenessWork = 50_000_000

// Each level gets a whole beam. If the graph has more than maxRereads times as many levels as
// instances, that costs far more than a beam for each depth, and little can be forgotten.
const maxRereads = 8

// analyse explores the whole graph and prepares it for merging. It gives up on
// a graph that is too large, has a cycle, or is too deep to be worth a beam.
func (s *Searcher) analyse() bool {
	if !s.exploreAll() || !s.sortNodes() {
		return false
	}
	s.listReads()
	reads := len(s.read)
	if len(s.nodes)*reads/64 > maxLivenessWork {
		return false
	}
	if s.options.Beam > 0 && reads > 0 && int(slices.Max(s.levelOf)) > maxRereads*reads {
		return false
	}
	// An instance that is read once, and not counted, needs no memory at all.
	s.forgetBits()
	s.placeCounted()
	for first := 0; first < reads; first += 64 {
		s.placeReread(first)
	}
	s.findLiveBits()
	return true
}

// exploreAll runs the machine along every possible edge. It reports whether the graph stayed within its bounds.
func (s *Searcher) exploreAll() bool {
	maxNodes := s.options.Merge
	for from := int32(0); int(from) < len(s.nodes); from++ {
		if len(s.nodes) > maxNodes || s.states.Size()/deepWords > maxNodes/4 {
			return false
		}
		n := s.nodes[from] // a copy, since exploring moves the nodes
		if n.status == vm.Faulted && isOverBudget(s.faults[n.arg]) {
			return false
		}
		for branch := range n.branches {
			impossible := n.status == vm.Asking && math.IsInf(s.m.Scores[n.firstChoice+branch], -1)
			if !impossible && s.edges[n.firstEdge+branch] == unexplored {
				s.explore(from, branch, nil)
			}
		}
	}
	return true
}

// isOverBudget tells a limit or the end of a context from a fault in the theory.
func isOverBudget(err error) bool {
	return limit.Exceeded(err) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// sortNodes fills order and levelOf by Kahn's algorithm. It reports whether the graph is free of cycles.
func (s *Searcher) sortNodes() bool {
	s.inDegree = reuse.Zeroed(s.inDegree, len(s.nodes))
	for _, to := range s.edges {
		if to != unexplored {
			s.inDegree[to]++
		}
	}
	s.order = s.order[:0]
	for i, degree := range s.inDegree {
		if degree == 0 {
			s.order = append(s.order, int32(i))
		}
	}
	s.levelOf = reuse.Zeroed(s.levelOf, len(s.nodes))
	for i := 0; i < len(s.order); i++ {
		from := s.order[i]
		n := &s.nodes[from]
		level := s.levelOf[from]
		if n.status == vm.Asking || n.status == vm.Choosing {
			level++
		}
		for _, to := range s.successors(n) {
			if to == unexplored {
				continue
			}
			s.levelOf[to] = max(s.levelOf[to], level)
			s.inDegree[to]--
			if s.inDegree[to] == 0 {
				s.order = append(s.order, to)
			}
		}
	}
	return len(s.order) == len(s.nodes)
}

// listReads fills read and readIndex.
func (s *Searcher) listReads() {
	s.read = s.read[:0]
	s.readIndex = reuse.Zeroed(s.readIndex, len(s.m.Instances))
	for _, i := range s.order {
		n := &s.nodes[i]
		if n.status == vm.Asking && s.readIndex[n.arg] == 0 {
			s.read = append(s.read, int32(n.arg))
			s.readIndex[n.arg] = int32(len(s.read))
		}
	}
}

// placeCounted gives memory to the instances that a size feature counts.
func (s *Searcher) placeCounted() {
	s.counted = bitSet{}
	for _, instance := range s.read {
		in := &s.m.Instances[instance]
		if in.Group != nil && in.Group.Sized {
			s.placeBits(instance)
			s.counted.add(in)
		}
	}
}

// placeReread gives memory to those of the 64 instances from read[first] on that some path reads twice.
func (s *Searcher) placeReread(first int) {
	s.reach = reuse.Zeroed(s.reach, len(s.nodes))
	var reread uint64
	for _, i := range slices.Backward(s.order) {
		n := &s.nodes[i]
		for _, to := range s.successors(n) {
			if to != unexplored {
				s.reach[i] |= s.reach[to]
			}
		}
		if n.status == vm.Asking {
			own := uint64(1) << uint(int(s.readIndex[n.arg])-1-first) // zero outside these 64
			reread |= s.reach[i] & own
			s.reach[i] |= own
		}
	}
	for ; reread != 0; reread &= reread - 1 {
		s.placeBits(s.read[first+bits.TrailingZeros64(reread)])
	}
}

// findLiveBits fills live: what matters at a node is what it reads, and what matters at any successor.
func (s *Searcher) findLiveBits() {
	s.live = reuse.Resized(s.live, len(s.nodes))
	for _, i := range slices.Backward(s.order) {
		n := &s.nodes[i]
		live := &s.live[i]
		*live = s.counted
		for _, to := range s.successors(n) {
			if to == unexplored {
				continue
			}
			for word := range live {
				live[word] |= s.live[to][word]
			}
		}
		if n.status == vm.Asking {
			live.add(&s.m.Instances[n.arg])
		}
	}
}
