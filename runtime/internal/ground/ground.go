// Package ground applies a model's predicates to one environment.
//
// A Grounding owns a machine and decides its policy. Opening an environment forgets every instance and value; from
// then on each instance is scored once, when it is first read, and keeps its number. This is the only package outside
// inference that reads the machine's tables of instances: training, explanations and views all go through Instance.
package ground

import (
	"context"
	"errors"
	"fmt"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/world"
)

// Grounding is a theory in one environment after another. It is not safe for concurrent use.
type Grounding struct {
	// Machine is for the stages that run the theory's code or read its values.
	Machine *vm.Machine
	// usual is the model's policy, and current the one that the machine points to.
	usual, current vm.Policy
}

// New returns a grounding that scores instances by the given policy.
func New(theory *vm.Theory, policy vm.Policy) *Grounding {
	return &Grounding{Machine: vm.New(theory), usual: policy}
}

// Assumptions say what is known of an environment's instances in advance, and how they are scored.
type Assumptions struct {
	// SeeLabels shows inference the environment's labels, and GivenLabels also makes them facts.
	SeeLabels, GivenLabels bool
	// Forced fixes some instances. It must come from Resolve.
	Forced []vm.Fact
	// TryAll tries even the values that the model holds to be all but impossible.
	TryAll bool
	// MostCertain, if set, caps the probability below which a value is not tried.
	MostCertain float64
	// Normalise makes each instance's scores log probabilities, even if the model's are raw.
	Normalise bool
	// Unexplained promises that only the forms' values are wanted.
	Unexplained bool
}

// Open turns to an environment. The theory's code stops with a fault once ctx ends.
func (g *Grounding) Open(ctx context.Context, env *world.Env, assume Assumptions) {
	g.current = g.usual
	g.current.Labels = assume.SeeLabels
	g.current.Given = assume.GivenLabels
	g.current.Forced = assume.Forced
	g.current.Unexplained = assume.Unexplained
	if assume.MostCertain > 0 {
		g.current.Certain = min(g.current.Certain, assume.MostCertain)
	}
	if assume.TryAll {
		g.current.Certain = 0
	}
	if assume.Normalise {
		g.current.Normalise = true
	}
	g.Machine.Open(ctx, env, &g.current)
}

// Resolve checks an environment and assumptions that come from a user, and spells the forced facts as Open needs them.
func (g *Grounding) Resolve(env *world.Env, assume Assumptions) (Assumptions, error) {
	theory := g.Machine.Theory
	if env.Schema != theory.Schema {
		return assume, errors.New("the environment was read for another theory")
	}
	if assume.GivenLabels && !env.Labelled() && len(theory.Predicates) > 0 {
		return assume, fmt.Errorf("the environment %s has no labels to take as given", env.ID)
	}
	var forced []vm.Fact
	for _, fact := range assume.Forced {
		resolved, err := fact.Resolve(env)
		if err != nil {
			return assume, err
		}
		forced = append(forced, resolved)
	}
	assume.Forced = withPresumed(theory, env, forced)
	return assume, nil
}
