package synth

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// verdict is what a form denotes in an environment. The zero verdict is that of a form with no value.
type verdict struct {
	value.Datum
	// sure says that labels and facts settle the value. Otherwise it is only one that the form may have.
	sure bool
}

func (v verdict) exists() bool { return v.Sort != value.SortNull }

// judge runs forms in one environment, and remembers the results. They depend on nothing but the form, so a judge
// that has seen other forms gives the same ones.
type judge struct {
	ctx context.Context
	// stages belong to a model with zero weights, whose scores are probabilities.
	stages *pipeline.Pipeline
	env    *world.Env
	// settled says that every predicate has labels or known values.
	settled  bool
	verdicts map[uint64]verdict
	// These are filled in when they are first needed.
	names       []name
	worthAsking crowd
}

func newJudge(ctx context.Context, stages *pipeline.Pipeline, env *world.Env) *judge {
	j := &judge{ctx: ctx, stages: stages, env: env, settled: true, verdicts: map[uint64]verdict{}}
	for p := range env.Schema.Predicates {
		j.settled = j.settled && (env.Labels[p] != nil || env.Known[p] != nil)
	}
	return j
}

// run returns the zero verdict for a form that is nil, ill-typed, too costly, or at fault in the theory's code.
func (j *judge) run(form *logic.Term) verdict {
	if form == nil {
		return verdict{}
	}
	v, seen := j.verdicts[form.Hash]
	if !seen {
		v = j.runAfresh(form)
		j.verdicts[form.Hash] = v
	}
	return v
}

// tolerance allows for rounding in a sum of probabilities.
const tolerance = 1e-9

func (j *judge) runAfresh(form *logic.Term) verdict {
	result, err := j.stages.Ask(j.ctx, pipeline.Query{Env: j.env, Form: form, Labelled: j.env.Labelled()})
	if err != nil || result.Denotations.Best == nil {
		return verdict{}
	}
	d := &result.Denotations
	neverFails := math.Abs(d.Best.LogMass) < tolerance
	if d.Exact && d.Len() == 1 && neverFails {
		datum, _ := d.At(0)
		return verdict{Datum: datum, sure: true}
	}
	if j.settled {
		// What the labels leave out, such as the state of a thing that has none, is not worth asking.
		return verdict{}
	}
	return verdict{Datum: imagine(d, form)}
}

// imagine draws one of a form's values, which can guide the search for larger forms.
func imagine(d *denote.Distribution, form *logic.Term) (drawn value.Datum) {
	left := rand.New(rand.NewPCG(form.Hash, 0)).Float64()
	for rank := 0; rank < d.Len() && left >= 0; rank++ {
		var probability float64
		drawn, probability = d.At(rank)
		left -= probability
	}
	return drawn
}

// nearCertain is the probability from which a trained model's answer serves as a label.
const nearCertain = 0.99

// consult returns a trained model's answer if that is near certain, and otherwise nil.
func consult(ctx context.Context, pool *pipeline.Pool, env *world.Env, form *logic.Term) *value.Datum {
	stages := pool.Get()
	var label *value.Datum
	result, err := stages.Ask(ctx, pipeline.Query{Env: env, Form: form, Labelled: env.Labelled()})
	if err == nil && result.Reason == "" && result.Denotations.Best != nil {
		d := &result.Denotations
		datum, probability := d.At(0)
		probability *= 1 - d.Pruned
		if pool.Params.Settings.Normalised() {
			probability *= min(math.Exp(d.Best.LogTotal()), 1) // the rest is the chance that the form fails
		}
		if probability >= nearCertain {
			label = &datum
		}
	}
	pool.Put(stages)
	return label
}
