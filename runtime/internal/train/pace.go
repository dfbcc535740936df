package train

import (
	"fmt"
	"time"
)

// reportInterval is the time between reports within an epoch.
var reportInterval = 10 * time.Second

// pace times a pass, which may have been resumed part of the way through.
type pace struct {
	began, lastReport time.Time
	// studiedBefore counts the pass's questions that were studied before it began.
	studiedBefore int
}

func newPace(studied int) *pace {
	now := time.Now()
	return &pace{began: now, lastReport: now, studiedBefore: studied}
}

// timeFor estimates how long some more questions will take, given how many the pass has studied.
func (p *pace) timeFor(questions, studied int) time.Duration {
	return time.Since(p.began) / time.Duration(max(studied-p.studiedBefore, 1)) * time.Duration(questions)
}

// reportIfDue says how a long epoch is going.
func (t *trainer) reportIfDue(p *pace) {
	at := &t.position
	if at.Studied == p.studiedBefore || time.Since(p.lastReport) < reportInterval {
		return
	}
	p.lastReport = time.Now()
	questions := max(t.questions(), at.Studied)
	left := p.timeFor(questions*(t.epochs()-at.Pass)-at.Studied, at.Studied)
	sofar := at.epoch()
	stage := fmt.Sprintf("epoch %d of %d, %d%% done: loss %.3f, %d skipped, %v left",
		at.Pass+1, t.epochs(), 100*at.Studied/questions, sofar.Loss, sofar.Skipped, left.Round(time.Second))
	t.job.report(Progress{Stage: stage, TimeLeft: left})
}
