package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// Softmax turns scores into probabilities, in place.
func Softmax(scores []float64) []float64 {
	best := floats.Max(scores)
	total := 0.0
	for i := range scores {
		scores[i] = math.Exp(scores[i] - best)
		total += scores[i]
	}
	floats.Scale(1/total, scores)
	return scores
}

// Finite reports whether no value is infinite or NaN.
func Finite(values []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// Minimiser runs L-BFGS, and keeps its memory from one run to the next.
type Minimiser struct {
	Iterations int
	// Tolerance, if set, ends a run sooner once no slope is above it. On a large problem the check is costly.
	Tolerance float64

	method       optimize.LBFGS
	at, gradient []float64
}

// Minimise descends a smooth function that also fills in its gradient.
func (m *Minimiser) Minimise(objective func(gradient, x []float64) float64, start []float64) []float64 {
	if len(start) == 0 {
		return start
	}
	// The method asks for a point's loss and its gradient apart, so the last point's are kept.
	m.at = m.at[:0]
	var loss float64
	m.gradient = reuse.Zeroed(m.gradient, len(start))
	evaluate := func(x []float64) float64 {
		if !slices.Equal(m.at, x) {
			m.at = append(m.at[:0], x...)
			loss = objective(m.gradient, x)
		}
		return loss
	}
	problem := optimize.Problem{
		Func: evaluate,
		Grad: func(into, x []float64) {
			evaluate(x)
			copy(into, m.gradient)
		},
	}
	stopping := &optimize.Settings{GradientThreshold: m.Tolerance, MajorIterations: m.Iterations}
	m.method.Store = 8
	m.method.GradStopThreshold = math.NaN() // the method's own check would repeat that of the settings
	// A line search that stalls is an error, but still leaves the best point so far.
	result, _ := optimize.Minimize(problem, start, stopping, &m.method)
	if result == nil || math.IsInf(result.F, 1) {
		return start
	}
	return result.X
}
