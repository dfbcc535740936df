package denote

import (
	"maps"
	"math"

	"github.com/p3-lang/p3/runtime/internal/program"
)

// Growth says how many times the samples of a first try each form should have. The zero Growth is a first try.
type Growth struct {
	// usual is for the forms that byForm lacks.
	usual     float64
	byForm    map[*program.Program]float64
	isSparing bool
}

// Sparing is a first try that saves on samples once it has been costly. The answer may well be clear without more, and
// a second try adds them where they are needed.
func Sparing() Growth { return Growth{isSparing: true} }

// After costlySteps, the other forms of such a try get sparingShare of their samples.
const (
	costlySteps  = 50_000
	sparingShare = 0.1
)

// of takes the steps that the forms before this one have spent.
func (g Growth) of(form *program.Program, spent int) float64 {
	if times, known := g.byForm[form]; known {
		return times
	}
	if g.isSparing && spent > costlySteps {
		return sparingShare
	}
	return max(g.usual, 1)
}

// Grown does as much for a distribution's margin as so many times the samples of every form would, at the least cost.
// That is Neyman's rule: a form grows with the root of its variance over its cost.
func (g Growth) Grown(d *Distribution, times float64) Growth {
	grown := Growth{usual: max(g.usual, 1) * times, byForm: map[*program.Program]float64{}}
	maps.Copy(grown.byForm, g.byForm)
	scale := 0.0
	for i := range d.Forms {
		scale += math.Sqrt(d.Forms[i].variance * d.Forms[i].cost())
	}
	for i := range d.Forms {
		c := &d.Forms[i]
		own := times
		if c.variance > 0 {
			byVariance := math.Sqrt(c.variance/c.cost()) * scale / d.Margin.variance
			own = max(1, times*max(byVariance, c.heaviest/d.Margin.heaviest))
		}
		grown.byForm[c.Form.Program] = c.growth * own
	}
	return grown
}

// Even is Grown for forms that are not at hand.
func (g Growth) Even(times float64) Growth { return Growth{usual: max(g.usual, 1) * times} }

func (c *Candidate) cost() float64 { return float64(c.Work.Steps + c.Work.States + 1) }
