package beam

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// A search that neither prunes nor merges need not hold a whole depth's executions. It steps one block of them to
// their ends, and postpones the rest. If it keeps no trace either, it needs no steps for most of those: it walks
// each one's descendants depth first, in one memory that it changes and restores.

// blockSize is how many executions fit the processor's nearest cache, with their children.
const blockSize = 128

// takeBlock makes the beam the next block of an enumeration. It is empty only if the search is over.
func (s *Searcher) takeBlock() {
	for len(s.beam) == 0 && len(s.postponed) > 0 && s.err == nil {
		rest := max(len(s.postponed)-blockSize, 0)
		block := s.postponed[rest:]
		s.postponed = s.postponed[:rest]
		if !s.result.summing || s.options.Oracle {
			s.beam = append(s.beam, block...)
		} else {
			s.walkBlock(block)
		}
	}
	if len(s.beam) > blockSize {
		s.postponed = append(s.postponed, s.beam[blockSize:]...)
		s.beam = s.beam[:blockSize]
	}
}

// A walk multiplies weights as well as adding scores, which saves an exponential for each execution that ends.
// Weights are relative to Result.walkBase. One outside this range may have lost precision, so only its score is used.
const (
	minWeight = 1e-100
	maxWeight = 1e100
)

// isPrecise is false for NaN too.
func isPrecise(weight float64) bool { return weight > minWeight && weight < maxWeight }

// walkBlock walks from each execution of a block.
func (s *Searcher) walkBlock(block []execution) {
	if len(s.factors) == 0 { // no walk has yet decided anything
		s.result.walkBase = block[0].score
	}
	s.extendFactors()
	for i := range block {
		e := &block[i]
		s.walk(e, e.node, e.score, math.Exp(e.score-s.result.walkBase))
	}
}

// extendFactors gives a factor to each value of the instances that the machine has scored since it was last called.
func (s *Searcher) extendFactors() {
	for _, score := range s.m.Scores[len(s.factors):] {
		s.factors = append(s.factors, math.Exp(score))
	}
}

// walk sums the descendants of an execution that is like e, but waits at the node at with this score and weight.
// It leaves e as it was.
//
// It decides only instances that have inline places and no global features, so it goes at most InlineBits deep.
// An execution at any other choice joins the beam, as do all once the beam is full or the search must stop.
func (s *Searcher) walk(e *execution, at int32, score, weight float64) {
	n := &s.nodes[at]
	r := s.result
	if r.states > s.nextPoll {
		s.poll()
	}
	walkable := memory.IsInline(n.bit) && !n.global && !n.deep && isPrecise(weight)
	if !walkable || len(s.beam) >= blockSize || s.err != nil {
		s.beam = append(s.beam, e.movedTo(at, score))
		return
	}
	if s.room() < int(n.branches) {
		s.err = limit.States
		return
	}
	r.states += int(n.branches)

	for branch := range n.branches {
		n := &s.nodes[at] // the nodes move when the graph grows
		choice := n.firstChoice + branch
		childScore := score + s.m.Scores[choice]
		childWeight := weight * s.factors[choice]
		to := s.edges[n.firstEdge+branch]
		if to == unexplored || s.unshared || !isPrecise(childWeight) {
			s.walkSlowly(e, at, branch, childScore, childWeight)
			continue
		}
		next := &s.nodes[to]
		switch {
		case next.status == vm.Done && s.knowsOutcome(next): // a value that an earlier execution had
			r.Outcomes[next.outcome].walked += childWeight
			s.noteEnding(childScore)
		case e.isOpenAt(next) && next.bit != n.bit: // another choice
			bit, mask := n.bit, n.mask()
			e.memory.PutInline(&e.memory, bit, uint64(branch))
			s.walk(e, to, childScore, childWeight)
			e.memory.ClearInline(bit, mask)
		default:
			s.walkSlowly(e, at, branch, childScore, childWeight)
		}
	}
}

// walkSlowly takes a walk along any branch: one that may run the machine, or pass nodes that are no choice.
func (s *Searcher) walkSlowly(e *execution, from, branch int32, score, weight float64) {
	n := &s.nodes[from]
	if math.IsInf(s.m.Scores[n.firstChoice+branch], -1) {
		s.result.states-- // a value that is not tried is no fork
		return
	}
	if s.err != nil {
		return
	}
	child := e.movedTo(from, score)
	child.memory.PutInline(&e.memory, n.bit, uint64(branch))
	to := s.edges[n.firstEdge+branch]
	if to == unexplored || s.unshared {
		to = s.runMachine(&child, branch)
	}
	waiting := s.arrive(&child, to)
	s.extendFactors()
	if waiting {
		s.walk(&child, child.node, score, weight)
	}
}

// movedTo returns a copy of e with another node and score.
func (e *execution) movedTo(at int32, score float64) execution {
	moved := *e
	moved.node = at
	moved.score = score
	return moved
}
