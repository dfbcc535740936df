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

// Linear is a log-linear prior on pairs of a question's word and an option's word.
type Linear struct{ Weights *weights.Frozen }

// The features of a word of an option.
var (
	wordGroup  = weights.NewName("prior word")  // the word itself
	pairGroup  = weights.NewName("prior pair")  // the word, after a word of the question
	echoGroup  = weights.NewName("prior echo")  // the question has it too
	rivalGroup = weights.NewName("prior rival") // another option has it too
)

// A question's point is near its end, after any preamble, and an option's is near its start.
const (
	questionTail = 16
	optionHead   = 6
)

// contentWords names the distinct words that are not function words.
func contentWords(words []string) []*weights.Name {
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
	asked := contentWords(q.Words[max(len(q.Words)-questionTail, 0):])
	all := make([]weights.Gradient, len(q.Options))
	for i, option := range q.Options {
		own := contentWords(option[:min(len(option), optionHead)])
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

func probabilities(options []weights.Gradient, score func(weights.Firing) float64) []float64 {
	scores := make([]float64, len(options))
	for i, firings := range options {
		for _, f := range firings {
			scores[i] += score(f)
		}
	}
	return learn.Softmax(scores)
}

// Probabilities gives each option's probability.
func (l Linear) Probabilities(q Question) []float64 {
	return probabilities(features(q), l.Weights.Score)
}

// linearSteps are the optimiser's settings, whatever the model's own are.
var linearSteps = settings.Settings{Optimiser: "adagrad", Rate: 0.15, L2: 0.3, Average: true}

// TrainLinear fits a prior. Only features that two questions share get a weight.
func TrainLinear(ctx context.Context, questions []Question, epochs, seed int) (Linear, error) {
	table := &weights.Table{}
	all := placeShared(table, questions)
	optimiser := learn.New(table, linearSteps)
	var g weights.Gradient
	for epoch := 0; epoch < epochs && ctx.Err() == nil; epoch++ {
		for _, i := range learn.Order(seed, epoch, len(all)) {
			g = g[:0]
			for option, slope := range questions[i].slopes(probabilities(all[i], table.Score)) {
				for _, f := range all[i][option] {
					g.Add(f.Feature, slope*f.Value)
				}
			}
			optimiser.Add(g)
			optimiser.Step()
		}
		optimiser.Penalise()
	}
	optimiser.Finish()
	return Linear{Weights: weights.Freeze(table.Encode())}, ctx.Err()
}

// placeShared gives a weight to each feature that two questions have, and returns them by question and option.
func placeShared(table *weights.Table, questions []Question) [][]weights.Gradient {
	all := make([][]weights.Gradient, len(questions))
	firstSeen := map[uint64]int{}
	for i, q := range questions {
		all[i] = features(q)
		for _, firings := range all[i] {
			for _, f := range firings {
				first, seen := firstSeen[f.Hash()]
				if !seen {
					firstSeen[f.Hash()] = i
				} else if first != i {
					table.Place(f.Feature, nil)
				}
			}
		}
	}
	isUnplaced := func(f weights.Firing) bool { return table.Find(f.Hash()) < 0 }
	for _, options := range all {
		for i := range options {
			options[i] = slices.Clone(slices.DeleteFunc(options[i], isUnplaced)) // a copy frees the rest
		}
	}
	return all
}
