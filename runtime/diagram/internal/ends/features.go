package ends

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/match"
	"github.com/p3-lang/p3/runtime/diagram/internal/plane"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
	"github.com/p3-lang/p3/runtime/value"
)

// Lengths are in ems or in rooms, so that a picture's size does not matter.

// squashed keeps a signed length of any size within a few units.
func squashed(x float64) float64 { return math.Asinh(x) }

// placeFeatures says where a label is from an end, and what sort of label it is.
func (s *Scene) placeFeatures(e End, label int) []float64 {
	t := &s.Texts[label]
	nearest, centre := plane.Nearest(t.Box, e.At), t.Box.Center()
	gap := plane.Distance(e.At, nearest)
	least, miss := gap, gap
	for _, other := range s.Texts {
		least = min(least, plane.Gap(other.Box, e.At))
	}
	for way := 0.0; way < 2*s.room; way += s.em / 2 {
		miss = min(miss, plane.Gap(t.Box, plane.Step(e.At, e.Outward, way)))
	}
	size, offset := s.maps.Size(), r2.Sub(centre, e.At)
	return []float64{
		value.Indicator(e.IsHead),
		e.Chance,
		squashed(gap / s.em),
		squashed(3 * gap / s.room),
		squashed((gap - least) / s.em),
		squashed(miss / s.em),
		r2.Dot(e.Outward, plane.Direction(e.At, nearest)),
		r2.Dot(e.Outward, plane.Direction(e.At, centre)),
		squashed(3 * r2.Dot(e.Outward, offset) / s.room),
		squashed(3 * math.Abs(r2.Cross(e.Outward, offset)) / s.room),
		squashed(3 * math.Abs(offset.X) / s.room),
		squashed(3 * offset.Y / s.room),
		e.Outward.Y,
		math.Log(s.room / s.em / 10),
		math.Log(t.Em / s.em),
		math.Log(t.Box.Size().X / s.em / 4),
		t.Score,
		squashed(min(centre.X, centre.Y, size.X-centre.X, size.Y-centre.Y) / s.em / 2),
	}
}

// drawingFeatures says how well an end fits the drawing that a label points at.
func (s *Scene) drawingFeatures(e End, t *sight.Text) []float64 {
	sureness := r2.Norm(t.Toward)
	toward := plane.Direction(r2.Vec{}, t.Toward)
	edge := plane.Nearest(t.Box, plane.Step(t.Box.Center(), toward, s.room))
	fromEdge := r2.Sub(e.At, edge)
	features := []float64{
		sureness,
		r2.Dot(t.Toward, plane.Direction(t.Box.Center(), e.At)),
		r2.Dot(t.Toward, e.Outward),
		sureness * squashed(3*r2.Dot(toward, fromEdge)/s.room),
		sureness * squashed(3*math.Abs(r2.Cross(toward, fromEdge))/s.room),
	}
	for _, depth := range []float64{0.2, 0.45} {
		within := plane.Step(edge, toward, depth*s.room*sureness)
		features = append(features,
			squashed(3*plane.Distance(e.At, within)/s.room),
			r2.Dot(e.Outward, plane.Direction(e.At, within)),
		)
	}
	return features
}

// wayFeatures says what lies between an end and a label. reaches is the end's, for each label.
func (s *Scene) wayFeatures(e End, label int, g *ground, reaches []float64) []float64 {
	t := &s.Texts[label]
	nearest := plane.Nearest(t.Box, e.At)
	direct := g.cross(plane.Step(e.At, e.Outward, square), nearest)
	inside := plane.Step(e.At, e.Outward, 0.25*s.room)
	onward := g.cross(inside, plane.Nearest(t.Box, inside))
	return []float64{
		squashed(reaches[label] / 3),
		squashed(reaches[label] - slices.Min(reaches)),
		direct.drawing,
		squashed(direct.bare / 3),
		squashed(direct.shafts),
		onward.drawing,
		squashed(onward.bare / 3),
		squashed(onward.shafts),
		g.cross(e.At, inside).drawing,
		g.cross(t.Box.Center(), plane.Step(t.Box.Center(), t.Toward, 0.4*s.room)).drawing,
	}
}

// addKinships relates the ends: those of one arrow, those that are near, those that point at one spot, and those
// that face each other across a drawing.
func (s *Scene) addKinships(t *match.Table, g *ground) {
	mates := map[[2]int]float64{}
	for i, ends := range s.endsOf {
		mates[ends] = s.arrows[i].Chance
		mates[[2]int{ends[1], ends[0]}] = s.arrows[i].Chance
	}
	t.AddKinship(func(i, j int) float64 { return mates[[2]int{i, j}] })
	ahead := func(i int, way float64) r2.Vec { return plane.Step(s.Ends[i].At, s.Ends[i].Outward, way*s.room) }
	meeting := func(way, within float64) func(i, j int) float64 {
		return func(i, j int) float64 {
			apart := plane.Distance(ahead(i, way), ahead(j, way)) / (within * s.room)
			return s.Ends[j].Chance * math.Exp(-apart*apart)
		}
	}
	t.AddKinship(meeting(0.08, 0.2))
	t.AddKinship(meeting(0.25, 0.25))
	t.AddKinship(meeting(0.45, 0.45))
	t.AddKinship(func(i, j int) float64 {
		between := g.cross(ahead(i, 0.1), ahead(j, 0.1))
		return s.Ends[j].Chance * math.Exp(-between.bare/4-between.shafts)
	})
}
