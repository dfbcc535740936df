package prior

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/learn"
)

// backward adds the gradient of the answer's log probability to g, which is parallel to the parameters.
func (l *LSTM) backward(t *tape, q Question, g []float64) {
	for i, slope := range q.slopes(l.forward(t, q)) {
		// An option's score is its last state times a key: the output vector, or the state of a fact.
		end := &t.steps[t.ends[i]]
		key := l.Parameters[outputAt:wordsAt]
		keySlope := g[outputAt:wordsAt]
		if t.attended[i] != 0 {
			fact := &t.steps[t.attended[i]]
			key = fact.state[:]
			keySlope = fact.stateSlope[:]
		}
		floats.AddScaled(keySlope, slope, end.state[:])
		floats.AddScaled(end.stateSlope[:], slope, key)
	}
	// A step comes after the one that it follows, so in reverse each has all its slope before it passes that on.
	for at := len(t.steps) - 1; at > 0; at-- {
		s := &t.steps[at]
		previous := &t.steps[s.before]
		s.backward(previous)
		floats.Add(g[biasAt:outputAt], s.gate[:])
		floats.Add(g[s.row:s.row+gates], s.gate[:])
		blas64.Ger(1, vector(s.gate[:]), vector(previous.state[:]), recurrent(g))
		blas64.Gemv(blas.Trans, 1, recurrent(l.Parameters), vector(s.gate[:]), 1, vector(previous.stateSlope[:]))
	}
}

// backward passes the cell's slope to the step before. The gates are not needed again, so it replaces each by the
// slope of its input.
func (s *step) backward(previous *step) {
	for i := range hidden {
		in := s.gate[inputGate+i]
		forget := s.gate[forgetGate+i]
		out := s.gate[outputGate+i]
		candidate := s.gate[candidateGate+i]
		cellSlope := s.cellSlope[i] + s.stateSlope[i]*out*(1-s.squashed[i]*s.squashed[i])
		previous.cellSlope[i] += cellSlope * forget
		s.gate[inputGate+i] = cellSlope * candidate * in * (1 - in)
		s.gate[forgetGate+i] = cellSlope * previous.cell[i] * forget * (1 - forget)
		s.gate[outputGate+i] = s.stateSlope[i] * s.squashed[i] * out * (1 - out)
		s.gate[candidateGate+i] = cellSlope * in * (1 - candidate*candidate)
	}
}

// AdaGrad's rates for the shared parameters and for a word's row, which far fewer questions touch.
const (
	sharedRate = 0.05
	wordRate   = 0.3
	damping    = 1e-4
)

// TrainLSTM fits a network by AdaGrad, a question at a time.
func TrainLSTM(ctx context.Context, questions []Question, epochs, seed int) (*LSTM, error) {
	l := NewLSTM(questions, seed)
	g := make([]float64, len(l.Parameters))
	squares := make([]float64, len(l.Parameters))
	update := func(from, to int, rate float64) {
		for i := from; i < to; i++ {
			squares[i] += g[i] * g[i]
			l.Parameters[i] += rate * g[i] / math.Sqrt(squares[i]+damping)
			g[i] = 0
		}
	}
	var t tape
	var rows []int
	for epoch := range epochs {
		for _, i := range learn.Order(seed, epoch, len(questions)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			l.backward(&t, questions[i], g)
			update(0, wordsAt, sharedRate)
			rows = rows[:0]
			for at := 1; at < len(t.steps); at++ {
				rows = append(rows, t.steps[at].row)
			}
			slices.Sort(rows)
			for _, row := range slices.Compact(rows) {
				update(row, row+gates, wordRate)
			}
		}
	}
	return l, nil
}
