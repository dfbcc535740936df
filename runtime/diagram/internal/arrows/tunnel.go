package arrows

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/plane"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
)

// What looks like a tail may be where an arrow goes behind a label. It then comes out again in line with itself.
const (
	longestTunnel = 180
	tunnelCost    = 2
	// leastToEmerge is the probability of a shaft that ends a tunnel, and mostHead that of a head which rules it out.
	leastToEmerge = 0.45
	mostHead      = 0.5
)

// tunnel sends a walker that is at a tail straight on, to the next shaft that runs the same way.
func (t *tracer) tunnel(parent int) {
	const lookBack = 8
	from := t.walkers[parent]
	earlier := from
	for i := 0; i < lookBack && earlier.parent >= 0; i++ {
		earlier = t.walkers[earlier.parent]
	}
	along := plane.Direction(earlier.at, from.at)
	for _, aside := range []float64{0, -0.05, 0.05, -0.12, 0.12} {
		angle := math.Mod(math.Atan2(along.Y, along.X)+aside+2*math.Pi, 2*math.Pi)
		if length, ok := t.emergence(from.at, angle); ok {
			t.cross(parent, angle, length, tunnelCost+length/100+10*math.Abs(aside))
			return
		}
	}
}

// emergence finds how far on a shaft starts again, unless it starts with a head.
func (t *tracer) emergence(from r2.Vec, angle float64) (length float64, ok bool) {
	heading := plane.Heading(angle)
	isHidden := false
	for length = sight.Cell; length < longestTunnel; length += sight.Cell {
		at := plane.Step(from, heading, length)
		shaft := t.maps.Shaft(at, angle)
		if isHidden && t.maps.At(sight.Head, at) > mostHead {
			return 0, false
		}
		// A shaft that merely crosses the way is gone a step later.
		if isHidden && min(shaft, t.maps.Shaft(plane.Step(at, heading, stride), angle)) > leastToEmerge {
			return length, true
		}
		isHidden = isHidden || shaft < leastToEmerge/2
	}
	return 0, false
}

// cross lays walkers through a tunnel, so that a path has its points there too. Only the last goes on.
func (t *tracer) cross(parent int, angle, length, cost float64) {
	from := t.walkers[parent]
	steps := math.Ceil(length / stride)
	w := from
	w.direction = int8(int(math.Round(angle/angleOf(1))) % directions)
	w.cost += float32(cost)
	w.hidden += float32(length)
	w.debt = 0
	for i := 1.0; i <= steps; i++ {
		w.at, w.parent = plane.Step(from.at, plane.Heading(angle), length*i/steps), int32(parent)
		parent = len(t.walkers)
		t.walkers = append(t.walkers, w)
	}
	t.queue.Push(parent, float64(w.cost))
}
