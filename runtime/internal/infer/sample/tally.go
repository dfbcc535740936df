package sample

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/p3-lang/p3/runtime/value"
)

// failed is the outcome of a draw that has no value.
const failed = -1

// A tally sums the weights of draws by their outcomes.
type tally struct {
	draws, survivors int
	values           value.Table // numbers the outcomes
	sums             []sum
	total            sum
	// base is the highest score so far. Weights are relative to it, so none is above 1.
	base float64
	// uneven is set once two survivors differ in weight.
	uneven bool
}

// A sum adds up weights and their squares.
type sum struct{ weight, squares float64 }

func (s *sum) add(weight float64) { s.join(sum{weight, weight * weight}) }

func (s *sum) join(other sum) {
	s.weight += other.weight
	s.squares += other.squares
}

func (s *sum) scale(factor float64) {
	s.weight = max(s.weight*factor, leastWeight)
	s.squares *= factor * factor
}

// leastWeight keeps the score of an outcome that was drawn from being -Inf.
const leastWeight = 1e-300

func (t *tally) reset() {
	t.values.Reset()
	*t = tally{values: t.values, sums: t.sums[:0]}
}

// outcome returns the number of a value, to which a draw must then be added.
func (t *tally) outcome(w value.Word) int32 {
	i, added := t.values.Intern([]value.Word{w})
	if added {
		t.sums = append(t.sums, sum{})
	}
	return int32(i)
}

// add counts a draw whose importance weight has this log.
func (t *tally) add(outcome int32, score float64) {
	t.draws++
	if outcome == failed {
		return
	}
	weight := 1.0
	switch {
	case t.survivors == 0:
		t.base = score
	case score < t.base:
		t.uneven = true
		weight = max(math.Exp(score-t.base), leastWeight)
	case score > t.base:
		t.uneven = true
		t.rebase(score)
	}
	t.survivors++
	t.sums[outcome].add(weight)
	t.total.add(weight)
}

// addEven counts n draws, in a tally whose importance weights are all 1.
func (t *tally) addEven(outcome int32, n int) {
	t.draws += n
	if outcome != failed {
		t.survivors += n
		t.sums[outcome].join(sum{float64(n), float64(n)})
		t.total.join(sum{float64(n), float64(n)})
	}
}

// absorb adds the draws of a tally whose values are in another heap, and returns the number here of each outcome.
func (t *tally) absorb(other *tally, heap, from *value.Heap) (outcomes []int32) {
	t.draws += other.draws
	switch {
	case other.survivors == 0:
		return nil
	case t.survivors == 0:
		t.base = other.base
	case other.base != t.base:
		t.uneven = true
		highest := max(t.base, other.base)
		t.rebase(highest)
		other.rebase(highest)
	}
	t.uneven = t.uneven || other.uneven
	t.survivors += other.survivors
	t.total.join(other.total)
	for i, s := range other.sums {
		outcome := t.outcome(heap.Import(other.values.At(i)[0], from))
		t.sums[outcome].join(s)
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}

// logWeights has the log of each outcome's total importance weight.
func (t *tally) logWeights() []float64 {
	logs := make([]float64, len(t.sums))
	for i, s := range t.sums {
		logs[i] = t.base
		if s.weight != 1 { // most sets are drawn once
			logs[i] += math.Log(s.weight)
		}
	}
	return logs
}

func (t *tally) rebase(score float64) {
	factor := math.Exp(t.base - score)
	for i := range t.sums {
		t.sums[i].scale(factor)
	}
	t.total.scale(factor)
	t.base = score
}

// size is the number of survivors of equal weight that would tell as much as these do.
func (t *tally) size() float64 {
	if t.survivors == 0 {
		return 0
	}
	return t.total.weight * t.total.weight / t.total.squares
}

// doubt is the nearest to one half, from below, that the share of any set of outcomes can be.
func (t *tally) doubt() float64 {
	most := 0.0
	for _, s := range t.sums {
		most = max(most, s.weight)
	}
	return min(0.5, max(0, 1-most/t.total.weight))
}

// fewUneven is the size under which uneven draws cannot tell how much heavier the next might be.
const fewUneven = 50

// margin bounds the error in the share of any one set of outcomes, and fails to with a probability of risk.
func (t *tally) margin(risk float64) float64 {
	margin := halfWidth(t.size(), t.doubt(), risk)
	if !t.uneven {
		return margin
	}
	if t.size() < fewUneven {
		return 1
	}
	// The heaviest draws may keep to a few outcomes, or to one that has not been drawn yet.
	unseen := math.Log(2/risk) / t.total.weight
	return max(margin, t.spread(risk), unseen)
}

// noise is the error at a share of one half. Heavy draws that keep to a few outcomes make it more than their size says.
func (t *tally) noise(risk float64) float64 {
	if !t.uneven {
		return noise(t.size(), risk)
	}
	return max(noise(t.size(), risk), t.spread(risk))
}

// spread is the error in the share of the set of outcomes that varies most, if that error is normal.
func (t *tally) spread(risk float64) float64 {
	return distuv.UnitNormal.Quantile(1-risk/2) * math.Sqrt(t.worstVariance())
}

// worstVariance estimates the greatest variance of a set's share. That set has the outcomes of the heaviest draws.
func (t *tally) worstVariance() float64 {
	sums := slices.SortedFunc(slices.Values(t.sums), func(a, b sum) int {
		return cmp.Compare(b.squares/b.weight, a.squares/a.weight)
	})
	var worst, share, within float64
	for _, s := range sums {
		share += s.weight / t.total.weight
		within += s.squares
		worst = max(worst, within*(1-share)*(1-share)+(t.total.squares-within)*share*share)
	}
	return worst / (t.total.weight * t.total.weight)
}
