package sketch

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

func vec(x, y float64) r2.Vec { return r2.Vec{X: x, Y: y} }

func heading(angle float64) r2.Vec { return vec(math.Cos(angle), math.Sin(angle)) }

func distance(a, b r2.Vec) float64 { return r2.Norm(r2.Sub(a, b)) }

// direction is the unit vector from a to b.
func direction(a, b r2.Vec) r2.Vec { return r2.Scale(1/max(distance(a, b), 1e-9), r2.Sub(b, a)) }

// step goes some way from p in a direction.
func step(p, toward r2.Vec, way float64) r2.Vec { return r2.Add(p, r2.Scale(way, toward)) }

func across(v r2.Vec) r2.Vec { return vec(-v.Y, v.X) }

func mix(a, b r2.Vec, share float64) r2.Vec { return step(a, r2.Sub(b, a), share) }

func boxAround(centre, size r2.Vec) r2.Box {
	return r2.Box{Min: step(centre, size, -0.5), Max: step(centre, size, 0.5)}
}

func grown(b r2.Box, by float64) r2.Box {
	return r2.Box{Min: r2.Sub(b.Min, vec(by, by)), Max: r2.Add(b.Max, vec(by, by))}
}

func overlap(a, b r2.Box) bool {
	return !a.Empty() && !b.Empty() && a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// inEllipse reports whether p is in the ellipse that fills a box.
func inEllipse(b r2.Box, p r2.Vec) bool {
	offset, size := r2.Sub(p, b.Center()), b.Size()
	return math.Hypot(2*offset.X/size.X, 2*offset.Y/size.Y) <= 1
}

// bezier lists points along a cubic curve.
func bezier(a, b, c, d r2.Vec) (points []r2.Vec) {
	const pieces = 24
	for i := range pieces + 1 {
		t := float64(i) / pieces
		middle := mix(b, c, t)
		points = append(points, mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t))
	}
	return points
}

// pace is the distance between the points of a path.
const pace = 2

// paced walks a line of several pieces in even steps.
func paced(corners []r2.Vec) []r2.Vec {
	path := corners[:1:1]
	for _, corner := range corners[1:] {
		for last := path[len(path)-1]; distance(last, corner) >= pace; last = path[len(path)-1] {
			path = append(path, step(last, direction(last, corner), pace))
		}
	}
	return path
}
