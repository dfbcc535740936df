package sketch

import (
	"image/color"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/gonum/spatial/r2"
)

// shape is the outline of a label's plate or of a drawing's frame.
type shape int

const (
	bare shape = iota
	rectangle
	rounded
	ellipse
	// A hexagon comes to a point at each side, and a diamond at the top and the bottom too.
	hexagon
	diamond
)

// style is what the parts of one picture have in common.
type style struct {
	ground color.NRGBA
	text   textStyle
	arrow  arrowStyle

	// drawn is the share of the nodes that have a drawing, whose longer side is near drawingSide.
	drawn, drawingSide, sizeSpread float64
	finish                         finish
	frame                          shape
	// side is where labels stand from their drawings, or zero if each has its own. gap is how far.
	side r2.Vec
	gap  float64
	// toLabels is the share of arrows' ends that aim at a label, and not at its drawing.
	toLabels float64
	// linked is the share of the links that are drawn.
	linked float64
	// isCareless lets arrows run over labels and drawings.
	isCareless bool
}

type textStyle struct {
	font      *opentype.Font
	face      font.Face
	size      float64
	leading   float64
	wrapAt    int
	flushLeft bool
	spell     func(string) string
	ink       color.NRGBA

	plate        shape
	fill, border color.NRGBA
	padding      float64
	manyFills    bool
	// pointer gives a plate a tip toward its drawing, and leader joins the two by a line.
	pointer, leader bool
}

type arrowStyle struct {
	ink, outline          color.NRGBA
	manyInks              bool
	width                 float64
	headLength, headWidth float64
	head                  headShape
	dashed, tapered, halo bool
	// curved, bent and squared are the shares of each kind of route. The rest are straight.
	curved, bent, squared float64
	forks                 bool
	// gap is the room between an arrow's end and its node.
	gap float64
}

func (s *sketcher) newStyle() style {
	st := style{
		ground:      pick(s, white, white, white, white, s.shade(215, 255), s.shade(170, 255), s.shade(0, 255)),
		drawn:       pick(s, 0, 0.8, 1, 1, 1),
		drawingSide: s.spread(45, 140),
		sizeSpread:  s.between(0.05, 0.35),
		finish:      pick(s, coloured, coloured, grainy, outlined),
		frame:       pick(s, bare, bare, bare, bare, bare, rectangle, rounded, ellipse),
		side:        pick(s, vec(0, 1), vec(0, 1), vec(0, -1), r2.Vec{}, r2.Vec{}, r2.Vec{}),
		gap:         pick(s, s.between(0, 10), s.between(0, 10), s.between(0, 25), s.between(-12, 0)),
		isCareless:  s.chance(0.2),
		linked:      s.between(0.7, 1),
		toLabels:    pick(s, 0, 0, 0.2, 0.5, 1),
	}
	switch s.Family {
	case tool:
		st.drawn = 0
	case cards:
		st.drawn, st.frame, st.side = pick(s, 0, 1, 1, 1, 1.0), pick(s, bare, rectangle, rectangle, rounded), vec(0, 1)
		st.drawingSide, st.sizeSpread, st.toLabels = s.between(80, 230), 0, 0
	case scene:
		st.ground, st.drawn, st.finish, st.frame = s.grey(90, 130), 1, coloured, bare
		st.drawingSide, st.sizeSpread, st.side = s.between(95, 165), s.between(0.25, 0.55), r2.Vec{}
		st.toLabels, st.gap = pick(s, 0, 0, 0, 0.1), s.between(-6, 14)
	}
	st.text = s.newTextStyle(st)
	st.arrow = s.newArrowStyle(st)
	return st
}

func newFace(of *opentype.Font, size float64) font.Face {
	face, _ := opentype.NewFace(of, &opentype.FaceOptions{Size: size, DPI: 72}) // it cannot fail
	return face
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func (s *sketcher) newTextStyle(st style) textStyle {
	t := textStyle{
		size:      pick(s, s.spread(10, 18), s.spread(13, 22), s.spread(13, 32)),
		leading:   s.between(1.05, 1.4),
		wrapAt:    pick(s, 8, 12, 16, 40),
		flushLeft: s.chance(0.15),
		spell:     pick(s, strings.ToLower, strings.ToLower, capitalised, capitalised, strings.ToUpper),
		plate:     pick(s, bare, bare, rectangle, rounded, ellipse),
		fill:      pick(s, white, st.ground, s.shade(190, 255), s.shade(190, 255), s.shade(0, 255)),
		border:    pick(s, black, s.shade(0, 200), color.NRGBA{}),
		manyFills: s.chance(0.25),
		leader:    st.drawn > 0 && s.chance(0.04),
	}
	t.font = pick(s, s.kit.fonts...)
	t.face, t.padding = newFace(t.font, t.size), t.size*s.between(0.2, 0.9)
	switch {
	case s.Family == tool && s.chance(0.8):
		t.plate = pick(s, rectangle, rectangle, rounded, rounded, ellipse, ellipse, ellipse, hexagon, diamond)
		t.padding = t.size * s.spread(0.3, 1.6)
		t.border = pick(s, t.border, black, s.shade(80, 220))
	case s.Family == scene && s.chance(0.75):
		t.plate, t.fill = pick(s, rectangle, rounded), faded(s.shade(235, 255), s.between(0.7, 1))
		t.border, t.manyFills = pick(s, color.NRGBA{}, color.NRGBA{}, black), false
		t.padding = t.size * s.between(0.3, 0.6)
		t.pointer, t.leader = s.chance(0.8), false
	case s.Family == cards, st.drawn > 0 && s.chance(0.6):
		t.plate = bare
	}
	behind := t.fill
	if t.plate == bare {
		behind = st.ground
	}
	t.ink = s.against(behind, 100)
	if luma(behind) > 170 && s.chance(0.7) {
		t.ink = pick(s, black, s.grey(0, 105))
	}
	return t
}

func (s *sketcher) newArrowStyle(st style) arrowStyle {
	a := arrowStyle{
		ink:      s.against(st.ground, 60),
		manyInks: s.chance(0.15),
		width:    pick(s, s.between(0.7, 2), s.between(1, 3), s.between(1.5, 4), s.between(3, 7), s.spread(4, 16)),
		head:     pick(s, solid, solid, solid, solid, notched, notched, open, hollow),
		dashed:   s.chance(0.06),
		tapered:  s.chance(0.06),
		halo:     s.Family != scene && s.chance(0.18),
		curved:   pick(s, 0, 0, 0.15, 0.5, 1),
		bent:     pick(s, 0, 0, 0.15, 0.3),
		squared:  pick(s, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1.0),
		forks:    s.chance(0.15),
		gap:      pick(s, 0, s.between(1, 8), s.between(3, 18), s.between(8, 28), s.between(-14, 0)),
	}
	if luma(st.ground) > 150 && s.chance(0.5) {
		a.ink = pick(s, black, s.grey(0, 70))
	}
	switch s.Family {
	case tool:
		a.width, a.gap, a.halo = pick(s, s.between(0.7, 1.3), s.spread(0.9, 4)), s.between(-2, 3), false
		a.curved = pick(s, 0, 1, 1.0)
	case cards:
		a.width, a.gap = pick(s, s.between(2, 6), s.between(6, 14), s.between(8, 28)), s.between(2, 10)
		a.ink = pick(s, a.ink, s.near(s.grey(100, 180), 5))
	case scene:
		a.ink = pick(s, white, white, white, black, s.against(st.ground, 80))
		a.width, a.gap = pick(s, s.between(2, 4), s.between(3.5, 7), s.between(3.5, 7)), s.between(2, 12)
		a.curved, a.squared = pick(s, 0, 0.5, 1, 1, 1), 0
	}
	a.headWidth = max(a.width*s.between(1.7, 2.4), s.spread(4.5, 17)+a.width)
	a.headLength = a.headWidth * s.between(0.75, 1.6)
	if a.width > 6 {
		a.head, a.dashed, a.headLength = solid, false, a.headWidth*s.between(0.5, 1)
	}
	if a.width > 3 && s.chance(0.25) {
		a.outline = pick(s, black, faded(black, 0.25), s.against(a.ink, 70))
		if a.outline == black && s.chance(0.4) {
			a.ink = white
		}
	}
	return a
}
