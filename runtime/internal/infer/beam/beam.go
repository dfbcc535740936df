package beam

import (
	"math"

	"github.com/p3-lang/p3/runtime/value"
)

// merge joins the executions of a bucket that can no longer be told apart.
func (s *Searcher) merge(bucket []execution) []execution {
	if len(bucket) == 1 {
		return bucket
	}
	s.seen.Reset()
	kept := bucket[:0]
	for _, e := range bucket {
		own, live := &e.memory, &s.live[e.node]
		for word := range live {
			own.Decided[word] &= live[word]
			own.Values[word] &= live[word]
		}
		i, added := s.seen.Intern([]value.Word{
			value.Word(e.node)<<32 | value.Word(e.gathered), value.Word(e.truths)<<32 | value.Word(own.Tree),
			value.Word(own.Decided[0]), value.Word(own.Decided[1]), value.Word(own.Values[0]), value.Word(own.Values[1]),
		})
		if added {
			kept = append(kept, e)
			continue
		}
		into := &kept[i]
		if e.score > into.score {
			e, *into = *into, e
		}
		ratio := math.Exp(e.score - into.score)
		into.score += math.Log1p(ratio)
		into.link = s.result.addMerge(into.link, e.link, ratio/(1+ratio))
	}
	return kept
}

// Once a search that may merge is inexact anyway, executions this far below the
// best of their bucket are not worth their time, and nor is the spare beam.
const (
	negligible = 7
	leastBeam  = 4
)

// prune keeps a bucket's best in their order. Ties go to the earlier, whose
// place follows from the program's structure alone.
func (s *Searcher) prune(bucket []execution) []execution {
	beam, thin := s.Beam, s.Merge > 0 && s.result.pruned
	if thin {
		beam = min(max(int(float64(beam)*(1-s.Spare)), leastBeam), beam)
	}
	if beam == 0 || len(bucket) <= beam && !thin {
		return bucket
	}
	s.scores = s.scores[:0]
	best := math.Inf(-1)
	for i := range bucket {
		s.scores = append(s.scores, bucket[i].score)
		if bucket[i].score > best {
			best = bucket[i].score
		}
	}
	cut, ties := math.Inf(-1), 0
	if len(bucket) > beam {
		cut, ties = kthLargest(s.scores, beam)
	}
	if thin && cut < best-negligible {
		cut, ties = best-negligible, 0
	}
	if s.result.Measure && !s.m.Policy.Normalise {
		s.result.measureCut(bucket, best, cut, ties)
	}
	kept := 0
	for i := range bucket {
		if e := &bucket[i]; e.score > cut || e.score == cut && ties > 0 {
			if e.score == cut {
				ties--
			}
			bucket[kept] = *e
			kept++
		} else if s.m.Policy.Normalise {
			s.result.addLeaf(e, lost)
		}
	}
	s.result.pruned = s.result.pruned || kept < len(bucket)
	return bucket[:kept]
}

// kthLargest returns the kth largest score, and how many of the k largest equal it.
// Its partitions have no branch that depends on the data.
func kthLargest(scores []float64, k int) (kth float64, ties int) {
	for {
		a, b, c := scores[0], scores[len(scores)/2], scores[len(scores)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		above := 0
		for i, score := range scores {
			scores[i], scores[above] = scores[above], score
			above += int(value.Bool(score > pivot))
		}
		if above >= k {
			scores = scores[:above]
			continue
		}
		rest, below := scores[above:], 0
		for _, score := range rest {
			rest[below] = score
			below += int(value.Bool(score < pivot))
		}
		if len(scores)-below >= k {
			return pivot, k - above
		}
		scores, k = rest[:below], k-(len(scores)-below)
	}
}
