// Package model is the Go API: train a model of a compiled theory, save and
// load it, and ask it questions. A Model is safe for concurrent use.
//
// The model is P³: a parser proposes logical forms, each runs as a
// probabilistic program over the environment, and the product of the two scores
// is normalised once over all executions of all forms.
package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/prior"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// Model is a theory with its lexicon and weights. Its fields must not be changed once it is in use.
type Model struct {
	Theory   *machine.Theory
	Settings settings.Settings
	Summary  Summary
	Lexicon  *ccg.Lexicon
	Weights  *weights.Table
	// Changes say, a sentence each, how the theory differs from the one that the model was trained on.
	Changes []string

	baseline baseline.Baseline
	inputs   *vm.Inputs
	linear   prior.Linear
	lstm     *prior.LSTM
	mix      []float64
	wording  func() *answer.Wording
	workers  sync.Pool
}

// Summary says what a model was trained on, and how that went.
type Summary struct {
	Environments int `json:"environments"`
	Questions    int `json:"questions"`
	// LearnedEntries counts the lexicon entries that training proposed.
	LearnedEntries int     `json:"learned_entries"`
	Epochs         []Epoch `json:"epochs"`
	// Skipped lists the questions that gave no gradient in the last epoch.
	Skipped []Skipped `json:"skipped"`
}

// Epoch is one pass over the questions, measured as it went.
type Epoch struct {
	// Loss is the mean negative log probability of a right execution, over the questions that have one.
	Loss float64 `json:"loss"`
	// Accuracy is the share of questions whose right executions had over half the probability.
	Accuracy float64 `json:"accuracy"`
	Skipped  int     `json:"skipped"`
}

// Skipped is a training question that was of no use, and why.
type Skipped struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// New returns an untrained model: all its weights are zero, and its lexicon is the theory's own.
func New(theory *machine.Theory, s settings.Settings) (*Model, error) {
	return newModel(theory, s, theory.Language.Lexicon)
}

func newModel(theory *machine.Theory, s settings.Settings, lexicons []machine.Source) (*Model, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	for _, name := range s.Without {
		if err := theory.CheckSwitch(name); err != nil {
			return nil, err
		}
	}
	kind, err := baseline.Named(s.Baseline)
	if err != nil {
		return nil, err
	}
	lexicon, err := ccg.ReadLexicon(theory, lexicons)
	if err != nil {
		return nil, err
	}
	return &Model{
		Theory: theory, Settings: s, Lexicon: lexicon, Weights: &weights.Table{}, inputs: &vm.Inputs{},
		baseline: kind,
		wording: sync.OnceValue(func() *answer.Wording {
			if s.CountMentions {
				return answer.NewPaperWording(theory)
			}
			return answer.NewWording(theory)
		}),
	}, nil
}

// Trained reports whether the model has seen any data.
func (m *Model) Trained() bool { return m.Summary.Questions > 0 }

// Entries lists the lexicon as a lexicon file has it, each entry with its whole weight.
func (m *Model) Entries() []string {
	lines := make([]string, len(m.Lexicon.Entries))
	for i, e := range m.Lexicon.Entries {
		lines[i] = e.Line(rounded(e.Score(m.Weights, m.Settings.Share)))
	}
	slices.Sort(lines)
	return lines
}

// Weight is a feature's name and weight.
type Weight struct {
	Feature string  `json:"feature"`
	Weight  float64 `json:"weight"`
}

// AllWeights lists every weight of the parser and the execution model that is not zero.
func (m *Model) AllWeights() (all []Weight) {
	for _, b := range m.Weights.Blocks {
		for i, w := range m.Weights.Values[b.Offset : b.Offset+b.Len()] {
			if w != 0 {
				all = append(all, Weight{featureName(b.Feature, b.Columns, i), w})
			}
		}
	}
	return all
}

// SetWeight gives a feature a weight, by the name that AllWeights gives it. It must not be called once the model is in use.
func (m *Model) SetWeight(feature string, weight float64) {
	m.Weights.Set(weights.Named(strings.SplitN(feature, " | ", 3)...), weight)
}

func featureName(f weights.Feature, columns *weights.Columns, column int) string {
	pieces := f.Pieces()
	if columns != nil {
		pieces[len(pieces)-1] = columns.Names[column]
	}
	return strings.Join(pieces, " | ")
}
