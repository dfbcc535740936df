package sketch

import (
	"image"
	"math"
	"strings"

	"golang.org/x/image/font"
	"gonum.org/v1/gonum/spatial/r2"
)

// node is a name, a drawing, or both.
type node struct {
	lines []string
	// plate is the label with its padding. It is empty for a drawing with no label.
	plate   r2.Box
	outline shape
	// turn is the angle of the text: none, or a quarter either way.
	turn float64
	// art fills body, which is empty for a name with no drawing.
	art   *image.NRGBA
	body  r2.Box
	frame shape
	// side is the direction from the drawing to its label.
	side r2.Vec
	// label is its position in the truth, once it is painted.
	label int
}

// newNode makes one around the origin.
func (s *sketcher) newNode(name string) *node {
	t := &s.style.text
	n := &node{lines: wrapped(t.spell(name), t.wrapAt), outline: t.plate, frame: s.style.frame, label: -1}
	size := r2.Add(s.textSize(n.lines), vec(2*t.padding, 1.4*t.padding))
	switch t.plate {
	case bare:
		size = r2.Add(s.textSize(n.lines), vec(4, 2))
	case ellipse, hexagon:
		size = r2.Scale(1.2, size)
	case diamond:
		size = r2.Add(size, s.textSize(n.lines))
	}
	if s.Family == plain && s.chance(0.04) {
		n.turn, size = pick(s, -math.Pi/2, -math.Pi/2, math.Pi/2), vec(size.Y, size.X)
	}
	n.plate = boxAround(r2.Vec{}, size)
	if s.chance(s.style.drawn) {
		s.addDrawing(n)
	}
	return n
}

// wrapped breaks a text into lines of about some width.
func wrapped(text string, width int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func (s *sketcher) textSize(lines []string) r2.Vec {
	t := &s.style.text
	width := 0
	for _, line := range lines {
		width = max(width, font.MeasureString(t.face, line).Ceil())
	}
	return vec(float64(width), t.size*(1+t.leading*float64(len(lines)-1)))
}

// addDrawing gives a node a drawing, and slides its label out until the two are apart.
func (s *sketcher) addDrawing(n *node) {
	side := min(max(s.style.drawingSide*math.Exp(s.style.sizeSpread*s.NormFloat64()), 35), 320)
	if s.Family == scene && s.chance(0.12) {
		n.frame, side = ellipse, s.between(60, 95)
	}
	n.art = s.newArt(side, n.frame)
	n.body = boxAround(r2.Vec{}, vec(float64(n.art.Rect.Dx()), float64(n.art.Rect.Dy())))
	n.side = s.style.side
	if n.side == (r2.Vec{}) || s.Family != cards && s.chance(0.15) {
		n.side = pick(s, vec(0, 1), vec(0, 1), vec(0, -1), vec(1, 0), vec(-1, 0))
	}
	if s.style.side == (r2.Vec{}) {
		breadth := math.Abs(r2.Dot(n.body.Size(), across(n.side)))
		n.plate = n.plate.Add(r2.Scale(s.between(-0.4, 0.4)*breadth, across(n.side)))
	}
	for n.artMeets(n.plate) {
		n.plate = n.plate.Add(r2.Scale(3, n.side))
	}
	gap := s.style.gap * s.between(0.5, 1.5)
	if s.style.text.leader {
		gap += s.between(15, 35)
	}
	n.plate = n.plate.Add(r2.Scale(gap, n.side))
	if s.Family == plain && s.chance(0.02) {
		n.plate = r2.Box{}
	}
}

func (n *node) artMeets(b r2.Box) bool {
	for y := b.Min.Y; y <= b.Max.Y; y += 4 {
		for x := b.Min.X; x <= b.Max.X; x += 4 {
			if n.inArt(vec(x, y)) {
				return true
			}
		}
	}
	return false
}

func (n *node) inArt(p r2.Vec) bool {
	return n.art != nil && n.art.NRGBAAt(int(p.X-n.body.Min.X), int(p.Y-n.body.Min.Y)).A > 100
}

func (n *node) inPlate(p r2.Vec) bool {
	return !n.plate.Empty() && n.plate.Contains(p) && (n.outline != ellipse || inEllipse(n.plate, p))
}

// covers reports whether the node comes within about some distance of p.
func (n *node) covers(p r2.Vec, within float64) bool {
	if !grown(n.bounds(), within).Contains(p) {
		return false
	}
	for i := range 8 {
		if q := step(p, heading(float64(i)*math.Pi/4), within); n.inArt(q) || n.inPlate(q) {
			return true
		}
	}
	return n.inArt(p) || n.inPlate(p)
}

func (n *node) bounds() r2.Box { return n.body.Union(n.plate) }

func (n *node) move(by r2.Vec) {
	n.plate, n.body = n.plate.Add(by), n.body.Add(by)
}
