package weights

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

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
			variance := squares[i] - mean*mean
			if variance > 1e-12*squares[i] { // a constant column is a bias, and stays
				c.Shift[i] = mean
				variances[i] = variance
			}
		}
	}
	pooled := floats.Sum(variances) / float64(len(variances))
	squaredLength := 0.0
	c.Scale = make([]float64, len(variances))
	for i, variance := range variances {
		c.Scale[i] = 1 / math.Sqrt(variance+pooled)
		squaredLength += variance / (variance + pooled)
	}
	floats.Scale(1/math.Sqrt(squaredLength), c.Scale)
	// Values near the ends of the float range cannot be scaled, and are left as they are.
	if floats.HasNaN(c.Scale) || math.IsInf(floats.Max(c.Scale), 1) {
		c.Shift = nil
		c.Scale = nil
	}
}

// Vector holds values by column.
type Vector struct {
	Columns *Columns
	// At has the column of each of Values. If it is nil, the vector is dense: Values has every column.
	At     []int32
	Values []float64
}

// Bind arranges named values by column, and standardises them. Names that training never saw have no
// weight, and are left out.
func (c *Columns) Bind(names []string, values []float64) *Vector {
	v := &Vector{Columns: c, At: make([]int32, 0, len(names))}
	for i, name := range names {
		column, known := c.index[name]
		if known && values[i] != 0 {
			v.At = append(v.At, column)
			v.Values = append(v.Values, values[i])
		}
	}
	// A shift fills in every column. Beyond a quarter full, a dense vector is the faster anyway.
	if c.Shift != nil || 4*len(v.At) > len(c.Names) {
		v.makeDense()
	}
	if c.Shift != nil {
		floats.Sub(v.Values, c.Shift)
	}
	if c.Scale != nil {
		for i := range v.Values {
			v.Values[i] *= c.Scale[v.Column(i)]
		}
	}
	v.Values = slices.Clip(v.Values)
	return v
}

func (v *Vector) makeDense() {
	dense := make([]float64, len(v.Columns.Names))
	for i, column := range v.At {
		dense[column] = v.Values[i]
	}
	v.At = nil
	v.Values = dense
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

// Has reports whether there is a column with a name.
func (c *Columns) Has(name string) bool {
	_, known := c.index[name]
	return known
}
