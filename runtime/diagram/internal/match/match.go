// Package match decides which rows of a table go with which columns: heads with tails, and ends with labels.
//
// Each pair has features, from which a small trained network makes a vector and a score. In each of a few rounds, a
// pair then hears of the best of its row and of its column, of how much its column is already taken, and of what the
// rows that are akin to its own have chosen. So a clear choice in one place settles a doubtful one in another.
package match

import (
	"math"

	"github.com/p3-lang/p3/runtime/diagram/internal/neural"
)

// Table is a matching to be decided.
type Table struct {
	Rows, Columns int
	// Features has the same number for each pair, row by row.
	Features []float32
	// Kinships each say how akin any two rows are, row by row. There are at most mostKinships.
	Kinships [][]float32
}

// A pair hears this many numbers about the scores: four, and two for each kinship.
const (
	heard        = 16
	mostKinships = (heard - 4) / 2
)

// Add appends the features of the next pair.
func (t *Table) Add(features ...float64) {
	for _, f := range features {
		t.Features = append(t.Features, float32(f))
	}
}

// AddKinship appends one, which is zero between a row and itself.
func (t *Table) AddKinship(between func(i, j int) float64) {
	kinship := make([]float32, t.Rows*t.Rows)
	for at := range kinship {
		if i, j := at/t.Rows, at%t.Rows; i != j {
			kinship[at] = float32(between(i, j))
		}
	}
	t.Kinships = append(t.Kinships, kinship)
}

// Scores has a log of odds for each pair, row by row.
type Scores struct {
	columns int
	values  []float32
}

// Layers is how many a network has: two for the features, three for each of three rounds, and one for the scores.
const Layers = 12

// Decide runs a network.
func (t *Table) Decide(layers []*neural.Layer) Scores {
	state := neural.Rectify(layers[1].Dense(neural.Rectify(layers[0].Dense(t.Features))))
	for layers = layers[2:]; len(layers) > 1; layers = layers[3:] {
		news := t.news(state, layers[0].Inputs, t.score(layers[0], state))
		for i, change := range layers[2].Dense(neural.Rectify(layers[1].Dense(news))) {
			state[i] += change
		}
	}
	return t.score(layers[0], state)
}

// score takes the first of a layer's outputs.
func (t *Table) score(layer *neural.Layer, state []float32) Scores {
	outputs := layer.Dense(state)
	s := Scores{columns: t.Columns, values: make([]float32, t.Rows*t.Columns)}
	for i := range s.values {
		s.values[i] = outputs[i*layer.Outputs]
	}
	return s
}

// Chance is the probability of a pair, if a row may take any number of columns.
func (s Scores) Chance(row, column int) float64 {
	return float64(neural.Sigmoid(s.values[row*s.columns+column]))
}

// Shares gives the probability of each column, if a row takes one or none.
func (s Scores) Shares(row int) []float64 {
	shares := make([]float64, s.columns)
	total := 1.0
	for column := range shares {
		shares[column] = math.Exp(float64(min(s.values[row*s.columns+column], 80)))
		total += shares[column]
	}
	for column := range shares {
		shares[column] /= total
	}
	return shares
}

// news lists for each pair its own state, the greatest of its row and of its column, and what it hears of the scores.
func (t *Table) news(state []float32, width int, scores Scores) []float32 {
	byRow, byColumn := greatest(state, width, t.Rows, t.Columns)
	shares := make([][]float64, t.Rows)
	taken := make([]float64, t.Columns)
	for row := range shares {
		shares[row] = scores.Shares(row)
		for column, share := range shares[row] {
			taken[column] += share
		}
	}
	news := make([]float32, 0, t.Rows*t.Columns*(3*width+heard))
	for row := range t.Rows {
		for column, share := range shares[row] {
			news = append(news, state[(row*t.Columns+column)*width:][:width]...)
			news = append(news, byRow[row*width:][:width]...)
			news = append(news, byColumn[column*width:][:width]...)
			byOthers := taken[column] - share
			numbers := [heard]float32{
				float32(share), float32(scores.Chance(row, column)),
				float32(min(byOthers, 1)), float32(math.Log1p(byOthers)),
			}
			for k, kinship := range t.Kinships {
				agreeing, all := akin(kinship[row*t.Rows:][:t.Rows], shares, column)
				numbers[4+2*k], numbers[5+2*k] = float32(math.Log1p(agreeing)), float32(math.Log1p(all))
			}
			news = append(news, numbers[:]...)
		}
	}
	return news
}

// akin adds up a row's kin, and those of them that take a column.
func akin(kin []float32, shares [][]float64, column int) (agreeing, all float64) {
	for other, kinship := range kin {
		agreeing += float64(kinship) * shares[other][column]
		all += float64(kinship)
	}
	return agreeing, all
}

// greatest takes each number's maximum, and at least zero, over each row and over each column.
func greatest(state []float32, width, rows, columns int) (byRow, byColumn []float32) {
	byRow, byColumn = make([]float32, rows*width), make([]float32, columns*width)
	for pair := range rows * columns {
		ofRow, ofColumn := byRow[pair/columns*width:], byColumn[pair%columns*width:]
		for i, v := range state[pair*width:][:width] {
			ofRow[i], ofColumn[i] = max(ofRow[i], v), max(ofColumn[i], v)
		}
	}
	return byRow, byColumn
}
