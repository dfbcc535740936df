package beam

import (
	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// advance makes an execution of each surviving fork, and takes it to its next choice.
// Those that have one become the beam.
func (s *Searcher) advance(parents []execution, survivors []int32) {
	if s.err != nil {
		return
	}
	firstLink, linkOffsets := s.linkForks(parents, survivors)
	children := resized(s.nextBeam[:0], len(survivors))
	waiting := 0
	for k, i := range survivors {
		f := s.forks[i]
		parent := &parents[f.parent]
		from := &s.nodes[parent.node]
		score := s.forkScores[i]
		link := firstLink + linkOffsets[k]

		// Half of an enumeration's forks go straight to their end, for which they need no memory.
		at := s.edges[from.firstEdge+f.branch]
		known := at != unexplored && !s.unshared
		if known && s.nodes[at].status == vm.Done {
			s.finish(score, link, parent.gathered, &s.nodes[at])
			continue
		}

		child := &children[waiting]
		*child = *parent
		child.score = score
		child.link = link
		if memory.IsInline(from.bit) {
			child.memory.PutInline(&parent.memory, from.bit, uint64(f.branch))
		} else if from.bit != unremembered {
			s.m.Chunks.Put(&child.memory, from.bit, uint64(f.branch))
		}
		if from.related && f.branch != 0 {
			child.truths = s.addTruth(parent.truths, int32(from.arg))
		}

		if !known {
			at = s.runMachine(child, f.branch)
		}
		// Most come straight to a new choice, which arrive would find too, at the cost of a call.
		bit := s.nodes[at].bit
		if memory.IsInline(bit) && !child.memory.HasInline(bit) {
			child.node = at
			waiting++
		} else if s.arrive(child, at) {
			waiting++
		} else if s.err != nil {
			break
		}
	}
	s.nextBeam = s.beam
	s.beam = children[:waiting]
}

// addTruth returns the list of true instances that has one more than the list before.
func (s *Searcher) addTruth(before, instance int32) int32 {
	list := int32(len(s.truths))
	if s.merging {
		// Equal lists get one number, so that their executions can merge.
		i, _ := s.distinct.Intern([]value.Word{value.Word(before), value.Word(instance)})
		list = int32(i + 1)
	}
	if int(list) == len(s.truths) {
		s.truths = append(s.truths, truth{before, instance})
	}
	return list
}

// arrive takes e from the node at, past all that it has already decided.
// It reports whether e has come to a choice, and not to its end.
func (s *Searcher) arrive(e *execution, at int32) bool {
	for hops := 0; ; hops++ {
		e.node = at
		n := &s.nodes[at]
		branch := int32(0)
		switch {
		case n.branches == 0:
			s.end(e, n)
			return false
		case n.status == vm.Asking:
			mask := uint64(1)<<(n.width&63) - 1
			v, decided := e.memory.Inline(n.bit, mask)
			if !memory.IsInline(n.bit) {
				v, decided = s.recall(e, n)
			}
			if !decided {
				return true
			}
			branch = int32(v)
			if hops > len(s.nodes) {
				s.unshared = true // e is in an endless loop, which the machine must run to name its line
			}
		case n.status == vm.Choosing:
			return true
		case !s.gather(e, n):
			return false
		}
		at = s.edges[n.firstEdge+branch]
		if at == unexplored || s.unshared {
			at = s.runMachine(e, branch)
		}
	}
}

// recall returns the value that e has given to the instance that n reads, if any. It places the instance if need be.
func (s *Searcher) recall(e *execution, n *node) (v uint64, decided bool) {
	in := &s.m.Instances[n.arg]
	if n.bit == unplaced {
		if !s.merging { // or else analyse has placed all that need it
			s.placeBits(int32(n.arg))
		}
		n.bit = in.Bit
	}
	if n.bit == unremembered {
		return 0, false
	}
	return s.m.Chunks.Get(&e.memory, n.bit, in.Mask)
}

// maxSharedNodes is a size of graph at which executions are evidently not sharing nodes.
const maxSharedNodes = 1 << 16

// runMachine finds where a branch leads e, when no edge says so.
func (s *Searcher) runMachine(e *execution, branch int32) int32 {
	if len(s.nodes) > maxSharedNodes && !s.merging {
		s.unshared = true
	}
	if !s.unshared {
		return s.explore(e.node, branch, nil)
	}
	s.runningMemory = e.memory
	return s.explore(e.node, branch, &s.runningMemory)
}

// end records an execution that has come to a node with no branches.
func (s *Searcher) end(e *execution, n *node) {
	switch n.status {
	case vm.Done:
		s.finish(e.score, e.link, e.gathered, n)
	case vm.Faulted:
		s.err = s.faults[n.arg]
	default:
		s.result.addLeaf(e.score, e.link, failed)
		likeliest := &s.result.failure
		if likeliest.m == nil || e.score > likeliest.score {
			*likeliest = failure{m: s.m, status: n.status, arg: n.arg, score: e.score}
		}
	}
}
