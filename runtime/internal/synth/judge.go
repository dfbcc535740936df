package synth

import (
	"context"
	"math"

	"github.com/p3-lang/p3/runtime/internal/likely"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// verdict is what a form denotes in an environment. The zero verdict is that of a form with no value, or with one
// that labels and facts do not settle.
type verdict struct {
	value.Datum
	// partial says that the value leaves out entities that answers do not list.
	partial bool
}

func (v verdict) exists() bool { return v.Sort != value.SortNull }

// judge runs forms in one environment, and remembers the results. They depend on nothing but the form, so a judge
// that has seen other forms gives the same ones.
type judge struct {
	ctx context.Context
	// stages belong to a model with zero weights, whose scores are probabilities.
	stages *pipeline.Pipeline
	// env is the data set's environment, given, with supposed labels for any predicate that has none.
	env, given *world.Env
	// world, if set, settles all that labels would, for as long as there are steps left.
	world *likely.World
	steps int

	// These are by the hash of a form: its verdict, its tidied form, and for a relation all that have it.
	verdicts map[uint64]verdict
	tidied   map[uint64]*logic.Term
	domains  map[uint64]crowd
	// These are filled in when they are first needed.
	names       []name
	worthAsking crowd
	classes     *classNouns
}

// newJudge takes any labels that it must suppose from the model in pool.
func newJudge(ctx context.Context, stages *pipeline.Pipeline, env *world.Env, pool *pipeline.Pool) *judge {
	j := emptyJudge(ctx, stages, env)
	j.env = suppose(ctx, pool, env)
	return j
}

func emptyJudge(ctx context.Context, stages *pipeline.Pipeline, env *world.Env) *judge {
	return &judge{
		ctx:      ctx,
		stages:   stages,
		env:      env,
		given:    env,
		verdicts: map[uint64]verdict{},
		tidied:   map[uint64]*logic.Term{},
		domains:  map[uint64]crowd{},
	}
}

// run returns the zero verdict for a form that is nil, ill-typed, too costly, or at fault in the theory's code.
// It does so too for one about what the labels leave out, such as the state of a thing that has none, and for one
// whose question would be declined.
func (j *judge) run(form *logic.Term) verdict {
	if form == nil {
		return verdict{}
	}
	v, seen := j.verdicts[form.Hash]
	switch {
	case seen, j.stages.BesideThePoint(j.env, form).Cause != "":
	case j.world != nil:
		v = j.inWorld(form)
	default:
		v = likeliest(j.ctx, j.stages, j.env, form, settled)
	}
	if j.world == nil || j.steps > 0 { // a form that met the end of the steps may yet have a value
		j.verdicts[form.Hash] = v
	}
	return v
}

// known is run with no label supposed.
func (j *judge) known(form *logic.Term) verdict {
	if j.env == j.given {
		return j.run(form)
	}
	return likeliest(j.ctx, j.stages, j.given, form, settled)
}

// The probabilities from which a value serves as a label.
const (
	// settled is certainty, but for rounding.
	settled = 1 - 1e-12
	// nearCertain is enough for a trained model's answer.
	nearCertain = 0.99
)

// likeliest returns a form's value if that has at least some probability, with the environment's labels as facts.
func likeliest(
	ctx context.Context, stages *pipeline.Pipeline, env *world.Env, form *logic.Term, least float64,
) verdict {
	// A beam finds a value that is all but certain, and wastes little time on the others.
	query := pipeline.Query{Env: env, Form: form, Labelled: env.Labelled(), Beam: stages.Params.Settings.Beam}
	result, err := stages.Ask(ctx, query)
	if err != nil || result.Denotations.Best == nil {
		return verdict{}
	}
	d := &result.Denotations
	datum, probability := d.At(0)
	if stages.Params.Settings.Normalised() {
		probability *= min(math.Exp(d.Best.LogTotal()), 1) // the rest is the chance that the form fails
	} else {
		probability *= 1 - d.Pruned
	}
	if probability < least || least == settled && (!d.Exact || d.Len() > 1) {
		return verdict{}
	}
	return verdict{Datum: datum, partial: d.Unlisted}
}
