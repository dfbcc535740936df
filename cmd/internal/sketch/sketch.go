// Package sketch draws diagrams whose content is known, to train and to measure the reader of pictures.
//
// A sketch takes a graph and invents the rest. It picks one of four families: a layout by Graphviz, nodes scattered on
// a plain ground, drawings in a painted scene, or a row of cards. It then draws a style at random (style.go), places
// the nodes (layout.go), routes each arrow by trying random curves until one is clear (route.go), paints it all, and
// spoils the result as scanning and compression do (wear.go). What was drawn where comes back as the truth.
package sketch

import (
	"image"
	"math/rand/v2"

	"github.com/fogleman/gg"
	"gonum.org/v1/gonum/spatial/r2"
)

// Graph is what to draw. Each link has the positions in Names of its tail and its head.
type Graph struct {
	Names []string
	Links [][2]int
}

// Sketch is a picture with the truth about it.
type Sketch struct {
	Picture image.Image `json:"-"`
	// Drawings is opaque wherever a node's drawing is.
	Drawings image.Image `json:"-"`
	Family   string
	Labels   []Label
	Arrows   []Arrow
}

// Label is a text that was drawn.
type Label struct {
	Text  string
	Box   r2.Box
	Lines []r2.Box
	// Toward is the direction of the drawing that it names, or zero.
	Toward r2.Vec
}

// Arrow is one that was drawn. From and To are positions in Labels, or -1 for a drawing with no label.
type Arrow struct {
	From, To int
	// Path runs from the tail to the tip.
	Path []r2.Vec
}

// sketcher holds one picture while it is made.
type sketcher struct {
	*rand.Rand
	*Sketch
	kit      *Kit
	style    style
	size     r2.Vec
	nodes    []*node
	routes   []route
	canvas   *gg.Context
	drawings *gg.Context
}

// The families of pictures.
const (
	tool  = "tool"
	plain = "plain"
	scene = "scene"
	cards = "cards"
)

// Draw makes a picture of a graph. Links and nodes for which there is no room are left out.
func (k *Kit) Draw(random *rand.Rand, g Graph) (*Sketch, error) {
	s := &sketcher{Rand: random, Sketch: &Sketch{}, kit: k}
	s.Family = pick(s, tool, tool, tool, plain, plain, plain, plain, plain, plain, scene, scene, scene, scene, cards)
	s.style = s.newStyle()
	switch s.Family {
	case tool:
		if err := s.layOutByGraphviz(g); err != nil {
			return nil, err
		}
	case cards:
		s.layOutInARow(g)
	default:
		s.scatter(g)
		s.routeAll(g.Links)
	}
	s.dropUnlinked()
	s.paint()
	return s.Sketch, nil
}

func (s *sketcher) paintBehindLabels() {
	s.canvas = gg.NewContext(int(s.size.X), int(s.size.Y))
	s.drawings = gg.NewContext(int(s.size.X), int(s.size.Y))
	s.paintGround()
	s.paintClutter()
	for _, n := range s.nodes {
		s.paintDrawing(n)
	}
	for _, r := range s.routes {
		s.paintArrow(r)
	}
}

func (s *sketcher) paint() {
	s.paintBehindLabels()
	for _, n := range s.nodes {
		s.paintLabel(n)
	}
	s.paintCaptions()
	for _, r := range s.routes {
		s.noteArrow(r)
	}
	s.Picture = s.worn(s.canvas.Image())
	s.Drawings = s.drawings.Image()
}
