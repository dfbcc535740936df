package beam

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/value"
)

// Once a search that may merge is inexact anyway, it saves time in two ways. It drops executions whose
// scores are more than negligible below the best of their step, and it gives up part of its beam, down to leastBeam.
const (
	negligible = 7
	leastBeam  = 4
)

// pruner holds the buffers with which a step picks its survivors.
type pruner struct {
	selector     selector
	survivors    []int32
	everyIndex   []int32 // 0, 1, 2 and so on
	mergedScores []float64
}

// all returns the indexes below n, which the caller must not change.
func (p *pruner) all(n int) []int32 {
	for len(p.everyIndex) < n {
		p.everyIndex = append(p.everyIndex, int32(len(p.everyIndex)))
	}
	return p.everyIndex[:n]
}

// A cut keeps the scores above a threshold, and the earliest of those that equal it.
type cut struct {
	threshold float64
	ties      int // how many equal scores it keeps
}

// prune returns the indexes of the scores that the beam keeps, in order.
func (s *Searcher) prune(scores []float64) []int32 {
	width := s.options.Beam
	economise := s.options.Merge > 0 && s.result.pruned
	if economise {
		narrowed := int(float64(width) * (1 - s.options.Saving))
		width = min(max(narrowed, leastBeam), width)
	}
	if width == 0 || len(scores) <= width && !economise {
		return s.all(len(scores))
	}

	c := cut{threshold: math.Inf(-1)}
	if len(scores) > width {
		c = s.selector.cutAt(scores, width)
	}
	if economise {
		floor := highest(scores) - negligible
		if c.threshold < floor {
			c = cut{threshold: floor}
		}
	}
	// Normalised scores need no estimate: what they lose is summed in Result.Lost.
	if s.options.EstimatePruned && !s.m.Policy.Normalise {
		s.result.keptShare *= c.share(scores)
	}
	s.survivors = c.apply(scores, s.survivors)
	if len(s.survivors) < len(scores) {
		s.result.pruned = true
	}
	return s.survivors
}

// pruneMerged prunes the executions of a level, in place.
func (s *Searcher) pruneMerged(executions []execution) []execution {
	s.mergedScores = reuse.Resized(s.mergedScores, len(executions))
	for i := range executions {
		s.mergedScores[i] = executions[i].score
	}
	survivors := s.prune(s.mergedScores)
	if len(survivors) == len(executions) {
		return executions
	}
	if s.m.Policy.Normalise {
		eachPruned(len(executions), survivors, func(i int32) {
			s.result.addLeaf(executions[i].score, executions[i].link, lost)
		})
	}
	for to, from := range survivors {
		executions[to] = executions[from]
	}
	return executions[:len(survivors)]
}

// eachPruned visits the indexes below n that are not among survivors, in order.
func eachPruned(n int, survivors []int32, visit func(i int32)) {
	for i := range int32(n) {
		if len(survivors) > 0 && survivors[0] == i {
			survivors = survivors[1:]
		} else {
			visit(i)
		}
	}
}

// apply returns the indexes of the scores that c keeps, in buffer if they fit.
func (c cut) apply(scores []float64, buffer []int32) []int32 {
	buffer = reuse.Resized(buffer, len(scores))
	kept := 0
	for i, score := range scores {
		// The processor cannot predict which scores pass, so each index is written, and only then counted.
		buffer[kept] = int32(i)
		kept += int(value.Bool(score > c.threshold))
		if score == c.threshold && c.ties > 0 {
			c.ties--
			kept++
		}
	}
	return buffer[:kept]
}

// share returns the part of the scores' total weight that c keeps.
func (c cut) share(scores []float64) float64 {
	best := highest(scores)
	kept := float64(c.ties) * math.Exp(c.threshold-best)
	total := 0.0
	for _, score := range scores {
		weight := math.Exp(score - best)
		total += weight
		if score > c.threshold {
			kept += weight
		}
	}
	return kept / total
}

// highest returns the greatest score, or -Inf if there is none.
func highest(scores []float64) float64 {
	best := math.Inf(-1)
	for _, score := range scores {
		if score > best {
			best = score
		}
	}
	return best
}
