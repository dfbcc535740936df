package symbolic

import (
	"math"
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// A walk executes a wide goal in one world after another. A call that many of them make is solved for all at once, and
// then looked up. The others run in line.
type walk struct {
	*Evaluator
	sightings
	goal int32
	// solvesNothing runs every call in line that is not settled.
	solvesNothing bool
	// world is the present one, and count the number so far.
	world, count int
	// last is the goal that was last looked up, and lastValue the lowest bit of its value.
	last      int32
	lastValue word
	// saved holds the stack and the arguments while a callee is solved.
	saved []word
}

const (
	// A call is solved once it has been made leastVisits times, and at least once for every worldsPerVisit.
	leastVisits    = 4
	worldsPerVisit = 8
	// probation is the number of worlds in which new calls are counted. One that none of them makes is rare.
	probation = 32
	// fewEndings are quicker to test in turn than to index.
	fewEndings = 3
)

// execute runs the goal to its end in a world.
func (w *walk) execute(world int) {
	w.world = world
	w.count++
	w.prepare(w.goal)
	for w.err == nil {
		status, arg := w.runToStop(w.enter)
		goOn := true
		switch {
		case w.err != nil:
		case w.isEnd(status, arg):
			w.add(status, arg, world)
			return
		case status == vm.Accepted:
			w.add(status, arg, world)
		case status == vm.Asking:
			goOn = w.decide(int(arg))
		case status == calling:
			goOn = w.call(int32(arg))
		}
		if !goOn {
			return
		}
		w.step()
	}
}

// enter answers the call that is about to begin, or lets it run in line. If it needs more than that, it stops the
// machine with the callee as its Result.
func (w *walk) enter() bool {
	m := w.m
	entry := m.Stack[len(m.Stack)-1]
	kind := w.kind(entry)
	if kind == untabled && (w.count > probation || w.solvesNothing) {
		return true
	}
	id := w.find(entry, kind)
	if id < 0 || w.solvesNothing && w.goals[id].stage != settled {
		return true
	}
	switch g := &w.goals[id]; g.stage {
	case wide:
		return true
	case unsolved:
		g.visits++
		if kind != recursive && (g.visits < leastVisits || int(g.visits)*worldsPerVisit < w.count) {
			return true
		}
	case settled:
		if end := w.endingOf(g); end != nil && end.status == vm.Done {
			m.Pop()
			m.Result = end.word
			w.last, w.lastValue = id, end.word&1
			return true
		}
	}
	m.Result = word(id)
	return false
}

// find returns the goal of the call that is about to begin, or -1 if it is not worth one.
func (w *walk) find(entry word, kind kind) int32 {
	guess := &w.goals[w.last].followers[w.lastValue]
	if call := w.calls.At(int(*guess)); call[0] == entry && slices.Equal(call[1:], w.m.Args) {
		return *guess
	}
	w.key = append(append(w.key[:0], entry), w.m.Args...)
	id := int32(w.calls.Find(w.key))
	if id >= 0 {
		*guess = id
	} else if w.solvesNothing {
		return id
	} else if kind == recursive || w.count <= probation && len(w.goals) <= w.MaxStates {
		id = w.goalOf(w.key)
	}
	return id
}

// call solves a callee, and reports whether the execution goes on.
func (w *walk) call(id int32) bool {
	m := w.m
	if w.goals[id].stage == unsolved {
		depth := len(m.Stack)
		w.saved = append(append(w.saved[:0], m.Stack...), m.Args...)
		w.solve(id)
		m.Stack = append(m.Stack[:0], w.saved[:depth]...)
		m.Args = append(m.Args[:0], w.saved[depth:]...)
	}
	g := &w.goals[id]
	switch g.stage {
	case wide:
		return true
	case open:
		w.fail(limit.States) // a wide goal cannot be part of a circle
		return false
	}
	end := w.endingOf(g)
	switch {
	case end == nil:
		return false
	case end.status != vm.Done:
		w.add(end.status, end.word, w.world)
		return false
	}
	m.Pop()
	m.Result = end.word
	return true
}

// decide gives an instance its value in this world, and reports whether that is one to try.
func (w *walk) decide(instance int) bool {
	m := w.m
	in := &m.Instances[instance]
	for v := range int(in.Values) {
		if !math.IsInf(m.Scores[int(in.First)+v], -1) && w.holds(w.algebra.Is(instance, v)) {
			m.Result = m.Meaning(in, v)
			return true
		}
	}
	return false
}

func (w *walk) holds(g guard.Guard) bool { return w.listed.Bits(g)[w.world/64]>>(w.world%64)&1 == 1 }

// endingOf returns how a settled goal ends in this world, or nil if it reads a value that is not tried.
func (w *walk) endingOf(g *goal) *ending {
	if len(g.endings) <= fewEndings {
		for i := range g.endings {
			if w.holds(g.endings[i].guard) {
				return &g.endings[i]
			}
		}
		return nil
	}
	if g.endingIn == nil {
		g.endingIn = w.index(g.endings)
	}
	if g.endingIn[w.world] == 0 {
		return nil
	}
	return &g.endings[g.endingIn[w.world]-1]
}

// index makes a goal's endingIn.
func (w *walk) index(endings []ending) []int32 {
	endingIn := make([]int32, 64*w.words)
	w.steps += len(endingIn) / worldsPerState
	for n, end := range endings {
		for i, word := range w.listed.Bits(end.guard) {
			for ; word != 0; word &= word - 1 {
				endingIn[64*i+bits.TrailingZeros64(word)] = int32(n + 1)
			}
		}
	}
	return endingIn
}
