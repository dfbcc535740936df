package prior

import (
	"math"
	"math/rand/v2"
	"testing"
)

func lessons() (questions []Question) {
	for i := range 40 {
		q := NewQuestion([]string{"what is green", "what can fly"}[i%2], []string{"the grass", "a small bird", "stone"})
		q.Answer = i % 2
		questions = append(questions, q)
	}
	return questions
}

func TestLSTMGradientMatchesFiniteDifferences(t *testing.T) {
	q := lessons()[1]
	checkGradient(t, q)
	q.Facts = [][]string{{"a", "small", "bird"}, {"grass", "is", "green"}, {"stone"}}
	checkGradient(t, q)
}

func checkGradient(t *testing.T, q Question) {
	l := NewLSTM(lessons(), 1)
	gradient, random, tested := make([]float64, len(l.Parameters)), rand.New(rand.NewPCG(1, 1)), 0
	l.backward(&tape{}, q, gradient)
	for range 600 {
		i, at := random.IntN(len(gradient)), func(i int, step float64) float64 {
			defer func(old float64) { l.Parameters[i] = old }(l.Parameters[i])
			l.Parameters[i] += step
			return math.Log(l.Probabilities(q)[q.Answer])
		}
		if numeric := (at(i, 1e-5) - at(i, -1e-5)) / 2e-5; math.Abs(numeric-gradient[i]) > 1e-9 {
			t.Fatalf("parameter %d: gradient %g, finite difference %g", i, gradient[i], numeric)
		} else if math.Abs(numeric) > 1e-6 {
			tested++
		}
	}
	if tested < 200 {
		t.Errorf("only %d parameters had a gradient", tested)
	}
}

func TestPriorsLearnWhatGoesWithAQuestion(t *testing.T) {
	lstm, err := TrainLSTM(t.Context(), lessons(), 20, 1)
	linear, linearErr := TrainLinear(t.Context(), lessons(), 5, 1)
	if err != nil || linearErr != nil {
		t.Fatal(err, linearErr)
	}
	for _, q := range lessons()[:2] {
		if a, b := lstm.Probabilities(q)[q.Answer], linear.Probabilities(q)[q.Answer]; a < 0.7 || b < 0.7 {
			t.Errorf("%v: the LSTM gives the answer %g, and the linear prior %g", q.Words, a, b)
		}
	}
}

// The question and its options are always the same, so only the facts can tell the answer.
func TestTheLSTMLearnsToReadFacts(t *testing.T) {
	var questions []Question
	for i := range 40 {
		q := NewQuestion("what is wet", []string{"grass", "stone"})
		q.Answer = i % 2
		q.Facts = [][]string{{"rain", "on", q.Options[q.Answer][0]}}
		questions = append(questions, q)
	}
	lstm, err := TrainLSTM(t.Context(), questions, 20, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, q := range questions[:2] {
		if p := lstm.Probabilities(q)[q.Answer]; p < 0.7 {
			t.Errorf("given %v, the answer has probability %g", q.Facts, p)
		}
	}
}
