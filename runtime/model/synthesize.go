package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/synth"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

const (
	// DefaultSynthesized is how many questions are written unless a number is given.
	DefaultSynthesized = 2000
	// MostSynthesized is the most that may be asked for.
	MostSynthesized = 1_000_000
	// unanswerableShare of the questions are to be declined.
	unanswerableShare = 0.05
)

// Synthesis says what questions to write. The same fields give the same questions, on any number of Threads.
type Synthesis struct {
	// Count defaults to DefaultSynthesized. Small environments may give fewer.
	Count int
	Seed  int
	// Answerable leaves out the few questions that are to be declined, for a name or a word that nothing knows.
	Answerable bool
	// Model, if set, gives the denotations that no label or fact settles, where it is near certain.
	Model *Model
	// Threads defaults to the number of processors.
	Threads int
}

// Synthesize returns a data set with the environments and lexicons of set, and questions written from the theory's
// words. Each has its logical form, and its denotation if that is known.
func Synthesize(ctx context.Context, theory *machine.Theory, set *data.Set, s Synthesis) (*data.Set, error) {
	if s.Count < 0 || s.Count > MostSynthesized {
		return nil, fmt.Errorf("cannot synthesize %d questions: ask for 1 to %d", s.Count, MostSynthesized)
	}
	synthesizer, err := synth.New(theory, set.Lexicons)
	if err != nil {
		return nil, err
	}
	options := synth.Options{Count: cmp.Or(s.Count, DefaultSynthesized), Seed: s.Seed, Threads: s.Threads}
	if !s.Answerable {
		options.Unanswerable = unanswerableShare
	}
	if s.Model != nil && s.Model.Trained() {
		options.Trained = s.Model.pool()
	}
	written := *set
	written.Questions, err = synthesizer.Questions(ctx, set.Envs, options)
	if err != nil {
		return nil, err
	}
	return &written, nil
}

// LoadTrainingData is data.LoadSample with the setting "held", but a data set may have no questions if training can
// write its own.
func LoadTrainingData(theory *machine.Theory, dir string, s settings.Settings) (*data.Set, error) {
	set, err := data.LoadSample(theory, dir, s.Held)
	if errors.Is(err, data.ErrNoQuestions) && synthesizes(theory, s) {
		return set, nil
	}
	return set, err
}

func synthesizes(theory *machine.Theory, s settings.Settings) bool {
	return s.Grammar && theory.Language.English
}

// withSynthesized adds the questions that the setting "synthesize" calls for, unless the set has some already.
func withSynthesized(
	ctx context.Context, theory *machine.Theory, set *data.Set, s settings.Settings, job Job,
) (*data.Set, error) {
	wanted := s.Synthesize > 0 || len(set.Questions) == 0
	done := slices.ContainsFunc(set.Questions, func(q *data.Question) bool { return q.Synthesized })
	if !wanted || done || !synthesizes(theory, s) {
		return set, nil
	}
	how := Synthesis{Count: s.Synthesize, Seed: s.Seed, Answerable: true, Threads: job.Threads}
	more, err := Synthesize(ctx, theory, set, how)
	if err != nil {
		return nil, err
	}
	if job.Progress != nil {
		own := "which has none"
		if len(set.Questions) > 0 {
			own = fmt.Sprintf("beside its %d", len(set.Questions))
		}
		stage := fmt.Sprintf("synthesized %d questions for the data set, %s", len(more.Questions), own)
		job.Progress(Progress{Stage: stage})
	}
	more.Questions = slices.Concat(set.Questions, more.Questions)
	return more, nil
}
