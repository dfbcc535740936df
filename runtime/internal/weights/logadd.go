package weights

import "math"

// LogAdd is log(exp(a) + exp(b)), without overflow.
func LogAdd(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	if math.IsInf(b, -1) {
		return a // which may be -Inf too, and then b-a would be NaN
	}
	return a + math.Log1p(math.Exp(b-a))
}
