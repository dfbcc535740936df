package train

import (
	"context"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// A sentence has one meaning wherever it is asked. So a form that gives its answer in one environment, and not in
// another, was right by accident, and the oracle takes it for wrong. With predicates a miss may be theirs, so this
// holds only in environments whose labels stand in for them, or in a theory that has none.

// mostSiblings bounds the other environments that a form is run in.
const mostSiblings = 3

// linkSiblings gives each example with only a denotation some others that have its words, in other environments.
func linkSiblings(model *params.Params, examples []*example) {
	isSettled := func(env *world.Env) bool {
		return len(model.Theory.Predicates) == 0 || seesLabels(&model.Settings) && !slices.Contains(env.Labels, nil)
	}
	byWords := map[string][]*example{}
	for _, e := range examples {
		if e.hasOnlyAnswer() && e.Denotation != nil {
			words := strings.Join(text.Tokens(e.text), " ")
			byWords[words] = append(byWords[words], e)
		}
	}
	for _, group := range byWords {
		for i, e := range group {
			// Each takes those after it, so that one wrong label spoils only a few questions.
			for step := 1; step < len(group) && step <= mostSiblings; step++ {
				if other := group[(i+step)%len(group)]; other.Env != e.Env && isSettled(other.Env) {
					e.siblings = append(e.siblings, other.Question)
				}
			}
		}
	}
}

// fitsSiblings reports whether a form gives the answers of the example's siblings too.
func (o *oracle) fitsSiblings(ctx context.Context, form *logic.Term) bool {
	e := o.example
	if len(e.siblings) == 0 {
		return true
	}
	if fits, isKnown := e.fits[form.Hash]; isKnown {
		return fits
	}
	if o.elsewhere == nil {
		o.elsewhere = pipeline.NewPool(o.stages.Params).Get()
	}
	fits := !slices.ContainsFunc(e.siblings, func(q *data.Question) bool {
		o.elsewhere.Grounding.Open(ctx, q.Env, ground.Assumptions{GivenLabels: true})
		d, err := o.elsewhere.Denote(ctx, form)
		return err == nil && !d.Matches(*q.Denotation) // a form that cannot be run there shows nothing
	})
	if e.fits == nil {
		e.fits = map[uint64]bool{}
	}
	e.fits[form.Hash] = fits
	return fits
}
