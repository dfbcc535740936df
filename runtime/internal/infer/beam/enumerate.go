package beam

// A search that neither prunes nor merges need not hold a whole depth's executions. It steps one block of them to
// their ends, and postpones the rest. If it keeps no trace either, it needs no steps for most of those: it walks
// each one's descendants depth first: see walk.go.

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
