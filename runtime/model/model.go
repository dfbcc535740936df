// Package model is the Go API: train a model of a compiled theory, save and load it, and ask it questions.
//
// The model is P³. A parser proposes logical forms, each runs as a probabilistic program over the environment, and
// the product of the two scores is normalised once over all executions of all forms. If a question has options, each
// denotation votes for those that it fits, and the votes are mixed with a score from the options' text.
//
// [Train], [Load] and [Decode] give a [Model], which is safe for concurrent use. [Model.Ask] answers a [Query], and
// [Model.Run] runs a logical form. [Model.Evaluate] and [CrossValidate] measure accuracy on labelled questions.
package model

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/explain"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/synth"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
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

	// original is the model as it was made, with the parts that have no field above.
	original *params.Params
	// pool is made at the first question, from the fields as they are then.
	pool      func() *pipeline.Pool
	voice     func() *voice
	suggester func() *synth.Suggester
}

// New returns an untrained model: all its weights are zero, and its lexicon is the theory's own.
func New(theory *machine.Theory, s settings.Settings) (*Model, error) {
	p, err := params.New(theory, s, theory.Language.Lexicon)
	if err != nil {
		return nil, err
	}
	return wrap(p), nil
}

func wrap(p *params.Params) *Model {
	m := &Model{
		Theory:   p.Theory,
		Settings: p.Settings,
		Summary:  p.Summary,
		Lexicon:  p.Lexicon,
		Weights:  p.Weights,
		original: p,
	}
	m.pool = sync.OnceValue(func() *pipeline.Pool { return pipeline.NewPool(m.params()) })
	m.voice = sync.OnceValue(func() *voice { return newVoice(m.Theory) })
	m.suggester = sync.OnceValue(func() *synth.Suggester { return synth.NewSuggester(m.pool(), m.voice().writer) })
	return m
}

// params is the inverse of wrap, and has any changes to the fields.
func (m *Model) params() *params.Params {
	p := *m.original
	p.Theory = m.Theory
	p.Settings = m.Settings
	p.Summary = m.Summary
	p.Lexicon = m.Lexicon
	p.Weights = m.Weights
	return &p
}

// Trained reports whether the model has seen any data.
func (m *Model) Trained() bool { return m.Summary.Questions > 0 }

// View scores an environment's instances on their own features.
func (m *Model) View(ctx context.Context, env *world.Env) (*View, error) {
	return m.ViewWith(ctx, env, ViewOptions{})
}

// ViewOptions change what a view shows.
type ViewOptions struct {
	// Force is as in a Query.
	Force []machine.Fact
	// Whole leaves out no likely fact, for a view that is to be saved. Otherwise a large uncertain relation is sampled.
	Whole bool
}

// ViewWith is View with options.
func (m *Model) ViewWith(ctx context.Context, env *world.Env, o ViewOptions) (*View, error) {
	view, err := m.pool().View(ctx, env, ground.Viewing{Forced: o.Force, Whole: o.Whole})
	if err != nil {
		return nil, err
	}
	if misfit := m.Misfit(ctx, env); misfit != "" {
		view.Notes = append(slices.Clip(view.Notes), misfit)
	}
	return view, nil
}

// Misfit says in a sentence that a trained model lacks weights for most of what an environment has, and so can
// see little in it. It is empty if the environment fits.
func (m *Model) Misfit(ctx context.Context, env *world.Env) string {
	if !m.Trained() || env.Schema != m.Theory.Schema {
		return ""
	}
	stages := m.pool().Get()
	lacking := stages.Grounding.Misfit(ctx, env)
	m.pool().Put(stages)
	if lacking == "" {
		return ""
	}
	return "The model was trained on other data: it has no weights for " + lacking +
		", so its answers here mean little."
}

// Entries lists the lexicon as a lexicon file has it, each entry with its whole weight to three places.
func (m *Model) Entries() []string {
	lines := make([]string, len(m.Lexicon.Entries))
	for i, e := range m.Lexicon.Entries {
		weight := e.Score(m.Weights, m.Settings.Share)
		lines[i] = e.Line(math.Round(weight*1000) / 1000)
	}
	slices.Sort(lines)
	return lines
}

// AllWeights lists every weight of the parser and the execution model that is not zero.
func (m *Model) AllWeights() []Weight { return explain.Weights(m.Weights) }

// Strongest sorts weights by size, and returns the first n.
func Strongest(all []Weight, n int) []Weight { return explain.Strongest(all, n) }

// SetWeight gives a feature a weight, by the name that AllWeights gives it.
// It must not be called while a question is under way.
func (m *Model) SetWeight(feature string, weight float64) {
	m.Weights.Set(explain.FeatureNamed(feature), weight)
	m.voice().decliner.Forget()
}
