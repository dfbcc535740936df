package ground

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/world"
)

// mostFitted is about how many instances of each predicate show which features an environment has.
const mostFitted = 200

// Misfit says what an environment has that a trained model has no weights for, if that is most of some vector's
// columns or of some predicate's features. Otherwise it is empty. Probabilities that the theory gives, such as a
// detector's scores for its classes, need no weights.
func (g *Grounding) Misfit(ctx context.Context, env *world.Env) string {
	g.Open(ctx, env, Assumptions{TryAll: true})
	if misfit := g.strangeColumns(env); misfit != "" {
		return misfit
	}
	for p, relation := range env.Schema.Predicates {
		if relation.Family || !Countable(relation) || env.Known[p].Closed() {
			continue
		}
		weighed := map[uint64]bool{}
		// A fault in a feature shows when a question reads it.
		_ = g.EachInstance(p, "", mostFitted, func(in Instance) {
			if _, isFixed := in.Fixed(); isFixed || in.Given() {
				return
			}
			for _, firing := range in.Features(len(in.Scores()) - 1) {
				weighed[firing.Hash()] = g.hasWeight(firing)
			}
		})
		if unknown := countFalse(weighed); 2*unknown > len(weighed) {
			return fmt.Sprintf("%d of the %d features that %s has here", unknown, len(weighed), relation.Name)
		}
	}
	return ""
}

func (g *Grounding) hasWeight(f weights.Firing) bool { return g.usual.Weights.Find(f.Hash()) >= 0 }

// strangeColumns looks at the vectors that training made columns of, but for those whose names are classes.
func (g *Grounding) strangeColumns(env *world.Env) string {
	fields := map[string]map[string]bool{}
	for _, vector := range env.Vectors {
		columns := g.usual.Inputs.Columns[vector.Field]
		if columns == nil || vector.Classes != nil {
			continue
		}
		if fields[vector.Field] == nil {
			fields[vector.Field] = map[string]bool{}
		}
		for _, name := range vector.Names {
			fields[vector.Field][name] = columns.Has(name)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if unknown := countFalse(fields[field]); 2*unknown > len(fields[field]) {
			return fmt.Sprintf("%d of the %d columns of %s", unknown, len(fields[field]), field)
		}
	}
	return ""
}

func countFalse[K comparable](verdicts map[K]bool) (n int) {
	for _, verdict := range verdicts {
		if !verdict {
			n++
		}
	}
	return n
}
