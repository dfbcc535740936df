// Package baseline has the models that the paper compares P³ with.
//
// Each is made from P³'s own parts, so a baseline is only a description: which parts it leaves
// out, and how the rest are trained. Training reads that description, and knows no baseline by name.
package baseline

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/settings"
)

// Baseline says how a model differs from P³. The zero Baseline is P³ itself.
type Baseline struct {
	// Apart trains the predicates on labelled environments alone, and the parser with those labels as facts.
	Apart bool
	// Margin, if set, makes the objective max-margin. It is what each wrong item costs: see sharpness.
	Margin float64
	// ReadsFacts shows the answer prior the facts that the predicates find in the environment.
	ReadsFacts bool
	// Guesses picks an option at random.
	Guesses bool

	// restrict switches off the parts that it lacks.
	restrict func(*settings.Settings)
}

// sharpness turns the log-linear model into a max-margin one. With all weights and costs multiplied by
// a large number, a sum over executions is its largest term, and the log loss is the hinge loss.
const sharpness = 30

var baselines = map[string]Baseline{
	// Section 5.2: a parser and a distribution over worlds, each trained by itself.
	"worlds": {Apart: true, restrict: possibleWorlds},
	// Section 5.5: Krishnamurthy and Kollar's possible worlds, trained for a margin.
	"kk2013": {Apart: true, Margin: sharpness, restrict: possibleWorlds},
	// Section 5.2: the text of the question and the options, and no environment.
	"lstm": {restrict: onlyLSTM},
	// Section 5.2: the LSTM, attending to a sentence for each relation in the environment's parse.
	"dqa": {ReadsFacts: true, restrict: predicatesAndLSTM},
	// Chance.
	"random": {Guesses: true, restrict: nothing},
}

// possibleWorlds makes every instance independent of the rest.
func possibleWorlds(s *settings.Settings) {
	s.Scoring = "normalised"
	s.EagerBodies = false
	s.FitEpochs = max(s.FitEpochs, s.Epochs)
	s.Without = append(slices.Clone(s.Without), "global", "denotation")
}

// onlyLSTM trains nothing but the answer prior, and answers with that alone.
func onlyLSTM(s *settings.Settings) {
	s.Prior = "lstm"
	s.Mix = "prior"
	s.Epochs = 0
	s.FitEpochs = 0
	s.Lexicon = "written"
}

// predicatesAndLSTM also fits the predicates, whose facts the prior reads.
func predicatesAndLSTM(s *settings.Settings) {
	possibleWorlds(s)
	fitEpochs := s.FitEpochs
	onlyLSTM(s)
	s.FitEpochs = fitEpochs
}

// nothing trains no part at all.
func nothing(s *settings.Settings) {
	onlyLSTM(s)
	s.Prior = "none"
}

// Names lists the baselines.
func Names() []string { return slices.Sorted(maps.Keys(baselines)) }

// Named returns a baseline, or for no name P³ itself.
func Named(name string) (Baseline, error) {
	b, known := baselines[name]
	if !known && name != "" {
		return b, fmt.Errorf("unknown baseline %q; the baselines are: %s", name, strings.Join(Names(), ", "))
	}
	return b, nil
}

// Restrict returns s without the parts that the baseline lacks.
func (b Baseline) Restrict(s settings.Settings) settings.Settings {
	if b.restrict != nil {
		b.restrict(&s)
	}
	return s
}

// Steps returns the settings for the optimiser, whose steps grow with a max-margin model's weights.
func (b Baseline) Steps(s settings.Settings) settings.Settings {
	if b.Margin > 0 {
		s.Rate *= b.Margin
		s.VectorRate *= b.Margin
		s.L2 /= b.Margin
		if s.Optimiser == "sgd" {
			s.Clip *= b.Margin
		}
	}
	return s
}

// Guess gives the options equal probabilities, but for a hair on one that the seed and the text pick.
func Guess(seed int, question string, options []string) []float64 {
	random := rand.New(rand.NewPCG(uint64(seed), weights.Hash(question+strings.Join(options, " "))))
	scores := make([]float64, len(options))
	scores[random.IntN(len(scores))] = 1e-9
	return learn.Softmax(scores)
}
