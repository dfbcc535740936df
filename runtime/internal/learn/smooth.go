package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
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

// Minimise runs some iterations of L-BFGS on a smooth function that also fills in its gradient.
func Minimise(objective func(gradient, x []float64) float64, start []float64, iterations int) []float64 {
	if len(start) == 0 {
		return start
	}
	// The method asks for a point's loss and its gradient apart, so the last point's are kept.
	var at []float64
	var loss float64
	gradient := make([]float64, len(start))
	evaluate := func(x []float64) float64 {
		if !slices.Equal(at, x) {
			at = append(at[:0], x...)
			loss = objective(gradient, x)
		}
		return loss
	}
	problem := optimize.Problem{
		Func: evaluate,
		Grad: func(into, x []float64) {
			evaluate(x)
			copy(into, gradient)
		},
	}
	stopping := &optimize.Settings{GradientThreshold: 1e-6, MajorIterations: iterations}
	// A line search that stalls is an error, but still leaves the best point so far.
	result, _ := optimize.Minimize(problem, start, stopping, &optimize.LBFGS{Store: 8})
	if result == nil || math.IsInf(result.F, 1) {
		return start
	}
	return result.X
}
