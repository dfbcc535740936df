package prior

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/learn"
)

const (
	hidden = 50
	gates  = 4 * hidden // input, forget, output and candidate
	// The parameters are the recurrent matrix, the gates' bias and the output
	// vector, and then a row of gate inputs for each word.
	biasAt   = gates * hidden
	outputAt = biasAt + gates
	wordsAt  = outputAt + hidden
	// Rows before the vocabulary's.
	unknownWord, separator, firstWord = 0, 1, 2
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

// Valid reports whether the parameters fit the vocabulary.
func (l *LSTM) Valid() bool { return len(l.Parameters) == wordsAt+(firstWord+len(l.Vocabulary))*gates }

// NewLSTM returns a random network over the words that occur twice.
func NewLSTM(questions []Question, seed int) *LSTM {
	counts := map[string]int{}
	for _, q := range questions {
		for _, word := range slices.Concat(q.Words, slices.Concat(q.Options...), slices.Concat(q.Facts...)) {
			counts[word]++
		}
	}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n < 2 })
	l := &LSTM{slices.Sorted(maps.Keys(counts)), make([]float64, wordsAt+(firstWord+len(counts))*gates)}
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for i := range l.Parameters {
		l.Parameters[i] = 0.1 * random.NormFloat64()
	}
	floats.AddConst(2, l.Parameters[biasAt+hidden:biasAt+2*hidden]) // start by remembering
	return l
}

// step is the network after one word. The steps of a question form a tree,
// since its options share the question as their prefix.
type step struct {
	row, before   int
	gate          [gates]float64
	cell, h       [hidden]float64
	squashed      [hidden]float64
	dCell, dState [hidden]float64
}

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

func (l *LSTM) read(t *tape, before int, row int) int {
	t.steps = append(t.steps, step{row: wordsAt + row*gates, before: before})
	s, previous := &t.steps[len(t.steps)-1], &t.steps[before]
	floats.AddTo(s.gate[:], l.Parameters[biasAt:outputAt], l.Parameters[s.row:s.row+gates])
	blas64.Gemv(blas.NoTrans, 1, recurrent(l.Parameters), vector(previous.h[:]), 1, vector(s.gate[:]))
	for i := range hidden {
		in, forget, out, candidate := sigmoid(s.gate[i]), sigmoid(s.gate[hidden+i]), sigmoid(s.gate[2*hidden+i]), tanh(s.gate[3*hidden+i])
		s.gate[i], s.gate[hidden+i], s.gate[2*hidden+i], s.gate[3*hidden+i] = in, forget, out, candidate
		s.cell[i] = forget*previous.cell[i] + in*candidate
		s.squashed[i] = tanh(s.cell[i])
		s.h[i] = out * s.squashed[i]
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

func (l *LSTM) forward(t *tape, q Question) []float64 {
	t.steps, t.ends = append(t.steps[:0], step{}), t.ends[:0]
	prefix := l.read(t, l.readWords(t, 0, q.Words), separator)
	t.facts, t.attended = t.facts[:0], t.attended[:0]
	for _, fact := range q.Facts {
		t.facts = append(t.facts, l.readWords(t, 0, fact))
	}
	scores := make([]float64, len(q.Options))
	for i, option := range q.Options {
		t.ends = append(t.ends, l.readWords(t, prefix, option))
		statement := t.steps[t.ends[i]].h[:]
		scores[i] = floats.Dot(statement, l.Parameters[outputAt:wordsAt])
		t.attended = append(t.attended, 0)
		for _, fact := range t.facts {
			if score := floats.Dot(statement, t.steps[fact].h[:]); score > scores[i] {
				scores[i], t.attended[i] = score, fact
			}
		}
	}
	return learn.Softmax(scores)
}

// Probabilities gives each option's probability.
func (l *LSTM) Probabilities(q Question) []float64 { return l.forward(&tape{}, q) }

// backward adds the gradient of the answer's log probability to g.
func (l *LSTM) backward(t *tape, q Question, g []float64) {
	for i, p := range l.forward(t, q) {
		if i == q.Answer {
			p--
		}
		end := &t.steps[t.ends[i]]
		key, keySlope := l.Parameters[outputAt:wordsAt], g[outputAt:wordsAt]
		if fact := t.attended[i]; fact != 0 {
			key, keySlope = t.steps[fact].h[:], t.steps[fact].dState[:]
		}
		floats.AddScaled(keySlope, -p, end.h[:])
		floats.AddScaled(end.dState[:], -p, key)
	}
	for at := len(t.steps) - 1; at > 0; at-- {
		s, previous := &t.steps[at], &t.steps[t.steps[at].before]
		for i := range hidden {
			in, forget, out, candidate := s.gate[i], s.gate[hidden+i], s.gate[2*hidden+i], s.gate[3*hidden+i]
			dCell := s.dCell[i] + s.dState[i]*out*(1-s.squashed[i]*s.squashed[i])
			previous.dCell[i] += dCell * forget
			// The gates are not needed again, so they now hold their own gradient.
			s.gate[i] = dCell * candidate * in * (1 - in)
			s.gate[hidden+i] = dCell * previous.cell[i] * forget * (1 - forget)
			s.gate[2*hidden+i] = s.dState[i] * s.squashed[i] * out * (1 - out)
			s.gate[3*hidden+i] = dCell * in * (1 - candidate*candidate)
		}
		floats.Add(g[biasAt:outputAt], s.gate[:])
		floats.Add(g[s.row:s.row+gates], s.gate[:])
		blas64.Ger(1, vector(s.gate[:]), vector(previous.h[:]), recurrent(g))
		blas64.Gemv(blas.Trans, 1, recurrent(l.Parameters), vector(s.gate[:]), 1, vector(previous.dState[:]))
	}
}

// AdaGrad's rates for the shared parameters and for a word's row, which far fewer questions touch.
const sharedRate, wordRate = 0.05, 0.3

// TrainLSTM fits a network by AdaGrad, a question at a time.
func TrainLSTM(ctx context.Context, questions []Question, epochs, seed int) (*LSTM, error) {
	l, t := NewLSTM(questions, seed), &tape{}
	g, squares := make([]float64, len(l.Parameters)), make([]float64, len(l.Parameters))
	update := func(from, to int, rate float64) {
		for i := from; i < to; i++ {
			squares[i] += g[i] * g[i]
			l.Parameters[i] += rate * g[i] / math.Sqrt(squares[i]+1e-4)
			g[i] = 0
		}
	}
	for epoch := range epochs {
		for _, i := range learn.Order(seed, epoch, len(questions)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			l.backward(t, questions[i], g)
			update(0, wordsAt, sharedRate)
			for at := 1; at < len(t.steps); at++ {
				update(t.steps[at].row, t.steps[at].row+gates, wordRate)
			}
		}
	}
	return l, nil
}
