package prior

import (
	"math"
	"math/rand/v2"
	"testing"
)

func lessons() (questions []Question) {
	for i := range 40 {
		text := []string{"what is green", "what can fly"}[i%2]
		q := NewQuestion(text, []string{"the grass", "a small bird", "stone"})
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
	gradient := make([]float64, len(l.Parameters))
	l.backward(&tape{}, q, gradient)
	at := func(i int, step float64) float64 {
		defer func(old float64) { l.Parameters[i] = old }(l.Parameters[i])
		l.Parameters[i] += step
		return math.Log(l.Probabilities(q)[q.Answer])
	}
	random := rand.New(rand.NewPCG(1, 1))
	tested := 0
	for range 600 {
		i := random.IntN(len(gradient))
		numeric := (at(i, 1e-5) - at(i, -1e-5)) / 2e-5
		if math.Abs(numeric-gradient[i]) > 1e-9 {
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
		a := lstm.Probabilities(q)[q.Answer]
		b := linear.Probabilities(q)[q.Answer]
		if a < 0.7 || b < 0.7 {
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
		p := lstm.Probabilities(q)[q.Answer]
		if p < 0.7 {
			t.Errorf("given %v, the answer has probability %g", q.Facts, p)
		}
	}
}
