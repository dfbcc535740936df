package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
)

// Job says how to run training. Nothing in it changes the model that comes out.
type Job struct {
	// Threads defaults to the number of processors.
	Threads int
	// Progress, if set, is called as each stage and epoch ends.
	Progress func(Progress)
	// Checkpoint, if set, is a file that training keeps up to date. With Resume, it starts from there.
	Checkpoint string
	Resume     bool
}

// Progress reports on training.
type Progress struct {
	Stage string
	// Epoch is nil for a stage that is not a pass over the questions.
	Epoch    *Epoch
	TimeLeft time.Duration
}

type trainer struct {
	*Model
	Job
	position
	set        *data.Set
	examples   []*example
	labellings []labelling
	optimiser  *learn.Optimiser
	team       []*worker
	saved      time.Time
	saveTime   time.Duration
	// forMix marks the training of a model that only serves to fit another's mix.
	forMix bool
}

// position is how far training has come. The passes that fit predicates have negative numbers.
type position struct {
	Pass, Done int
	// The tallies of the present pass.
	Loss           float64
	Taught, Likely int
	Skipped        []Skipped
}

// Train fits a model. The same data and settings give the same model, on any number of threads.
func Train(ctx context.Context, theory *machine.Theory, set *data.Set, s settings.Settings, job Job) (*Model, error) {
	kind, err := baseline.Named(s.Baseline)
	if err != nil {
		return nil, err
	}
	t := &trainer{Job: job, set: set, saved: time.Now()}
	t.Threads = parallel.Threads(job.Threads)
	return t.train(ctx, theory, kind.Restrict(s))
}

// errNothingToLearn begins the errors about data from which no model can come.
var errNothingToLearn = errors.New("there is nothing to learn from")

func (t *trainer) train(ctx context.Context, theory *machine.Theory, s settings.Settings) (*Model, error) {
	resumed, err := t.restore(theory, s)
	if err == nil && !resumed {
		t.Model, err = newModel(theory, s, slices.Concat(theory.Language.Lexicon, t.set.Lexicons))
	}
	if err == nil {
		err = t.gather(ctx)
	}
	if err == nil && !resumed {
		err = t.start(ctx)
	}
	if err == nil {
		err = t.passes(ctx)
	}
	if err != nil {
		return nil, err
	}
	t.optimiser.Finish()
	if slices.ContainsFunc(t.Weights.Values, func(w float64) bool { return math.IsNaN(w - w) }) {
		return nil, errors.New("training overflowed; scale the features down, or lower the rate")
	}
	return t.Model, t.fitAnswers(ctx)
}

func (t *trainer) report(p Progress) {
	if t.Progress != nil {
		t.Progress(p)
	}
}

func (t *trainer) seesLabels() bool {
	return t.Settings.Supervision != "qa" || slices.Contains(t.Settings.Given, "environment")
}

func (t *trainer) labelledEnvs() []*world.Env {
	return slices.DeleteFunc(slices.Clone(t.set.Envs), func(env *world.Env) bool { return !t.seesLabels() || !env.Labelled() })
}

// gather picks out the questions that can teach the parser or the predicates.
func (t *trainer) gather(ctx context.Context) error {
	usable := 0
	for _, q := range t.set.Questions {
		if err := checkOptions(q.Options); err != nil {
			return fmt.Errorf("%s: %w", q.Place, err)
		}
		question, options := answer.Spell(q.Text, q.Options)
		e := &example{Question: q, text: question}
		if t.Settings.Supervision == "qa+env+lf" {
			e.form = q.Form
		}
		if q.Answer != nil || q.Env != nil && (e.hasOutcome() || e.form != nil) {
			usable++
		}
		if q.Env == nil {
			continue
		}
		if q.Answer != nil {
			e.options = t.wording().Read(ctx, q.Env, question, options)
		}
		t.examples = append(t.examples, e)
	}
	if usable == 0 {
		return fmt.Errorf("%w: none of the %d questions has a label that --supervision %s can use",
			errNothingToLearn, len(t.set.Questions), t.Settings.Supervision)
	}
	if slices.Contains(t.Settings.Given, "environment") && len(t.labelledEnvs()) == 0 && len(t.Theory.Predicates) > 0 {
		return fmt.Errorf("%w: no environment has labels to take as given", errNothingToLearn)
	}
	if t.Settings.FitEpochs > 0 {
		t.labellings = t.Model.labellings(t.labelledEnvs())
	}
	return nil
}

// A small data set would get too few updates to move the weights far. So it
// gets smaller batches, and more passes that fit the predicates.
const (
	leastBatches = 32
	leastFitted  = 500
)

// start does all that comes before the first update.
func (t *trainer) start(ctx context.Context) error {
	t.Summary = Summary{Environments: len(t.set.Envs), Questions: len(t.set.Questions)}
	t.inputs = findInputs(t.set.Envs, t.Settings.Standardise)
	if err := t.learnLexicon(ctx); err != nil {
		return err
	}
	if t.optimiser = learn.New(t.Weights, t.baseline.Steps(t.Settings)); len(t.labellings) > 0 {
		t.Pass = -max(t.Settings.FitEpochs, leastFitted/len(t.labellings))
	}
	w := t.worker(ctx)
	defer w.release()
	return w.admitPairings(t.labelledEnvs())
}

func (t *trainer) passes(ctx context.Context) error {
	for range t.Threads {
		w := t.worker(ctx)
		defer w.release()
		w.policy.Labels = t.seesLabels()
		w.policy.Given = t.baseline.Apart && t.seesLabels() || slices.Contains(t.Settings.Given, "environment")
		t.team = append(t.team, w)
	}
	pool := parallel.NewPool(t.Threads)
	defer pool.Close()
	lessons := make([]lesson, t.Settings.Batch)
	for t.Pass < t.Settings.Epochs {
		began, from := time.Now(), t.Done
		order := learn.Order(t.Settings.Seed, t.Pass, t.tasks())
		for t.Done < len(order) {
			batch := order[t.Done:min(t.Done+min(len(lessons), max(len(order)/leastBatches, 1)), len(order))]
			err := pool.Each(len(batch), func(thread, i int) error { return t.study(t.team[thread], batch[i], &lessons[i]) })
			if ctx.Err() != nil {
				return errors.Join(ctx.Err(), t.save())
			} else if err != nil {
				return err
			}
			t.update(batch, lessons)
			if err := t.saveIfDue(); err != nil {
				return err
			}
		}
		if t.Pass == 0 && t.Taught == 0 && len(t.Skipped) > 0 {
			return allSkipped(t.Skipped)
		}
		t.endPass(time.Since(began) * time.Duration(len(order)) / time.Duration(max(len(order)-from, 1)))
	}
	return t.saveIfDue()
}

// allSkipped is the error for a first epoch in which no question gave a gradient.
func allSkipped(skipped []Skipped) error {
	counts := map[string]int{}
	examples := map[string]string{}
	for _, s := range skipped {
		counts[s.Reason]++
		examples[s.Reason] = s.ID
	}
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		reasons = append(reasons, fmt.Sprintf("%d, such as %q, since %s", counts[reason], examples[reason], reason))
	}
	return fmt.Errorf("%w: every question was skipped: %s", errNothingToLearn, strings.Join(reasons, "; "))
}

// tasks counts a pass's tasks: the labellings, and after the fitting passes the questions too.
func (t *trainer) tasks() int {
	if t.Pass < 0 {
		return len(t.labellings)
	}
	return len(t.labellings) + len(t.examples)
}

func (t *trainer) study(w *worker, task int, l *lesson) error {
	*l = lesson{gradient: l.gradient[:0]}
	if task < len(t.labellings) {
		return w.fit(t.labellings[task], l)
	}
	e := t.examples[task-len(t.labellings)]
	if !e.hasOutcome() && e.form == nil {
		l.skipped = "it has no label that training may use"
	} else if err := w.teach(e, l); err != nil {
		return fmt.Errorf("%s: %w", e.Place, err)
	}
	return nil
}

// update adds a batch's gradients in the order of its examples, and takes a step.
func (t *trainer) update(batch []int, lessons []lesson) {
	taught := false
	for i, task := range batch {
		l := &lessons[i]
		t.optimiser.Add(l.gradient)
		taught = taught || l.skipped == ""
		switch question := task - len(t.labellings); {
		case question < 0:
		case l.skipped != "":
			t.Skipped = append(t.Skipped, Skipped{t.examples[question].ID, l.skipped})
		default:
			if t.Loss, t.Taught = t.Loss+l.loss, t.Taught+1; l.loss < math.Ln2 {
				t.Likely++
			}
		}
	}
	if t.Done += len(batch); taught {
		t.optimiser.Step()
	}
}

func (t *trainer) endPass(took time.Duration) {
	t.optimiser.Penalise()
	if t.Pass == -1 {
		t.optimiser.RestartAverage()
		t.report(Progress{Stage: fmt.Sprintf("fitted the predicates to %d labelled environments", len(t.labelledEnvs()))})
	} else if t.Pass >= 0 {
		epoch := Epoch{t.Loss / float64(max(t.Taught, 1)), float64(t.Likely) / float64(max(len(t.examples), 1)), len(t.Skipped)}
		t.Summary.Epochs, t.Summary.Skipped = append(t.Summary.Epochs, epoch), t.Skipped
		t.report(Progress{fmt.Sprintf("epoch %d of %d", t.Pass+1, t.Settings.Epochs), &epoch, took * time.Duration(t.Settings.Epochs-t.Pass-1)})
	}
	t.position = position{Pass: t.Pass + 1}
}
