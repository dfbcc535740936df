package ccg

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
)

// inside returns the log of the total weight of an item's parses.
func (f *forest) inside(i int32) float64 {
	it := &f.items[i]
	if it.hasInside {
		return it.inside
	}
	it.hasInside = true
	it.inside = math.Inf(-1)
	for at := it.firstArc; at != 0; at = f.arcs[at].next {
		a := &f.arcs[at]
		score := a.score + f.inside(a.children.left) + f.inside(a.children.right)
		it.inside = weights.LogAdd(it.inside, score)
	}
	f.summed = append(f.summed, i)
	return it.inside
}

// leastMass is the share of the gradient below which an item's features are not worth listing.
const leastMass = 1e-12

// Backward adds to g the features of each form's parses, in proportion to its Mass.
// Parents come first, and each shares its mass among its arcs by their weights.
func (p *Parser) Backward(g *weights.Gradient) {
	for _, form := range p.forms {
		p.items[form.item].mass = form.Mass
	}
	for _, i := range slices.Backward(p.summed) {
		it := &p.items[i]
		if math.Abs(it.mass) > leastMass {
			p.shareMass(it, g)
		}
		it.mass = 0 // so that Backward can be called again
	}
}

func (p *Parser) shareMass(it *item, g *weights.Gradient) {
	for at := it.firstArc; at != 0; at = p.arcs[at].next {
		a := &p.arcs[at]
		left, right := &p.items[a.children.left], &p.items[a.children.right]
		share := 1.0
		if at != it.firstArc || a.next != 0 { // most items have one arc
			share = math.Exp(a.score + left.inside + right.inside - it.inside)
		}
		t := tally{gradient: g, mass: it.mass * share}
		p.combine(&t, &p.steps[a.step], left.head, right.head)
		left.mass += t.mass
		right.mass += t.mass
	}
}
