package choose

import (
	"context"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/sample"
	"github.com/p3-lang/p3/runtime/limit"
)

// Remember forgets which forms had to be sampled. If on, the engine notes that from now on, with their estimates, and
// tries nothing else for them again. The caller must then keep to one environment.
func (e *Engine) Remember(on bool) {
	clear(e.sampled)
	e.remembering = on
}

// samplingFirst is for an answer that has a margin already. The sampler knows most of the calls that the form makes.
func (e *Engine) samplingFirst(ctx context.Context, request infer.Request, into *infer.Distribution) error {
	e.sampled[e.form] = &estimate{saving: request.Saving}
	err := e.trySampling(ctx, request, into)
	if !limit.Exceeded(err) {
		return err
	}
	spent := into.Work
	if e.try(ctx, e.exact, e.spent, request, into) != nil {
		into.Work = spent
		return err
	}
	delete(e.sampled, e.form)
	return nil
}

// trySampling gives a form's earlier estimate again if that will do, or else adds to its draws.
func (e *Engine) trySampling(ctx context.Context, request infer.Request, into *infer.Distribution) error {
	request.Guide = e.guideFor(ctx)
	if !e.remembering {
		return e.try(ctx, e.sample, e.spent, request, into)
	}
	known := e.sampled[e.form]
	if known.opening == e.machine.Openings && known.serves(request) {
		copyDistribution(into, &known.Distribution)
		return nil
	}
	if known.opening != e.machine.Openings || known.request.Purpose != request.Purpose {
		known.progress = sample.Progress{}
	}
	e.sample.Continue(&known.progress)
	err := e.try(ctx, e.sample, e.spent, request, into)
	known.opening = 0
	if err == nil {
		known.opening, known.request = e.machine.Openings, request
		copyDistribution(&known.Distribution, into)
	}
	return err
}

// An estimate is what sampling last made of a form that no other engine could serve.
type estimate struct {
	// saving is the least at which the others were tried.
	saving float64
	// The rest holds while the machine's Openings are opening.
	opening  int
	request  infer.Request
	progress sample.Progress
	infer.Distribution
}

func (e *estimate) serves(r infer.Request) bool {
	const nearEnough = 1.05 // a margin moves a little with the estimates of the forms before it
	return e.request.Purpose == r.Purpose && e.request.Margin <= nearEnough*r.Margin && e.request.Floor <= r.Floor
}

// copyDistribution shares only the trace, which the sampler uses again only to add to that form's draws.
func copyDistribution(into, from *infer.Distribution) {
	outcomes, settled := append(into.Outcomes[:0], from.Outcomes...), append(into.Settled[:0], from.Settled...)
	*into = *from
	into.Outcomes, into.Settled = outcomes, settled
}
