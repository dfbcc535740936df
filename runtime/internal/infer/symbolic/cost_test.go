package symbolic_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/puzzles"
	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestPathsJoinBeforeTheyGoOn(t *testing.T) {
	const n = 20
	m := scored(t, n)
	for _, form := range []string{
		"how_many", "how_many_related", "sum_of(p, lambda x: 1)",
		"lambda x: p(x) and exists(lambda y: r(x, y))",
		"count(lambda x: p(x) or exists(lambda y: r(x, y) and p(y))) > 3",
	} {
		p := load(m, form)
		w := drawn(m, 500, 1)
		testbed.Must(p.Evaluate(t.Context(), w))
		// A state that is left once costs an And and an Or for each of two edges.
		if most := 4*p.States() + len(w.known) + 4*n*n; w.joins > most {
			t.Errorf("%s: %d operations for %d states", form, w.joins, p.States())
		}
	}
}

func TestTheMachineRunsOnceForEachEdge(t *testing.T) {
	m := scored(t, 6)
	p := load(m, "how_many_related + count(p)")
	testbed.Must(p.Evaluate(t.Context(), drawn(m, 100, 1)))
	steps := m.Steps()
	testbed.Must(p.Evaluate(t.Context(), drawn(m, 100, 1)))
	if m.Steps() != steps {
		t.Errorf("the second evaluation took the steps from %d to %d", steps, m.Steps())
	}
}

func TestCertainCallsLeaveNoStates(t *testing.T) {
	m := scored(t, 20)
	const form = "how_many_related + count(lambda x: any_of(r(x), p))"
	for _, instance := range testbed.Must(load(m, form).Instances(t.Context())) {
		m.Instances[instance].Fixed = 1
	}
	p := load(m, form)
	p.compare(t, drawn(m, 1, 1))
	if p.States() != 1 {
		t.Errorf("got %d states, want only the value", p.States())
	}
}

func TestARecursionWithNoCycleTakesOnePass(t *testing.T) {
	puzzle := testbed.DirectedGrid(12)
	m := grid(t, puzzle)
	p := load(m, puzzle.Form)
	w := drawn(m, 100, 1)
	testbed.Must(p.Evaluate(t.Context(), w))
	if most := 4 * p.States(); w.joins > most || p.States() > 8*12*12 {
		t.Errorf("%d operations for %d states", w.joins, p.States())
	}
}

func TestAFilterIsFusedIntoItsFunction(t *testing.T) {
	m := scored(t, 30)
	for _, form := range []string{
		"any_of(p, lambda x: r(x, x))", "all_of(p, lambda x: r(x, x))", "the_one(p)", "sum_of(p, lambda x: 2)",
		"argmin(p, lambda x: count(lambda y: x == y))", "mean_of(p, lambda x: 2)",
	} {
		if _, err := load(m, form).Instances(t.Context()); err != nil {
			t.Errorf("%s: %v", form, err)
		}
	}
}

func TestTooManyStatesAreRefusedEarly(t *testing.T) {
	m := scored(t, 60)
	p := load(m, "defined(defined(p))")
	_, err := p.Instances(t.Context())
	if !errors.Is(err, limit.States) || p.States() > 4*symbolic.UsualWidth {
		t.Errorf("got %v after %d states", err, p.States())
	}
	// The evaluator still serves an algebra that can do better.
	w := drawn(m, 100, 1)
	p.compareBy(t, w.listed(), w)

	p = load(m, "how_many")
	p.MaxStates = 100
	if _, err := p.Evaluate(t.Context(), w); !errors.Is(err, limit.States) {
		t.Errorf("got %v, want the limit on states", err)
	}
}

func TestAnEvaluationEndsWithItsContext(t *testing.T) {
	m := scored(t, 10)
	p := load(m, "how_many_related")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Evaluate(ctx, drawn(m, 100, 1)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	p.compare(t, drawn(m, 100, 1))
}

func TestInstancesComeInTheOrderOfReading(t *testing.T) {
	m := scored(t, 2)
	var got [][]int
	for _, instance := range testbed.Must(load(m, "lambda x: p(x) and exists(r(x))").Instances(t.Context())) {
		var args []int
		for _, arg := range m.ArgsOf(instance) {
			args = append(args, int(arg))
		}
		got = append(got, args)
	}
	if want := [][]int{{0}, {0, 0}, {0, 1}, {1}, {1, 0}, {1, 1}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFreshChoicesDoNotSuit(t *testing.T) {
	m := kitchen(t)
	for form, want := range map[string]bool{"tosses": false, "choose(1, 2)": false, "the_one(clean)": true} {
		p := load(m, form)
		_, err := p.Evaluate(t.Context(), drawn(m, 10, 1))
		if symbolic.Suits(p.program) != want || limit.Exceeded(err) == want {
			t.Errorf("%s: suits is %t, and the error %v", form, !want, err)
		}
	}
}

func TestFormsShareTheStatesOfTheirCalls(t *testing.T) {
	m := scored(t, 6)
	p := load(m, "how_many_related + sum_of(p, lambda x: count(lambda y: r(x, y)))")
	p.compare(t, drawn(m, 100, 1))
	alone := p.States()
	// Their lambdas lie at the same places in the two forms, and must not be taken for each other.
	p.program = load(m, "how_many_related + sum_of(p, lambda x: count(lambda y: r(y, x)))").program
	p.Add(p.program)
	p.compare(t, drawn(m, 100, 2))

	p.program = load(m, "how_many_related > 2").program
	before := p.States()
	p.Add(p.program)
	p.compare(t, drawn(m, 100, 1))
	if added := p.States() - before; added > 4 || before < alone {
		t.Errorf("a form whose call was known added %d states to %d", added, before)
	}
}

func TestAFunctionsStatesLeaveOutItsTally(t *testing.T) {
	const n = 12
	crowd := testbed.Crowd(n, 1)
	m := open(t, puzzles.Theory(), testbed.Must(crowd.Build()), &weights.Table{})
	for _, form := range []string{"how_many_pairs", "crowded(3)", "legs_accompanied"} {
		p := load(m, form)
		p.compare(t, drawn(m, 300, 1))
		if p.States() > 6*n*n {
			t.Errorf("%s has %d states", form, p.States())
		}
	}
	// These cannot be left out, and must still be added.
	crowd.Entities[2].Legs, crowd.Entities[5].Legs, crowd.Entities[7].Legs = -9, 1<<30, -1<<30
	m = open(t, puzzles.Theory(), testbed.Must(crowd.Build()), &weights.Table{})
	w := drawn(m, 300, 1)
	load(m, "legs_accompanied").compare(t, w)
	load(m, "legs_accompanied").compareBy(t, w.listed(), w)
}
