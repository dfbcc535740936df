package choose

import (
	"context"
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/exact"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/logic"
)

// Evidence may have a small diagram although a form that is conditioned on it does not. Worlds are then drawn from that
// diagram, so that all of them agree with the evidence however unlikely it is.

// guiding holds the guide for some evidence, while the machine's Openings are opening.
type guiding struct {
	evidence uint64
	opening  int
	guide    *infer.Junction
}

// likelyEvidence is a chance from which it is quicker to draw any world, and drop those that disagree.
const likelyEvidence = 0.25

// guideFor returns the guide to the worlds that agree with the form's evidence, or nil.
func (e *Engine) guideFor(ctx context.Context) *infer.Junction {
	if len(e.form.Evidence) == 0 {
		return nil
	}
	hash := logic.ListOf(e.form.Evidence...).Hash
	if e.guiding.evidence == hash && e.guiding.opening == e.machine.Openings {
		return e.guiding.guide
	}
	e.guiding = guiding{evidence: hash, opening: e.machine.Openings}
	alone, _ := program.Compile(e.machine.Theory, logic.True, false, e.form.Evidence...) // as it did with the form
	var d infer.Distribution
	e.exact.Load(alone, e.spent)
	err := e.exact.Infer(ctx, infer.Request{Purpose: infer.ForGradient}, &d)
	if err == nil && len(d.Outcomes) == 1 && d.LogMass < math.Log(likelyEvidence) {
		e.guiding.guide = exact.GuideTo(&d)
	}
	return e.guiding.guide
}
