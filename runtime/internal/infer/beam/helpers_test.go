package beam_test

import (
	"context"
	"math"

	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

// A problem is all that a search needs but its form and options.
type problem struct {
	theory *vm.Theory
	env    *world.Env
	policy vm.Policy
}

// kitchen is the kitchen theory's table, with normalised scores and every weight zero.
func kitchen() problem {
	theory, env := testbed.Kitchen()
	return problem{theory, env, vm.Policy{Weights: &weights.Table{}, Normalise: true}}
}

// scored is n entities of the bench theory, with normalised scores. The input has each instance's log odds.
func scored(n int) (problem, bench.Environment) {
	m, input := testbed.Scored(settings.Default(), n, 1)
	return problem{m.Theory, testbed.Must(input.Build()), vm.Policy{Weights: m.Weights, Normalise: true}}, input
}

// A run is a form that is loaded for searching, and the result of its last search.
type run struct {
	*vm.Machine
	beam.Result
	program  *program.Program
	searcher *beam.Searcher
}

func (p problem) load(ctx context.Context, form string) *run {
	term := testbed.Must(p.theory.Signature.Parse(form))
	r := &run{
		Machine: vm.New(p.theory),
		program: testbed.Must(program.Compile(p.theory, term, !p.policy.Normalise)),
	}
	r.Open(ctx, p.env, &p.policy)
	r.searcher = beam.New(r.Machine)
	r.searcher.Load(r.program)
	return r
}

func (p problem) search(ctx context.Context, form string, options beam.Options) (*run, error) {
	r := p.load(ctx, form)
	options.EstimatePruned = true
	return r, r.searcher.Run(ctx, options, &r.Result)
}

// spell writes the value of an outcome.
func (r *run) spell(o beam.Outcome) string { return r.Describe(o.Value, r.program.Type).String() }

// scores returns the log weight of each value, by its spelling.
func (r *run) scores() map[string]float64 {
	scores := map[string]float64{}
	for _, o := range r.Outcomes {
		scores[r.spell(o)] = o.Score
	}
	return scores
}

// chances returns the probability of each value, by its spelling.
func (r *run) chances() map[string]float64 {
	chances := r.scores()
	for spelling, score := range chances {
		chances[spelling] = math.Exp(score - r.LogMass)
	}
	return chances
}

// near is false if either number is NaN.
func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }
