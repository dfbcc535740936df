package beam

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// A fork is one way for an execution to go on. A full beam prunes at least half of them,
// so a fork has only a score, and becomes an execution if it survives.
type fork struct {
	parent int32 // an index among the step's executions
	branch int32 // the value that it chooses
}

// An alternative is a branch that executions may take, and what it adds to their scores.
type alternative struct {
	score  float64
	branch int32
}

// forker holds the forks of the present step, in the order of their parents and then of their branches.
type forker struct {
	forks        []fork
	forkScores   []float64
	alternatives []alternative // those of the choice that is being forked
	// extendsShared is set if some choice changes more than an execution's own fields: see extendShared.
	extendsShared bool
}

// fork lists and scores the forks of parents.
func (s *Searcher) fork(parents []execution) {
	s.forks = s.forks[:0]
	s.forkScores = s.forkScores[:0]
	s.extendsShared = false
	s.surveys.words = 0
	s.result.beginStep()
	// Neighbours mostly wait at the same choice, so they share the work of looking it up.
	for first := 0; first < len(parents) && s.err == nil; {
		end := first + s.countAlike(parents[first:])
		s.forkAlike(parents[:end], first)
		first = end
	}
}

// countAlike counts the executions at the start of a list that wait at the same choice as its first.
// One that is deep in a recursion stands alone.
func (s *Searcher) countAlike(executions []execution) int {
	nodes := s.nodes
	first := &nodes[executions[0].node]
	if first.deep {
		return 1
	}
	for i := 1; i < len(executions); i++ {
		n := &nodes[executions[i].node]
		if n.firstChoice != first.firstChoice || n.branches != first.branches || n.deep {
			return i
		}
	}
	return len(executions)
}

// A recursion that goes on only by ever less likely choices is no fault of the theory.
// It is dropped once it is deep, and its score is this far below that of an execution that has ended.
const recursionMargin = 40

// forkAlike adds the forks of parents[first:], which all wait at the same choice.
func (s *Searcher) forkAlike(parents []execution, first int) {
	leader := &parents[first]
	n := &s.nodes[leader.node]
	room := s.room() - int(n.branches)
	if room < 0 {
		s.err = limit.States
		return
	}
	if n.deep && s.m.Policy.Normalise && leader.score < s.heaviest-recursionMargin {
		s.result.addLeaf(leader.score, leader.link, lost)
		return
	}
	if n.bit >= memory.InlineBits {
		s.extendsShared = true
	}
	s.listAlternatives(n)
	width := len(s.alternatives)
	if (len(parents)-first-1)*width > room {
		// Those that fit still count, since later forms get what is left of the budget.
		parents = parents[:first+1+room/width]
		s.err = limit.States
	}

	firstFork := len(s.forks)
	added := (len(parents) - first) * width
	s.result.states += added
	s.forks = reuse.Resized(s.forks, firstFork+added)
	s.forkScores = reuse.Resized(s.forkScores, firstFork+added)
	for column, a := range s.alternatives {
		a.fill(s.forks[firstFork+column:], s.forkScores[firstFork+column:], width, parents, first)
	}
	if n.global {
		s.scoreGlobals(parents, firstFork, int32(n.arg))
	}
}

// fill writes the fork that each of parents[first:] gets by this alternative, at every stride'th place.
func (a alternative) fill(forks []fork, scores []float64, stride int, parents []execution, first int) {
	scores = scores[:len(forks)]
	at := 0
	for i := first; i < len(parents); i++ {
		forks[at] = fork{parent: int32(i), branch: a.branch}
		scores[at] = parents[i].score + a.score
		at += stride
	}
}

// listAlternatives finds the branches of n that are possible, and that the oracle allows.
func (s *Searcher) listAlternatives(n *node) {
	s.alternatives = s.alternatives[:0]
	if n.status == vm.Choosing {
		score := 0.0
		if s.m.Policy.Normalise {
			score = -math.Log(float64(n.branches))
		}
		for branch := range n.branches {
			s.alternatives = append(s.alternatives, alternative{score, branch})
		}
		return
	}
	in := &s.m.Instances[n.arg]
	labelled := s.options.Oracle && in.Label != vm.Open
	for branch := range in.Values {
		score := s.m.Scores[in.First+branch]
		if math.IsInf(score, -1) || labelled && branch != in.Label {
			continue
		}
		s.alternatives = append(s.alternatives, alternative{score, branch})
	}
}
