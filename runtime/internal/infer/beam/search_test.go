package beam_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/generated/testbed/paper"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// usual are options under which a search both prunes and merges, if it must.
var usual = beam.Options{Beam: 100, Merge: 1000}

func TestSumOfTwoChoices(t *testing.T) {
	p := kitchen()
	for _, p.policy.Normalise = range []bool{false, true} {
		r := testbed.Must(p.search(t.Context(), "choose(1, 2) + choose(1, 2)", usual))
		got := r.chances()
		if len(got) != 3 || !near(got["2"], 0.25, 1e-12) || !near(got["3"], 0.5, 1e-12) {
			t.Errorf("got %v", got)
		}
		var choices [][]int
		for _, path := range r.Best(10) {
			choices = append(choices, path.Choices)
		}
		if fmt.Sprint(choices) != "[[-1 -1] [-1 -2] [-2 -1] [-2 -2]]" {
			t.Errorf("the executions chose %v", choices)
		}
	}
}

func TestFigure4(t *testing.T) {
	const (
		entities = `{"entities": [{"name": "mice"}, {"name": "snakes"}]}`
		form     = "lambda f: cause(decrease(get_organism('mice')), f(get_organism('snakes')))"
		both     = "organism(mice)=t organism(snakes)=t "
	)
	theory := paper.Theory()
	p := problem{theory, testbed.Must(theory.Schema.Parse("env", entities)), vm.Policy{Weights: &weights.Table{}}}
	r := testbed.Must(p.search(t.Context(), form, beam.Options{}))
	var got []string
	for _, path := range r.Best(10) {
		line := ""
		for _, choice := range path.Choices {
			line += r.Choice(choice).Call() + "=" + r.Choice(choice).Value[:1] + " "
		}
		if path.Outcome >= 0 {
			line += r.spell(r.Outcomes[path.Outcome])
		}
		got = append(got, line)
	}
	want := []string{
		"organism(mice)=f ",
		"organism(mice)=t organism(snakes)=f ",
		both + "eats(mice, snakes)=f eats(snakes, mice)=f {unchanged}",
		both + "eats(mice, snakes)=f eats(snakes, mice)=t {decrease}",
		both + "eats(mice, snakes)=t eats(snakes, mice)=f {increase}",
		both + "eats(mice, snakes)=t eats(snakes, mice)=t {unchanged}",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestNegationAndMemory(t *testing.T) {
	chances := func(form string) map[string]float64 {
		return testbed.Must(kitchen().search(t.Context(), form, usual)).chances()
	}
	const q = "exists(lambda x: clean(x) and on(x, entity('cup')))"
	yes := chances(q)["true"]
	no := chances("not " + q)["true"]
	if !near(yes+no, 1, 1e-12) || !near(no, 27./64, 1e-12) {
		t.Errorf("P(q) = %g and P(not q) = %g", yes, no)
	}
	got := chances("clean(entity('cup')) and not clean(entity('cup'))")
	if got["true"] != 0 || got["false"] != 1 {
		t.Errorf("a contradiction has %v", got)
	}
}

func TestFaultsNameTheTheorysLine(t *testing.T) {
	for form, want := range map[string][]string{
		"share(1, 0)":         {"theory.yaml:66:13: division by zero"},
		"spin(entity('cup'))": {"theory.yaml:72:7", "P3_MAX_STEPS"},
		"factorial(-1)":       {"theory.yaml:59:3", "P3_MAX_RECURSION"},
		"factorial(30)":       {"theory.yaml:59:", "outside -2^53 to 2^53"},
		"hottest_seen":        {"is None"},
	} {
		_, err := kitchen().search(t.Context(), form, usual)
		for _, part := range want {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%s: got %v, want %q in it", form, err, part)
			}
		}
	}
}

func TestEndlessRecursionOnUnlikelyChoicesIsCutOff(t *testing.T) {
	r := testbed.Must(kitchen().search(t.Context(), "tosses", usual))
	if !near(r.chances()["2"], 0.125, 1e-9) || r.Exact {
		t.Errorf("P(2) = %g, exact %t", r.chances()["2"], r.Exact)
	}
}

func TestAnEmptyBeamHasNoOutcome(t *testing.T) {
	r := testbed.Must(kitchen().search(t.Context(), "entity('ghost')", usual))
	if len(r.Outcomes) != 0 || r.Failure() != `no entity is called "ghost"` || math.IsNaN(r.Pruned) {
		t.Errorf("got %+v, %q", r.Outcomes, r.Failure())
	}
}

// countOf is the distribution of the number of independent trials that succeed.
func countOf(chances []float64) []float64 {
	counts := []float64{1}
	for _, p := range chances {
		next := make([]float64, len(counts)+1)
		for k, chance := range counts {
			next[k] += (1 - p) * chance
			next[k+1] += p * chance
		}
		counts = next
	}
	return counts
}

func logistic(score float64) float64 { return 1 / (1 + math.Exp(-score)) }

// chancesOfP gives each entity's chance of p(x).
func chancesOfP(input bench.Environment) []float64 {
	var chances []float64
	for _, e := range input.Entities {
		chances = append(chances, logistic(e.Score))
	}
	return chances
}

// chancesOfR gives each entity's chance that r(x, y) holds for some y.
func chancesOfR(input bench.Environment) []float64 {
	chances := make([]float64, len(input.Entities))
	for i, pair := range input.Pairs {
		x := i / len(chances)
		chances[x] += (1 - chances[x]) * logistic(pair.Score)
	}
	return chances
}

func TestMergingMakesCountsAndQuantifiersExact(t *testing.T) {
	defaults := beam.Options{Beam: settings.Default().Beam, Merge: settings.Default().Merge}
	for _, c := range []struct {
		form     string
		entities int
		trials   func(bench.Environment) []float64
	}{
		{"count(p)", 60, chancesOfP},
		{"how_many", 60, chancesOfP},
		{"count(p) + 0", 60, chancesOfP},
		{"any_pair", 20, chancesOfR},
		{"exists(lambda x: exists(lambda y: r(x, y)))", 20, chancesOfR},
		{"how_many_related", 20, chancesOfR},
		{"count(lambda x: exists(lambda y: r(x, y)))", 20, chancesOfR},
	} {
		p, input := scored(c.entities)
		r := testbed.Must(p.search(t.Context(), c.form, defaults))
		got := r.chances()
		want := countOf(c.trials(input))
		if _, isBool := got["true"]; isBool {
			got["0"] = got["false"]
			want = want[:1]
		}
		for k, chance := range want {
			if !r.Exact || !near(got[fmt.Sprint(k)]/chance, 1, 1e-9) {
				t.Fatalf("%s: exact %t; P(%d) = %g, want %g", c.form, r.Exact, k, got[fmt.Sprint(k)], chance)
			}
		}
	}
}

func TestAPrunedSearchSaysHowMuchItLost(t *testing.T) {
	p, _ := scored(12)
	r := testbed.Must(p.search(t.Context(), "p", beam.Options{Beam: 50}))
	kept := math.Exp(r.LogMass)
	if r.Exact || len(r.Outcomes) != 50 || !near(r.Pruned, 1-kept, 1e-9) || r.Pruned < 0.1 {
		t.Errorf("exact %t, pruned %g, kept %g", r.Exact, r.Pruned, kept)
	}
}

func TestChoicesAreRememberedAmongThousands(t *testing.T) {
	const form = "how_many == count(lambda x: p(x) or p(x) and False)"
	p, _ := scored(3000)
	r := testbed.Must(p.search(t.Context(), form, beam.Options{Beam: 5}))
	if r.chances()["true"] != 1 {
		t.Errorf("got %v", r.chances())
	}
}

func TestBudgetAndCancellation(t *testing.T) {
	p, _ := scored(40)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, options := range []beam.Options{{}, {Untraced: true}} {
		for _, form := range []string{"p", "how_many"} {
			_, err := p.search(t.Context(), form, options)
			if err == nil || !strings.Contains(err.Error(), "P3_MAX_STATES") {
				t.Errorf("%s, %+v: got %v", form, options, err)
			}
			_, err = p.search(cancelled, form, options)
			if !errors.Is(err, context.Canceled) {
				t.Errorf("%s, %+v: got %v", form, options, err)
			}
		}
	}
}

func TestEveryStateCountsAgainstTheLimit(t *testing.T) {
	p, _ := scored(12)
	for _, options := range []beam.Options{{}, {Untraced: true}, {Beam: 100}} {
		p.policy.Spent.States = 0
		needed := testbed.Must(p.search(t.Context(), "how_many", options)).States()
		p.policy.Spent.States = limit.States.Max - needed
		if _, err := p.search(t.Context(), "how_many", options); err != nil {
			t.Errorf("%+v: with just enough room, got %v", options, err)
		}
		p.policy.Spent.States++
		if _, err := p.search(t.Context(), "how_many", options); !errors.Is(err, limit.States) {
			t.Errorf("%+v: with one state too few, got %v", options, err)
		}
	}
}

func TestATraceChangesNothingInABeam(t *testing.T) {
	const form = "lambda x: count(stacked(x)) > 0 and clean(x) or is_hot(x)"
	p := kitchen()
	p.policy.Weights.Set(weights.Named("clean", "number", "1"), 2)
	for _, options := range []beam.Options{{Beam: 20}, {Beam: 20, Merge: 10_000}} {
		for _, p.policy.Normalise = range []bool{false, true} {
			options.Untraced = false
			want := testbed.Must(p.search(t.Context(), form, options))
			options.Untraced = true
			got := testbed.Must(p.search(t.Context(), form, options))
			if !slices.Equal(got.Outcomes, want.Outcomes) || got.Pruned != want.Pruned || got.Exact {
				t.Errorf("%+v: got %v, pruned %g; want %v, %g",
					options, got.Outcomes, got.Pruned, want.Outcomes, want.Pruned)
			}
		}
	}
}

func TestTheStepLoopAllocatesNothing(t *testing.T) {
	const form = "lambda x: count(stacked(x)) > 0 and clean(x) or is_hot(x)"
	raw := kitchen()
	raw.policy.Normalise = false
	entities, _ := scored(12)
	for _, c := range []struct {
		problem
		form    string
		options beam.Options
	}{
		{raw, form, beam.Options{Beam: 100}},
		{kitchen(), form, beam.Options{Beam: 100, Merge: 10_000}},
		{entities, "how_many", beam.Options{Untraced: true}},
		{entities, "count(p)", beam.Options{Untraced: true}},
	} {
		ctx := context.Background()
		r := c.load(ctx, c.form)
		allocations := testing.AllocsPerRun(10, func() {
			r.searcher.Load(r.program)
			err := r.searcher.Run(ctx, c.options, &r.Result)
			if err != nil || len(r.Outcomes) == 0 {
				t.Fatalf("the search found nothing: %v", err)
			}
			if !c.options.Untraced {
				r.Backward(r.Machine, nil)
			}
		})
		if allocations != 0 {
			t.Errorf("%s, %+v: %g allocations in a search", c.form, c.options, allocations)
		}
	}
}
