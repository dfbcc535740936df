package sample

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// deadEnds is a tree of the sequences of choices that are known to fail. A draw that follows its chances avoids them,
// and has every other sequence as often, relative to the rest, as it would have without the tree.
type deadEnds struct {
	// sought is set once a pilot has run.
	sought bool
	root   *junction
	// isGuide says that root is a request's Guide. Its choices are not in the order that an execution makes them.
	isGuide bool
	// size counts the branches.
	size int
}

// A junction is a choice from which some sequences fail. Its Instance may be fresh.
type junction = infer.Junction

// A turn is a choice that an execution drew.
type turn struct {
	instance         int // or fresh
	branch, branches int
}

// fresh stands for the instance of a choose.
const fresh = -1

// deadEnd is where a sequence fails.
var deadEnd = &junction{LogLeft: math.Inf(-1)}

// logLeft is the log of the chance that a draw with no tree takes no dead end.
func (d *deadEnds) logLeft() float64 { return logLeftOf(d.root) }

func logLeftOf(j *junction) float64 {
	if j == nil {
		return 0
	}
	return j.LogLeft
}

// closed reports whether every sequence is known to fail.
func (d *deadEnds) closed() bool { return math.IsInf(d.logLeft(), -1) }

// start is the first junction of a draw, or nil if there is none to follow.
func (d *deadEnds) start() *junction {
	if d.closed() {
		return nil
	}
	return d.root
}

// add records a sequence that fails.
func (d *deadEnds) add(m *vm.Machine, turns []turn) {
	path := make([]*junction, len(turns))
	link := &d.root
	for i, t := range turns {
		if *link == nil {
			*link = infer.NewJunction(t.instance, t.branches)
			d.size += t.branches
		}
		path[i] = *link
		link = &path[i].Next[t.branch]
	}
	*link = deadEnd
	for _, j := range slices.Backward(path) {
		weigh(m, j)
	}
}

// weigh sums what is left under each branch. To subtract what is lost would leave only rounding, if that is nearly all.
func weigh(m *vm.Machine, j *junction) {
	j.LogLeft = math.Inf(-1)
	for b, next := range j.Next {
		own := 1 / float64(len(j.Next))
		if j.Instance != fresh {
			own = m.Chances(&m.Instances[j.Instance])[b]
		}
		j.Chances[b] = math.Log(own) + logLeftOf(next)
		if !math.IsInf(j.Chances[b], -1) {
			j.LogLeft = weights.LogAdd(j.LogLeft, j.Chances[b])
		}
	}
	for b, score := range j.Chances {
		j.Chances[b] = math.Exp(score - j.LogLeft) // NaN if nothing is left, but then no draw comes here
	}
}
