// Package synth writes questions about environments, with their forms and answers, from a theory's words alone.
//
// A form grows from the inside out, by the constructions of the English grammar. Each part is run as soon as it is
// drawn, and kept only if it tells something: a modifier must be true of some of its noun and not all, and an object
// must be one that the relation reaches. So arguments suit their words, although the theory declares no sorts.
// Labels that an environment lacks are supposed for this, but give no answer.
// Package write puts the form into English, to which filler and slips of typing are added. A few questions get a name
// or a word that nothing knows, and are labelled as ones to decline.
//
// Attempts are numbered, and each has its own random numbers. They run in rounds on any number of threads, and are
// accepted in order, so a seed gives the same questions everywhere.
package synth

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Options say what to write.
type Options struct {
	Count, Seed, Threads int
	// Unanswerable is the share of questions that are to be declined.
	Unanswerable float64
	// Trained, if set, labels the questions that an environment's own labels do not settle.
	Trained *pipeline.Pool
}

// ErrNothing is the error when no question comes of a theory's words in the environments.
var ErrNothing = errors.New("no question could be made: the environments need entities that the theory's words " +
	"tell apart")

// Synthesizer writes questions for one theory. It is safe for concurrent use.
type Synthesizer struct {
	words  *vocabulary
	writer *write.Writer
	// judges are the stages of a model that prefers no value to another.
	judges *pipeline.Pool
}

// New returns a synthesizer. The lexicons are a data set's, whose words it will not pass off as unknown.
func New(theory *machine.Theory, lexicons []machine.Source) (*Synthesizer, error) {
	if !theory.Language.English {
		return nil, fmt.Errorf("the theory %s has no words for questions: declare language.words", theory.Name)
	}
	s, err := settings.Preset(theory.Training, "")
	if err != nil {
		return nil, err
	}
	s.Grammar, s.Decline = true, true
	s.Scoring, s.Certain = "normalised", 0
	// A form that needs more of a search than this is unsure anyway.
	s.Beam, s.Merge = 8, 0
	p, err := params.New(theory, s, slices.Concat(theory.Language.Lexicon, lexicons))
	if err != nil {
		return nil, err
	}
	return &Synthesizer{words: newVocabulary(theory), writer: write.New(theory), judges: pipeline.NewPool(p)}, nil
}

const (
	// leastRound keeps the last rounds large enough to show whether anything new is left to ask.
	leastRound = 64
	// Rounds end once fewer than one attempt in worstYield gives a new question.
	worstYield = 20
)

// Questions writes as many as are asked for, or fewer if the environments are too small to give so many.
func (s *Synthesizer) Questions(ctx context.Context, envs []*world.Env, o Options) ([]*data.Question, error) {
	if len(envs) == 0 {
		return nil, errors.New("the data set has no environments to write questions about")
	}
	r := s.newRun(ctx, envs, o)
	kept := newCollection(o)
	for len(kept.questions) < o.Count {
		before := len(kept.questions)
		attempts, err := r.round(max(o.Count-before, leastRound))
		if err != nil {
			return nil, err
		}
		for _, q := range attempts {
			kept.offer(q)
		}
		if (len(kept.questions)-before)*worstYield < len(attempts) {
			break
		}
	}
	if len(kept.questions) == 0 {
		return nil, ErrNothing
	}
	return kept.questions, nil
}

func randomFor(seed, attempt int) *rand.Rand {
	return rand.New(rand.NewPCG(value.Mix(uint64(seed), uint64(attempt)), uint64(attempt)))
}
