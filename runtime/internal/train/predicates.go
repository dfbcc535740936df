package train

import (
	"context"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// This file has what labelled environments teach by themselves, with no question.

// labelling is one predicate, or one word of a family, in a labelled environment.
type labelling struct {
	env       *world.Env
	predicate int
	word      string
}

// findLabellings lists what can be fitted directly: predicates whose arguments can be enumerated.
func findLabellings(theory *machine.Theory, envs []*world.Env) []labelling {
	var all []labelling
	for p, relation := range theory.Schema.Predicates {
		if !ground.Countable(relation) {
			continue
		}
		words := []string{""}
		if relation.Family {
			words = labelledWords(envs, p)
		}
		for _, env := range envs {
			if env.Labels[p] == nil {
				continue
			}
			for _, word := range words {
				all = append(all, labelling{env: env, predicate: p, word: word})
			}
		}
	}
	return all
}

// labelledWords lists, in order, the words of a family that any of the environments labels.
func labelledWords(envs []*world.Env, family int) []string {
	words := map[string]bool{}
	for _, env := range envs {
		labels := env.Labels[family]
		if labels == nil {
			continue
		}
		for i := range labels.Keys.Len() {
			words[env.Heap.Text(labels.Keys.At(i)[0])] = true
		}
	}
	return slices.Sorted(maps.Keys(words))
}

// maxFitted bounds the instances in one labelling. Past it, they are sampled at even steps.
const maxFitted = 4096

// fitPredicate computes the gradient of the log probability of a labelling's instances, each on its own.
func (s *student) fitPredicate(ctx context.Context, labelled labelling, l *lesson) error {
	g := s.stages.Grounding
	g.Open(ctx, labelled.env, ground.Assumptions{SeeLabels: true, TryAll: true, Normalise: true})
	err := g.EachInstance(labelled.predicate, labelled.word, maxFitted, func(in ground.Instance) {
		label, ok := in.Label()
		if !ok {
			return
		}
		counts := in.Counts()
		if s.margin > 0 {
			// The rival of the label is the best value once each wrong one has the margin added.
			copy(counts, in.Scores())
			counts[label] -= s.margin
			floats.Scale(-1, learn.Softmax(counts))
		}
		counts[label]++ // the machine's gradient takes away the expected counts, since scores are normalised
		l.loss -= in.Scores()[label]
	})
	if err != nil {
		return err
	}
	g.Machine.Gradient(&l.gradient)
	return nil
}

// admitPairings gives a weight to each (function, name) pair that holds in enough labelled environments.
func admitPairings(ctx context.Context, pool *pipeline.Pool, envs []*world.Env) error {
	stages := pool.Get()
	for _, pairing := range pool.Features.Pairings {
		counts := map[uint64]int{}
		for _, env := range envs {
			if err := countPairs(ctx, stages, pairing, env, counts); err != nil {
				return err
			}
		}
	}
	pool.Put(stages)
	return nil
}

// countPairs adds one environment's pairs to counts, by their hashes, and admits those that reach the minimum.
func countPairs(
	ctx context.Context, stages *pipeline.Pipeline, pairing *denote.Pairing, env *world.Env, counts map[uint64]int,
) error {
	model := stages.Params
	stages.Grounding.Open(ctx, env, ground.Assumptions{GivenLabels: true})
	for _, function := range pairing.Functions {
		members, err := stages.Denote(ctx, logic.Call(model.Theory.Signature.Lookup(function), ""))
		if err != nil {
			return err
		}
		name := stages.Grounding.Machine.Name(function)
		for _, member := range members.Items {
			pair := pairing.Feature(name, env, int(member.Number))
			counts[pair.Hash()]++
			if counts[pair.Hash()] >= pairing.MinCount {
				model.Weights.Place(pair, nil)
			}
		}
	}
	return nil
}
