// Package weights names features and stores their weights. A feature is found
// by a hash of its name, so scoring needs no index built in advance and no lock.
package weights

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/value"
)

// Name is a piece of a feature's name, with its hash.
type Name struct {
	Text string
	Hash uint64
}

// NewName hashes text.
func NewName(text string) *Name { return &Name{text, Hash(text)} }

// Hash is a hash of text that is the same in every process.
func Hash(text string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 1099511628211
	}
	return value.Mix(h, uint64(len(text)))
}

// Feature is a name in up to three pieces. Group is never nil.
type Feature struct{ Group, Item, Key *Name }

// Named returns the feature with these one to three pieces.
func Named(pieces ...string) Feature {
	var names [3]*Name
	for i, piece := range pieces {
		names[i] = NewName(piece)
	}
	return Feature{names[0], names[1], names[2]}
}

// Hash identifies the feature. It is never zero.
func (f Feature) Hash() uint64 {
	h := f.Group.Hash
	if f.Item != nil {
		h = value.Mix(h, f.Item.Hash)
	}
	if f.Key != nil {
		h = value.Mix(h, f.Key.Hash)
	}
	return h | 1
}

// Pieces returns the texts of the name.
func (f Feature) Pieces() []string {
	pieces := make([]string, 0, 3)
	for _, name := range [...]*Name{f.Group, f.Item, f.Key} {
		if name != nil {
			pieces = append(pieces, name.Text)
		}
	}
	return pieces
}

func (f Feature) String() string { return strings.Join(f.Pieces(), " | ") }

// Firing is a feature with its value. With a Vector, it stands for a block of
// features, one per column, scaled by Value.
type Firing struct {
	Feature
	Value  float64
	Vector *Vector
}

// Columns is the vocabulary of a vector field, fixed before training.
type Columns struct {
	Field string
	Names []string
	// Shift and Scale, if set, standardise each column: (x - shift) * scale.
	Shift, Scale []float64
	index        map[string]int32
}

// NewColumns indexes names.
func NewColumns(field string, names []string) *Columns {
	c := &Columns{Field: field, Names: names, index: make(map[string]int32, len(names))}
	for i, name := range names {
		c.index[name] = int32(i)
	}
	return c
}

// Standardise sets the scaling from each column's mean and mean square, so that
// a typical vector has length 1. A column's spread is pooled with the average
// spread, which keeps a rare or flat column from being blown up. Centring would
// fill in a sparse field, so it is a choice.
func (c *Columns) Standardise(means, squares []float64, centre bool) {
	variances := slices.Clone(squares)
	if centre {
		c.Shift = make([]float64, len(means))
		for i, mean := range means {
			if variance := squares[i] - mean*mean; variance > 1e-12*squares[i] { // a constant column is a bias, and stays
				c.Shift[i], variances[i] = mean, variance
			}
		}
	}
	pooled, length := floats.Sum(variances)/float64(len(variances)), 0.0
	c.Scale = make([]float64, len(variances))
	for i, variance := range variances {
		c.Scale[i] = 1 / math.Sqrt(variance+pooled)
		length += variance / (variance + pooled)
	}
	floats.Scale(1/math.Sqrt(length), c.Scale)
	if floats.HasNaN(c.Scale) || math.IsInf(floats.Max(c.Scale), 1) { // values near the ends of the float range
		c.Shift, c.Scale = nil, nil
	}
}

// Vector holds values by column. It is dense if At is nil.
type Vector struct {
	Columns *Columns
	At      []int32
	Values  []float64
}

// Bind arranges named values by column. Names that training never saw have no
// weight, and are left out.
func (c *Columns) Bind(names []string, values []float64) *Vector {
	v := &Vector{Columns: c, At: make([]int32, 0, len(names))}
	for i, name := range names {
		if column, ok := c.index[name]; ok && values[i] != 0 {
			v.At, v.Values = append(v.At, column), append(v.Values, values[i])
		}
	}
	if c.Shift != nil || 4*len(v.At) > len(c.Names) {
		dense := make([]float64, len(c.Names))
		for i, column := range v.At {
			dense[column] = v.Values[i]
		}
		if c.Shift != nil {
			floats.Sub(dense, c.Shift)
		}
		v.At, v.Values = nil, dense
	}
	if c.Scale != nil {
		for i := range v.Values {
			v.Values[i] *= c.Scale[v.Column(i)]
		}
	}
	v.Values = slices.Clip(v.Values)
	return v
}

// Column is the column of Values[i].
func (v *Vector) Column(i int) int {
	if v.At == nil {
		return i
	}
	return int(v.At[i])
}

// Dot multiplies v by a block of weights.
func (v *Vector) Dot(block []float64) (sum float64) {
	if v.At == nil {
		return floats.Dot(v.Values, block[:len(v.Values)])
	}
	for i, column := range v.At {
		sum += v.Values[i] * block[column]
	}
	return sum
}

// Gradient lists scaled firings in the order that they were found.
type Gradient []Firing

// Add appends a scalar feature.
func (g *Gradient) Add(f Feature, amount float64) {
	if amount != 0 {
		*g = append(*g, Firing{Feature: f, Value: amount})
	}
}

// LogAdd is log(exp(a) + exp(b)).
func LogAdd(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	if math.IsInf(b, -1) {
		return a
	}
	return a + math.Log1p(math.Exp(b-a))
}

// Bin names the feature for n among bins, of which the last takes all that are
// larger. It returns nil if n has no bin.
func Bin(bins []int, n int) *Name {
	if last := bins[len(bins)-1]; n >= last {
		return binNames[min(last, MaxBin)][1]
	} else if slices.Contains(bins, n) {
		return binNames[min(n, MaxBin)][0]
	}
	return nil
}

// MaxBin is the largest number that can have a bin of its own.
const MaxBin = 100

var binNames = func() (names [MaxBin + 1][2]*Name) {
	for n := range names {
		names[n] = [2]*Name{NewName(strconv.Itoa(n)), NewName(strconv.Itoa(n) + " or more")}
	}
	return names
}()
