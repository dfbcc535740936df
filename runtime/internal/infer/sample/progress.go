package sample

import "slices"

// Progress holds the draws of one form, so that a request for a narrower margin need only add to them.
// The zero Progress has none. It is of no use once the machine has been opened again.
type Progress struct {
	tally    tally
	deadEnds *deadEnds
	trace    *trace
	pace
	steps        int
	stepsPerDraw float64
}

// Continue makes the next request go on from p, and leave its own draws there. That request must have the form, the
// purpose and the guide of the one that last did so.
func (e *Engine) Continue(p *Progress) { e.progress = p }

// keepProgress is only for sliced draws. A batch's seed follows from the count so far, so a later one is independent.
func (e *Engine) keepProgress(p *Progress) {
	*p = Progress{e.tally, e.deadEnds, e.trace, e.sliced.pace, e.steps, e.stepsPerDraw}
	p.tally.values, p.tally.sums = e.tally.values.Clone(), slices.Clone(e.tally.sums)
}

// resume is restart, from the draws of an earlier request.
func (e *Engine) resume(p Progress) {
	e.restart(&e.sliced)
	e.tally, e.deadEnds, e.trace, e.sliced.pace = p.tally, p.deadEnds, p.trace, p.pace
	e.steps, e.stepsPerDraw = p.steps, p.stepsPerDraw
	e.drew = true
}
