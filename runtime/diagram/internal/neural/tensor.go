package neural

import "github.com/p3-lang/p3/runtime/internal/parallel"

// Tensor has a vector for each pixel of a grid.
type Tensor struct {
	Width, Height, Channels int
	// values has a border of zeros, one pixel wide.
	values []float32
}

// NewTensor returns one of zeros.
func NewTensor(width, height, channels int) *Tensor {
	return &Tensor{width, height, channels, make([]float32, (width+2)*(height+2)*channels)}
}

// from returns all the values from a pixel on, which may be in the border.
func (t *Tensor) from(x, y int) []float32 { return t.values[((y+1)*(t.Width+2)+x+1)*t.Channels:] }

// At returns a pixel's vector.
func (t *Tensor) At(x, y int) []float32 { return t.from(x, y)[:t.Channels] }

// Row returns the vectors of a row, end to end.
func (t *Tensor) Row(y int) []float32 { return t.from(0, y)[:t.Width*t.Channels] }

// EachRow calls do for each row, on all processors.
func (t *Tensor) EachRow(do func(y int)) {
	const band = 16 // neighbouring rows share their inputs
	_ = parallel.Each(parallel.Threads(0), (t.Height+band-1)/band, func(_, i int) error {
		for y := i * band; y < min((i+1)*band, t.Height); y++ {
			do(y)
		}
		return nil
	})
}

// Convolve applies the layer, and then finish to each row while that is still in the cache.
func (l *Layer) Convolve(in *Tensor, finish func(y int, row []float32)) *Tensor {
	out := NewTensor(in.Width/l.Stride, in.Height/l.Stride, l.Outputs)
	reach := min(l.Window-1, 1) // how far a window starts before its pixel
	out.EachRow(func(y int) {
		l.row(out.Row(y), in.from(-reach, y*l.Stride-reach), out.Width, (in.Width+2)*in.Channels)
		finish(y, out.Row(y))
	})
	return out
}

// AddDoubled adds a tensor of half the width and height, with each of its pixels repeated four times.
func (t *Tensor) AddDoubled(half *Tensor) {
	t.EachRow(func(y int) {
		for x := range t.Width {
			sum := t.At(x, y)
			for c, v := range half.At(x/2, y/2) {
				sum[c] += v
			}
		}
	})
}
