package sketch

import (
	"image"
	"image/color"
	"math"

	"github.com/disintegration/imaging"
	"github.com/fogleman/gg"
	"gonum.org/v1/gonum/spatial/r2"
)

// finish is how clip art is made to look.
type finish int

const (
	coloured finish = iota
	// grainy is like a photograph, and outlined like a drawing in ink.
	grainy
	outlined
)

// clip picks a piece of art, and gives its longer side a length.
func (s *sketcher) clip(from []func() *image.NRGBA, side float64) *image.NRGBA {
	art := pick(s, from...)()
	for art == nil {
		art = pick(s, from...)()
	}
	scale := side / float64(max(art.Rect.Dx(), art.Rect.Dy()))
	width, height := scale*float64(art.Rect.Dx()), scale*float64(art.Rect.Dy())
	if s.chance(0.4) {
		height *= s.between(0.45, 1) // most animals are longer than they are tall
	}
	art = imaging.Resize(art, int(max(width, 8)), int(max(height, 8)), imaging.Linear)
	if s.chance(0.5) {
		art = imaging.FlipH(art)
	}
	if s.chance(0.5) {
		s.tint(art, pick(s, earth...), s.between(0.3, 0.9))
	}
	return art
}

// tint moves a picture's colours toward the shades of one.
func (s *sketcher) tint(art *image.NRGBA, to color.NRGBA, share float64) {
	for i := 0; i < len(art.Pix); i += 4 {
		light := 0.4 + luma(color.NRGBA{R: art.Pix[i], G: art.Pix[i+1], B: art.Pix[i+2]})/200
		for c, level := range []uint8{to.R, to.G, to.B} {
			art.Pix[i+c] = uint8(min((1-share)*float64(art.Pix[i+c])+share*light*float64(level), 255))
		}
	}
}

// newArt makes a node's drawing.
func (s *sketcher) newArt(side float64, frame shape) *image.NRGBA {
	from := pick(s, s.kit.animals, s.kit.animals, s.kit.animals, s.kit.plants)
	if frame != bare {
		return s.framed(s.clip(from, 0.85*side), side, frame)
	}
	art := s.clip(from, side)
	switch s.style.finish {
	case grainy:
		s.addGrain(art, s.between(8, 45))
		art = imaging.Blur(art, s.between(0, 0.9))
	case outlined:
		s.outline(art)
	}
	return art
}

func (s *sketcher) addGrain(art *image.NRGBA, strength float64) {
	for i := 0; i < len(art.Pix); i += 4 {
		noise := strength * s.NormFloat64()
		for c := range 3 {
			art.Pix[i+c] = uint8(min(max(float64(art.Pix[i+c])+noise, 0), 255))
		}
	}
}

// outline keeps only a picture's edges, in ink on the ground's colour.
func (s *sketcher) outline(art *image.NRGBA) {
	source := imaging.Clone(art)
	level := func(x, y int) float64 {
		c := source.NRGBAAt(x, y)
		return float64(c.A) / 255 * (luma(c) + 250)
	}
	ground, gain := s.style.ground, s.between(0.006, 0.02)
	for y := range art.Rect.Dy() {
		for x := range art.Rect.Dx() {
			edge := math.Hypot(level(x+1, y)-level(x-1, y), level(x, y+1)-level(x, y-1))
			light := 1 - min(max(edge-25, 0)*gain, 0.92)
			dim := func(level uint8) uint8 { return uint8(light * float64(level)) }
			art.SetNRGBA(x, y, color.NRGBA{dim(ground.R), dim(ground.G), dim(ground.B), source.NRGBAAt(x, y).A})
		}
	}
}

// framed puts art before a small scene of its own, within an outline.
func (s *sketcher) framed(art *image.NRGBA, side float64, frame shape) *image.NRGBA {
	size := vec(side, side)
	if frame != ellipse && s.Family != cards {
		size.Y *= s.between(0.65, 1)
	}
	inner := gg.NewContext(int(size.X), int(size.Y))
	inner.SetColor(pick(s, white, s.shade(100, 255)))
	inner.Clear()
	if s.chance(0.7) {
		s.paintLandscape(inner)
	}
	inner.DrawImageAnchored(art, inner.Width()/2, inner.Height()/2, 0.5, 0.5)
	c := gg.NewContext(inner.Width(), inner.Height())
	trace(c, grown(r2.Box{Max: size}, -2), frame)
	c.SetFillStyle(gg.NewSurfacePattern(inner.Image(), gg.RepeatNone))
	c.FillPreserve()
	c.SetColor(pick(s, s.style.arrow.ink, s.style.text.border))
	c.SetLineWidth(min(s.style.arrow.width, 4))
	c.Stroke()
	return imaging.Clone(c.Image())
}

// trace adds an outline to the canvas's path.
func trace(c *gg.Context, b r2.Box, outline shape) {
	size := b.Size()
	switch outline {
	case ellipse:
		c.DrawEllipse(b.Center().X, b.Center().Y, size.X/2, size.Y/2)
	case hexagon, diamond:
		slope := min(size.Y/2, size.X/4)
		if outline == diamond {
			slope = size.X / 2
		}
		c.MoveTo(b.Min.X, b.Center().Y)
		c.LineTo(b.Min.X+slope, b.Min.Y)
		c.LineTo(b.Max.X-slope, b.Min.Y)
		c.LineTo(b.Max.X, b.Center().Y)
		c.LineTo(b.Max.X-slope, b.Max.Y)
		c.LineTo(b.Min.X+slope, b.Max.Y)
		c.ClosePath()
	case rounded:
		c.DrawRoundedRectangle(b.Min.X, b.Min.Y, size.X, size.Y, min(size.X/4, size.Y/4, 9))
	default:
		c.DrawRectangle(b.Min.X, b.Min.Y, size.X, size.Y)
	}
}

func (s *sketcher) paintDrawing(n *node) {
	if n.art == nil {
		return
	}
	if s.Family == cards && n.frame != bare {
		trace(s.canvas, grown(n.body.Union(grown(n.plate, 4)), -1), rounded)
		s.stroke(s.grey(150, 220), s.between(1, 2))
	}
	if s.Family == scene && n.frame == ellipse && s.chance(0.7) {
		s.paintMagnifier(n.body)
	}
	if s.Family == plain && s.chance(0.04) { // someone has marked it
		trace(s.canvas, grown(n.body, s.between(0, 5)), rectangle)
		s.stroke(s.shade(0, 255), s.between(1, 2.5))
	}
	art := n.art
	if s.Family == scene && n.frame == bare && s.chance(0.3) {
		art = s.camouflaged(n)
	}
	s.canvas.DrawImage(art, int(n.body.Min.X), int(n.body.Min.Y))
	s.drawings.DrawImage(n.art, int(n.body.Min.X), int(n.body.Min.Y))
}

// camouflaged is a node's drawing in flat shades of what is behind it.
func (s *sketcher) camouflaged(n *node) *image.NRGBA {
	behind := color.NRGBAModel.Convert(s.canvas.Image().At(int(n.core().X), int(n.core().Y))).(color.NRGBA)
	behind.A = 255
	flat := imaging.New(n.art.Rect.Dx(), n.art.Rect.Dy(), s.near(behind, 25))
	art := imaging.Overlay(flat, n.art, image.Point{}, s.between(0, 0.2))
	for i := 3; i < len(art.Pix); i += 4 {
		art.Pix[i] = n.art.Pix[i]
	}
	return art
}

// paintMagnifier joins a round inset to the spot that it enlarges, in the arrows' own ink.
func (s *sketcher) paintMagnifier(inset r2.Box) {
	radius, toward := inset.Size().X/2, s.anyDirection()
	spot := step(inset.Center(), toward, radius*s.between(1.6, 2.2))
	for _, side := range []float64{-0.7, 0.7} {
		s.line(step(inset.Center(), across(toward), side*radius), step(spot, across(toward), side*5))
	}
	s.canvas.DrawCircle(spot.X, spot.Y, 6)
	s.stroke(s.style.arrow.ink, min(s.style.arrow.width, 3.5))
}

// line adds a line of several pieces to the canvas's path.
func (s *sketcher) line(points ...r2.Vec) {
	s.canvas.NewSubPath()
	for _, p := range points {
		s.canvas.LineTo(p.X, p.Y)
	}
}

func (s *sketcher) stroke(ink color.NRGBA, width float64) {
	s.canvas.SetColor(ink)
	s.canvas.SetLineWidth(width)
	s.canvas.Stroke()
}
