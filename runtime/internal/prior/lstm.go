package prior

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/learn"
)

// hidden is the size of the state.
const hidden = 50

// Where each gate starts, in a vector of all four.
const (
	inputGate = iota * hidden
	forgetGate
	outputGate
	candidateGate
	gates
)

// The parameters are the recurrent matrix, the gates' bias and the output
// vector, and then a row of gate inputs for each word.
const (
	biasAt   = gates * hidden
	outputAt = biasAt + gates
	wordsAt  = outputAt + hidden
)

// The rows before the vocabulary's.
const (
	unknownWord = iota
	separator   // stands between a question and an option
	firstWord
)

// LSTM is the paper's prior. It reads the question and then an option, and
// scores the option by the inner product of its last state with a vector.
//
// Given facts, it is the DQA network of Kembhavi et al. It reads each fact too, and an option's
// score is its best inner product with any of their last states, or with that vector.
type LSTM struct {
	// Vocabulary is sorted.
	Vocabulary []string
	Parameters []float64
}

// rowAt is where a word's row starts among the parameters.
func rowAt(row int) int { return wordsAt + row*gates }

// Valid reports whether the parameters are finite, and fit the vocabulary.
func (l *LSTM) Valid() bool {
	return len(l.Parameters) == rowAt(firstWord+len(l.Vocabulary)) && learn.Finite(l.Parameters)
}

// NewLSTM returns a random network over the words that occur twice.
func NewLSTM(questions []Question, seed int) *LSTM {
	counts := map[string]int{}
	for _, q := range questions {
		for _, word := range slices.Concat(q.Words, slices.Concat(q.Options...), slices.Concat(q.Facts...)) {
			counts[word]++
		}
	}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n < 2 })
	parameters := make([]float64, rowAt(firstWord+len(counts)))
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for i := range parameters {
		parameters[i] = 0.1 * random.NormFloat64()
	}
	floats.AddConst(2, parameters[biasAt+forgetGate:][:hidden]) // start by remembering
	return &LSTM{Vocabulary: slices.Sorted(maps.Keys(counts)), Parameters: parameters}
}

// step is the network after one word. The steps of a question form a tree,
// since its options share the question as their prefix.
type step struct {
	// row is where the word's parameters start, and before is the step that it follows.
	row, before int
	gate        [gates]float64
	cell, state [hidden]float64
	// squashed is the tanh of cell.
	squashed              [hidden]float64
	cellSlope, stateSlope [hidden]float64
}

// tape records a forward pass, for the backward one. Step 0 is the zero state.
type tape struct {
	steps []step
	// ends and facts hold the last step of each option and fact.
	ends, facts []int
	// attended holds the last step of the fact that each option fits best, or 0 for none.
	attended []int
}

func recurrent(parameters []float64) blas64.General {
	return blas64.General{Rows: gates, Cols: hidden, Stride: hidden, Data: parameters[:biasAt]}
}

func vector(values []float64) blas64.Vector {
	return blas64.Vector{N: len(values), Inc: 1, Data: values}
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
func tanh(x float64) float64    { return 2*sigmoid(2*x) - 1 }

// read adds the step for a word's row after another step, and returns its number.
func (l *LSTM) read(t *tape, before, row int) int {
	t.steps = append(t.steps, step{row: rowAt(row), before: before})
	s := &t.steps[len(t.steps)-1]
	previous := &t.steps[before]
	floats.AddTo(s.gate[:], l.Parameters[biasAt:outputAt], l.Parameters[s.row:s.row+gates])
	blas64.Gemv(blas.NoTrans, 1, recurrent(l.Parameters), vector(previous.state[:]), 1, vector(s.gate[:]))
	for i := range candidateGate {
		s.gate[i] = sigmoid(s.gate[i])
	}
	for i := range hidden {
		s.gate[candidateGate+i] = tanh(s.gate[candidateGate+i])
		s.cell[i] = s.gate[forgetGate+i]*previous.cell[i] + s.gate[inputGate+i]*s.gate[candidateGate+i]
		s.squashed[i] = tanh(s.cell[i])
		s.state[i] = s.gate[outputGate+i] * s.squashed[i]
	}
	return len(t.steps) - 1
}

func (l *LSTM) readWords(t *tape, at int, words []string) int {
	for _, word := range words {
		row := unknownWord
		if i, known := slices.BinarySearch(l.Vocabulary, word); known {
			row = firstWord + i
		}
		at = l.read(t, at, row)
	}
	return at
}

// forward returns the options' probabilities, and records its steps in the memory of t.
func (l *LSTM) forward(t *tape, q Question) []float64 {
	*t = tape{steps: append(t.steps[:0], step{}), ends: t.ends[:0], facts: t.facts[:0], attended: t.attended[:0]}
	prefix := l.read(t, l.readWords(t, 0, q.Words), separator)
	for _, fact := range q.Facts {
		t.facts = append(t.facts, l.readWords(t, 0, fact))
	}
	scores := make([]float64, len(q.Options))
	for i, option := range q.Options {
		end := l.readWords(t, prefix, option)
		statement := t.steps[end].state[:]
		scores[i] = floats.Dot(statement, l.Parameters[outputAt:wordsAt])
		attended := 0
		for _, fact := range t.facts {
			score := floats.Dot(statement, t.steps[fact].state[:])
			if score > scores[i] {
				scores[i] = score
				attended = fact
			}
		}
		t.ends = append(t.ends, end)
		t.attended = append(t.attended, attended)
	}
	return learn.Softmax(scores)
}

// Probabilities gives each option's probability.
func (l *LSTM) Probabilities(q Question) []float64 { return l.forward(&tape{}, q) }
