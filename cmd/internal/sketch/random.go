package sketch

import (
	"image/color"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

func pick[T any](s *sketcher, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *sketcher) chance(p float64) bool { return s.Float64() < p }

func (s *sketcher) between(low, high float64) float64 { return low + (high-low)*s.Float64() }

// spread is between, on a scale of ratios.
func (s *sketcher) spread(low, high float64) float64 {
	return math.Exp(s.between(math.Log(low), math.Log(high)))
}

func (s *sketcher) anywhere() r2.Vec { return vec(s.between(0, s.size.X), s.between(0, s.size.Y)) }

func (s *sketcher) anyDirection() r2.Vec { return heading(s.between(0, 2*math.Pi)) }

var (
	white = color.NRGBA{255, 255, 255, 255}
	black = color.NRGBA{0, 0, 0, 255}
)

// shade is a colour whose channels all lie between two levels.
func (s *sketcher) shade(low, high float64) color.NRGBA {
	level := func() uint8 { return uint8(s.between(low, high)) }
	return color.NRGBA{level(), level(), level(), 255}
}

func (s *sketcher) grey(low, high float64) color.NRGBA {
	level := uint8(s.between(low, high))
	return color.NRGBA{level, level, level, 255}
}

// near is a colour that differs a little from c.
func (s *sketcher) near(c color.NRGBA, by float64) color.NRGBA {
	lighter := by * s.NormFloat64()
	move := func(level uint8) uint8 { return uint8(min(max(float64(level)+lighter+by*s.NormFloat64()/3, 0), 255)) }
	return color.NRGBA{move(c.R), move(c.G), move(c.B), c.A}
}

// against is a colour that can be seen on a ground.
func (s *sketcher) against(ground color.NRGBA, contrast float64) color.NRGBA {
	for {
		c := pick(s, black, white, s.grey(0, 255), s.shade(0, 255), s.shade(0, 255), s.shade(0, 90))
		if math.Abs(luma(c)-luma(ground)) >= contrast {
			return c
		}
	}
}

func luma(c color.NRGBA) float64 { return 0.3*float64(c.R) + 0.59*float64(c.G) + 0.11*float64(c.B) }

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}
