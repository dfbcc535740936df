// Package params holds what a model is made of: a theory, its settings, and all that training learns.
//
// It is plain data. Package train fills it in, package modelfile stores it, and package pipeline answers questions
// with it. Only training changes it, and never while a question is under way, so any number of goroutines may read it.
package params

import (
	"sync"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/english"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/prior"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// Params is one model.
type Params struct {
	Theory   *machine.Theory
	Settings settings.Settings
	// Baseline is the one that Settings names.
	Baseline baseline.Baseline
	// Wording says how options word the theory's symbols. It is built when a question first has options.
	Wording func() *answer.Wording

	Lexicon *ccg.Lexicon
	// Weights has those of the parser, the predicates and the denotation features.
	Weights *weights.Table
	// Inputs has the columns of the environments' vectors.
	Inputs *vm.Inputs
	// Linear and LSTM are the answer priors. At most one is trained.
	Linear prior.Linear
	LSTM   *prior.LSTM
	// Mix weighs the evidence about an option, if the mix is learned.
	Mix     []float64
	Summary Summary
}

// Summary says what a model was trained on, and how that went.
type Summary struct {
	// Data is the data set's path, as it was given to the train command.
	Data         string `json:"data,omitempty"`
	Environments int    `json:"environments"`
	Questions    int    `json:"questions"`
	// LearnedEntries counts the lexicon entries that training proposed.
	LearnedEntries int     `json:"learned_entries"`
	Epochs         []Epoch `json:"epochs"`
	// Skipped lists the questions that gave no gradient in the last epoch.
	Skipped []Skipped `json:"skipped"`
	// Words lists those that were learned from answers, and then the frequent ones that are still unknown.
	Words []Word `json:"words,omitempty"`
}

// Word is a word or phrase of the training questions that the theory does not explain.
type Word struct {
	Phrase string `json:"phrase"`
	// Meaning says in English what it was learned as. It is empty if it is still unknown.
	Meaning string `json:"meaning,omitempty"`
	// Questions counts those that have it.
	Questions int `json:"questions"`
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

// New checks the settings against the theory, and returns a model with these lexicons and all weights zero.
func New(theory *machine.Theory, s settings.Settings, lexicons []machine.Source) (*Params, error) {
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
	grammar := parallel.Start(func() (*ccg.Index, error) { return indexGrammar(theory, &s) })
	lexicon, err := ccg.ReadLexicon(theory, lexicons)
	if err != nil {
		return nil, err
	}
	if err := use(lexicon, grammar); err != nil {
		return nil, err
	}
	newWording := answer.NewWording
	if s.CountMentions {
		newWording = answer.NewPaperWording
	}
	return &Params{
		Theory:   theory,
		Settings: s,
		Baseline: kind,
		Wording:  sync.OnceValue(func() *answer.Wording { return newWording(theory) }),
		Lexicon:  lexicon,
		Weights:  &weights.Table{},
		Inputs:   &vm.Inputs{},
	}, nil
}

// UseGrammar gives a lexicon as much of the shared grammar as the settings and the theory call for.
func UseGrammar(lexicon *ccg.Lexicon, theory *machine.Theory, s *settings.Settings) error {
	return use(lexicon, func() (*ccg.Index, error) { return indexGrammar(theory, s) })
}

func use(lexicon *ccg.Lexicon, grammar func() (*ccg.Index, error)) error {
	index, err := grammar()
	if err != nil {
		return err
	}
	return lexicon.Use(index)
}

func indexGrammar(theory *machine.Theory, s *settings.Settings) (*ccg.Index, error) {
	entries := s.Grammar && theory.Language.English
	if !entries && !s.Decline {
		return &ccg.Index{}, nil
	}
	grammar := english.Grammar(theory, entries)
	if entries {
		english.AddClasses(grammar, theory)
	}
	return grammar.Index(&theory.Language)
}

// Policy says how the model scores instances, when nothing is known of them in advance.
func (p *Params) Policy() vm.Policy {
	return vm.Policy{
		Weights:     p.Weights,
		Inputs:      p.Inputs,
		Normalise:   p.Settings.Normalised(),
		Certain:     p.Settings.Certain,
		Without:     p.Settings.Without,
		EagerBodies: p.Settings.EagerBodies,
	}
}
