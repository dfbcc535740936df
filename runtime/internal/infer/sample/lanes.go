package sample

import (
	"cmp"
	"math"

	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// A long round is shared among lanes, which run at once. Each has a machine and a seed of its own. Their number depends
// only on the work, and they are added up in order, so the result is the same on any number of threads.

const (
	mostLanes = 8
	// A lane must explore the form again. It has at least leastLaneSteps to do, and workPerSetUp times that cost.
	leastLaneSteps = 50_000
	workPerSetUp   = 2
)

// A lane is a part of a round, which another machine draws.
type lane struct {
	*job
	err error
	// panicked is what a theory's Go function panicked with, for the goroutine that asked.
	panicked any
}

// lanesFor is how many lanes n more draws are worth: a power of two, so that they keep most processors evenly busy.
func (j *job) lanesFor(d drawer, n int) int {
	work := min(float64(n)*j.stepsPerDraw, float64(j.budget-j.steps))
	setUp := d.setUpSteps()
	worth := min(int(work)/max(leastLaneSteps, workPerSetUp*setUp), limit.States.Max/(setUp+1), mostLanes)
	lanes := 1
	for 2*lanes <= worth {
		lanes *= 2
	}
	return lanes
}

// round adds about n draws to the tally, or fewer if that is too many for one go.
func (e *Engine) round(d drawer, n int) error {
	lanes := make([]lane, e.lanesFor(d, n))
	if len(lanes) == 1 {
		return d.draw(n)
	}
	origin := e.m.Snapshot()
	share := e.job
	share.budget = (e.budget - e.steps) / len(lanes)
	n = (n + len(lanes) - 1) / len(lanes)
	budget := e.budget
	e.budget = e.steps + share.budget
	_ = parallel.Each(min(parallel.Threads(e.request.Threads), len(lanes)), len(lanes), func(_, i int) error {
		l := &lanes[i]
		defer func() { l.panicked = recover() }()
		if i == 0 {
			l.err = e.drawAll(d, n)
		} else {
			l.job, l.err = drawApart(origin, share, i, d == &e.plain, n)
		}
		return nil
	})
	e.budget = budget
	return e.join(lanes)
}

// drawAll adds n draws, unless a limit comes first.
func (j *job) drawAll(d drawer, n int) (err error) {
	for end := j.tally.draws + n; j.tally.draws < end && err == nil; {
		if err = j.checkRoom(); err == nil {
			err = d.draw(end - j.tally.draws)
		}
	}
	return err
}

// drawApart does one lane's share of a job, on a new machine.
func drawApart(origin *vm.Snapshot, share job, number int, isPlain bool, n int) (*job, error) {
	m, err := origin.Machine()
	if err != nil {
		return nil, err
	}
	e := NewEngine(m, Options{})
	e.job = job{
		m: m, form: share.form, ctx: share.ctx, request: share.request, deadEnds: share.deadEnds,
		seed:   uint64(fork(share.seed, uint64(share.tally.draws*mostLanes+number))),
		budget: share.budget, stepsPerDraw: share.stepsPerDraw, trace: &trace{},
	}
	var d drawer = &e.sliced
	if isPlain {
		d = &e.plain
	}
	e.restart(d)
	err = e.drawAll(d, n)
	return new(e.job), err // a copy, so that the drawers' memory is let go
}

// join adds what the other lanes drew to the first. Only a fault, or running out of steps in all, ends the drawing.
func (e *Engine) join(lanes []lane) (err error) {
	var spent error
	for _, l := range lanes {
		if l.panicked != nil {
			panic(l.panicked)
		}
		if isSpent(l.err) {
			spent = l.err
		} else {
			err = cmp.Or(err, l.err)
		}
		if l.job != nil && err == nil {
			err = e.absorb(l.job)
		}
	}
	return cmp.Or(err, spent)
}

func (e *Engine) absorb(other *job) error {
	e.steps += other.steps
	e.allow(math.MaxInt32) // scoring an instance must not fault for the steps that were spent
	instances, err := e.m.Adopt(other.m)
	e.allow(e.budget)
	if err != nil {
		return err
	}
	outcomes := e.tally.absorb(&other.tally, &e.m.Heap, &other.m.Heap)
	e.trace.failure = cmp.Or(e.trace.failure, other.trace.failure)
	if e.isTraced() {
		other.trace.logWeights = other.tally.logWeights()
		e.trace.lanes = append(e.trace.lanes, tracedLane{other.trace, outcomes, instances})
	}
	return nil
}
