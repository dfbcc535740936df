// Package ends says which label each end of an arrow belongs to.
//
// An arrow often ends at a drawing whose label is on its far side, while another label is nearer. So each pair of an
// end and a label is described by where the arrow points, where the label points, and how far apart they are by way
// of drawings (features.go, reach.go). Package match weighs all the pairs together. It learns that ends which meet at
// one drawing share a label, that an arrow's two ends do not, and that few labels go without an arrow.
package ends

import (
	_ "embed"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/arrows"
	"github.com/p3-lang/p3/runtime/diagram/internal/match"
	"github.com/p3-lang/p3/runtime/diagram/internal/neural"
	"github.com/p3-lang/p3/runtime/diagram/internal/plane"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
)

//go:embed ends.weights
var weights []byte

var networks = sync.OnceValue(func() []*neural.Layer { return neural.Load(weights) })

// End is a head or a tail.
type End struct {
	At     r2.Vec
	IsHead bool
	// Outward is the way that it points, away from its shaft.
	Outward r2.Vec
	// Chance is that of its likeliest arrow.
	Chance float64
}

// Scene has a picture's ends and labels.
type Scene struct {
	Ends   []End
	Texts  []sight.Text
	maps   *sight.Maps
	arrows []arrows.Arrow
	// endsOf has the positions in Ends of each arrow's tail and head.
	endsOf [][2]int
	// em is the usual size of letters, and room the side of the square that each label has on average.
	em, room float64
}

// NewScene gathers the ends of some arrows. There must be an arrow and a text.
func NewScene(maps *sight.Maps, found []arrows.Arrow, texts []sight.Text) *Scene {
	s := &Scene{Texts: texts, maps: maps, arrows: found, em: sight.UsualEm(texts)}
	s.room = math.Sqrt(maps.Size().X * maps.Size().Y / float64(len(texts)+1))
	type peak struct {
		number int
		isHead bool
	}
	numbers := map[peak]int{}
	add := func(p peak, at, before r2.Vec, chance float64) int {
		if _, isKnown := numbers[p]; !isKnown {
			numbers[p] = len(s.Ends)
			s.Ends = append(s.Ends, End{})
		}
		if e := &s.Ends[numbers[p]]; chance > e.Chance {
			*e = End{At: at, IsHead: p.isHead, Outward: plane.Direction(before, at), Chance: chance}
		}
		return numbers[p]
	}
	for _, a := range found {
		last := len(a.Path) - 1
		near := min(last, 5)
		s.endsOf = append(s.endsOf, [2]int{
			add(peak{a.Tail, false}, a.Path[0], a.Path[near], a.Chance),
			add(peak{a.Head, true}, a.Path[last], a.Path[last-near], a.Chance),
		})
	}
	return s
}

// Owners gives the probability of each label, for an arrow's tail and for its head.
type Owners struct{ Tail, Head []float64 }

// Owners decides them for each arrow, by the mean of several networks.
func (s *Scene) Owners() []Owners {
	table := s.Table()
	shares := make([][]float64, len(s.Ends))
	for i := range shares {
		shares[i] = make([]float64, len(s.Texts))
	}
	for layers := range slices.Chunk(networks(), match.Layers) {
		scores := table.Decide(layers)
		for i := range shares {
			floats.AddScaled(shares[i], match.Layers/float64(len(networks())), scores.Shares(i))
		}
	}
	owners := make([]Owners, len(s.arrows))
	for i, ends := range s.endsOf {
		owners[i] = Owners{Tail: shares[ends[0]], Head: shares[ends[1]]}
	}
	return owners
}

// Table has a row for each end, and a column for each label.
func (s *Scene) Table() *match.Table {
	t := &match.Table{Rows: len(s.Ends), Columns: len(s.Texts)}
	ground := newGround(s.maps, s.arrows)
	reaches := ground.reaches(s.Ends, s.Texts)
	for i, e := range s.Ends {
		for j := range s.Texts {
			t.Add(s.placeFeatures(e, j)...)
			t.Add(s.drawingFeatures(e, &s.Texts[j])...)
			t.Add(s.wayFeatures(e, j, ground, reaches[i])...)
		}
	}
	s.addKinships(t, ground)
	return t
}
