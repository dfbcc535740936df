package train

import (
	"cmp"
	"context"
	"iter"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/settings"
)

// inMemory is the number of the part that training is given. Those of the rest count from 0.
const inMemory = -1

// partOrder lists the present pass's parts. The one in memory is first, and the others are in a random order.
func (t *trainer) partOrder() []int {
	parts := []int{inMemory}
	if t.position.Pass < 0 {
		return parts
	}
	return append(parts, learn.Order(t.model.Settings.Seed, t.position.Pass, t.rest.Parts())...)
}

// materialOf reads a part. Only the one in memory keeps what is worked out about it for the next epoch.
func (t *trainer) materialOf(ctx context.Context, part int) (*material, error) {
	if part == inMemory {
		return t.material, nil
	}
	set, err := t.rest.Part(part)
	if err != nil {
		return nil, err
	}
	return gatherPart(ctx, t.model, set)
}

// By the time that training comes to the rest, the sample has taught it most of what there is to learn. So the rest
// is studied with less effort.
const (
	// restBatches multiplies the size of a batch, so that threads seldom wait for one another.
	restBatches = 8
	// skimBeam is the parses and the executions that are kept at first. If the loss is then above skimLoss, the
	// question is studied again with the settings' own beams.
	skimBeam = 16
	skimLoss = 0.1
)

// skimming narrows the searches. Only normalised scores show how much a beam of executions has lost, in the loss.
func skimming(s settings.Settings) settings.Settings {
	s.ParseBeam = min(s.ParseBeam, skimBeam)
	if s.Normalised() && s.Beam > 0 {
		s.Beam, s.Merge = min(s.Beam, skimBeam), 0
	}
	return s
}

// newSkimmers returns one for each student, with which it shares its caches and the model's weights.
func (t *trainer) newSkimmers(students []*student) (skimmers []*student) {
	narrow := *t.model
	narrow.Settings = skimming(narrow.Settings)
	pool := pipeline.NewPool(&narrow)
	for _, s := range students {
		stages := pool.Get()
		stages.Parser, stages.Ranker = s.stages.Parser, s.stages.Ranker
		skimmers = append(skimmers, newStudent(stages))
	}
	return skimmers
}

// skim is study for a task of the rest. It keeps no sentence, since the part will be read afresh.
func (t *trainer) skim(ctx context.Context, skimmer, thorough *student, m *material, task int, l *lesson) error {
	e := m.exampleOf(task)
	err := t.study(ctx, skimmer, m, task, l)
	if err != nil || e == nil {
		return err
	}
	e.sentence = nil
	narrow, wide := &skimmer.stages.Params.Settings, &t.model.Settings
	isSame := narrow.ParseBeam == wide.ParseBeam && narrow.Beam == wide.Beam && narrow.Merge == wide.Merge
	if isSame || l.skipped == "" && l.loss <= skimLoss {
		return nil
	}
	err = t.study(ctx, thorough, m, task, l)
	e.sentence = nil
	return err
}

// eachPart yields a set, and then each part of its rest.
func eachPart(ctx context.Context, set *data.Set) iter.Seq2[*data.Set, error] {
	return func(yield func(*data.Set, error) bool) {
		more := yield(set, nil)
		for i := 0; more && i < set.Rest.Parts(); i++ {
			part, err := set.Rest.Part(i)
			more = yield(part, cmp.Or(err, ctx.Err()))
		}
	}
}
