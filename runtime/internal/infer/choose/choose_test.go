package choose_test

import (
	"math"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/puzzles"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func ask(t *testing.T, s settings.Settings, q model.Query) *model.Answer {
	m, input := testbed.Scored(s, 8, 1)
	q.Env = testbed.Must(input.Build())
	q.Form = testbed.Must(m.Theory.Signature.Parse("how_many_related"))
	return testbed.Must(m.Ask(t.Context(), q))
}

func TestOnlyACallerWhoAsksGetsAPrunedBeam(t *testing.T) {
	truth := ask(t, settings.Default(), model.Query{})
	if !truth.Exact || truth.Margin != 0 {
		t.Fatalf("the usual settings give %+v", truth.Prediction)
	}
	hasty := settings.Default()
	hasty.Beam, hasty.Merge = 2, 0
	for _, c := range []struct {
		name       string
		query      model.Query
		mostMargin float64
		isPruned   bool
	}{
		{name: "exact", query: model.Query{Exact: true}},
		{name: "sampled", mostMargin: 0.01},
		{name: "sampled closely", query: model.Query{Margin: 0.004}, mostMargin: 0.004},
		{name: "beam", query: model.Query{Beam: 20}, mostMargin: 1, isPruned: true},
	} {
		a := ask(t, hasty, c.query)
		if a.Margin > c.mostMargin || a.Exact != (c.mostMargin == 0) || a.Pruned > 0 != c.isPruned {
			t.Errorf("%s: got %+v", c.name, a.Prediction)
		}
		for _, want := range truth.Denotations {
			if want.Value.Matches(*a.Denotation) && math.Abs(want.Probability-*a.Probability) > a.Margin+1e-12 {
				t.Errorf("%s: got %g ± %g, want %g", c.name, *a.Probability, a.Margin, want.Probability)
			}
		}
	}
}

func TestTextbookProblemsAreExactWithTheUsualSettings(t *testing.T) {
	m := testbed.Must(model.New(puzzles.Theory(), settings.Default()))
	for _, puzzle := range []testbed.Puzzle{
		testbed.DirectedGrid(8), testbed.DirectedGrid(10), testbed.DirectedGrid(12),
		testbed.UndirectedGrid(5), testbed.UndirectedGrid(6), testbed.UndirectedGrid(7), testbed.Coins(),
	} {
		a := testbed.Must(m.Run(t.Context(), testbed.Must(puzzle.Environment.Build()), puzzle.Form))
		if !a.Exact || math.Abs(1-*a.Probability-puzzle.Probability) > 1e-8 {
			t.Errorf("%s: got %s with %g ± %g", puzzle.Name, a.Denotation, *a.Probability, a.Margin)
		}
	}
}

func TestCountsAndQuantifiersAreExactWithTheUsualSettings(t *testing.T) {
	for form, entities := range map[string]int{"how_many": 60, "any_pair": 20, "how_many_related": 20} {
		m, input := testbed.Scored(settings.Default(), entities, 1)
		if a := testbed.Must(m.Run(t.Context(), testbed.Must(input.Build()), form)); !a.Exact {
			t.Errorf("%s has the margin %g", form, a.Margin)
		}
	}
}
