package beam

import (
	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// advance makes an execution of each surviving fork, and takes it to its next choice.
// Those that have one become the beam.
//
// It works in passes, because a loop that makes no call keeps its variables in registers.
func (s *Searcher) advance(parents []execution, survivors []int32) {
	if s.err != nil {
		return
	}
	children := reuse.Resized(s.nextBeam[:0], len(survivors))
	s.build(children, parents, survivors)
	if s.extendsShared {
		s.extendShared(children)
	}
	s.nextBeam = s.beam // the two buffers change places
	s.beam = s.follow(children)
}

// build makes a child of each survivor, with its link and its inline memory.
// The child is still at its parent's node, and s.taken has the edge by which it leaves.
func (s *Searcher) build(children, parents []execution, survivors []int32) {
	linkOf := s.numberLinks(parents, survivors)[:len(survivors)]
	firstLink := s.result.firstNewLink
	links := s.result.links[firstLink:]
	s.taken = reuse.Resized(s.taken, len(survivors))
	taken := s.taken[:len(survivors)]
	// Local slices, of lengths that the compiler can compare, save the loop its loads and some checks.
	children = children[:len(survivors)]
	nodes := s.nodes
	forks := s.forks
	scores := s.forkScores[:len(forks)]
	for k, i := range survivors {
		f := forks[i]
		parent := &parents[f.parent]
		from := &nodes[parent.node]
		child := &children[k]
		*child = *parent
		child.score = scores[i]
		child.link = firstLink + linkOf[k]
		links[linkOf[k]] = link{parent: parent.link, choice: from.firstChoice + f.branch}
		taken[k] = from.firstEdge + f.branch
		if memory.IsInline(from.bit) {
			child.memory.PutInline(&parent.memory, from.bit, uint64(f.branch))
		}
	}
}

// extendShared adds each child's choice to the structures that executions share: the chunks and the lists of truths.
func (s *Searcher) extendShared(children []execution) {
	for k := range children {
		child := &children[k]
		from := &s.nodes[child.node]
		branch := s.taken[k] - from.firstEdge
		if from.bit >= memory.InlineBits {
			s.m.Chunks.Put(&child.memory, from.bit, uint64(branch))
		}
		if from.global && branch != 0 && s.m.Instances[from.arg].Group.Related {
			child.truths = s.addTruth(child.truths, int32(from.arg))
		}
	}
}

// follow takes each child along its edge, and returns those that come to a choice.
func (s *Searcher) follow(children []execution) []execution {
	waiting := 0
	for k, edge := range s.taken[:len(children)] {
		child := &children[k]
		at := s.edges[edge]
		if at == unexplored || s.unshared {
			at = s.runMachine(child, edge-s.nodes[child.node].firstEdge)
		}
		// Most come straight to a new choice, which arrive would find too, but more slowly.
		if child.isOpenAt(&s.nodes[at]) {
			child.node = at
		} else if !s.arrive(child, at) {
			if s.err != nil {
				return children[:0]
			}
			continue
		}
		if waiting < k {
			children[waiting] = *child
		}
		waiting++
	}
	return children[:waiting]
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
			var v uint64
			var decided bool
			if memory.IsInline(n.bit) {
				v, decided = e.memory.Inline(n.bit, n.mask())
			} else {
				v, decided = s.recall(e, n)
			}
			if !decided {
				return true
			}
			branch = int32(v)
			s.rereads++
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
		s.finish(e, n)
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
