// Package learn climbs a gradient: stochastic ascent with clipping, AdaGrad, an
// L2 penalty and averaging. Its cost per step is that of the gradient's own
// features, however many weights there are.
package learn

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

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

// Optimiser updates a table of weights.
type Optimiser struct {
	State
	table    *weights.Table
	settings settings.Settings

	sum     []float64
	stamps  []int
	touched []span
	packed  []float64
}

// span is a run of weights with a gradient, within the block at offset block.
type span struct {
	block, offset, length int
	vector                bool
}

// New returns an optimiser for table.
func New(table *weights.Table, s settings.Settings) *Optimiser {
	return &Optimiser{table: table, settings: s}
}

func extend[T any](values []T, n int) []T { return append(values, make([]T, n-len(values))...) }

func (o *Optimiser) cover() {
	if n := len(o.table.Values); n > len(o.sum) {
		o.sum, o.stamps, o.Squares, o.Lag = extend(o.sum, n), extend(o.stamps, n), extend(o.Squares, n), extend(o.Lag, n)
	}
}

// Add adds a gradient to the next step.
func (o *Optimiser) Add(g weights.Gradient) {
	for i := range g {
		f := &g[i]
		v := f.Vector
		if v == nil {
			offset := o.table.Place(f.Feature, nil)
			o.cover()
			o.sum[offset] += f.Value
			o.touch(span{offset, offset, 1, false})
			continue
		}
		offset := o.table.Place(f.Feature, v.Columns)
		if o.cover(); v.At == nil {
			floats.AddScaled(o.sum[offset:offset+len(v.Values)], f.Value, v.Values)
			o.touch(span{offset, offset, len(v.Values), true})
		}
		for j, column := range v.At {
			o.sum[offset+int(column)] += f.Value * v.Values[j]
			o.touch(span{offset, offset + int(column), 1, true})
		}
	}
}

// touch lists a span once. A whole block and its first weight are told apart by the stamp's sign.
func (o *Optimiser) touch(s span) {
	stamp := o.Steps + 1
	if s.length > 1 {
		stamp = -stamp
	}
	if o.stamps[s.offset] != stamp {
		o.stamps[s.offset], o.touched = stamp, append(o.touched, s)
	}
}

// Step moves the weights along the gradients added since the last step.
func (o *Optimiser) Step() {
	o.packed = o.packed[:0]
	for _, s := range o.touched {
		o.packed = append(o.packed, o.sum[s.offset:s.offset+s.length]...)
		clear(o.sum[s.offset : s.offset+s.length]) // so that overlapping spans count once
	}
	o.Steps++
	scale := 1.0
	if norm := o.clippedNorm(); o.settings.Clip > 0 && norm > o.settings.Clip {
		scale = o.settings.Clip / norm
	}
	if o.settings.Optimiser == "adagrad" {
		o.each(func(s span, g []float64) { o.Squares[s.block] += scale * scale * floats.Dot(g, g) })
	}
	o.each(func(s span, g []float64) {
		rate := scale * o.rate(s.block, s.vector)
		floats.AddScaled(o.table.Values[s.offset:s.offset+s.length], rate, g)
		floats.AddScaled(o.Lag[s.offset:s.offset+s.length], rate*float64(o.Averaged), g)
	})
	o.Averaged++
	o.touched = o.touched[:0]
}

// clippedNorm is the length that clipping bounds. For plain SGD it is the step's, as in the authors'
// code: bounding the gradient would shrink late steps twice over. AdaGrad's step depends on the
// gradient that it is given, so there it is the gradient's.
func (o *Optimiser) clippedNorm() float64 {
	if o.settings.Optimiser == "adagrad" {
		return math.Sqrt(floats.Dot(o.packed, o.packed))
	}
	squares := 0.0
	o.each(func(s span, g []float64) {
		rate := o.rate(s.block, s.vector)
		squares += rate * rate * floats.Dot(g, g)
	})
	return math.Sqrt(squares)
}

func (o *Optimiser) each(visit func(span, []float64)) {
	rest := o.packed
	for _, s := range o.touched {
		visit(s, rest[:s.length])
		rest = rest[s.length:]
	}
}

// damping keeps AdaGrad from taking a full step on a feature's first, tiny gradient.
const damping = 0.1

// rate is a block's step size. AdaGrad gives a vector one rate, which keeps its gradient's direction.
func (o *Optimiser) rate(block int, vector bool) float64 {
	rate := o.settings.Rate
	if vector {
		rate = o.settings.VectorRate
	}
	if o.settings.Optimiser == "adagrad" {
		return rate / math.Sqrt(o.Squares[block]+damping)
	}
	return rate / math.Sqrt(float64(max(o.Steps, 1)))
}

// Penalise applies an epoch's L2 penalty to every weight at once.
func (o *Optimiser) Penalise() {
	if o.cover(); o.settings.L2 == 0 {
		return
	}
	for _, b := range o.table.Blocks {
		values := o.table.Values[b.Offset : b.Offset+b.Len()]
		kept := 1 / (1 + o.settings.L2*o.rate(b.Offset, b.Columns != nil))
		floats.AddScaled(o.Lag[b.Offset:b.Offset+b.Len()], (kept-1)*float64(o.Averaged), values)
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
	if o.cover(); o.settings.Average && o.Averaged > 0 {
		floats.AddScaled(o.table.Values, -1/float64(o.Averaged), o.Lag)
	}
}

// Order returns the order in which an epoch visits n examples.
func Order(seed, epoch, n int) []int {
	return rand.New(rand.NewPCG(uint64(seed), uint64(epoch))).Perm(n)
}
