package beam

import "math"

// A walk sums the descendants of an execution, depth first. All that it changes fits in registers: the first word of
// the memory, and a weight, which saves an exponential for each execution that ends. It goes from stop to stop, and
// leaves all else to the ordinary search: edges that are not yet known, failures, and choices of other kinds.

// walker is the state of a search's walks.
type walker struct {
	stops
	origin execution // the one whose descendants are being walked
	// pause is the number of states past which a walk must go back to walkFrom.
	pause int
	// heaviestEnd is the greatest weight that has come to an end.
	heaviestEnd float64
}

// Weights are relative to Result.walkBase. Two in this range have a product that has lost no precision.
const (
	minWeight = 1e-100
	maxWeight = 1e100
	// maxFactorScore is the log of maxWeight.
	maxFactorScore = 100 * math.Ln10
)

// isPrecise is false for NaN too.
func isPrecise(weight float64) bool { return weight > minWeight && weight < maxWeight }

// walkBlock walks from each execution of a block.
func (s *Searcher) walkBlock(block []execution) {
	r := s.result
	if len(s.allStops) == 0 { // no walk has yet decided anything
		r.walkBase = block[0].score
	}
	for i := range block {
		s.origin = block[i]
		s.walkFrom(&block[i], math.Exp(block[i].score-r.walkBase))
	}
	s.noteEnding(r.walkBase + math.Log(s.heaviestEnd))
}

// walkFrom walks from an execution that waits at a choice.
// It adds it to the beam instead if that choice is not for a walk, or if the beam is full.
func (s *Searcher) walkFrom(e *execution, weight float64) {
	s.poll()
	var at *stop
	if isPrecise(weight) && len(s.beam) < blockSize && s.err == nil && !s.unshared {
		at = s.stopAt(e.node, e.gathered)
	}
	if at == nil || at.forks > s.room() {
		s.beam = append(s.beam, *e)
		return
	}
	s.pause = max(min(s.nextPoll, s.maxStates), s.result.states+at.forks)
	s.walk(at, weight, e.memory.Decided[0], e.memory.Values[0])
}

// walk takes each way on from a stop whose instance is not decided.
func (s *Searcher) walk(at *stop, weight float64, decided, values uint64) {
	states := s.result.states + at.forks
	if states > s.pause || !isPrecise(weight) {
		s.leaveWalk(at, stay, weight, decided, values)
		return
	}
	s.result.states = states
	decided |= at.bit
	for i := range at.ways {
		w := &at.ways[i]
		switch to := w.to; {
		case to == nil || to.bit&decided != 0:
			s.pass(at, i, weight*w.factor, decided, values|w.value)
		case to.bit == 0:
			s.endAt(to, weight*w.factor)
		default:
			s.walk(to, weight*w.factor, decided, values|w.value)
		}
	}
}

// endAt adds an execution to an end.
func (s *Searcher) endAt(end *stop, weight float64) {
	end.weight += weight
	if weight > s.heaviestEnd {
		s.heaviestEnd = weight
	}
}

// pass takes a walk along a way, and on past all that it has already decided.
func (s *Searcher) pass(from *stop, branch int, weight float64, decided, values uint64) {
	// More hops than stops make an endless loop, which the ordinary search reports.
	for range len(s.allStops) {
		w := &from.ways[branch]
		if w.to == nil {
			w.to = s.stopAfter(from, int32(branch))
		}
		switch to := w.to; {
		case to == nil:
			s.leaveWalk(from, int32(branch), weight, decided, values)
			return
		case to.bit == 0:
			s.endAt(to, weight)
			return
		case to.bit&decided == 0:
			s.walk(to, weight, decided, values)
			return
		default:
			from, branch = to, int(values>>(to.shift%64)&to.mask)
		}
	}
	s.leaveWalk(from, int32(branch), weight, decided, values)
}

// stay is no branch.
const stay = -1

// leaveWalk makes an execution at a stop, and has the ordinary search take it along a branch to its next choice.
func (s *Searcher) leaveWalk(at *stop, branch int32, weight float64, decided, values uint64) {
	s.pause = 0 // in case the search must stop, or the beam fills
	if s.err != nil {
		return
	}
	e := s.origin
	e.node = at.node
	e.gathered = at.gathered
	e.score = s.result.walkBase + math.Log(weight)
	e.memory.Decided[0] = decided
	e.memory.Values[0] = values
	if branch == stay || s.arrive(&e, s.across(&e, branch)) {
		s.walkFrom(&e, weight)
	} else if s.err == nil && len(s.beam) < blockSize {
		s.pause = min(s.nextPoll, s.maxStates)
	}
}

// across returns the node that a branch leads e to.
func (s *Searcher) across(e *execution, branch int32) int32 {
	to := s.edges[s.nodes[e.node].firstEdge+branch]
	if to == unexplored || s.unshared {
		return s.runMachine(e, branch)
	}
	return to
}
