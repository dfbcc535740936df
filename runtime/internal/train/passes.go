package train

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/params"
)

// A pass visits its tasks in a random order, a batch at a time. Tasks are numbered: first the labellings,
// and then the questions. The passes that only fit the predicates have negative numbers, and no questions.

// position is how far training has come.
type position struct {
	// Done counts the tasks of this Pass that the weights reflect.
	Pass, Done int
	// Taught counts the questions among them that gave a gradient, and Loss sums their losses.
	// Likely counts those whose right executions had over half the probability.
	Loss           float64
	Taught, Likely int
	Skipped        []params.Skipped
}

// leastBatches makes the batches of a small data set smaller, or it would get too few updates.
const leastBatches = 32

// team is the threads that study a batch, with a student each, and the lessons that they draw from it.
type team struct {
	threads  *parallel.Pool
	students []*student
	lessons  []lesson
}

// passes runs those that are left.
func (t *trainer) passes(ctx context.Context) error {
	team := &team{threads: parallel.NewPool(t.job.Threads), lessons: make([]lesson, t.model.Settings.Batch)}
	defer team.threads.Close()
	for range t.job.Threads {
		team.students = append(team.students, newStudent(t.pool.Get()))
	}
	for t.position.Pass < t.model.Settings.Epochs {
		if err := t.pass(ctx, team); err != nil {
			return err
		}
	}
	for _, s := range team.students {
		t.pool.Put(s.stages)
	}
	return t.saveIfDue()
}

// pass runs what is left of the present one.
func (t *trainer) pass(ctx context.Context, team *team) error {
	tasks := len(t.material.labellings)
	if t.position.Pass >= 0 {
		tasks += len(t.material.examples)
	}
	order := learn.Order(t.model.Settings.Seed, t.position.Pass, tasks)
	batchSize := min(len(team.lessons), max(tasks/leastBatches, 1))
	left := order[t.position.Done:]
	began := time.Now()
	for batch := range slices.Chunk(left, batchSize) {
		err := team.threads.Each(len(batch), func(thread, i int) error {
			return t.study(ctx, team.students[thread], batch[i], &team.lessons[i])
		})
		if ctx.Err() != nil {
			return errors.Join(ctx.Err(), t.save())
		}
		if err != nil {
			return err
		}
		t.update(batch, team.lessons)
		if err := t.saveIfDue(); err != nil {
			return err
		}
	}
	if t.position.Pass == 0 && t.position.Taught == 0 && len(t.position.Skipped) > 0 {
		return allSkipped(t.position.Skipped)
	}
	wholePass := time.Since(began) * time.Duration(tasks) / time.Duration(max(len(left), 1))
	t.endPass(wholePass)
	return nil
}

// exampleOf returns a task's question, or nil if the task is a labelling.
func (t *trainer) exampleOf(task int) *example {
	if task < len(t.material.labellings) {
		return nil
	}
	return t.material.examples[task-len(t.material.labellings)]
}

// study draws a task's lesson. It changes no weight, so a batch's tasks can be studied at once.
func (t *trainer) study(ctx context.Context, s *student, task int, l *lesson) error {
	*l = lesson{gradient: l.gradient[:0]}
	e := t.exampleOf(task)
	if e == nil {
		return s.fitPredicate(ctx, t.material.labellings[task], l)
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
func (t *trainer) update(batch []int, lessons []lesson) {
	anyTaught := false
	for i, task := range batch {
		l := &lessons[i]
		t.optimiser.Add(l.gradient)
		anyTaught = anyTaught || l.skipped == ""
		e := t.exampleOf(task)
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
	if l.skipped != "" {
		p.Skipped = append(p.Skipped, params.Skipped{ID: e.ID, Reason: l.skipped})
		return
	}
	p.Loss += l.loss
	p.Taught++
	if l.loss < math.Ln2 {
		p.Likely++
	}
}

// endPass applies the penalty, reports, and moves on. The mean of the weights leaves out the fitting passes.
func (t *trainer) endPass(took time.Duration) {
	t.optimiser.Penalise()
	ended := t.position
	switch {
	case ended.Pass == -1:
		t.optimiser.RestartAverage()
		stage := fmt.Sprintf("fitted the predicates to %d labelled environments", len(t.material.labelledEnvs))
		t.job.report(Progress{Stage: stage})
	case ended.Pass >= 0:
		epoch := params.Epoch{
			Loss:     ended.Loss / float64(max(ended.Taught, 1)),
			Accuracy: float64(ended.Likely) / float64(max(len(t.material.examples), 1)),
			Skipped:  len(ended.Skipped),
		}
		t.model.Summary.Epochs = append(t.model.Summary.Epochs, epoch)
		t.model.Summary.Skipped = ended.Skipped
		epochs := t.model.Settings.Epochs
		t.job.report(Progress{
			Stage:    fmt.Sprintf("epoch %d of %d", ended.Pass+1, epochs),
			Epoch:    &epoch,
			TimeLeft: took * time.Duration(epochs-ended.Pass-1),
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
