// Package arrows joins the heads that were seen in a picture to their tails.
//
// From each head, a search for cheapest paths walks back along the maps of shafts, with a place and a direction as its
// state (trace.go). Going straight through a crossing is cheap, and a corner is dear but possible, as is passing
// behind a label (tunnel.go). That gives a path to each tail that the head might have. Package match then weighs the
// paths together (features.go), since a tail that one head surely has is seldom another's. It may be, where an arrow
// forks; and arrows that merge share a head.
package arrows

import (
	"context"
	_ "embed"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/match"
	"github.com/p3-lang/p3/runtime/diagram/internal/neural"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
	"github.com/p3-lang/p3/runtime/internal/parallel"
)

//go:embed arrows.weights
var weights []byte

var network = sync.OnceValue(func() []*neural.Layer { return neural.Load(weights) })

// Arrow is a head and a tail that may be joined.
type Arrow struct {
	// Head and Tail are positions in the lists of Candidates.
	Head, Tail int
	// Path runs from the tail to the head.
	Path   []r2.Vec
	Chance float64
}

// Candidates has the heads and tails of a picture, and the paths between them.
type Candidates struct {
	Heads, Tails []sight.Peak
	maps         *sight.Maps
	texts        []sight.Text
	// paths has, by head and then by tail, the cheapest path or nil.
	paths [][]*path
}

const (
	// leastPeak is the score from which a head or a tail is considered, and mostPeaks how many of each are.
	leastPeak = 0.07
	mostPeaks = 250
	// leastChance is the probability from which an arrow is kept.
	leastChance = 0.04
)

// Trace follows each head back.
func Trace(ctx context.Context, maps *sight.Maps, texts []sight.Text) (*Candidates, error) {
	peaks := func(which sight.Map) []sight.Peak {
		all := maps.Peaks(which, leastPeak)
		return all[:min(len(all), mostPeaks)]
	}
	c := &Candidates{Heads: peaks(sight.Head), Tails: peaks(sight.Tail), maps: maps, texts: texts}
	c.paths = make([][]*path, len(c.Heads))
	tracers := make([]*tracer, parallel.Threads(0))
	tailAt := indexTails(maps, c.Tails)
	err := parallel.Each(len(tracers), len(c.Heads), func(thread, i int) error {
		if tracers[thread] == nil {
			tracers[thread] = newTracer(maps, c.Tails, tailAt)
		}
		c.paths[i] = tracers[thread].trace(c.Heads[i])
		return ctx.Err()
	})
	return c, err
}

// Arrows lists those that are likely enough to matter, in the order of their heads.
func (c *Candidates) Arrows() (arrows []Arrow) {
	if len(c.Heads) == 0 || len(c.Tails) == 0 {
		return nil
	}
	scores := c.Table().Decide(network())
	for head, paths := range c.paths {
		for tail, p := range paths {
			if chance := scores.Chance(head, tail); p != nil && chance >= leastChance {
				points := slices.Clone(p.points)
				slices.Reverse(points)
				arrows = append(arrows, Arrow{Head: head, Tail: tail, Path: points, Chance: chance})
			}
		}
	}
	return arrows
}

// Table has a row for each head, and a column for each tail.
func (c *Candidates) Table() *match.Table {
	t := &match.Table{Rows: len(c.Heads), Columns: len(c.Tails)}
	for head, paths := range c.paths {
		for tail := range paths {
			t.Add(c.features(head, tail)...)
		}
	}
	t.AddKinship(c.nearness)
	return t
}
