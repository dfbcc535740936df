package sketch

import (
	"image/color"
	"slices"

	"github.com/fogleman/gg"
	"gonum.org/v1/gonum/spatial/r2"
)

type headShape int

const (
	solid headShape = iota
	notched
	// open is two strokes, and hollow an outline.
	open
	hollow
)

func (s *sketcher) paintArrow(r route) {
	a := s.style.arrow
	if a.manyInks {
		a.ink = s.against(s.style.ground, 60)
		a.width *= s.between(0.7, 1.2)
	}
	a.dashed = a.dashed && s.chance(0.6)
	if a.halo && len(r.path) > 24 {
		s.line(r.path[8 : len(r.path)-12]...)
		s.stroke(s.style.ground, a.width+s.between(4, 13))
	}
	if a.outline.A > 0 {
		s.paintStrokes(r, a, a.outline, 1.2)
	}
	s.paintStrokes(r, a, a.ink, 0)
}

// paintStrokes draws an arrow in one ink, and wider by a rim.
func (s *sketcher) paintStrokes(r route, a arrowStyle, ink color.NRGBA, rim float64) {
	shaft := s.paintHead(r.path, a, ink, rim)
	if r.isTwoWay {
		shaft = s.paintHead(reversed(shaft), a, ink, rim)
	}
	s.canvas.SetLineCap(gg.LineCapButt)
	if a.tapered && a.width > 3 {
		for i := 1; i < len(shaft); i++ {
			s.line(shaft[max(i-2, 0) : i+1]...)
			s.stroke(ink, 1+2*rim+(a.width-1)*float64(i)/float64(len(shaft)))
		}
		return
	}
	if a.dashed {
		s.canvas.SetDash(3+2*a.width, 3+a.width)
	}
	s.line(shaft...)
	s.stroke(ink, a.width+2*rim)
	s.canvas.SetDash()
}

// paintHead draws a head at the end of a path, and returns what is left for the shaft.
func (s *sketcher) paintHead(path []r2.Vec, a arrowStyle, ink color.NRGBA, rim float64) (shaft []r2.Vec) {
	// back is the position in the path at some share of a head's length from its end.
	back := func(share float64) int { return max(len(path)-1-int(share*a.headLength/pace), 1) }
	tip := path[len(path)-1]
	along := direction(path[back(1)-1], tip)
	base := step(tip, along, -a.headLength)
	left, right := step(base, across(along), a.headWidth/2), step(base, across(along), -a.headWidth/2)
	switch a.head {
	case open:
		s.line(left, tip, right)
		s.stroke(ink, a.width+2*rim)
		return path
	case hollow:
		s.line(left, tip, right, left)
		s.stroke(ink, min(a.width, 2)+2*rim)
		return path[:back(1)+1]
	case notched:
		base = mix(base, tip, 0.3)
	}
	s.line(left, tip, right, base, left)
	s.canvas.SetColor(ink)
	s.canvas.FillPreserve()
	s.stroke(ink, 0.3+2*rim)
	return path[:back(0.6)+1]
}

func reversed(path []r2.Vec) []r2.Vec {
	path = slices.Clone(path)
	slices.Reverse(path)
	return path
}

// noteArrow adds a route to the truth, once its labels are there.
func (s *sketcher) noteArrow(r route) {
	s.Arrows = append(s.Arrows, Arrow{From: r.from.label, To: r.to.label, Path: r.path})
	if r.isTwoWay {
		s.Arrows = append(s.Arrows, Arrow{From: r.to.label, To: r.from.label, Path: reversed(r.path)})
	}
}
