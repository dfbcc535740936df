package ground_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

// kitchen returns a grounding in which each thing is clean with probability 3/4.
func kitchen() (*ground.Grounding, *world.Env) {
	theory, env := testbed.Kitchen()
	model := testbed.Must(params.New(theory, settings.Default(), nil))
	model.Weights.Set(weights.Named("clean", "n"), math.Log(3))
	return ground.New(theory, model.Policy()), env
}

// fixedValues lists a predicate's instances that have a fixed value.
func fixedValues(t *testing.T, g *ground.Grounding, env *world.Env, name string) string {
	predicate := slices.IndexFunc(env.Schema.Predicates, func(r world.Relation) bool { return r.Name == name })
	var fixed []string
	err := g.EachInstance(predicate, "", 100, func(in ground.Instance) {
		if v, ok := in.Fixed(); ok {
			fixed = append(fixed, in.Fact(v).Args[0]+"="+in.Fact(v).Value)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(fixed, " ")
}

func TestAssumptionsLastUntilTheNextOpen(t *testing.T) {
	g, env := kitchen()
	dirtyCup := []machine.Fact{{Predicate: "clean", Args: []string{"cup"}, Value: "false"}}
	for _, c := range []struct {
		assume ground.Assumptions
		want   string
	}{
		{assume: ground.Assumptions{GivenLabels: true}, want: "table=true kettle=false cup=true"},
		{assume: ground.Assumptions{Forced: dirtyCup}, want: "cup=false"},
		{assume: ground.Assumptions{SeeLabels: true}, want: ""},
	} {
		g.Open(t.Context(), env, testbed.Must(g.Resolve(env, c.assume)))
		got := fixedValues(t, g, env, "clean")
		if got != c.want {
			t.Errorf("%+v fixes %q, want %q", c.assume, got, c.want)
		}
	}
}

func TestAnotherTheorysEnvironmentIsRefused(t *testing.T) {
	g, _ := kitchen()
	_, other := testbed.Scored(settings.Default(), 1, 1)
	_, err := g.Resolve(testbed.Must(other.Build()), ground.Assumptions{})
	if err == nil || !strings.Contains(err.Error(), "another theory") {
		t.Errorf("got %v", err)
	}
}

func TestAViewHasFactsAndPerceivedInstances(t *testing.T) {
	g, env := kitchen()
	view := testbed.Must(g.View(t.Context(), env, ground.Viewing{}))
	shown := map[string]ground.ViewedFact{}
	for _, fact := range view.Facts {
		shown[fact.Call()] = fact
	}
	if !shown["beside(kettle, cup)"].Certain || math.Abs(shown["clean(cup)"].Probability-0.75) > 1e-12 {
		t.Errorf("got %+v", view.Facts)
	}
	if len(view.Entities) != 3 || len(view.Entities[0].Box) != 4 || view.Entities[2].Box != nil {
		t.Errorf("got %+v", view.Entities)
	}
}
