package model_test

import (
	"encoding/json"
	"testing"

	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

// Only an explanation makes the machine visit and score the links that are known to be absent.
func TestAKnownWebGivesOneAnswerWithAndWithoutAnExplanation(t *testing.T) {
	d := foodweb.Domain()
	m := testbed.Must(d.LoadModel(""))
	env := testbed.Must(foodweb.ReadWeb("web", "owl eats vole, frog\nvole eats grass\nfrog eats fly\nfly eats grass"))
	for _, force := range [][]machine.Fact{
		nil,
		{{Predicate: "eats", Args: []string{"frog", "vole"}, Value: "true"}},
		{{Predicate: "eats", Args: []string{"owl", "vole"}, Value: "false"}},
		{{Predicate: "organism", Args: []string{"fly"}, Value: "false"}},
	} {
		for _, text := range []string{
			"What eats the vole?", "How many herbivores are there?", "Which is the top predator?",
			"What happens to the grass if the owl dies out?", "What is the longest food chain?", "What eats the yak?",
		} {
			q := model.Query{Env: env, Text: text, Force: force}
			plain := string(testbed.Must(json.Marshal(testbed.Must(m.Ask(t.Context(), q)).Prediction)))
			q.Explain = true
			explained := string(testbed.Must(json.Marshal(testbed.Must(m.Ask(t.Context(), q)).Prediction)))
			if plain != explained {
				t.Errorf("%s with %v:\n%s\n%s", text, force, plain, explained)
			}
		}
	}
}
