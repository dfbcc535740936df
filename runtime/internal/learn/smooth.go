package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// Softmax turns scores into probabilities, in place.
func Softmax(scores []float64) []float64 {
	best, total := floats.Max(scores), 0.0
	for i := range scores {
		scores[i] = math.Exp(scores[i] - best)
		total += scores[i]
	}
	floats.Scale(1/total, scores)
	return scores
}

// Minimise runs some iterations of L-BFGS on a smooth function that also fills in its gradient.
func Minimise(objective func(gradient, x []float64) float64, start []float64, iterations int) []float64 {
	var at []float64
	gradient, loss := make([]float64, len(start)), 0.0
	evaluate := func(x []float64) float64 {
		if at == nil || !slices.Equal(at, x) {
			at, loss = append(at[:0], x...), objective(gradient, x)
		}
		return loss
	}
	if len(start) == 0 {
		return start
	}
	problem := optimize.Problem{Func: evaluate, Grad: func(into, x []float64) {
		evaluate(x)
		copy(into, gradient)
	}}
	// A line search that stalls is an error, but still leaves the best point so far.
	result, _ := optimize.Minimize(problem, start, &optimize.Settings{GradientThreshold: 1e-6, MajorIterations: iterations}, &optimize.LBFGS{Store: 8})
	if result == nil || math.IsInf(result.F, 1) {
		return start
	}
	return result.X
}
