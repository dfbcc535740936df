package beam

import (
	"bytes"
	"math"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/value"
)

// A selector finds the kth largest of a list of scores. A histogram narrows
// the list to the one bin that holds it, and quickselect does the rest.
type selector struct {
	binOf      []byte
	contenders []float64
}

const (
	// histogramBins leaves a handful of scores in each bin, for the usual beams.
	histogramBins = 64
	// histogramSamples is how many scores set the histogram's range. Those outside it go to the bins at its ends.
	histogramSamples = 7
	// leastHistogram is the length of list at which a histogram pays.
	leastHistogram = 32
)

// cutAt returns the cut that keeps exactly k scores, where 0 < k <= len(scores).
func (s *selector) cutAt(scores []float64, k int) cut {
	above := s.narrow(scores, k)
	return quickselect(s.contenders, k-above)
}

// narrow fills s.contenders with a range of the scores that includes the kth largest.
// It returns the number of scores above that range.
func (s *selector) narrow(scores []float64, k int) (above int) {
	top, scale, ok := sampleRange(scores)
	if !ok {
		s.contenders = append(s.contenders[:0], scores...)
		return 0
	}
	s.binOf = reuse.Resized(s.binOf, len(scores))
	var counts [histogramBins]int32
	fillHistogram(&counts, s.binOf, scores, top, scale)
	bin := 0
	for above+int(counts[bin]) < k {
		above += int(counts[bin])
		bin++
	}
	s.contenders = s.contenders[:0]
	at := -1
	for range counts[bin] {
		at += 1 + bytes.IndexByte(s.binOf[at+1:], byte(bin))
		s.contenders = append(s.contenders, scores[at])
	}
	return above
}

// sampleRange returns the score of the first bin, and the number of bins to a unit of score.
// It fails if the scores are too few, or too close together or far apart to divide.
func sampleRange(scores []float64) (top, scale float64, ok bool) {
	if len(scores) < leastHistogram {
		return 0, 0, false
	}
	top = scores[0]
	bottom := scores[0]
	stride := len(scores)/histogramSamples | 1 // odd, to meet both branches of a boolean choice
	for i := stride; i < len(scores); i += stride {
		top = max(top, scores[i])
		bottom = min(bottom, scores[i])
	}
	scale = (histogramBins - 1) / (top - bottom)
	return top, scale, scale > 0 && scale <= math.MaxFloat64
}

// fillHistogram finds each score's bin, and counts the scores in each. A higher score never has a later bin.
func fillHistogram(counts *[histogramBins]int32, binOf []byte, scores []float64, top, scale float64) {
	// From 2^52 on, floats are one apart, so adding it leaves a rounded number in the low bits.
	// Unlike a conversion to int, this keeps its order for numbers of any size.
	const shift = 1 << 52
	zero := int64(math.Float64bits(shift))
	binOf = binOf[:len(scores)]
	for i, score := range scores {
		position := int64(math.Float64bits((top-score)*scale + shift))
		binOf[i] = byte(min(max(position, zero), zero+histogramBins-1))
	}
	// In one loop with the above, the compiler would turn its min and max into branches.
	for _, bin := range binOf {
		counts[bin%histogramBins]++
	}
}

// quickselect is cutAt for a list that it may overwrite. Its partitions have no branch that depends on the data.
func quickselect(scores []float64, k int) cut {
	for {
		first, middle, last := scores[0], scores[len(scores)/2], scores[len(scores)-1]
		pivot := max(min(first, middle), min(max(first, middle), last)) // their median

		above := 0
		for i, score := range scores {
			scores[i], scores[above] = scores[above], score
			above += int(value.Bool(score > pivot))
		}
		if above >= k {
			scores = scores[:above]
			continue
		}

		rest := scores[above:]
		below := 0
		for _, score := range rest {
			rest[below] = score
			below += int(value.Bool(score < pivot))
		}
		notBelow := len(scores) - below
		if notBelow >= k {
			return cut{threshold: pivot, ties: k - above}
		}
		scores = rest[:below]
		k -= notBelow
	}
}
