package model

import (
	"context"
	"slices"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// Validation says how to cross-validate. The labels that are given are those that the settings name.
type Validation struct {
	Scoring
	// Folds is as for data.Set.Folds.
	Folds int
	// Unseen passes each held-out question through the function Unseen.
	Unseen bool
	// Progress, if set, is called as each fold ends, from any goroutine.
	Progress func(fold, folds int, result Tally)
	// Inspect, if set, gets each fold's model with its answers, from any goroutine. Folds are counted from 1.
	// The model is not kept, so this is the place to ask it more.
	Inspect func(fold int, m *Model, graded []Graded) error
}

// CrossValidate trains and evaluates on each fold. All that is learned, the lexicon too, is learned within the fold.
// A set with no questions is scored on synthesized ones.
func CrossValidate(
	ctx context.Context, theory *machine.Theory, set *data.Set, s settings.Settings, v Validation,
) (*Evaluation, error) {
	if len(set.Questions) == 0 {
		var err error
		if set, err = withSynthesized(ctx, theory, set, s, Job{Threads: v.Threads}); err != nil {
			return nil, err
		}
	}
	folds, err := set.Folds(v.Folds)
	if err != nil {
		return nil, err
	}
	threads := parallel.Threads(v.Threads)
	perFold := v
	perFold.Given = s.Given
	perFold.Threads = max(threads/len(folds), 1)
	graded := make([][]Graded, len(folds))
	pool := parallel.NewPool(threads)
	defer pool.Close()
	err = pool.Each(len(folds), func(_, i int) (err error) {
		graded[i], err = gradeFold(ctx, pool, theory, folds[i], i+1, s, perFold)
		if err != nil {
			return err
		}
		result, nothingScored := summarise(graded[i])
		if nothingScored == nil && v.Progress != nil {
			v.Progress(i+1, len(folds), result.Tally)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return summarise(slices.Concat(graded...))
}

func gradeFold(
	ctx context.Context, pool *parallel.Pool, theory *machine.Theory,
	fold data.Fold, number int, s settings.Settings, v Validation,
) ([]Graded, error) {
	m, err := trainOn(ctx, pool, theory, fold.Train, s, Job{Threads: v.Threads})
	if err != nil {
		return nil, err
	}
	if v.Unseen {
		for i, q := range fold.Test {
			fold.Test[i], err = Unseen(theory, q)
			if err != nil {
				return nil, err
			}
		}
	}
	graded, err := m.Grade(ctx, fold.Test, v.Scoring)
	if err != nil || v.Inspect == nil {
		return graded, err
	}
	return graded, v.Inspect(number, m, graded)
}
