// Package prior scores a question's options from their text alone.
package prior

import (
	"context"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/settings"
)

// Question is a question's and its options' words.
type Question struct {
	Words   []string
	Options [][]string
	// Facts are sentences about the environment. Only the DQA baseline gives any, and only the LSTM reads them.
	Facts [][]string
	// Answer is the right option, in training.
	Answer int
}

// NewQuestion tokenises a question.
func NewQuestion(question string, options []string) Question {
	q := Question{Words: text.Singulars(text.Tokens(question))}
	for _, option := range options {
		q.Options = append(q.Options, text.Singulars(text.Tokens(option)))
	}
	return q
}

// Linear is a log-linear prior on pairs of a question's word and an option's word.
type Linear struct{ Weights *weights.Table }

var (
	pairGroup  = weights.NewName("prior pair")
	wordGroup  = weights.NewName("prior word")
	echoGroup  = weights.NewName("prior echo")
	rivalGroup = weights.NewName("prior rival")
)

// A question's point is near its end, after any preamble.
const (
	questionTail = 16
	optionHead   = 6
)

func names(words []string) []*weights.Name {
	var distinct []*weights.Name
	for i, word := range words {
		if !text.IsFunctionWord(word) && !slices.Contains(words[:i], word) {
			distinct = append(distinct, weights.NewName(word))
		}
	}
	return distinct
}

// features lists each option's features, scaled so that wordy options do not weigh more.
func features(q Question) []weights.Gradient {
	asked := names(q.Words[max(len(q.Words)-questionTail, 0):])
	all := make([]weights.Gradient, len(q.Options))
	for i, option := range q.Options {
		own := names(option[:min(len(option), optionHead)])
		share := 1 / math.Sqrt(float64(len(own)))
		all[i] = make(weights.Gradient, 0, len(own)*(len(asked)+2))
		for _, word := range own {
			all[i].Add(weights.Feature{Group: wordGroup, Item: word}, share)
			if slices.Contains(q.Words, word.Text) {
				all[i].Add(weights.Feature{Group: echoGroup}, share)
			}
			for _, cue := range asked {
				all[i].Add(weights.Feature{Group: pairGroup, Item: cue, Key: word}, share)
			}
			for j, rival := range q.Options {
				if j != i && slices.Contains(rival, word.Text) {
					all[i].Add(weights.Feature{Group: rivalGroup}, share/float64(len(q.Options)))
				}
			}
		}
	}
	return all
}

func (l Linear) probabilities(options []weights.Gradient) []float64 {
	scores := make([]float64, len(options))
	for i, firings := range options {
		for _, f := range firings {
			scores[i] += l.Weights.Score(f)
		}
	}
	return learn.Softmax(scores)
}

// Probabilities gives each option's probability.
func (l Linear) Probabilities(q Question) []float64 { return l.probabilities(features(q)) }

// TrainLinear fits a prior. Only features that two questions share get a weight.
func TrainLinear(ctx context.Context, questions []Question, epochs, seed int) (Linear, error) {
	l := Linear{&weights.Table{}}
	all, firstSeen := make([][]weights.Gradient, len(questions)), map[uint64]int{}
	for i, q := range questions {
		all[i] = features(q)
		for _, firings := range all[i] {
			for _, f := range firings {
				if first, seen := firstSeen[f.Hash()]; !seen {
					firstSeen[f.Hash()] = i
				} else if first != i {
					l.Weights.Place(f.Feature, nil)
				}
			}
		}
	}
	for _, options := range all {
		for i := range options {
			options[i] = slices.Clone(slices.DeleteFunc(options[i], func(f weights.Firing) bool { return l.Weights.Find(f.Hash()) < 0 }))
		}
	}
	optimiser := learn.New(l.Weights, settings.Settings{Optimiser: "adagrad", Rate: 0.15, L2: 0.3, Average: true})
	var g weights.Gradient
	for epoch := 0; epoch < epochs && ctx.Err() == nil; epoch++ {
		for _, i := range learn.Order(seed, epoch, len(all)) {
			g = g[:0]
			for option, p := range l.probabilities(all[i]) {
				if option == questions[i].Answer {
					p--
				}
				for _, f := range all[i][option] {
					g.Add(f.Feature, -p*f.Value)
				}
			}
			optimiser.Add(g)
			optimiser.Step()
		}
		optimiser.Penalise()
	}
	optimiser.Finish()
	return l, ctx.Err()
}
