package beam

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
)

// The executions of a beam differ in only a few instances. Once all have the same value for one, so will all their
// descendants, and the machine need not stop there again. Forms that read instances many times then have far fewer
// nodes and edges to pass. An edge that is found in this way holds only for the present search.

// consensus tracks which instances the whole beam agrees on.
type consensus struct {
	disputed []int32 // the placed instances that have no Agreed value
	seen     int     // how many of graph.placed are either disputed or agreed
	// rereads counts the decided instances that executions have passed since the last canvass.
	rereads int
}

// rereadsPerCanvass is how many rereads for each execution make it worth looking for agreement.
const rereadsPerCanvass = 8

// canvassIfDue gives an Agreed value to each instance that the whole beam has decided alike.
func (s *Searcher) canvassIfDue() {
	if s.rereads < rereadsPerCanvass*len(s.beam) || len(s.beam) == 0 || !s.ownsGraph() {
		return
	}
	s.rereads = 0
	s.disputed = append(s.disputed, s.placed[s.seen:]...)
	s.seen = len(s.placed)
	s.disputed = slices.DeleteFunc(s.disputed, func(instance int32) bool {
		in := &s.m.Instances[instance]
		in.Agreed = s.commonValue(in)
		s.assuming = s.assuming || in.Agreed != vm.Open
		return in.Agreed != vm.Open
	})
}

// commonValue returns the value that every execution of the beam has given to an instance, or else Open.
func (s *Searcher) commonValue(in *vm.Instance) int32 {
	common, _ := s.m.Chunks.Get(&s.beam[0].memory, in.Bit, in.Mask)
	// The last is the likeliest to differ from the first.
	for i := len(s.beam) - 1; i >= 0; i-- {
		v, decided := s.m.Chunks.Get(&s.beam[i].memory, in.Bit, in.Mask)
		if !decided || v != common {
			return vm.Open
		}
	}
	return int32(common)
}

// dissolve takes back every Agreed value, and the edges that rest on them.
func (s *Searcher) dissolve() {
	for _, instance := range s.placed[:s.seen] {
		s.m.Instances[instance].Agreed = vm.Open
	}
	for _, edge := range s.assumed {
		s.edges[edge] = unexplored
	}
	s.assumed = s.assumed[:0]
	s.assuming = false
	s.consensus = consensus{disputed: s.disputed[:0]}
}
