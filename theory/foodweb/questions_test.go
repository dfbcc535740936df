package foodweb_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

// largeWeb is a known web in which the first fifth eat nothing, and each other eats three that come before it.
func largeWeb(n int) (env *world.Env, foods [][]int) {
	random := rand.New(rand.NewPCG(1, 1))
	var web generated.Environment
	name := func(i int) string { return fmt.Sprint("s", i) }
	foods = make([][]int, n)
	for i := range n {
		web.Entities = append(web.Entities, generated.Entity{Name: name(i), Score: 1})
		web.Known.Organism = append(web.Known.Organism, generated.OrganismLabel{X: name(i)})
		if i >= n/5 {
			foods[i] = random.Perm(i)[:3]
		}
		for _, food := range foods[i] {
			web.Known.Eats = append(web.Known.Eats, generated.EatsLabel{X: name(i), Y: name(food)})
		}
	}
	return testbed.Must(web.Build()), foods
}

func TestALargeKnownWebIsAnswered(t *testing.T) {
	const n = 2000
	env, foods := largeWeb(n)
	eaten, hunts := make([]bool, n), make([]bool, n)
	for i := range n {
		for _, food := range foods[i] {
			eaten[food] = true
			hunts[i] = hunts[i] || foods[food] != nil
		}
	}
	herbivores, top := 0, 0
	for i := range n {
		if foods[i] != nil && !hunts[i] {
			herbivores++
		}
		if hunts[i] && !eaten[i] {
			top++
		}
	}
	domain := foodweb.Domain()
	m := testbed.Must(model.Decode(domain.Theory, domain.Model))
	ask := func(q model.Query) *model.Answer {
		q.Env = env
		a := testbed.Must(m.Ask(t.Context(), q))
		if a.Denotation == nil {
			t.Fatalf("%s: %s", q.Text, a.Reason)
		}
		return a
	}
	a := ask(model.Query{Text: "How many herbivores are there?"})
	if int(a.Denotation.Number) != herbivores {
		t.Errorf("%v herbivores, want %d", a.Denotation, herbivores)
	}
	a = ask(model.Query{Text: "Which is the top predator?", Explain: true})
	if len(a.Denotation.Items) != top {
		t.Errorf("%d top predators, want %d", len(a.Denotation.Items), top)
	}
	// A forced link counts although the web does not have it.
	forced := []machine.Fact{{Predicate: "eats", Args: []string{"s0", "s1"}, Value: "true"}}
	form := testbed.Must(m.Theory.Signature.Parse("foods(entity('s0'))"))
	a = ask(model.Query{Form: form, Force: forced})
	if a.Denotation.Number != 1 {
		t.Errorf("%v foods with one forced", a.Denotation)
	}
	links := 0
	for _, fact := range testbed.Must(m.View(t.Context(), env)).Facts {
		if fact.Predicate == "eats" {
			links++
		}
	}
	if links != 3*(n-n/5) {
		t.Errorf("the view has %d links, want %d", links, 3*(n-n/5))
	}
}

func TestTheArticleIsNotTheLabelA(t *testing.T) {
	domain := foodweb.Domain()
	m := testbed.Must(model.Decode(domain.Theory, domain.Model))
	env := testbed.Must(generated.Environment{
		Entities: []generated.Entity{{Name: "A"}, {Name: "fox"}, {Name: "wolf"}},
		Known: generated.Labels{
			Organism: []generated.OrganismLabel{{X: "A"}, {X: "fox"}, {X: "wolf"}},
			Eats:     []generated.EatsLabel{{X: "fox", Y: "A"}, {X: "wolf", Y: "fox"}},
		},
	}.Build())
	for question, want := range map[string]string{"What eats a fox?": "{wolf}", "What eats A?": "{fox}"} {
		a := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: question}))
		if a.Denotation.String() != want {
			t.Errorf("%s gives %v, want %s", question, a.Denotation, want)
		}
	}
}
