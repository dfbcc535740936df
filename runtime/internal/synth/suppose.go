package synth

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// A form can be judged only in a definite world. Where an environment lacks a predicate's labels, some are supposed,
// so that its questions hang together. They guide the choice of forms, and never give a denotation.

// mostSupposed bounds the instances of one predicate that are given a value.
const mostSupposed = 10_000

// supposer makes up labels for one environment.
type supposer struct {
	grounding *ground.Grounding
	env       *world.Env
	// random is nil if the grounding is a trained model's, whose likeliest values are taken.
	random *rand.Rand
}

// suppose returns an environment itself if it has labels for every predicate, and otherwise a copy that has.
func suppose(ctx context.Context, pool *pipeline.Pool, env *world.Env) *world.Env {
	if !slices.Contains(env.Labels, nil) {
		return env
	}
	twin, err := env.Renamed(func(name string) string { return name })
	if err != nil {
		return env
	}
	stages := pool.Get()
	s := supposer{grounding: stages.Grounding, env: twin}
	if pool.Params.Summary.Questions == 0 {
		s.random = rand.New(rand.NewPCG(weights.Hash(env.JSON), 0))
	}
	s.grounding.Open(ctx, env, ground.Assumptions{Normalise: true})
	for p, predicate := range env.Schema.Predicates {
		if twin.Labels[p] == nil {
			twin.Labels[p] = s.labels(p, predicate)
		}
	}
	pool.Put(stages)
	return twin
}

func (s supposer) labels(p int, predicate world.Relation) *world.Labels {
	labels := world.NewLabels(predicate)
	if !ground.Countable(predicate) {
		return labels
	}
	for _, word := range s.words(predicate) {
		// A fault in a feature shows in training. Here it only leaves fewer labels.
		_ = s.grounding.EachInstance(p, word, mostSupposed, func(in ground.Instance) {
			if !in.IsPredicate() {
				return
			}
			if _, added := labels.Keys.Intern(s.key(predicate, word, in.Fact(0).Args)); added {
				labels.Values = append(labels.Values, in.Meaning(s.value(predicate, in)))
			}
		})
	}
	return labels
}

// words lists the members of a family that the theory has words for. Any other predicate has one, which is empty.
func (s supposer) words(predicate world.Relation) (members []string) {
	if !predicate.Family {
		return []string{""}
	}
	for _, word := range s.grounding.Machine.Theory.Language.Words {
		if word.Name == predicate.Name {
			members = append(members, text.Key(word.Member))
		}
	}
	return members
}

// key turns an instance's arguments, as a fact spells them, into those of its label.
func (s supposer) key(predicate world.Relation, word string, args []string) (key []value.Word) {
	if predicate.Family {
		key = append(key, s.env.Heap.String(word))
	}
	for i, arg := range args {
		names := s.env.IDs
		if t := predicate.Args[i].Type; !t.Is(logic.KindEntity) {
			names = t.ValueNames()
		}
		key = append(key, value.Word(slices.Index(names, arg)))
	}
	return key
}

func (s supposer) value(predicate world.Relation, in ground.Instance) int {
	if predicate.OneOf != nil {
		return in.TopClass()
	}
	if s.random == nil {
		return floats.MaxIdx(in.Chances())
	}
	if !predicate.Result.Is(logic.KindBool) {
		return s.random.IntN(len(in.Scores()))
	}
	// Most things pass a test, and each is related to a few others.
	share := 0.6
	if len(predicate.Args) > 1 {
		share = min(2/float64(len(s.env.IDs)), 0.4)
	}
	return int(value.Bool(s.random.Float64() < share))
}
