// Package learn has the optimisers that training uses.
//
// An Optimiser climbs a gradient by stochastic ascent, plain or with AdaGrad, with clipping, an L2 penalty and
// averaging. A step costs only as much as the gradient's own features, however many weights there are: the penalty is
// applied once an epoch, and the mean of the weights is kept as a lag behind them that changes only when they do.
// A Minimiser is for small, smooth problems that fit in memory.
package learn

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/settings"
)

// State is what an optimiser remembers. Its slices run parallel to the weights.
type State struct {
	// Steps counts all updates, and Averaged those since averaging began.
	Steps, Averaged int
	// Squares sums each block's squared gradients, at the block's offset.
	Squares []float64
	// Lag sums each change times its step's number: the mean is weight - Lag/Averaged.
	Lag []float64
}

// Optimiser updates a table of weights, and adds to it the features that it has not met.
type Optimiser struct {
	State
	table    *weights.Table
	settings settings.Settings
	adagrad  bool

	// sum is the next step's gradient, parallel to the weights, and touched lists where it may not be zero.
	sum     []float64
	touched []span
	// stamps says for which step a span that starts at a weight was last listed.
	stamps []int
	// packed holds the gradients of the touched spans end to end, during a step.
	packed []float64
	// offsets is kept only for its memory.
	offsets []int
}

// span is a run of weights with a gradient, within the block at offset block.
type span struct {
	block, offset, length int
	vector                bool
}

// of returns the span's part of a slice that is parallel to the weights.
func (s span) of(values []float64) []float64 { return values[s.offset : s.offset+s.length] }

// New returns an optimiser for table.
func New(table *weights.Table, s settings.Settings) *Optimiser {
	return &Optimiser{table: table, settings: s, adagrad: s.Optimiser == "adagrad"}
}

// cover makes the slices that are parallel to the weights as long as they are.
func (o *Optimiser) cover() {
	n := len(o.table.Values)
	if n > len(o.sum) {
		o.sum = extend(o.sum, n)
		o.stamps = extend(o.stamps, n)
		o.Squares = extend(o.Squares, n)
		o.Lag = extend(o.Lag, n)
	}
}

func extend[T int | float64](values []T, n int) []T {
	return append(values, make([]T, n-len(values))...)
}

// Add adds a gradient to the next step.
func (o *Optimiser) Add(g weights.Gradient) {
	o.offsets = o.Locate(g, o.offsets)
	o.AddLocated(g, o.offsets)
}

// Locate finds the weights of a gradient's features, in the memory of offsets. That is most of the work of Add, and
// many threads may do it at once, so long as none adds.
func (o *Optimiser) Locate(g weights.Gradient, offsets []int) []int {
	offsets = reuse.Resized(offsets[:0], len(g))
	for i := range g {
		offsets[i] = o.table.Find(g[i].Hash())
	}
	return offsets
}

// AddLocated is Add, with what Locate gave.
func (o *Optimiser) AddLocated(g weights.Gradient, offsets []int) {
	o.cover()
	for i, offset := range offsets {
		f := &g[i]
		if offset < 0 {
			offset = o.place(f)
		}
		if f.Vector != nil {
			o.addVector(f, offset)
			continue
		}
		o.sum[offset] += f.Value
		o.touch(span{block: offset, offset: offset, length: 1})
	}
}

func (o *Optimiser) place(f *weights.Firing) (offset int) {
	var columns *weights.Columns
	if f.Vector != nil {
		columns = f.Vector.Columns
	}
	offset = o.table.Place(f.Feature, columns)
	o.cover()
	return offset
}

// addVector touches a dense vector's block as one span, and a sparse one's a weight at a time.
func (o *Optimiser) addVector(f *weights.Firing, block int) {
	v := f.Vector
	if v.At == nil {
		whole := span{block: block, offset: block, length: len(v.Values), vector: true}
		floats.AddScaled(whole.of(o.sum), f.Value, v.Values)
		o.touch(whole)
		return
	}
	for i, column := range v.At {
		offset := block + int(column)
		o.sum[offset] += f.Value * v.Values[i]
		o.touch(span{block: block, offset: offset, length: 1, vector: true})
	}
}

// touch lists a span once. A whole block and its first weight are told apart by the stamp's sign.
func (o *Optimiser) touch(s span) {
	stamp := o.Steps + 1
	if s.length > 1 {
		stamp = -stamp
	}
	if o.stamps[s.offset] != stamp {
		o.stamps[s.offset] = stamp
		o.touched = append(o.touched, s)
	}
}

// Step moves the weights along the gradients added since the last step.
func (o *Optimiser) Step() {
	o.pack()
	o.Steps++
	scale := o.clipping()
	if o.adagrad {
		for s, g := range o.gradients {
			o.Squares[s.block] += scale * scale * squaredNorm(g)
		}
	}
	for s, g := range o.gradients {
		rate := scale * o.rate(s.block, s.vector)
		addScaled(s.of(o.table.Values), rate, g)
		addScaled(s.of(o.Lag), rate*float64(o.Averaged), g)
	}
	o.Averaged++
	o.touched = o.touched[:0]
}

// pack moves the gradient from sum to packed. Where spans overlap, the first takes it all.
func (o *Optimiser) pack() {
	o.packed = o.packed[:0]
	for _, s := range o.touched {
		if s.length == 1 {
			o.packed = append(o.packed, o.sum[s.offset])
			o.sum[s.offset] = 0
			continue
		}
		o.packed = append(o.packed, s.of(o.sum)...)
		clear(s.of(o.sum))
	}
}

// gradients yields each touched span with its part of packed.
func (o *Optimiser) gradients(yield func(span, []float64) bool) {
	rest := o.packed
	for _, s := range o.touched {
		if !yield(s, rest[:s.length]) {
			return
		}
		rest = rest[s.length:]
	}
}

// Most spans are one weight, for which a call to a vector routine costs far more than the arithmetic.

func squaredNorm(x []float64) float64 {
	if len(x) == 1 {
		return x[0] * x[0]
	}
	return floats.Dot(x, x)
}

func addScaled(to []float64, scale float64, x []float64) {
	if len(x) == 1 {
		to[0] += scale * x[0]
		return
	}
	floats.AddScaled(to, scale, x)
}

// clipping is the factor that brings the step within the setting "clip".
func (o *Optimiser) clipping() float64 {
	if o.settings.Clip <= 0 {
		return 1
	}
	norm := o.clippedNorm()
	if norm > o.settings.Clip {
		return o.settings.Clip / norm
	}
	return 1
}

// clippedNorm is the length that clipping bounds. For plain SGD it is the step's, as in the authors'
// code: bounding the gradient would shrink late steps twice over. AdaGrad's step depends on the
// gradient that it is given, so there it is the gradient's.
func (o *Optimiser) clippedNorm() float64 {
	if o.adagrad {
		return math.Sqrt(squaredNorm(o.packed))
	}
	squares := 0.0
	for s, g := range o.gradients {
		rate := o.rate(s.block, s.vector)
		squares += rate * rate * squaredNorm(g)
	}
	return math.Sqrt(squares)
}

// damping keeps AdaGrad from taking a full step on a feature's first, tiny gradient.
const damping = 0.1

// rate is a block's step size. AdaGrad gives a vector one rate, which keeps its gradient's direction.
func (o *Optimiser) rate(block int, vector bool) float64 {
	rate := o.settings.Rate
	if vector {
		rate = o.settings.VectorRate
	}
	if o.adagrad {
		return rate / math.Sqrt(o.Squares[block]+damping)
	}
	return rate / math.Sqrt(float64(max(o.Steps, 1)))
}

// Penalise applies an epoch's L2 penalty to every weight at once.
func (o *Optimiser) Penalise() {
	o.cover()
	if o.settings.L2 == 0 {
		return
	}
	for _, b := range o.table.Blocks {
		block := span{offset: b.Offset, length: b.Len()}
		values := block.of(o.table.Values)
		kept := 1 / (1 + o.settings.L2*o.rate(b.Offset, b.Columns != nil))
		addScaled(block.of(o.Lag), (kept-1)*float64(o.Averaged), values)
		floats.Scale(kept, values)
	}
}

// RestartAverage leaves the steps so far out of the mean.
func (o *Optimiser) RestartAverage() {
	clear(o.Lag)
	o.Averaged = 0
}

// Finish replaces the weights by their mean, if the settings ask for it.
func (o *Optimiser) Finish() {
	o.cover()
	if o.settings.Average && o.Averaged > 0 {
		floats.AddScaled(o.table.Values, -1/float64(o.Averaged), o.Lag)
	}
}

// Order returns the order in which an epoch visits n examples.
func Order(seed, epoch, n int) []int {
	return rand.New(rand.NewPCG(uint64(seed), uint64(epoch))).Perm(n)
}
