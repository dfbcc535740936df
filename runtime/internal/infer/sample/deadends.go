package sample

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// deadEnds is a tree of the sequences of choices that are known to fail. A draw that follows its chances avoids them,
// and has every other sequence as often, relative to the rest, as it would have without the tree.
type deadEnds struct {
	// sought is set once a pilot has run.
	sought bool
	root   *junction
	// size counts the branches.
	size int
}

// A junction is a choice from which some sequences fail.
type junction struct {
	instance int // or fresh
	// own has each branch's chance, and chances has them given that no dead end is taken.
	own, chances []float64
	// next is nil for a branch of which nothing is known.
	next []*junction
	// logLeft is the log of the chance of taking no dead end from here.
	logLeft float64
}

// A turn is a choice that an execution drew.
type turn struct {
	instance         int // or fresh
	branch, branches int
}

// fresh stands for the instance of a choose.
const fresh = -1

// deadEnd is where a sequence fails.
var deadEnd = &junction{logLeft: math.Inf(-1)}

// logLeft is the log of the chance that a draw with no tree takes no dead end.
func (d *deadEnds) logLeft() float64 { return d.root.left() }

func (j *junction) left() float64 {
	if j == nil {
		return 0
	}
	return j.logLeft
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
			*link = newJunction(m, t)
			d.size += t.branches
		}
		path[i] = *link
		link = &path[i].next[t.branch]
	}
	*link = deadEnd
	for _, j := range slices.Backward(path) {
		j.weigh()
	}
}

func newJunction(m *vm.Machine, t turn) *junction {
	j := &junction{instance: t.instance, chances: make([]float64, t.branches), next: make([]*junction, t.branches)}
	if t.instance == fresh {
		j.own = slices.Repeat([]float64{1 / float64(t.branches)}, t.branches)
	} else {
		j.own = m.Chances(&m.Instances[t.instance])
	}
	return j
}

// weigh sums what is left under each branch. To subtract what is lost would leave only rounding, if that is nearly all.
func (j *junction) weigh() {
	j.logLeft = math.Inf(-1)
	for b, next := range j.next {
		j.chances[b] = math.Log(j.own[b]) + next.left()
		if !math.IsInf(j.chances[b], -1) {
			j.logLeft = weights.LogAdd(j.logLeft, j.chances[b])
		}
	}
	for b, score := range j.chances {
		j.chances[b] = math.Exp(score - j.logLeft) // NaN if nothing is left, but then no draw comes here
	}
}
