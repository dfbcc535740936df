// Package sight says what each part of a picture is: a shaft, a head, a tail, text or a drawing.
//
// A small U-Net, trained on pictures that we render, halves the picture five times and doubles it again four, so it
// gives a vector of maps for each square of two pixels. Shafts have a map for each of eight slants. Two arrows that
// cross then lie in different maps, and each can be followed through the other. The rest of the package finds the
// peaks and the regions of those maps.
package sight

import (
	"context"
	_ "embed"
	"image"
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/neural"
)

//go:embed sight.weights
var weights []byte

var network = sync.OnceValue(func() []*neural.Layer { return neural.Load(weights) })

// Map is one of the network's outputs.
type Map int

// Slants is the number of maps for shafts, which come first. They go round half a turn, from the x axis to the y axis.
const Slants = 8

// The other maps. All but the last two are probabilities.
const (
	// Head and Tail peak at the two ends of an arrow.
	Head Map = Slants + iota
	Tail
	// Line is the middle half of each line of text, and Block covers all the lines of a label.
	Line
	Block
	Drawing
	// flowX and flowY point along a shaft toward its head, and from a text toward its drawing.
	flowX
	flowY
)

// Cell is the side, in pixels, of the squares that the maps describe.
const Cell = 2

// levels is how often the network halves the picture.
const levels = 5

// Maps is what was seen in a picture.
type Maps struct {
	// Width and Height count cells.
	Width, Height int
	values        *neural.Tensor
}

// See runs the network on an opaque picture.
func See(ctx context.Context, picture *image.NRGBA) (*Maps, error) {
	layers := network()
	next := func(in *neural.Tensor, finish func(int, []float32)) *neural.Tensor {
		layer := layers[0]
		layers = layers[1:]
		return layer.Convolve(in, finish)
	}
	rectify := func(_ int, row []float32) { neural.Rectify(row) }
	keep := func(int, []float32) {}

	t := input(picture)
	var skipped [levels]*neural.Tensor
	for level := range levels {
		t = next(next(t, rectify), rectify)
		skipped[level] = t
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	t = next(t, rectify)
	for level := levels - 2; level >= 0; level-- {
		skipped[level].AddDoubled(next(t, keep))
		t = next(skipped[level], rectify)
	}
	size := picture.Rect.Size()
	return &Maps{Width: (size.X + 1) / Cell, Height: (size.Y + 1) / Cell, values: next(t, toProbabilities)}, ctx.Err()
}

// input centres the colours on zero. It repeats the last row and column up to a size that can be halved.
func input(picture *image.NRGBA) *neural.Tensor {
	const multiple = 1 << levels
	size := picture.Rect.Size()
	t := neural.NewTensor((size.X+multiple-1)/multiple*multiple, (size.Y+multiple-1)/multiple*multiple, 3)
	t.EachRow(func(y int) {
		pixels, row := picture.Pix[min(y, size.Y-1)*picture.Stride:], t.Row(y)
		for x := range t.Width {
			for c, level := range pixels[4*min(x, size.X-1):][:3] {
				row[3*x+c] = float32(level)/64 - 2
			}
		}
	})
	return t
}

func toProbabilities(_ int, row []float32) {
	const channels, negligible = 16, -7 // most values are, and exp is slow
	for i, v := range row {
		switch {
		case Map(i%channels) >= flowX:
		case v < negligible:
			row[i] = 0
		default:
			row[i] = neural.Sigmoid(v)
		}
	}
}

var nothing [flowY + 1]float32

// cell returns all the maps' values at a point, which are zero outside the picture.
func (m *Maps) cell(p r2.Vec) []float32 {
	x, y := int(p.X/Cell), int(p.Y/Cell)
	if p.X < 0 || p.Y < 0 || x >= m.Width || y >= m.Height {
		return nothing[:]
	}
	return m.values.At(x, y)
}

// At is a map's value at a point.
func (m *Maps) At(which Map, p r2.Vec) float64 { return float64(m.cell(p)[which]) }

// Shaft is the probability that a shaft passes through a point, at an angle from 0 to a whole turn.
func (m *Maps) Shaft(p r2.Vec, angle float64) float64 {
	values := m.cell(p)
	slant := angle * (Slants / math.Pi)
	before := int(slant)
	share := slant - float64(before)
	return (1-share)*float64(values[before%Slants]) + share*float64(values[(before+1)%Slants])
}

// Flow points toward the head on a shaft, and toward the drawing on a text. It is the shorter the less sure that is.
func (m *Maps) Flow(p r2.Vec) r2.Vec {
	values := m.cell(p)
	return r2.Vec{X: float64(values[flowX]), Y: float64(values[flowY])}
}

// Dim scales a map down within a box, as if the network had missed what is there.
func (m *Maps) Dim(which Map, within r2.Box, by float32) {
	for y := max(int(within.Min.Y/Cell), 0); y < min(int(within.Max.Y/Cell), m.Height); y++ {
		for x := max(int(within.Min.X/Cell), 0); x < min(int(within.Max.X/Cell), m.Width); x++ {
			m.values.At(x, y)[which] *= by
		}
	}
}

// Size is the picture's, in pixels.
func (m *Maps) Size() r2.Vec { return r2.Vec{X: float64(Cell * m.Width), Y: float64(Cell * m.Height)} }

// centre is the middle of a cell, in pixels.
func centre(x, y int) r2.Vec {
	return r2.Vec{X: Cell * (float64(x) + 0.5), Y: Cell * (float64(y) + 0.5)}
}
