package sample_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/infer/sample"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

// A problem is a theory with an environment and weights.
type problem struct {
	theory *vm.Theory
	env    *world.Env
	policy vm.Policy
}

// kitchen is the kitchen's table, on which each thing is clean with probability 3/4 but for global features.
func kitchen(without ...string) problem {
	theory, env := testbed.Kitchen()
	table := &weights.Table{}
	table.Set(weights.Named("clean", "n"), math.Log(3))
	table.Set(weights.Named("clean", "number", "1"), 1.5)
	table.Set(weights.Named("clean", "near"), -1)
	table.Set(weights.Named("on", "cycles", "2"), -2)
	return problem{theory, env, vm.Policy{Weights: table, Normalise: true, Without: without}}
}

// scored is n entities of the bench theory. The log odds of p and of r lie within 1 of those given.
func scored(n int, p, r float64) problem {
	random := rand.New(rand.NewPCG(1, 1))
	var input bench.Environment
	for i := range n {
		name := fmt.Sprint("e", i)
		input.Entities = append(input.Entities, bench.Entity{Name: name, Score: p + 2*random.Float64() - 1})
		for j := range n {
			score := r + 2*random.Float64() - 1
			input.Pairs = append(input.Pairs, bench.Pair{From: name, To: fmt.Sprint("e", j), Score: score})
		}
	}
	table := &weights.Table{}
	table.Set(weights.Named("p", "score"), 1)
	table.Set(weights.Named("r", "score"), 1)
	return problem{bench.Theory(), testbed.Must(input.Build()), vm.Policy{Weights: table, Normalise: true}}
}

// A run is a form's distribution, with the machine that found it.
type run struct {
	infer.Distribution
	m    *vm.Machine
	form *program.Program
}

func (p problem) open(form string) *run {
	r := &run{m: vm.New(p.theory)}
	var terms []*logic.Term
	for written := range strings.SplitSeq(form, " given ") {
		terms = append(terms, testbed.Must(p.theory.Signature.Parse(written)))
	}
	r.form = testbed.Must(program.Compile(p.theory, terms[0], false, terms[1:]...))
	r.m.Open(context.Background(), p.env, &p.policy)
	return r
}

func (r *run) infer(engine infer.Engine, request infer.Request) error {
	engine.Load(r.form, infer.Work{})
	return engine.Infer(context.Background(), request, &r.Distribution)
}

func (p problem) sample(form string, options sample.Options, request infer.Request) (*run, error) {
	r := p.open(form)
	return r, r.infer(sample.NewEngine(r.m, options), request)
}

// enumerate finds the true distribution.
func (p problem) enumerate(form string, request infer.Request) *run {
	r := p.open(form)
	request.Exact = true
	return testbed.Must(r, r.infer(beam.NewEngine(r.m, beam.Options{}), request))
}

func (r *run) spell(o infer.Outcome) string { return r.m.Describe(o.Value, r.form.Type).String() }

func (r *run) shares() map[string]float64 {
	shares := map[string]float64{}
	for _, o := range r.Outcomes {
		shares[r.spell(o)] += math.Exp(o.Score - r.LogMass)
	}
	return shares
}

// slopes is the gradient of the log weight of the outcome with a spelling.
func (r *run) slopes(spelling string) map[string]float64 {
	masses := make([]float64, len(r.Outcomes))
	for i, o := range r.Outcomes {
		if r.spell(o) == spelling {
			masses[i] = 1
		}
	}
	var gradient weights.Gradient
	r.Trace.Backward(infer.Masses{Outcomes: masses}, &gradient)
	r.m.Gradient(&gradient)
	slopes := map[string]float64{}
	for _, firing := range gradient {
		slopes[firing.String()] += firing.Value
	}
	return slopes
}

// distance is the greatest difference under any key.
func distance(a, b map[string]float64) (most float64) {
	for key := range a {
		most = max(most, math.Abs(a[key]-b[key]))
	}
	for key := range b {
		most = max(most, math.Abs(a[key]-b[key]))
	}
	return most
}

func eachWay(t *testing.T, test func(*testing.T, sample.Options)) {
	t.Run("bits", func(t *testing.T) { test(t, sample.Options{}) })
	t.Run("plain", func(t *testing.T) { test(t, sample.Options{Plain: true}) })
}
