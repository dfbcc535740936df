package sample

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// To stop whenever the margin looks small would favour lucky draws. So the margin is looked at only at sizes that are
// fixed in advance, and the risk of 1 in 100 is shared among them. The last is enough for any distribution, and each
// earlier one is half of the next.
const (
	earlyLooks = 8
	earlyRisk  = 0.002 / earlyLooks
	lastRisk   = 0.008
)

// A rule says when to stop drawing.
type rule struct {
	margin float64
	// full is the size of the last look.
	full int
	// halvings is how many times smaller, in powers of two, the next look is.
	halvings int
	// risk is that of the look at which the drawing stopped.
	risk float64
}

func newRule(margin float64) rule {
	return rule{margin: margin, full: fullSize(margin), halvings: earlyLooks, risk: lastRisk}
}

// mostDraws is beyond any budget, and keeps sizes from overflowing.
const mostDraws = 1 << 30

// fullSize is a number of survivors that meets a margin at any share.
func fullSize(margin float64) int {
	z := distuv.UnitNormal.Quantile(1 - lastRisk/2)
	return int(min(z*z/(4*margin*margin)+2/margin+1, mostDraws))
}

// more returns how many more draws to make, or 0 to stop. A part of the margin goes to what was set aside.
// Draws of which few survive are enough once they would be if a share of floor did.
func (r *rule) more(t *tally, setAside, floor float64) int {
	more := r.moreToSurvive(t, setAside)
	if floor == 0 || float64(t.survivors) >= floor*float64(t.draws) {
		return more
	}
	evenness := 1.0
	if t.survivors > 0 {
		evenness = t.size() / float64(t.survivors)
	}
	enough := min(float64(r.full)/(floor*evenness), mostDraws)
	return max(min(more, int(enough)-t.draws), 0)
}

func (r *rule) moreToSurvive(t *tally, setAside float64) int {
	if t.survivors == 0 {
		return min(max(t.draws, plainRound), mostDraws)
	}
	target := max(r.margin-setAside, r.margin/2)
	size := t.size()
	if r.halvings > 0 && size >= r.look() && size < float64(r.full) {
		if t.margin(earlyRisk) <= target {
			r.risk = earlyRisk
			return 0
		}
		// Pass over the looks that are behind, or that have no hope.
		for r.halvings > 0 && (r.look() <= size || halfWidth(r.look(), t.doubt(), earlyRisk) > target) {
			r.halvings--
		}
	}
	goal := r.look()
	if r.halvings == 0 || size >= float64(r.full) {
		goal = float64(fullSize(target))
	}
	if size >= goal {
		if t.margin(lastRisk) <= target {
			return 0
		}
		goal = size * 5 / 4 // only uneven weights come to this
	}
	return int(min((goal-size)*float64(t.draws)/size+1, mostDraws))
}

func (r *rule) look() float64 { return float64(r.full >> r.halvings) }

// noise is how far the truth may be from a share of one half, in n draws. It does not stop at what a share can be,
// since a caller also takes it for the error in the weight of a few survivors.
func noise(n, risk float64) float64 {
	return max(halfWidth(n, 0.5, risk), distuv.UnitNormal.Quantile(1-risk/2)/(2*math.Sqrt(max(n, 1))))
}

// manyDraws is a count from which the binomial distribution is all but normal.
const manyDraws = 1000

// halfWidth is how far the truth may be from a share of n draws, or from any smaller one. The share is at most one
// half. The bound is Clopper and Pearson's, whose upper side is then the longer.
func halfWidth(n, share, risk float64) float64 {
	if n < 1 {
		return 1
	}
	// With few draws, the widest interval belongs to a share somewhat under one half.
	z := distuv.UnitNormal.Quantile(1 - risk/2)
	share = min(share, max(0, 0.5-z/(3*math.Sqrt(n))))
	hits := n * share
	if hits < manyDraws {
		return mathext.InvRegIncBeta(hits+1, n-hits, 1-risk/2) - share
	}
	// Wilson's bound, corrected for continuity, is then as good and much faster.
	hits += 0.5
	return (hits+z*z/2+z*math.Sqrt(hits*(n-hits)/n+z*z/4))/(n+z*z) - share
}
