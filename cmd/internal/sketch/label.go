package sketch

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/image/font"
	"gonum.org/v1/gonum/spatial/r2"
)

func (s *sketcher) paintLabel(n *node) {
	if n.plate.Empty() {
		return
	}
	t := &s.style.text
	if t.leader && n.art != nil {
		s.line(step(n.plate.Center(), n.side, -n.plateReach()), mix(n.body.Center(), n.plate.Center(), 0.2))
		s.stroke(t.ink, 1)
	}
	if n.outline != bare {
		s.paintPlate(n)
	} else if s.Family == plain && s.chance(0.04) { // someone has marked it
		trace(s.canvas, grown(n.plate, s.between(0, 3)), rectangle)
		s.stroke(s.shade(0, 255), 2)
	}
	n.label = len(s.Labels)
	s.Labels = append(s.Labels, s.paintText(n.lines, n.plate.Center(), n.turn))
	s.Labels[n.label].Toward = r2.Scale(-1, n.side)
}

// plateReach is the distance from a plate's middle to its edge that faces the drawing.
func (n *node) plateReach() float64 { return math.Abs(r2.Dot(n.plate.Size(), n.side)) / 2 }

func (s *sketcher) paintPlate(n *node) {
	t := &s.style.text
	fill := t.fill
	if t.manyFills {
		fill = s.against(t.ink, 100)
	}
	s.canvas.SetColor(fill)
	if t.pointer && n.art != nil {
		sideways := across(n.side)
		leeway := math.Abs(r2.Dot(n.plate.Size(), sideways))/2 - 8
		shift := min(max(r2.Dot(r2.Sub(n.body.Center(), n.plate.Center()), sideways), -leeway), leeway)
		base := step(step(n.plate.Center(), n.side, -n.plateReach()), sideways, shift)
		size := t.size * s.between(0.3, 0.5)
		s.line(step(base, sideways, size), step(base, n.side, -size), step(base, sideways, -size))
		s.canvas.Fill()
	}
	trace(s.canvas, n.plate, n.outline)
	s.canvas.FillPreserve()
	s.stroke(t.border, min(s.style.arrow.width, 2.5))
}

// paintText draws lines around a centre, turned by an angle.
func (s *sketcher) paintText(lines []string, centre r2.Vec, turn float64) Label {
	t := &s.style.text
	label := Label{Text: strings.Join(lines, " ")}
	size := s.textSize(lines)
	s.canvas.Push()
	defer s.canvas.Pop()
	s.canvas.RotateAbout(turn, centre.X, centre.Y)
	s.canvas.SetFontFace(t.face)
	s.canvas.SetColor(t.ink)
	for i, line := range lines {
		width := float64(font.MeasureString(t.face, line).Ceil())
		corner := vec(centre.X-width/2, centre.Y-size.Y/2+float64(i)*t.size*t.leading)
		if t.flushLeft {
			corner.X = centre.X - size.X/2
		}
		s.canvas.DrawString(line, corner.X, corner.Y+0.8*t.size)
		opposite := r2.Add(corner, vec(width, t.size))
		box := r2.Box{Min: r2.Rotate(corner, turn, centre), Max: r2.Rotate(opposite, turn, centre)}.Canon()
		label.Lines = append(label.Lines, box)
		label.Box = label.Box.Union(box)
	}
	return label
}

var captions = []string{
	"A food web", "Who eats whom", "Figure 3.2", "Energy flow in an ecosystem", "Producers", "Primary consumers",
	"Top predators", "Level 2", "Key", "Life in a pond", "Not drawn to scale", "www.example.org",
	"A", "(b)", "eaten by",
}

// paintCaptions writes texts that name no node, wherever there is room: mostly at an edge.
func (s *sketcher) paintCaptions() {
	t := &s.style.text
	count := pick(s, 0, 0, 1, 1, 2, 4)
	if s.Family == scene && s.chance(0.7) {
		count = 0
	}
	own, ownFont, ownInk := t.size, t.font, t.ink
	for range count {
		t.size = min(max(own*pick(s, 1, s.between(0.7, 1.4), s.between(1.2, 2.6)), 10), 56)
		t.face, t.ink = newFace(pick(s, ownFont, pick(s, s.kit.fonts...)), t.size), s.against(s.style.ground, 100)
		if t.plate == bare && s.chance(0.6) {
			t.ink = ownInk
		}
		lines := wrapped(pick(s, captions...), pick(s, 12, 40, 40))
		size := s.textSize(lines)
		for range 12 {
			p := s.anywhere()
			at := pick(s, p, vec(p.X, size.Y), vec(p.X, s.size.Y-size.Y), vec(size.X/2+6, p.Y))
			if len(s.Labels) > 0 && s.chance(0.3) { // close under another text, but out of line with it
				above := pick(s, s.Labels...).Box
				at = vec(above.Center().X+pick(s, -1, 1.0)*s.between(15, 60), above.Max.Y+size.Y/2+s.between(4, 14))
			}
			if s.isFree(grown(boxAround(at, size), 2)) {
				s.Labels = append(s.Labels, s.paintText(lines, at, 0))
				break
			}
		}
	}
}

func (s *sketcher) isFree(b r2.Box) bool {
	picture := r2.Box{Max: s.size}
	return picture.Contains(b.Min) && picture.Contains(b.Max) &&
		!slices.ContainsFunc(s.nodes, func(n *node) bool { return overlap(b, n.bounds()) }) &&
		!slices.ContainsFunc(s.Labels, func(l Label) bool { return overlap(b, l.Box) }) &&
		!slices.ContainsFunc(s.routes, func(r route) bool { return slices.ContainsFunc(r.path, b.Contains) })
}
