package choose

import (
	"context"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// retrace repeats an enumeration that kept no trace, and gives its distribution one. The outcomes stay as they were:
// a traced search finds them in another order, and rounds them otherwise, which could break a tie the other way.
func (e *Engine) retrace(
	ctx context.Context, other infer.Engine, request infer.Request, plain *infer.Distribution,
) error {
	var traced infer.Distribution
	if err := e.try(ctx, other, e.spent, request, &traced); err != nil {
		return err
	}
	places := make(map[value.Word]int, len(plain.Outcomes))
	for i, outcome := range plain.Outcomes {
		places[outcome.Value] = i
	}
	trace := reordered{Trace: traced.Trace}
	for _, outcome := range traced.Outcomes {
		trace.places = append(trace.places, places[outcome.Value])
	}
	plain.Trace, plain.Settled = trace, traced.Settled
	return nil
}

// reordered is a trace whose outcomes have other places in the distribution.
type reordered struct {
	infer.Trace
	places []int
}

func (r reordered) Backward(masses infer.Masses, gradient *weights.Gradient) {
	own := infer.Masses{Lost: masses.Lost}
	for _, place := range r.places {
		own.Outcomes = append(own.Outcomes, masses.Outcomes[place])
	}
	r.Trace.Backward(own, gradient)
}

func (r reordered) Best(n int) []infer.Path {
	paths := slices.Clone(r.Trace.Best(n))
	for i, path := range paths {
		if path.Outcome >= 0 {
			paths[i].Outcome = r.places[path.Outcome]
		}
	}
	return paths
}
