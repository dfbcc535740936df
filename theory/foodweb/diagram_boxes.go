package foodweb

import (
	"cmp"
	"math"
	"slices"

	generated "github.com/p3-lang/p3/generated/foodweb"
)

func area(b generated.Box) float64 {
	return max(b.Right-b.Left, 0) * max(b.Bottom-b.Top, 0)
}

func sharedArea(a, b generated.Box) float64 {
	return area(generated.Box{
		Left:   max(a.Left, b.Left),
		Top:    max(a.Top, b.Top),
		Right:  min(a.Right, b.Right),
		Bottom: min(a.Bottom, b.Bottom),
	})
}

// extent is a box, laid out for a sweep from left to right.
type extent struct {
	left, right, middle, halfHeight float64
	element                         int
}

// eachTouching visits each two elements whose boxes touch, once, until the work runs out.
func eachTouching(elements []Element, work *budget, visit func(i, j int)) {
	extents := make([]extent, len(elements))
	for i, e := range elements {
		b := e.Box
		extents[i] = extent{
			left:       b.Left,
			right:      b.Right,
			middle:     (b.Top + b.Bottom) / 2,
			halfHeight: (b.Bottom - b.Top) / 2,
			element:    i,
		}
	}
	slices.SortStableFunc(extents, func(a, b extent) int { return cmp.Compare(a.left, b.left) })
	for i, a := range extents {
		rest := extents[i+1:]
		for j := 0; j < len(rest) && rest[j].left <= a.right; j++ {
			b := &rest[j]
			if math.Abs(a.middle-b.middle) <= a.halfHeight+b.halfHeight {
				work.spend(1)
				visit(a.element, b.element)
			}
		}
		if work.spent() {
			return
		}
	}
}

// scrapShare is how much of a text must lie within a larger one to be a scrap of it.
const scrapShare = 0.8

// wholes gives, for each element, the first text of which it is a scrap, or else the element itself.
func (d *Diagram) wholes(work *budget) []int {
	wholes := make([]int, len(d.Elements))
	for i := range wholes {
		wholes[i] = i
	}
	consider := func(part, whole int) {
		own := d.Elements[part].Box
		other := d.Elements[whole].Box
		isFirst := wholes[part] == part || whole < wholes[part]
		if isFirst && area(other) > area(own) && sharedArea(own, other) > scrapShare*area(own) {
			wholes[part] = whole
		}
	}
	eachTouching(d.Elements, work, func(i, j int) {
		if !d.Elements[i].Picture && !d.Elements[j].Picture {
			consider(i, j)
			consider(j, i)
		}
	})
	return wholes
}
