// Package plane has the geometry that the stages of reading a picture share, on gonum's vectors and boxes.
package plane

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Distance is that between two points.
func Distance(a, b r2.Vec) float64 { return math.Sqrt(r2.Norm2(r2.Sub(a, b))) }

// Direction is the unit vector from a to b, or zero if they are one point.
func Direction(a, b r2.Vec) r2.Vec { return r2.Scale(1/max(Distance(a, b), 1e-9), r2.Sub(b, a)) }

// Step goes some way from p in a direction.
func Step(p, toward r2.Vec, way float64) r2.Vec { return r2.Add(p, r2.Scale(way, toward)) }

// Heading is the unit vector at an angle.
func Heading(angle float64) r2.Vec { return r2.Vec{X: math.Cos(angle), Y: math.Sin(angle)} }

// Turn is the signed angle from one direction to another.
func Turn(from, to r2.Vec) float64 { return math.Atan2(r2.Cross(from, to), r2.Dot(from, to)) }

// Nearest is the point of a box that is nearest to p.
func Nearest(b r2.Box, p r2.Vec) r2.Vec {
	return r2.Vec{X: min(max(p.X, b.Min.X), b.Max.X), Y: min(max(p.Y, b.Min.Y), b.Max.Y)}
}

// Gap is the distance from p to a box.
func Gap(b r2.Box, p r2.Vec) float64 { return Distance(p, Nearest(b, p)) }

// Around is the box of a size with a centre.
func Around(centre, size r2.Vec) r2.Box {
	return r2.Box{Min: Step(centre, size, -0.5), Max: Step(centre, size, 0.5)}
}
