package model

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// View is an environment as the model sees it before any question.
type View struct {
	Entities []ViewedEntity `json:"entities"`
	// Facts has the certain relations, and the instances of each predicate but a family that are not all but false.
	Facts []ViewedFact `json:"facts"`
	// Notes say how the environment's file was understood.
	Notes []string `json:"notes,omitempty"`
}

// ViewedEntity is an entity, with its left, top, right and bottom if it has a box.
type ViewedEntity struct {
	ID   string        `json:"id"`
	Name string        `json:"name"`
	Box  []value.Datum `json:"box,omitempty"`
}

// ViewedFact is an instance with the probability of being true, or of its likeliest value if it is an enum.
type ViewedFact struct {
	machine.Fact
	Probability float64 `json:"probability"`
	// Certain marks one of the theory's facts, which cannot be forced.
	Certain bool `json:"certain,omitempty"`
}

const (
	maxViewed    = 10_000
	leastVisible = 0.05
)

// View scores an environment's instances on their own features.
func (m *Model) View(ctx context.Context, env *world.Env) (*View, error) {
	w := m.worker(ctx)
	defer w.release()
	if err := w.prepare(Query{Env: env}); err != nil {
		return nil, err
	}
	view := &View{w.viewEntities(), w.viewFacts(), env.Notes}
	for p, relation := range env.Schema.Predicates {
		if relation.Family || !countable(relation) {
			continue
		}
		if known := env.Known[p]; known.Closed() && len(relation.Args) > 1 {
			view.Facts = append(view.Facts, w.viewRows(relation, &known.Keys, false)...)
			continue
		}
		if err := w.eachInstance(p, "", maxViewed, func(instance int) {
			in := &w.machine.Instances[instance]
			if in.Group == nil {
				return // it is known to be false
			}
			chances := slices.Clone(w.machine.Chances(in))
			if in.Fixed != vm.Open && env.Known[p] != nil {
				clear(chances)
				chances[in.Fixed] = 1
			}
			v := floats.MaxIdx(chances)
			if relation.Result.Is(logic.KindBool) {
				v = int(value.True)
			}
			if chances[v] >= leastVisible || len(relation.Args) < 2 {
				view.Facts = append(view.Facts, ViewedFact{Fact: w.machine.Fact(instance, v), Probability: chances[v]})
			}
		}); err != nil {
			return nil, err
		}
	}
	return view, nil
}

func (w *worker) viewEntities() []ViewedEntity {
	env, hint := w.machine.Env, w.Theory.Drawing.Box
	box := slices.IndexFunc(env.Schema.Entity, func(f logic.Field) bool {
		return f.Name == hint || hint == "" && (f.Type == logic.Box || f.Type.Is(logic.KindOptional) && f.Type.Elem == logic.Box)
	})
	entities := make([]ViewedEntity, len(env.IDs))
	for i, id := range env.IDs {
		if entities[i] = (ViewedEntity{ID: id, Name: env.Name(i)}); box >= 0 {
			entities[i].Box = w.machine.Describe(env.Attributes[box][i], env.Schema.Entity[box].Type).Items
		}
	}
	return entities
}

func (w *worker) viewFacts() []ViewedFact {
	env, facts := w.machine.Env, []ViewedFact{}
	for i, relation := range env.Schema.Facts {
		facts = append(facts, w.viewRows(relation, &env.Facts[i], true)...)
	}
	return facts
}

// viewRows lists the true instances of a relation that is not in doubt.
func (w *worker) viewRows(relation world.Relation, rows *value.Table, certain bool) (facts []ViewedFact) {
	for row := range min(rows.Len(), limit.Links.Max) {
		fact := machine.Fact{Predicate: relation.Name, Args: w.machine.Spell(relation.Args, rows.At(row)), Value: "true"}
		facts = append(facts, ViewedFact{fact, 1, certain})
	}
	return facts
}
