// Package neural runs the layers of small trained networks.
//
// There is one kind of layer, a convolution, of which a dense layer is the case of one pixel. Values are stored pixel
// by pixel with a border of zeros, so each row of a window is one run of memory. All the arithmetic is then in tile,
// which multiplies such runs for six pixels by the weights of sixteen outputs, and which has a version in AVX2.
package neural

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
)

// A tile is this many pixels by this many outputs.
const (
	tilePixels  = 6
	tileOutputs = 16
)

// Layer is a convolution with a square window.
type Layer struct {
	Window, Stride, Inputs, Outputs int
	// weights has, for each sixteen outputs, a row of sixteen for each value in the window.
	weights, bias []float32
}

// Load reads the layers that the training script wrote. They are part of the program, so a fault in them is a bug.
func Load(file []byte) (layers []*Layer) {
	r := bytes.NewReader(file)
	read := func(into any) {
		if err := binary.Read(r, binary.LittleEndian, into); err != nil {
			panic(fmt.Sprintf("layer %d of a network: %v", len(layers), err))
		}
	}
	for r.Len() > 0 {
		var sizes [4]int32
		read(&sizes)
		l := &Layer{Window: int(sizes[0]), Stride: int(sizes[1]), Inputs: int(sizes[2]), Outputs: int(sizes[3])}
		l.weights = make([]float32, l.Window*l.Window*l.Inputs*l.Outputs)
		l.bias = make([]float32, l.Outputs)
		read(l.weights)
		read(l.bias)
		layers = append(layers, l)
	}
	return layers
}

// Dense applies a layer whose window is one pixel to a list of vectors, which lie end to end.
func (l *Layer) Dense(in []float32) []float32 {
	count := len(in) / l.Inputs
	out := make([]float32, count*l.Outputs)
	l.row(out, in, count, 0)
	return out
}

// row fills the outputs of some pixels side by side. in starts at the first one's window, whose rows are rowStep apart.
func (l *Layer) row(out, in []float32, pixels, rowStep int) {
	t := tiling{
		outStep: l.Outputs,
		inStep:  l.Stride * l.Inputs,
		rowStep: rowStep,
		rows:    l.Window,
		run:     l.Window * l.Inputs,
	}
	for first := 0; first < l.Outputs; first += tileOutputs {
		weights, bias := l.weights[first*t.rows*t.run:], l.bias[first:]
		if pixels < tilePixels {
			t.plain(out[first:], in, weights, bias, pixels)
			continue
		}
		for start := 0; start < pixels; start += tilePixels {
			x := min(start, pixels-tilePixels) // the last tile overlaps the one before it
			t.tile(out[x*t.outStep+first:], in[x*t.inStep:], weights, bias)
		}
	}
}

// tiling says where a tile's values are.
type tiling struct{ outStep, inStep, rowStep, rows, run int }

// plain is tile in Go, for any number of pixels.
func (t *tiling) plain(out, in, weights, bias []float32, pixels int) {
	for x := range pixels {
		for first := 0; first < tileOutputs; first += 8 { // eight sums stay in registers
			b := bias[first : first+8]
			s0, s1, s2, s3, s4, s5, s6, s7 := b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7]
			at := first
			for row := range t.rows {
				for _, v := range in[x*t.inStep+row*t.rowStep:][:t.run] {
					w := weights[at : at+8]
					s0, s1, s2, s3 = s0+v*w[0], s1+v*w[1], s2+v*w[2], s3+v*w[3]
					s4, s5, s6, s7 = s4+v*w[4], s5+v*w[5], s6+v*w[6], s7+v*w[7]
					at += tileOutputs
				}
			}
			copy(out[x*t.outStep+first:], []float32{s0, s1, s2, s3, s4, s5, s6, s7})
		}
	}
}

// Rectify sets the negative values to zero, and returns them all.
func Rectify(values []float32) []float32 {
	for i, v := range values {
		// This clears all the bits if the sign is set. A branch would be guessed wrong half the time.
		bits := math.Float32bits(v)
		values[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
	return values
}

// Sigmoid turns a log of odds into a probability.
func Sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(float64(-x)))) }
