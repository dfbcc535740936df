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
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

type run struct {
	*vm.Machine
	beam.Result
	program *program.Program
}

func execute(ctx context.Context, theory *vm.Theory, env *world.Env, policy vm.Policy, form string, options beam.Options) (*run, error) {
	r := &run{Machine: vm.New(theory), Result: beam.Result{Measure: true}}
	r.program = testbed.Must(program.Compile(theory, testbed.Must(theory.Signature.Parse(form)), !policy.Normalise))
	if policy.Weights == nil {
		policy.Weights = &weights.Table{}
	}
	r.Open(ctx, env, &policy)
	searcher := beam.New(r.Machine)
	searcher.Load(r.program)
	return r, searcher.Run(ctx, options, &r.Result)
}

func (r *run) chances() map[string]float64 {
	chances := map[string]float64{}
	for _, o := range r.Outcomes {
		chances[r.Describe(o.Value, r.program.Type).String()] = math.Exp(o.Score - r.LogMass)
	}
	return chances
}

func inKitchen(t *testing.T, policy vm.Policy, form string) (*run, error) {
	theory, env := testbed.Kitchen()
	return execute(t.Context(), theory, env, policy, form, beam.Options{Beam: 100, Merge: 1000})
}

var normalised = vm.Policy{Normalise: true}

func TestSumOfTwoChoices(t *testing.T) {
	for _, policy := range []vm.Policy{{}, normalised} {
		r := testbed.Must(inKitchen(t, policy, "choose(1, 2) + choose(1, 2)"))
		if got := r.chances(); len(got) != 3 || math.Abs(got["2"]-0.25)+math.Abs(got["3"]-0.5) > 1e-12 || len(r.Best(10)) != 4 {
			t.Errorf("got %v in %d executions", got, len(r.Best(10)))
		}
	}
}

func TestFigure4(t *testing.T) {
	theory := paper.Theory()
	env := testbed.Must(theory.Schema.Parse("env", `{"entities": [{"name": "mice"}, {"name": "snakes"}]}`))
	r := testbed.Must(execute(t.Context(), theory, env, vm.Policy{}, "lambda f: cause(decrease(get_organism('mice')), f(get_organism('snakes')))", beam.Options{}))
	var got []string
	for _, path := range r.Best(10) {
		line := ""
		for _, choice := range path.Choices {
			line += r.Choice(choice).Call() + "=" + r.Choice(choice).Value[:1] + " "
		}
		if path.Outcome >= 0 {
			line += r.Describe(r.Outcomes[path.Outcome].Value, r.program.Type).String()
		}
		got = append(got, line)
	}
	both := "organism(mice)=t organism(snakes)=t "
	want := []string{
		"organism(mice)=f ", "organism(mice)=t organism(snakes)=f ",
		both + "eats(mice, snakes)=f eats(snakes, mice)=f {unchanged}", both + "eats(mice, snakes)=f eats(snakes, mice)=t {decrease}",
		both + "eats(mice, snakes)=t eats(snakes, mice)=f {increase}", both + "eats(mice, snakes)=t eats(snakes, mice)=t {unchanged}",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestNegationAndMemory(t *testing.T) {
	const q = "exists(lambda x: clean(x) and on(x, entity('cup')))"
	yes, no := testbed.Must(inKitchen(t, normalised, q)).chances(), testbed.Must(inKitchen(t, normalised, "not "+q)).chances()
	if math.Abs(yes["true"]+no["true"]-1) > 1e-12 || math.Abs(no["true"]-27./64) > 1e-12 {
		t.Errorf("P(q) = %g and P(not q) = %g", yes["true"], no["true"])
	}
	if got := testbed.Must(inKitchen(t, normalised, "clean(entity('cup')) and not clean(entity('cup'))")).chances(); got["true"] != 0 || got["false"] != 1 {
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
		_, err := inKitchen(t, normalised, form)
		if err == nil || slices.ContainsFunc(want, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
			t.Errorf("%s: got %v, want %v", form, err, want)
		}
	}
}

func TestEndlessRecursionOnUnlikelyChoicesIsCutOff(t *testing.T) {
	if r := testbed.Must(inKitchen(t, normalised, "tosses")); math.Abs(r.chances()["2"]-0.125) > 1e-9 || r.Exact {
		t.Errorf("P(2) = %g, exact %t", r.chances()["2"], r.Exact)
	}
}

func TestAnEmptyBeamHasNoOutcome(t *testing.T) {
	if r := testbed.Must(inKitchen(t, normalised, "entity('ghost')")); len(r.Outcomes) != 0 || r.Failure() != `no entity is called "ghost"` || math.IsNaN(r.Pruned) {
		t.Errorf("got %+v, %q", r.Outcomes, r.Failure())
	}
}

func scored(ctx context.Context, n int, form string, options beam.Options) (*run, bench.Environment, error) {
	m, env := testbed.Scored(settings.Default(), n, 1)
	r, err := execute(ctx, m.Theory, testbed.Must(env.Build()), vm.Policy{Weights: m.Weights, Normalise: true}, form, options)
	return r, env, err
}

// countOf is the distribution of a sum of independent trials.
func countOf(chances []float64) []float64 {
	counts := []float64{1}
	for _, p := range chances {
		counts = append(counts, 0)
		for k := len(counts) - 1; k >= 0; k-- {
			if counts[k] *= 1 - p; k > 0 {
				counts[k] += p * counts[k-1]
			}
		}
	}
	return counts
}

func TestMergingMakesCountsAndQuantifiersExact(t *testing.T) {
	defaults := beam.Options{Beam: settings.Default().Beam, Merge: settings.Default().Merge}
	for form, n := range map[string]int{
		"count(p)": 60, "how_many": 60, "count(p) + 0": 60, "any_pair": 20, "exists(lambda x: exists(lambda y: r(x, y)))": 20,
		"how_many_related": 20, "count(lambda x: exists(lambda y: r(x, y)))": 20,
	} {
		r, env, err := scored(t.Context(), n, form, defaults)
		trials := make([]float64, n)
		for i, e := range env.Entities {
			if trials[i] = 1 / (1 + math.Exp(-e.Score)); n == 20 {
				trials[i] = 0
				for _, pair := range env.Pairs[i*n:][:n] {
					trials[i] += (1 - trials[i]) / (1 + math.Exp(-pair.Score))
				}
			}
		}
		got, want := r.chances(), countOf(trials)
		if _, isBool := got["true"]; isBool {
			got["0"], want = got["false"], want[:1]
		}
		for k, p := range want {
			if err != nil || !r.Exact || math.Abs(got[fmt.Sprint(k)]/p-1) > 1e-9 {
				t.Fatalf("%s: exact %t, %v; P(%d) = %g, want %g", form, r.Exact, err, k, got[fmt.Sprint(k)], p)
			}
		}
	}
}

func TestAPrunedSearchSaysHowMuchItLost(t *testing.T) {
	r, _, err := scored(t.Context(), 12, "p", beam.Options{Beam: 50})
	if kept := math.Exp(r.LogMass); err != nil || r.Exact || len(r.Outcomes) != 50 || math.Abs(r.Pruned-(1-kept)) > 1e-9 || r.Pruned < 0.1 {
		t.Errorf("exact %t, pruned %g, kept %g, %v", r.Exact, r.Pruned, kept, err)
	}
}

func TestChoicesAreRememberedAmongThousands(t *testing.T) {
	if r, _, err := scored(t.Context(), 3000, "how_many == count(lambda x: p(x) or p(x) and False)", beam.Options{Beam: 5}); err != nil || r.chances()["true"] != 1 {
		t.Errorf("got %v, %v", r.chances(), err)
	}
}

func TestBudgetAndCancellation(t *testing.T) {
	if _, _, err := scored(t.Context(), 40, "p", beam.Options{}); err == nil || !strings.Contains(err.Error(), "P3_MAX_STATES") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := scored(ctx, 40, "p", beam.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheStepLoopAllocatesNothing(t *testing.T) {
	theory, env := testbed.Kitchen()
	for _, options := range []beam.Options{{Beam: 100}, {Beam: 100, Merge: 10_000}} {
		policy := &vm.Policy{Weights: &weights.Table{}, Normalise: options.Merge > 0}
		program := testbed.Must(program.Compile(theory, testbed.Must(theory.Signature.Parse("lambda x: count(stacked(x)) > 0 and clean(x) or is_hot(x)")), !policy.Normalise))
		m, result := vm.New(theory), beam.Result{}
		searcher, ctx := beam.New(m), context.Background()
		m.Open(ctx, env, policy)
		allocations := testing.AllocsPerRun(10, func() {
			searcher.Load(program)
			if searcher.Run(ctx, options, &result) != nil || len(result.Outcomes) == 0 {
				t.Fatal("the search found nothing")
			}
			result.Backward(m, nil)
		})
		if allocations != 0 {
			t.Errorf("%+v: %g allocations in a search", options, allocations)
		}
	}
}
