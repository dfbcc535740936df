// Package train fits a model to a data set.
//
// Training first learns a lexicon if one is needed, and fits the predicates to the labelled environments. Each epoch
// then takes every question through the stages of package pipeline, with two searches: over all executions, and over
// those that the oracle finds right. The gradient is the difference of their expected features. Last come the answer
// prior, and the mix that joins it with the executions' answer.
//
// A large data set comes as a sample and the rest in parts (parts.go). The epochs go through all of it, one part at a
// time, and the other stages use the sample.
//
// The same data and settings give the same model, on any number of threads and however often training is resumed.
// For that, weights change only between batches, a batch's size does not depend on the threads, and its gradients are
// added in the order of its examples. What is kept between epochs, and which task begins first, change no result.
package train

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
)

// Job is model.Job, which documents its fields.
type Job struct {
	Threads    int
	Progress   func(Progress)
	Checkpoint string
	Resume     bool
	// Pool, if set, has the threads in place of Threads. Run must then be one of its tasks.
	Pool *parallel.Pool
}

// Progress reports on training.
type Progress struct {
	Stage string
	// Epoch is nil for a stage that is not a pass over the questions.
	Epoch    *params.Epoch
	TimeLeft time.Duration
}

func (j Job) report(p Progress) {
	if j.Progress != nil {
		j.Progress(p)
	}
}

// errNothingToLearn begins the errors about data from which no model can come.
var errNothingToLearn = errors.New("there is nothing to learn from")

// Run fits a model.
func Run(
	ctx context.Context, theory *machine.Theory, set *data.Set, s settings.Settings, job Job,
) (*params.Params, error) {
	kind, err := baseline.Named(s.Baseline)
	if err != nil {
		return nil, err
	}
	if job.Pool == nil {
		job.Pool = parallel.NewPool(parallel.Threads(job.Threads))
		defer job.Pool.Close()
	}
	t, err := newTrainer(ctx, theory, set, kind.Restrict(s), job)
	if err != nil {
		return nil, err
	}
	// The halves that the mix learns from need nothing that the model learns, so all three are trained at once.
	halves := halvesFor(t.model, set)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err = job.Pool.Each(1+len(halves), func(_, i int) error {
		if i > 0 {
			return halves[i-1].findCases(ctx, job.Pool)
		}
		err := t.fit(ctx, set)
		if err != nil {
			cancel()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	fitMix(t.model, halves)
	return t.model, nil
}

// fit trains all of a model but its mix, which stays as it starts.
func (t *trainer) fit(ctx context.Context, set *data.Set) error {
	if !t.isResumed {
		if err := t.startAfresh(ctx, set); err != nil {
			return err
		}
	}
	if err := t.passes(ctx); err != nil {
		return err
	}
	t.optimiser.Finish()
	if !learn.Finite(t.model.Weights.Values) {
		return errors.New("training overflowed; scale the features down, or lower the rate")
	}
	if err := t.learnSpareWords(ctx); err != nil {
		return err
	}
	return fitPrior(ctx, t.pool, set, t.job)
}

// trainer fits the weights of the parser and the executions.
type trainer struct {
	job Job
	// model changes in place, and the pool's pipelines see its weights as they are.
	model *params.Params
	pool  *pipeline.Pool
	// material is from the set that is in memory. rest is nil unless that is a sample.
	material    *material
	rest        *data.Rest
	optimiser   *learn.Optimiser
	position    position
	checkpoints *checkpoints
	isResumed   bool
}

// newTrainer has an untrained model, or else picks up from a checkpoint.
func newTrainer(
	ctx context.Context, theory *machine.Theory, set *data.Set, s settings.Settings, job Job,
) (*trainer, error) {
	t := &trainer{job: job, rest: set.Rest, checkpoints: newCheckpoints(job, theory, set, s)}
	model, saved, err := t.checkpoints.load()
	if err != nil {
		return nil, err
	}
	if saved == nil {
		model, err = newModel(theory, set, s)
		if err != nil {
			return nil, err
		}
	}
	t.model = model
	t.optimiser = learn.New(model.Weights, model.Baseline.Steps(s))
	if saved != nil {
		t.isResumed = true
		t.pool = pipeline.NewPool(model)
		t.position = saved.Position
		t.optimiser.State = saved.Optimiser
	}
	t.material, err = gather(ctx, model, set)
	return t, err
}

// leastFitted is the fewest labellings that the fitting passes visit. With fewer, the weights would not get far.
const leastFitted = 500

// startAfresh fixes what no update changes: the inputs, the lexicon and the pairs that have a weight.
// Pipelines hold the first two, so the pool is made after them.
func (t *trainer) startAfresh(ctx context.Context, set *data.Set) error {
	model := t.model
	model.Summary = params.Summary{Environments: len(set.Envs), Questions: len(set.Questions)}
	if set.Rest != nil {
		model.Summary.Environments += set.Rest.Envs
		model.Summary.Questions += set.Rest.Questions
		t.job.report(Progress{Stage: fmt.Sprintf(
			"reading a large data set in %d parts; words are learned from the first, with %d of %d questions",
			1+set.Rest.Parts(), len(set.Questions), model.Summary.Questions)})
	}
	inputs, err := findInputs(ctx, set, model.Settings.Standardise)
	if err != nil {
		return err
	}
	model.Inputs = inputs
	if err := learnLexicon(ctx, model, t.material, t.job); err != nil {
		return err
	}
	model.Lexicon.Spare = map[string]bool{} // until the end, no word is known to be spare
	if len(t.material.labellings) > 0 {
		t.position.Pass = -max(model.Settings.FitEpochs, leastFitted/len(t.material.labellings))
	}
	t.pool = pipeline.NewPool(model)
	return admitPairings(ctx, t.pool, t.material.labelledEnvs)
}

// material is what a model's settings let it learn from.
type material struct {
	// examples are the questions that have an environment, and can be answered.
	examples []*example
	// anyUsable says that some question has a label to learn from, and hasReal that some labelled examples were not
	// synthesized.
	anyUsable, hasReal bool
	// labelledEnvs is empty if the environments' labels may not be seen.
	labelledEnvs []*world.Env
	labellings   []labelling
	// took has the time that each task last took. It changes no result.
	took []time.Duration
}

func givenEnvironment(s *settings.Settings) bool { return slices.Contains(s.Given, "environment") }
func givenForm(s *settings.Settings) bool        { return slices.Contains(s.Given, "logical-form") }

// seesLabels reports whether training may read the environments' labels.
func seesLabels(s *settings.Settings) bool { return s.Supervision != "qa" || givenEnvironment(s) }

// gather picks out what can teach the parser or the predicates, and fails if that is nothing.
func gather(ctx context.Context, model *params.Params, set *data.Set) (*material, error) {
	s := &model.Settings
	m, err := gatherPart(ctx, model, set)
	if err != nil {
		return nil, err
	}
	if !m.anyUsable {
		return nil, fmt.Errorf("%w: none of the %d questions has a label that --supervision %s can use",
			errNothingToLearn, len(set.Questions), s.Supervision)
	}
	if s.Mix == "prior" && !slices.ContainsFunc(set.Questions, hasAnswer) {
		return nil, fmt.Errorf("%w: this model only picks among options, and no question has options and an answer",
			errNothingToLearn)
	}
	if givenEnvironment(s) && len(m.labelledEnvs) == 0 && len(model.Theory.Predicates) > 0 {
		return nil, fmt.Errorf("%w: no environment has labels to take as given", errNothingToLearn)
	}
	return m, nil
}

func hasAnswer(q *data.Question) bool { return q.Answer != nil }

// gatherPart is gather for a set that may well have nothing to teach.
func gatherPart(ctx context.Context, model *params.Params, set *data.Set) (*material, error) {
	s := &model.Settings
	m := &material{}
	for _, q := range set.Questions {
		e, err := newExample(ctx, model, q)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", q.Place, err)
		}
		m.anyUsable = m.anyUsable || q.Answer != nil || q.Env != nil && e.isLabelled()
		m.hasReal = m.hasReal || !q.Synthesized && q.Env != nil && e.isLabelled()
		if q.Env != nil && !q.Declined {
			m.examples = append(m.examples, e)
		}
	}
	linkSiblings(model, m.examples)
	for _, env := range set.Envs {
		if seesLabels(s) && env.Labelled() {
			m.labelledEnvs = append(m.labelledEnvs, env)
		}
	}
	if s.FitEpochs > 0 {
		m.labellings = findLabellings(model.Theory, m.labelledEnvs)
	}
	m.took = make([]time.Duration, len(m.labellings)+len(m.examples))
	return m, nil
}
