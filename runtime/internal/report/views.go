package report

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

// views has an environment as a model sees it and, if that differs, as it is labelled. Each is a model.View.
type views struct {
	Seen     json.RawMessage `json:"seen,omitempty"`
	Labelled json.RawMessage `json:"labelled,omitempty"`
	// Failure says why there is no view.
	Failure string `json:"failure,omitempty"`
}

// viewer makes each environment's views once. It is safe for concurrent use.
type viewer struct {
	model *model.Model
	// made has a func() *views for each environment's id.
	made sync.Map
}

func (v *viewer) of(ctx context.Context, env *world.Env) *views {
	once, _ := v.made.LoadOrStore(env.ID, sync.OnceValue(func() *views { return v.both(ctx, env) }))
	return once.(func() *views)()
}

func (v *viewer) both(ctx context.Context, env *world.Env) *views {
	seen, err := v.encode(ctx, env)
	if err != nil {
		return &views{Failure: err.Error()}
	}
	both := &views{Seen: seen}
	if !env.Labelled() {
		return both
	}
	// Labels that cannot be viewed cost only their own drawing.
	if known, err := labelsAsKnown(env); err == nil {
		both.Labelled, _ = v.encode(ctx, known)
	}
	return both
}

func labelsAsKnown(env *world.Env) (*world.Env, error) {
	known, err := copyOf(env, nil)
	if err != nil {
		return nil, err
	}
	known.Known = slices.Clone(known.Known)
	for predicate, labels := range known.Labels {
		if labels != nil && known.Known[predicate] == nil {
			known.Known[predicate] = labels
		}
	}
	return known, nil
}

// encode keeps only what a drawing needs.
func (v *viewer) encode(ctx context.Context, env *world.Env) (json.RawMessage, error) {
	view, err := v.model.View(ctx, env)
	if err != nil {
		return nil, err
	}
	for i := range view.Facts {
		view.Facts[i].Probability = shortened(view.Facts[i].Probability)
	}
	return json.Marshal(model.View{Entities: view.Entities, Facts: view.Facts})
}

// shortened drops the digits that no drawing shows, but makes nothing certain that was not.
func shortened(p float64) float64 {
	const scale = 1e4
	if p == 0 || p == 1 {
		return p
	}
	return min(max(float64(int(p*scale+0.5)), 1), scale-1) / scale
}
