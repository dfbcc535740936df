package explain_test

import (
	"math"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/explain"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestExplanationsAgreeWithTheAnswer(t *testing.T) {
	theory, set := testbed.KitchenSet(t, "")
	m := testbed.Must(model.Train(t.Context(), theory, set, settings.Default(), model.Job{}))
	for _, q := range set.Questions {
		query := model.QueryOf(q, nil)
		plain := testbed.Must(m.Ask(t.Context(), query))
		query.Explain = true
		explained := testbed.Must(m.Ask(t.Context(), query))
		if plain.Explanation != nil || *plain.Probability != *explained.Probability {
			t.Errorf("%s: the answer is %+v, and when explained %+v", q.Text, plain, explained)
		}
		forms := explained.Explanation.Forms
		total := 0.0
		for _, form := range forms {
			total += form.Probability
		}
		if forms[0].Form != *plain.Form || math.Abs(total-1) > 1e-9 {
			t.Errorf("%s: the form is %s, and the explanation has %+v", q.Text, *plain.Form, forms)
		}
	}

	form := testbed.Must(theory.Signature.Parse("clean(entity('cup'))"))
	a := testbed.Must(m.Ask(t.Context(), model.Query{Env: set.Envs[0], Form: form, Explain: true}))
	choices := a.Explanation.Choices
	if len(choices) != 1 || math.Abs(choices[0].Probability-*a.Probability) > 1e-9 || len(choices[0].Features) == 0 {
		t.Errorf("the answer has probability %g, and rests on %+v", *a.Probability, choices)
	}
}

func TestATreeForksOnlyAtWhatIsOpen(t *testing.T) {
	theory, env := testbed.Kitchen()
	m := testbed.Must(model.New(theory, settings.Default()))
	a := testbed.Must(m.Ask(t.Context(), model.Query{
		Env:     env,
		Form:    testbed.Must(theory.Signature.Parse("is_hot(entity('cup')) and clean(entity('cup'))")),
		Force:   []machine.Fact{{Predicate: "warmth", Args: []string{"cup"}, Value: "hot"}},
		Options: []string{"yes", "no"},
		Explain: true,
	}))
	root := a.Explanation.Tree
	if len(root.Settled) != 1 || root.Settled[0].Call() != "warmth(cup)" || len(root.Children) != 2 {
		t.Fatalf("the root is %+v", root)
	}
	for i, leaf := range root.Children {
		if leaf.Choice.Call() != "clean(cup)" || leaf.Denotation == nil || math.Abs(leaf.Share-0.5) > 1e-12 {
			t.Errorf("a leaf is %+v", leaf)
		}
		if math.Abs(a.Explanation.Options[i].Executions-0.5) > 1e-12 {
			t.Errorf("an option is %+v", a.Explanation.Options[i])
		}
	}
}

func TestWeightsAreListedByTheNamesThatSetThem(t *testing.T) {
	want := []explain.Weight{{Feature: "a | b | c | d", Weight: -3}, {Feature: "a | b", Weight: 2}}
	table := &weights.Table{}
	table.Set(explain.FeatureNamed("zero"), 0)
	for _, w := range slices.Backward(want) {
		table.Set(explain.FeatureNamed(w.Feature), w.Weight)
	}
	got := explain.Strongest(explain.Weights(table), 5)
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
