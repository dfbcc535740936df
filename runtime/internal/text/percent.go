package text

import "strconv"

// Percent words a share with so many decimal places. It never rounds what is possible to 0%, or what is doubtful to
// 100%, but writes "<0.1%" or ">99.9%".
func Percent(share float64, places int) string {
	const roundingError = 1e-12
	spell := func(x float64) string { return strconv.FormatFloat(x, 'f', places, 64) }
	step := 1.0
	for range places {
		step /= 10
	}
	switch rounded := spell(100 * share); {
	case rounded == spell(0) && share > roundingError:
		return "<" + spell(step) + "%"
	case rounded == spell(100) && share < 1-roundingError:
		return ">" + spell(100-step) + "%"
	default:
		return rounded + "%"
	}
}
