package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/params"
)

// A pass takes the parts of a data set in turn, and visits each one's tasks in a random order, a batch at a time. Tasks
// are numbered: first the labellings, and then the questions. The passes that only fit the predicates have negative
// numbers, one part, and no questions.

// position is how far training has come.
type position struct {
	// Done counts the tasks that the weights reflect, of this Part of this Pass.
	Pass, Part, Done int
	// Studied counts the pass's questions so far, and Taught those that gave a gradient, whose losses sum to Loss.
	// Likely counts those whose right executions had over half the probability.
	Loss                    float64
	Studied, Taught, Likely int
	// Skipped lists the first of the others.
	Skipped []params.Skipped
}

// mostListed bounds the skipped questions that a model and its checkpoints list.
const mostListed = 20_000

// epoch sums up the pass so far.
func (p *position) epoch() params.Epoch {
	return params.Epoch{
		Loss:     p.Loss / float64(max(p.Taught, 1)),
		Accuracy: float64(p.Likely) / float64(max(p.Studied, 1)),
		Skipped:  p.Studied - p.Taught,
	}
}

// leastBatches makes the batches of a small data set smaller, or it would get too few updates.
const leastBatches = 32

// team is a student for each thread, and the lessons that they draw from a batch.
type team struct {
	students []*student
	lessons  []lesson
	// skimmers are students with narrow beams, for the parts that are not in memory.
	skimmers []*student
	// turns has the places in the batch, in the order that they are begun.
	turns []int
}

// memoBytes bounds what is kept of the parser's work from one epoch to the next.
const memoBytes = 64 << 20

// passes runs those that are left.
func (t *trainer) passes(ctx context.Context) error {
	team := &team{}
	for range t.job.Pool.Threads() {
		team.students = append(team.students, newStudent(t.pool.Get()))
	}
	if t.rest.Parts() > 0 {
		team.skimmers = t.newSkimmers(team.students)
	}
	if epochs, most := t.epochs(), t.model.Settings.Epochs; epochs < most {
		t.job.report(Progress{Stage: fmt.Sprintf(
			"with %d questions, training stops after epoch %d; --epochs %d asks for more",
			t.questions(), epochs, most)})
	}
	if t.epochs() > 1 {
		allowance := ccg.NewAllowance(memoBytes)
		for _, e := range t.material.examples {
			e.allowance = allowance
		}
	}
	for t.position.Pass < t.epochs() {
		if err := t.pass(ctx, team); err != nil {
			return err
		}
	}
	for _, s := range team.students {
		t.pool.Put(s.stages)
	}
	return t.saveIfDue()
}

// questions is about how many an epoch studies. Some in the rest may turn out to have no environment.
func (t *trainer) questions() int {
	if t.rest == nil {
		return len(t.material.examples)
	}
	held := t.model.Summary.Questions - t.rest.Questions
	return len(t.material.examples) + t.rest.Questions*len(t.material.examples)/max(held, 1)
}

// epochs is how many passes are made over the questions. What a model learns depends on the number of updates, so a
// large data set needs fewer.
func (t *trainer) epochs() int {
	s := &t.model.Settings
	questions := t.questions()
	if s.Visits == 0 || questions == 0 {
		return s.Epochs
	}
	return min(s.Epochs, (s.Visits+questions-1)/questions)
}

// pass runs what is left of the present one.
func (t *trainer) pass(ctx context.Context, team *team) error {
	pace := newPace(t.position.Studied)
	parts := t.partOrder()
	for t.position.Part < len(parts) {
		m, err := t.materialOf(ctx, parts[t.position.Part])
		if err != nil {
			return err
		}
		if err := t.studyPart(ctx, team, m, pace); err != nil {
			return err
		}
		t.position.Part++
		t.position.Done = 0
	}
	if t.position.Pass == 0 && t.position.Taught == 0 && len(t.position.Skipped) > 0 {
		return allSkipped(t.position.Skipped)
	}
	t.endPass(pace)
	return nil
}

// studyPart runs what is left of the present one.
func (t *trainer) studyPart(ctx context.Context, team *team, m *material, pace *pace) error {
	tasks := len(m.labellings)
	if t.position.Pass >= 0 {
		tasks += len(m.examples)
	}
	order := learn.Order(t.model.Settings.Seed+t.position.Part, t.position.Pass, tasks)
	batchSize := t.model.Settings.Batch
	if m != t.material {
		batchSize *= restBatches
	}
	batchSize = min(batchSize, max(tasks/leastBatches, 1))
	team.lessons = append(team.lessons, make([]lesson, max(batchSize-len(team.lessons), 0))...)
	for batch := range slices.Chunk(order[t.position.Done:], batchSize) {
		err := t.studyBatch(ctx, team, m, batch)
		if ctx.Err() != nil {
			return errors.Join(ctx.Err(), t.save())
		}
		if err != nil {
			return err
		}
		t.update(m, batch, team.lessons)
		t.reportIfDue(pace)
		if err := t.saveIfDue(); err != nil {
			return err
		}
	}
	return nil
}

// studyBatch draws a lesson from each task, and returns the error of the first that has one.
func (t *trainer) studyBatch(ctx context.Context, team *team, m *material, batch []int) error {
	// The tasks that took longest in the last pass go first, so that the threads end close together.
	team.turns = team.turns[:0]
	for i := range batch {
		team.turns = append(team.turns, i)
	}
	slices.SortFunc(team.turns, func(a, b int) int { return cmp.Compare(m.took[batch[b]], m.took[batch[a]]) })
	_ = t.job.Pool.Each(len(batch), func(thread, turn int) error {
		task, l := batch[team.turns[turn]], &team.lessons[team.turns[turn]]
		began := time.Now()
		if m == t.material {
			l.err = t.study(ctx, team.students[thread], m, task, l)
		} else {
			l.err = t.skim(ctx, team.skimmers[thread], team.students[thread], m, task, l)
		}
		l.offsets = t.optimiser.Locate(l.gradient, l.offsets)
		m.took[task] = time.Since(began)
		return nil
	})
	for i := range batch {
		if err := team.lessons[i].err; err != nil {
			return err
		}
	}
	return nil
}

// exampleOf returns a task's question, or nil if the task is a labelling.
func (m *material) exampleOf(task int) *example {
	if task < len(m.labellings) {
		return nil
	}
	return m.examples[task-len(m.labellings)]
}

// study draws a task's lesson. It changes no weight, so a batch's tasks can be studied at once.
func (t *trainer) study(ctx context.Context, s *student, m *material, task int, l *lesson) error {
	*l = lesson{gradient: l.gradient[:0], offsets: l.offsets}
	e := m.exampleOf(task)
	if e == nil {
		return s.fitPredicate(ctx, m.labellings[task], l)
	}
	if err := s.study(ctx, e, l); err != nil {
		return fmt.Errorf("%s: %w", e.Place, err)
	}
	if e.Synthesized && t.material.hasReal {
		for i := range l.gradient {
			l.gradient[i].Value *= synthesizedWeight
		}
	}
	return nil
}

// synthesizedWeight is what a synthesized question counts for beside a real one.
const synthesizedWeight = 0.3

// update adds a batch's gradients in the order of its tasks, and takes a step.
func (t *trainer) update(m *material, batch []int, lessons []lesson) {
	anyTaught := false
	for i, task := range batch {
		l := &lessons[i]
		t.optimiser.AddLocated(l.gradient, l.offsets)
		anyTaught = anyTaught || l.skipped == ""
		e := m.exampleOf(task)
		if e != nil {
			t.position.tally(e, l)
		}
	}
	t.position.Done += len(batch)
	if anyTaught {
		t.optimiser.Step()
	}
}

func (p *position) tally(e *example, l *lesson) {
	p.Studied++
	if l.skipped != "" {
		if len(p.Skipped) < mostListed {
			p.Skipped = append(p.Skipped, params.Skipped{ID: strings.Clone(e.ID), Reason: l.skipped})
		}
		return
	}
	p.Loss += l.loss
	p.Taught++
	if l.loss < math.Ln2 {
		p.Likely++
	}
}

// endPass applies the penalty, reports, and moves on. The mean of the weights leaves out the fitting passes.
func (t *trainer) endPass(pace *pace) {
	t.optimiser.Penalise()
	ended := t.position
	switch {
	case ended.Pass == -1:
		t.optimiser.RestartAverage()
		stage := fmt.Sprintf("fitted the predicates to %d labelled environments", len(t.material.labelledEnvs))
		t.job.report(Progress{Stage: stage})
	case ended.Pass >= 0:
		epoch := ended.epoch()
		t.model.Summary.Epochs = append(t.model.Summary.Epochs, epoch)
		t.model.Summary.Skipped = ended.Skipped
		t.job.report(Progress{
			Stage:    fmt.Sprintf("epoch %d of %d", ended.Pass+1, t.epochs()),
			Epoch:    &epoch,
			TimeLeft: pace.timeFor(ended.Studied*(t.epochs()-ended.Pass-1), ended.Studied),
		})
	}
	t.position = position{Pass: ended.Pass + 1}
}

// allSkipped is the error for a first epoch in which no question gave a gradient.
func allSkipped(skipped []params.Skipped) error {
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

func (t *trainer) save() error {
	return t.checkpoints.save(t.model, t.position, t.optimiser.State)
}

func (t *trainer) saveIfDue() error {
	if !t.checkpoints.due() {
		return nil
	}
	return t.save()
}
