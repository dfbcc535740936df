package beam

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// A stop is a node as a walk sees it, together with what has been gathered on the way there.
// It either reads an instance in the first word of the memory, or is an end.
type stop struct {
	bit   uint64 // marks its instance as decided; 0 at an end
	ways  []way  // by value
	forks int    // how many of those are tried

	// The instance's value is under mask, after a shift.
	mask  uint64
	shift uint8

	weight  float64 // at an end, that of the executions so far
	outcome int32   // at an end

	node, gathered int32
}

// A way is a branch from a stop.
type way struct {
	to     *stop   // nil until it is known, or if it leads to no stop
	factor float64 // the exponential of its score
	value  uint64  // in its place in the memory
}

// stops holds those of one search.
type stops struct {
	stopKeys value.Table
	allStops []*stop
	// nowhere ends the ways that are not tried, whose factors are zero.
	nowhere stop
}

// maxStops bounds their memory. Executions that need more are evidently not sharing them.
const maxStops = 1 << 14

// stopAfter returns the stop that a branch leads to, if the graph says so.
func (s *Searcher) stopAfter(from *stop, branch int32) *stop {
	e := execution{gathered: from.gathered}
	n := &s.nodes[from.node]
	for {
		at := s.edges[n.firstEdge+branch]
		if at == unexplored {
			return nil
		}
		n, branch = &s.nodes[at], 0
		if n.status != vm.Accepted && n.status != vm.Rejected {
			return s.stopAt(at, e.gathered)
		}
		if !s.gather(&e, n) {
			return nil
		}
	}
}

// stopAt finds or makes the stop at a node. It returns nil if there can be none.
func (s *Searcher) stopAt(at, gathered int32) *stop {
	n := &s.nodes[at]
	if n.status != vm.Done && !s.isWalkable(n) {
		return nil
	}
	key := []value.Word{value.Word(at), value.Word(gathered)}
	if i := s.stopKeys.Find(key); i >= 0 {
		return s.allStops[i]
	}
	if len(s.allStops) >= maxStops {
		return nil
	}
	s.stopKeys.Intern(key)
	made := s.newStop()
	made.node = at
	made.gathered = gathered
	if n.status == vm.Done {
		made.outcome = s.outcomeAtEnd(n, gathered)
	} else {
		s.addWays(made, n)
	}
	return made
}

// isWalkable reports whether n reads an instance that a walk can decide, with factors that it can multiply.
func (s *Searcher) isWalkable(n *node) bool {
	if n.bit < 0 || n.bit >= 64 || n.global || n.deep {
		return false
	}
	isExtreme := func(score float64) bool { return !math.IsInf(score, -1) && math.Abs(score) > maxFactorScore }
	return !slices.ContainsFunc(s.m.Scores[n.firstChoice:][:n.branches], isExtreme)
}

// newStop adds an empty stop, in the memory of an earlier search's if there is one.
func (s *stops) newStop() *stop {
	last := len(s.allStops)
	s.allStops = slices.Grow(s.allStops, 1)[:last+1]
	if s.allStops[last] == nil {
		s.allStops[last] = &stop{}
	}
	made := s.allStops[last]
	*made = stop{ways: made.ways[:0]}
	return made
}

// addWays describes the instance that n reads.
func (s *Searcher) addWays(at *stop, n *node) {
	at.bit = 1 << n.bit
	at.shift = uint8(n.bit)
	at.mask = n.mask()
	for branch, score := range s.m.Scores[n.firstChoice:][:n.branches] {
		w := way{factor: math.Exp(score), value: uint64(branch) << n.bit}
		if math.IsInf(score, -1) {
			w.to = &s.nowhere
		} else {
			at.forks++
		}
		at.ways = append(at.ways, w)
	}
}

// endWalks adds the weight at each end to its outcome, and forgets the stops.
func (s *Searcher) endWalks() {
	for _, at := range s.allStops {
		if at.weight > 0 {
			s.result.Outcomes[at.outcome].walked += at.weight
		}
	}
	s.allStops = s.allStops[:0]
	s.stopKeys.Reset()
	s.heaviestEnd = 0
}
