package ground

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// Presumed returns the number of the predicate that all things worth asking about pass, or -1 if there is none.
func Presumed(theory *vm.Theory) int {
	for _, word := range theory.Language.Words {
		if word.Everything && word.Member == "" {
			return theory.Schema.Predicate(word.Name)
		}
	}
	return -1
}

// lastOfEach keeps the fact that wins for each instance.
func lastOfEach(forced []vm.Fact) (kept []vm.Fact) {
	for i, fact := range forced {
		if !slices.ContainsFunc(forced[i+1:], func(later vm.Fact) bool { return sameInstance(fact, later) }) {
			kept = append(kept, fact)
		}
	}
	return kept
}

func sameInstance(a, b vm.Fact) bool {
	return a.Predicate == b.Predicate && a.Word == b.Word && slices.Equal(a.Args, b.Args)
}

// withPresumed adds that the ends of a link which is forced to hold are things worth asking about. The link would
// count for nothing if the model doubted them. What is forced outright still wins.
func withPresumed(theory *vm.Theory, env *world.Env, forced []vm.Fact) []vm.Fact {
	presumed := Presumed(theory)
	if presumed < 0 || env.Known[presumed] != nil || theory.Predicates[presumed].Guarded {
		return forced
	}
	var implied []vm.Fact
	for _, fact := range lastOfEach(forced) {
		relation := theory.Schema.Predicates[theory.Schema.Predicate(fact.Predicate)]
		if len(fact.Args) != 2 || !relation.OfEntities() || fact.Value != "true" {
			continue
		}
		name := theory.Schema.Predicates[presumed].Name
		for _, end := range fact.Args {
			implied = append(implied, vm.Fact{Predicate: name, Args: []string{end}, Value: "true"})
		}
	}
	return lastOfEach(append(implied, forced...))
}

// showForced puts the forced facts in the place of what the model sees.
func showForced(facts []ViewedFact, schema *world.Schema, forced []vm.Fact) []ViewedFact {
	for _, fact := range lastOfEach(forced) {
		shown := ViewedFact{Fact: fact, Probability: 1, Forced: true}
		if schema.Predicates[schema.Predicate(fact.Predicate)].Result.Is(logic.KindBool) && fact.Value == "false" {
			shown.Value, shown.Probability = "true", 0
		}
		at := slices.IndexFunc(facts, func(seen ViewedFact) bool { return sameInstance(seen.Fact, fact) })
		isVisible := shown.Probability > 0 || len(fact.Args) < 2 && fact.Word == ""
		switch {
		case isVisible && at >= 0:
			facts[at] = shown
		case isVisible:
			facts = append(facts, shown)
		case at >= 0:
			facts = slices.Delete(facts, at, at+1)
		}
	}
	return facts
}
