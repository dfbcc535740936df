package ends

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/arrows"
	"github.com/p3-lang/p3/runtime/diagram/internal/plane"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
	"github.com/p3-lang/p3/runtime/internal/parallel"
)

const (
	// square is the side, in pixels, of the ground's squares.
	square = 8
	// A square of bare ground costs 1 to cross, one of a drawing drawingCost, and one with a shaft shaftCost more.
	drawingCost = 0.12
	shaftCost   = 4
	// farthest is the cost at which a search gives up.
	farthest = 45
)

// ground is a coarse grid of what lies between the ends and the labels.
type ground struct {
	width, height  int
	drawing, shaft []float64
}

func newGround(maps *sight.Maps, found []arrows.Arrow) *ground {
	g := &ground{width: int(maps.Size().X/square) + 1, height: int(maps.Size().Y/square) + 1}
	g.drawing, g.shaft = make([]float64, g.width*g.height), make([]float64, g.width*g.height)
	for i := range g.drawing {
		g.drawing[i] = maps.At(sight.Drawing, g.centre(i))
	}
	const bareEnd = 3 // an end is not in its own way
	for _, a := range found {
		for i := bareEnd; i < len(a.Path)-bareEnd; i++ {
			at := g.index(a.Path[i])
			g.shaft[at] = max(g.shaft[at], a.Chance)
		}
	}
	return g
}

func (g *ground) centre(i int) r2.Vec {
	return r2.Vec{X: square * (float64(i%g.width) + 0.5), Y: square * (float64(i/g.width) + 0.5)}
}

// index numbers the square that is nearest to a point.
func (g *ground) index(p r2.Vec) int {
	return min(max(int(p.Y/square), 0), g.height-1)*g.width + min(max(int(p.X/square), 0), g.width-1)
}

// reaches gives, by end and then by label, the cost of the cheapest way between them.
func (g *ground) reaches(ends []End, texts []sight.Text) [][]float64 {
	reaches := make([][]float64, len(ends))
	for i := range reaches {
		reaches[i] = make([]float64, len(texts))
	}
	_ = parallel.Each(0, len(texts), func(_, j int) error { // it cannot fail
		costs := g.spread(texts[j].Box)
		for i, e := range ends {
			reaches[i][j] = costs[g.index(plane.Step(e.At, e.Outward, square))]
		}
		return nil
	})
	return reaches
}

// spread finds the cost of reaching each square from a box.
func (g *ground) spread(from r2.Box) []float64 {
	costs := slices.Repeat([]float64{farthest}, len(g.drawing))
	queue := plane.Queue{PerUnit: 1 / drawingCost}
	for y := from.Min.Y; y <= from.Max.Y; y += square / 2 {
		for x := from.Min.X; x <= from.Max.X; x += square / 2 {
			at := g.index(r2.Vec{X: x, Y: y})
			costs[at] = 0
			queue.Push(at, 0)
		}
	}
	for at, ok := queue.Pop(); ok; at, ok = queue.Pop() {
		x, y := at%g.width, at/g.width
		for _, next := range [][2]int{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
			if next[0] < 0 || next[1] < 0 || next[0] >= g.width || next[1] >= g.height {
				continue
			}
			to := next[1]*g.width + next[0]
			if cost := costs[at] + 1 - (1-drawingCost)*g.drawing[to] + shaftCost*g.shaft[to]; cost < costs[to] {
				costs[to] = cost
				queue.Push(to, cost)
			}
		}
	}
	return costs
}

// crossing is what a straight line passes over.
type crossing struct {
	// drawing is the share of it that is drawn on, and bare and shafts count squares.
	drawing, bare, shafts float64
}

func (g *ground) cross(from, to r2.Vec) (c crossing) {
	steps := math.Ceil(plane.Distance(from, to)/square) + 1
	for i := range int(steps) {
		at := g.index(plane.Step(from, r2.Sub(to, from), (float64(i)+0.5)/steps))
		c.drawing += g.drawing[at] / steps
		c.bare += 1 - g.drawing[at]
		c.shafts += g.shaft[at]
	}
	return c
}
