package beam

import (
	"math"

	"github.com/p3-lang/p3/runtime/value"
)

// merge joins the executions of a level that can no longer be told apart, in place.
// Each survivor has the position of the first that went into it.
func (s *Searcher) merge(executions []execution) []execution {
	if len(executions) == 1 {
		return executions
	}
	s.mergeKeys.Reset()
	distinct := executions[:0]
	for _, e := range executions {
		own := &e.memory
		for word, live := range &s.live[e.node] {
			own.Decided[word] &= live
			own.Values[word] &= live
		}
		i, added := s.mergeKeys.Intern([]value.Word{
			value.Word(e.node)<<32 | value.Word(e.gathered),
			value.Word(e.truths)<<32 | value.Word(own.Tree),
			value.Word(own.Decided[0]), value.Word(own.Decided[1]),
			value.Word(own.Values[0]), value.Word(own.Values[1]),
		})
		if added {
			distinct = append(distinct, e)
			continue
		}
		// The lighter is added to the heavier, so that their ratio cannot overflow.
		heavier := &distinct[i]
		if e.score > heavier.score {
			e, *heavier = *heavier, e
		}
		ratio := math.Exp(e.score - heavier.score)
		heavier.score += math.Log1p(ratio)
		heavier.link = s.result.addMerge(heavier.link, e.link, ratio/(1+ratio))
		s.result.states++
	}
	return distinct
}
