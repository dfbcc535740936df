package ground

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/runtime/world"
)

const (
	// mostLabels is how many of a family's words are shown for one entity, and leastLabel the probability to pass.
	mostLabels = 4
	leastLabel = 0.5
	// maxFamilyViewed bounds the instances of one family that a view scores.
	maxFamilyViewed = 5 * maxViewed
)

// viewFamily lists the likeliest words of each entity, for a family of one argument.
func (g *Grounding) viewFamily(predicate int, relation world.Relation, words []string) ([]ViewedFact, error) {
	if len(relation.Args) != 1 || !relation.OfEntities() {
		return nil, nil
	}
	env := g.Machine.Env
	labels := map[string][]ViewedFact{}
	for _, word := range words[:min(len(words), maxFamilyViewed/max(len(env.IDs), 1))] {
		err := g.EachInstance(predicate, word, maxFamilyViewed, func(in Instance) {
			fact, visible := viewInstance(in, relation, env.Known[predicate] != nil)
			if visible && fact.Probability > leastLabel {
				labels[fact.Args[0]] = append(labels[fact.Args[0]], fact)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	var facts []ViewedFact
	for _, id := range env.IDs {
		own := labels[id]
		slices.SortStableFunc(own, func(a, b ViewedFact) int { return cmp.Compare(b.Probability, a.Probability) })
		facts = append(facts, own[:min(len(own), mostLabels)]...)
	}
	return facts, nil
}
