package exact

import (
	"math"
	"math/rand/v2"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// spread is such that the mean of n independent draws between 0 and 1 is within spread/√n of its expectation, 99 times
// in 100. It is √(ln(200)/2), by Hoeffding's inequality.
const spread = 1.6277

// samplesFor is how many samples of a share of the weight keep the error within a margin of the whole.
func samplesFor(share, margin float64) int {
	root := spread * share / margin
	return int(math.Ceil(min(root*root, math.MaxInt32)))
}

// sample shares the weight of the branches that are left among values that are drawn from them.
// Each draw comes from its own equal slice of that weight, so one pass over the branches serves them all.
func (l *lister) sample(logLeft, margin float64) {
	left := math.Exp(logLeft - l.logAllowed)
	// Where it is cheap, Noise is kept within the margin too.
	const cheap = 1024
	n := max(samplesFor(left, margin), min(samplesFor(math.Sqrt(left), margin), cheap))
	l.into.Margin = left * spread / math.Sqrt(float64(n))
	// A small share may lie wholly in what is left, and then varies as it would among n/left plain samples.
	l.into.Noise = spread * math.Sqrt(left/float64(n))
	if !l.engine.diagrams.Spend(n * len(l.items)) {
		return // half the cost is paid in advance, so that a hopeless case fails at once
	}
	l.source.Seed(1, 1)
	random := rand.New(&l.source)
	draw := func(_ branch, v *verdict) bool { return random.Float64() < v.acceptance }
	score := logLeft - math.Log(float64(n))
	listed, accepted := len(l.into.Outcomes), len(l.accepted)
	l.sampled.Reset()
	from, passed := 0, l.branches[0].share
	for i := range n {
		point := (float64(i) + random.Float64()) / float64(n) * left
		for passed < point && from+1 < len(l.branches) {
			from++
			passed += l.branches[from].share
		}
		b, ok := l.follow(l.branches[from], draw)
		if !ok {
			return
		}
		set := l.set(b)
		l.accepted = l.accepted[:accepted]
		if k, added := l.sampled.Intern([]value.Word{set}); added {
			l.addOutcome(b, set, score)
		} else {
			outcome := &l.into.Outcomes[listed+k]
			outcome.Score = weights.LogAdd(outcome.Score, score)
		}
	}
}
