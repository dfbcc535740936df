package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func fillRandomly(random *rand.Rand, values []float32) []float32 {
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

// byDefinition is one output of a convolution.
func byDefinition(l *Layer, in *Tensor, x, y, output int) (sum float64) {
	weights := l.weights[output/tileOutputs*tileOutputs*l.Window*l.Window*l.Inputs+output%tileOutputs:]
	for at := range l.Window * l.Window {
		inX, inY := x*l.Stride+at%l.Window-min(l.Window-1, 1), y*l.Stride+at/l.Window-min(l.Window-1, 1)
		if inX < 0 || inY < 0 || inX >= in.Width || inY >= in.Height {
			continue
		}
		for c, v := range in.At(inX, inY) {
			sum += float64(v) * float64(weights[(at*l.Inputs+c)*tileOutputs])
		}
	}
	return sum + float64(l.bias[output])
}

// The widths give less than a tile, whole tiles, and tiles that overlap.
func TestConvolutionsAgreeWithTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, l := range []*Layer{
		{Window: 1, Stride: 1, Inputs: 5, Outputs: 32},
		{Window: 3, Stride: 1, Inputs: 16, Outputs: 16},
		{Window: 3, Stride: 2, Inputs: 7, Outputs: 48},
		{Window: 4, Stride: 2, Inputs: 3, Outputs: 16},
	} {
		l.weights = fillRandomly(random, make([]float32, l.Window*l.Window*l.Inputs*l.Outputs))
		l.bias = fillRandomly(random, make([]float32, l.Outputs))
		for _, width := range []int{2, 12, 26} {
			in := NewTensor(width, 4, l.Inputs)
			for y := range in.Height {
				fillRandomly(random, in.Row(y))
			}
			out := l.Convolve(in, func(int, []float32) {})
			for i := range out.Width * out.Height * l.Outputs {
				x, y, output := i/l.Outputs%out.Width, i/l.Outputs/out.Width, i%l.Outputs
				got, want := float64(out.At(x, y)[output]), byDefinition(l, in, x, y, output)
				if math.Abs(got-want) > 1e-3 {
					t.Fatalf("window %d, width %d, value %d: got %g, want %g", l.Window, width, i, got, want)
				}
			}
		}
	}
}

func TestRectifyClearsOnlyNegatives(t *testing.T) {
	if got := Rectify([]float32{-2, 0, 1e-30, 3, -1e-30}); !slices.Equal(got, []float32{0, 0, 1e-30, 3, 0}) {
		t.Errorf("got %v", got)
	}
}
