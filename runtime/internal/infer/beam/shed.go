package beam

import "github.com/p3-lang/p3/runtime/value"

// The executions of a beam seldom come back to the nodes that they have left. So a long search sheds those now and
// then, which keeps its graph within the processor's cache, and within the size at which edges are worth keeping.

// shedAfter is the number of nodes, beyond one for each execution, at which a search sheds.
const shedAfter = 8192

// shedder holds the graph that was last shed, for its memory.
type shedder struct {
	oldStates value.Table
	oldNodes  []node
}

// shedIfDue leaves the graph with only its root and the beam's nodes.
func (s *Searcher) shedIfDue() {
	if len(s.nodes) < shedAfter+2*len(s.beam) || !s.ownsGraph() {
		return
	}
	s.states, s.oldStates = s.oldStates, s.states
	s.nodes, s.oldNodes = s.oldNodes[:0], s.nodes
	s.states.Reset()
	s.edges = s.edges[:0]
	s.assumed = s.assumed[:0]
	s.keep(root)
	for i := range s.beam {
		s.beam[i].node = s.keep(s.beam[i].node)
	}
}

// keep copies a node of the old graph, without its edges, and returns its new number.
func (s *Searcher) keep(old int32) int32 {
	i, added := s.states.Intern(s.oldStates.At(int(old)))
	if added {
		s.nodes = append(s.nodes, s.oldNodes[old])
		s.addEdges(&s.nodes[i])
	}
	return int32(i)
}
