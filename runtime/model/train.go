package model

import (
	"context"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/train"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// Job says how to run training. Nothing in it changes the model that comes out.
type Job struct {
	// Threads defaults to the number of processors.
	Threads int
	// Progress, if set, is called as each stage and epoch ends, and now and then within a long epoch.
	// The calls come one at a time, from any goroutine.
	Progress func(Progress)
	// Checkpoint, if set, is a file that training keeps up to date. With Resume, it starts from there.
	Checkpoint string
	Resume     bool
}

const (
	// CheckpointMark begins every checkpoint file.
	CheckpointMark = train.CheckpointMark
	// CheckpointInterval is the least time between checkpoints.
	CheckpointInterval = train.CheckpointInterval
)

// Train fits a model. The same data and settings give the same model, on any number of threads.
// If the set has no questions, or the setting "synthesize" asks for more, it first writes some with [Synthesize].
// A set that is larger than the setting "held" is studied in parts, alike from memory and from [LoadTrainingData].
func Train(ctx context.Context, theory *machine.Theory, set *data.Set, s settings.Settings, job Job) (*Model, error) {
	return trainOn(ctx, nil, theory, set, s, job)
}

// trainOn is Train on a pool's threads, or on its own if that is nil.
func trainOn(
	ctx context.Context, pool *parallel.Pool, theory *machine.Theory, set *data.Set, s settings.Settings, job Job,
) (*Model, error) {
	set, err := withSynthesized(ctx, theory, set.Sample(s.Held), s, job)
	if err != nil {
		return nil, err
	}
	p, err := train.Run(ctx, theory, set, s, train.Job{
		Threads:    job.Threads,
		Progress:   job.Progress,
		Checkpoint: job.Checkpoint,
		Resume:     job.Resume,
		Pool:       pool,
	})
	if err != nil {
		return nil, err
	}
	return wrap(p), nil
}
