package arrows

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"

	"github.com/p3-lang/p3/runtime/diagram/internal/plane"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
	"github.com/p3-lang/p3/runtime/value"
)

// featureCount is the length of what features returns.
const featureCount = 35

// features describes a head, a tail and the path between them. They are all zero if there is no path.
func (c *Candidates) features(head, tail int) []float64 {
	p := c.paths[head][tail]
	if p == nil {
		return make([]float64, featureCount)
	}
	least := p.cost
	for _, rival := range c.paths[head] {
		if rival != nil {
			least = min(least, rival.cost)
		}
	}
	last := len(p.points) - 1
	length := stride * float64(last)
	return slices.Concat(
		[]float64{
			1,
			c.Heads[head].Score,
			c.Tails[tail].Score,
			math.Log(c.Heads[head].Score),
			math.Log(c.Tails[tail].Score),
			math.Log(length / 100),
			plane.Distance(p.points[0], p.points[last]) / length,
			math.Log1p(p.cost),
			math.Log1p(p.cost - least),
			math.Log1p(p.cost - p.turning),
			math.Log1p(p.turning),
			float64(p.corners),
			value.Indicator(p.corners == 0),
			stat.Mean(p.shafts, nil),
			floats.Min(p.shafts),
			value.Indicator(p.hidden > 0),
			math.Log1p(p.hidden / 20),
		},
		bends(p.points),
		c.flows(p.points),
		c.passed(p.points),
		c.ahead(p.points[min(3, last)], p.points[0]),
		c.ahead(p.points[max(last-3, 0)], p.points[last]),
	)
}

// bends measures how a path curves, and how unevenly. A path that changes arrows at a crossing has a kink.
func bends(points []r2.Vec) []float64 {
	const chord = 5
	var turns []float64
	for i := chord; i+chord < len(points); i++ {
		turns = append(turns, plane.Turn(r2.Sub(points[i], points[i-chord]), r2.Sub(points[i+chord], points[i])))
	}
	var sharpest, kink, energy, stray float64
	for i, turn := range turns {
		sharpest = max(sharpest, math.Abs(turn))
		energy += turn * turn
		around := (turns[max(i-2*chord, 0)] + turns[min(i+2*chord, len(turns)-1)]) / 2
		kink = max(kink, math.Abs(turn-around))
	}
	along := plane.Direction(points[0], points[len(points)-1])
	for _, p := range points {
		stray = max(stray, math.Abs(r2.Cross(along, r2.Sub(p, points[0]))))
	}
	return []float64{2 * sharpest, 2 * kink, math.Log1p(energy), math.Log1p(stray/2) / 2}
}

// flows measures how well a path agrees with the direction that its shaft seems to have: on the whole, at the worst,
// and at each end.
func (c *Candidates) flows(points []r2.Vec) []float64 {
	agreements := make([]float64, len(points)-1)
	for i := range agreements {
		agreements[i] = r2.Dot(c.maps.Flow(points[i]), plane.Direction(points[i+1], points[i]))
	}
	few := min(len(agreements), 4)
	return []float64{
		stat.Mean(agreements, nil),
		floats.Min(agreements),
		stat.Mean(agreements[:few], nil),
		stat.Mean(agreements[len(agreements)-few:], nil),
	}
}

// passed measures what a path goes over between its ends, and whether its shaft goes on beyond them.
func (c *Candidates) passed(points []r2.Vec) []float64 {
	const margin = 3
	var head, tail, text, drawing float64
	for i, p := range points {
		text += c.maps.At(sight.Block, p) / float64(len(points))
		drawing += c.maps.At(sight.Drawing, p) / float64(len(points))
		if i >= margin && i < len(points)-margin {
			head, tail = max(head, c.maps.At(sight.Head, p)), max(tail, c.maps.At(sight.Tail, p))
		}
	}
	last := len(points) - 1
	beyondHead := c.beyond(points[min(margin, last)], points[0])
	beyondTail := c.beyond(points[max(last-margin, 0)], points[last])
	return []float64{head, tail, text, drawing, beyondHead, beyondTail}
}

// beyond is the probability that a shaft runs on a little way past an end.
func (c *Candidates) beyond(before, end r2.Vec) float64 {
	along := plane.Direction(before, end)
	return c.maps.Shaft(plane.Step(end, along, 3*stride), math.Atan2(along.Y, along.X)+math.Pi)
}

// ahead measures whether there is anything for an end to belong to: how near a text is, and whether a drawing is.
func (c *Candidates) ahead(before, end r2.Vec) []float64 {
	const reach = 40
	gap, drawing := 10.0*reach, 0.0
	for _, t := range c.texts {
		gap = min(gap, plane.Gap(t.Box, end))
	}
	for way := 0.0; way < reach; way += stride {
		drawing = max(drawing, c.maps.At(sight.Drawing, plane.Step(end, plane.Direction(before, end), way)))
	}
	return []float64{math.Log1p(gap / 20), drawing}
}

// nearness is high for two heads that may be one.
func (c *Candidates) nearness(i, j int) float64 {
	return math.Exp(-plane.Distance(c.Heads[i].At, c.Heads[j].At) / 12)
}
