package sketch

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/disintegration/imaging"
	"gonum.org/v1/gonum/spatial/r2"
)

// Layout says where the parts of some other picture are.
type Layout struct {
	Texts    []Label
	Drawings []r2.Box
	// Arrows each run from a tail to a tip.
	Arrows [][]r2.Vec
}

// Redraw paints a layout in a random plain style. The sketch has only the picture, since the caller has the truth.
func (k *Kit) Redraw(random *rand.Rand, layout Layout) *Sketch {
	s := &sketcher{Rand: random, Sketch: &Sketch{Family: plain}, kit: k}
	s.style = s.newStyle()
	for s.style.arrow.width > 4 || s.style.text.plate != bare { // the layout has no room for those
		s.style = s.newStyle()
	}
	for _, body := range layout.Drawings {
		width, height := int(max(body.Size().X, 4)), int(max(body.Size().Y, 4))
		art := imaging.Resize(s.newArt(float64(max(width, height, 16)), bare), width, height, imaging.Linear)
		s.nodes = append(s.nodes, &node{art: art, body: body})
	}
	for _, text := range layout.Texts {
		s.nodes = append(s.nodes, &node{plate: text.Box})
	}
	isInText := func(p r2.Vec) bool {
		return slices.ContainsFunc(layout.Texts, func(text Label) bool { return text.Box.Contains(p) })
	}
	for _, path := range layout.Arrows {
		path = paced(path)
		for len(path) > 0 && isInText(path[len(path)-1]) {
			path = path[:len(path)-1]
		}
		if len(path) > 3 {
			s.routes = append(s.routes, route{path: path})
		}
	}
	s.fit(8)
	s.paintBehindLabels()
	for i, text := range layout.Texts {
		s.paintToFit(text.Text, s.nodes[len(layout.Drawings)+i].plate)
	}
	s.Picture = s.canvas.Image()
	return s.Sketch
}

// paintToFit writes a text as large as a box allows, on as many lines as suits that.
func (s *sketcher) paintToFit(text string, box r2.Box) {
	t := &s.style.text
	var best []string
	largest := 0.0
	for _, width := range []int{100, 30, 20, 12, 1} {
		lines := wrapped(text, width)
		size := s.textSize(lines)
		if scale := min(box.Size().X/size.X, box.Size().Y/size.Y); scale > 1.1*largest && !math.IsInf(scale, 0) {
			best, largest = lines, scale
		}
	}
	t.size = max(t.size*largest, 10)
	t.face = newFace(t.font, t.size)
	// Our art and arrows are not the original's, and would hide what it did not.
	trace(s.canvas, boxAround(box.Center(), s.textSize(best)), rectangle)
	s.canvas.SetColor(s.style.ground)
	s.canvas.Fill()
	s.paintText(best, box.Center(), 0)
}
