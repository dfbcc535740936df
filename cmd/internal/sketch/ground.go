package sketch

import (
	"image/color"
	"math"

	"github.com/fogleman/gg"
	"gonum.org/v1/gonum/spatial/r2"
)

// earth has the colours of sky, water, leaves, soil, rock and snow.
var earth = []color.NRGBA{
	{110, 170, 230, 255}, {180, 220, 250, 255}, {30, 150, 180, 255}, {100, 220, 215, 255}, {20, 80, 130, 255},
	{100, 135, 95, 255}, {80, 100, 35, 255}, {120, 160, 60, 255}, {45, 80, 45, 255}, {170, 160, 30, 255},
	{120, 95, 70, 255}, {190, 165, 130, 255}, {75, 60, 50, 255}, {125, 115, 110, 255}, {195, 185, 175, 255},
	{225, 228, 230, 255},
}

func (s *sketcher) paintGround() {
	s.canvas.SetColor(s.style.ground)
	s.canvas.Clear()
	switch {
	case s.Family == scene:
		s.paintLandscape(s.canvas)
	case s.chance(0.12):
		s.paintGradient(s.canvas, s.near(s.style.ground, 25), s.near(s.style.ground, 25))
	case s.chance(0.1): // bands, as for trophic levels
		for y := 0.0; y < s.size.Y; y += s.size.Y / s.between(2, 6) {
			s.canvas.DrawRectangle(0, y, s.size.X, s.size.Y)
			s.canvas.SetColor(s.near(s.style.ground, 20))
			s.canvas.Fill()
		}
	}
}

func (s *sketcher) paintGradient(c *gg.Context, from, to color.NRGBA) {
	const bands = 48 // far quicker than a gradient that is worked out for each pixel
	width, height := float64(c.Width()), float64(c.Height())
	isSideways := s.chance(0.3)
	for i := range bands {
		t := float64(i) / bands
		level := func(a, b uint8) uint8 { return uint8((1-t)*float64(a) + t*float64(b)) }
		c.SetColor(color.NRGBA{level(from.R, to.R), level(from.G, to.G), level(from.B, to.B), 255})
		if isSideways {
			c.DrawRectangle(math.Floor(t*width), 0, math.Ceil(width/bands)+1, height)
		} else {
			c.DrawRectangle(0, math.Floor(t*height), width, math.Ceil(height/bands)+1)
		}
		c.Fill()
	}
}

// paintLandscape fills a canvas with a sky, ridges, patches, stems and a few plants.
func (s *sketcher) paintLandscape(c *gg.Context) {
	size := vec(float64(c.Width()), float64(c.Height()))
	sky := s.near(pick(s, earth[:6]...), 15)
	s.paintGradient(c, sky, s.near(sky, 40))
	palette := []color.NRGBA{pick(s, earth...), pick(s, earth...), pick(s, earth...), pick(s, earth...)}
	for y := size.Y * s.between(0.05, 0.7); y < size.Y; y += size.Y * s.between(0.1, 0.4) {
		c.MoveTo(0, size.Y)
		rough := s.spread(2, 25)
		for x, ridge := 0.0, y; x < size.X+40; x += s.between(8, 40) {
			ridge += rough * s.NormFloat64()
			c.LineTo(x, ridge)
		}
		c.LineTo(size.X, size.Y)
		c.SetColor(s.near(pick(s, palette...), 15))
		c.Fill()
	}
	anywhere := func() r2.Vec { return vec(s.between(0, size.X), s.between(0, size.Y)) }
	for range int(size.X * s.between(0.02, 0.15)) {
		centre := anywhere()
		streak, spot := vec(s.spread(10, 120), s.spread(2, 22)), vec(s.spread(3, 25), s.spread(3, 25))
		s.addPatch(c, centre, pick(s, streak, spot))
		c.SetColor(faded(s.near(pick(s, palette...), 25), s.between(0.3, 1)))
		c.Fill()
	}
	for range int(size.X * s.between(0, 0.02)) {
		s.paintStems(c, anywhere(), pick(s, pick(s, palette...), pick(s, earth...), faded(white, s.between(0.1, 0.5))))
	}
	for range int(size.X * s.between(0, 0.014)) {
		plant, at := s.clip(pick(s, s.kit.plants, s.kit.plants, s.kit.animals), s.spread(40, 300)), anywhere()
		s.tint(plant, pick(s, pick(s, palette...), pick(s, earth...)), s.between(0.4, 1))
		c.DrawImageAnchored(plant, int(at.X), int(at.Y), 0.5, 0.5)
	}
}

// addPatch adds a ragged ellipse to the path.
func (s *sketcher) addPatch(c *gg.Context, centre, radii r2.Vec) {
	c.NewSubPath()
	for angle := 0.0; angle < 2*math.Pi; angle += s.between(0.15, 0.5) {
		reach := s.between(0.6, 1.2)
		c.LineTo(centre.X+reach*radii.X*math.Cos(angle), centre.Y+reach*radii.Y*math.Sin(angle))
	}
}

// paintStems draws a bunch of lines with no heads: trunks, weeds, ripples or rays.
func (s *sketcher) paintStems(c *gg.Context, at r2.Vec, ink color.NRGBA) {
	along, width := pick(s, vec(0, -1), vec(0, -1), vec(1, 0)), s.spread(1, 16)
	for range 1 + s.IntN(5) {
		from, length := step(at, s.anyDirection(), s.between(0, 40)), s.spread(25, 260)
		wander := func(share float64) r2.Vec {
			return step(step(from, along, share*length), s.anyDirection(), length/8)
		}
		c.NewSubPath()
		for _, p := range bezier(from, wander(0.3), wander(0.6), wander(1)) {
			c.LineTo(p.X, p.Y)
		}
	}
	c.SetColor(ink)
	c.SetLineWidth(width)
	c.Stroke()
}

// paintClutter adds lines that are no arrows, and the print that shows through from the back of a page.
func (s *sketcher) paintClutter() {
	ink := s.against(s.style.ground, 40)
	if s.chance(0.15) {
		trace(s.canvas, grown(r2.Box{Max: s.size}, -s.between(1, 8)), pick(s, rectangle, rounded))
		s.stroke(ink, s.between(1, 4))
	}
	if s.Family == plain && s.chance(0.1) {
		s.canvas.SetDash(pick(s, nil, []float64{6, 5})...)
		for y := s.size.Y / 5; y < s.size.Y; y += s.size.Y / s.between(3, 5) {
			s.line(vec(0, y), vec(s.size.X, y))
		}
		s.stroke(ink, s.between(0.7, 2))
		s.canvas.SetDash()
	}
	if s.Family == plain && s.chance(0.06) {
		s.canvas.SetFontFace(newFace(s.style.text.font, s.between(14, 26)))
		s.canvas.SetColor(faded(black, s.between(0.02, 0.06)))
		for y := s.between(0, s.size.Y/2); y < s.size.Y; y += 32 {
			s.canvas.DrawString(pick(s, captions...)+" "+pick(s, captions...), s.between(0, s.size.X/2), y)
		}
	}
}
