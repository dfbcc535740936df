package exact

import (
	"context"
	"errors"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/limit"
)

// builder holds a form's diagrams, and the working space for building them.
type builder struct {
	instances []int
	orderer   orderer
	// wasted counts the steps of the attempts that came to nothing.
	wasted int

	result *symbolic.Result
	filter
	tallier
}

const (
	// A trial of an ordering has these steps, but at most a share of the budget.
	trialSteps, trialStepsPerInstance = 10_000, 20
	trialsInBudget                    = 12
)

// build makes the form's diagrams.
//
// An order can make the difference between linear and exponential, and no one suits all forms. So each has a short
// trial, and if none finishes, the one that got furthest has the rest of the budget. A recursion that does not finish
// quickly is solved as equations, since the diagrams of its iteration can be far larger than the final ones.
func (e *engine) build(ctx context.Context, request infer.Request) error {
	budget := e.budget(request)
	trial := min(trialSteps+trialStepsPerInstance*len(e.instances), budget/trialsInBudget)
	best, furthest := lastReadFirst, 0
	for how := range orderings {
		e.begin(ctx, how, trial)
		err := e.attempt(ctx, request, e.iterate)
		if !limit.Exceeded(e.diagrams.Err()) {
			e.diagrams.Allow(budget - e.wasted)
			return err
		}
		if e.diagrams.Operations() > furthest {
			best, furthest = how, e.diagrams.Operations()
		}
	}
	if e.evaluator.HasEquations() {
		e.begin(ctx, byFrontier, budget-e.steps())
		err := e.attempt(ctx, request, e.equate)
		if !errors.Is(err, symbolic.ErrNoEquations) {
			return err
		}
	}
	e.begin(ctx, best, budget-e.steps())
	return e.attempt(ctx, request, e.iterate)
}

// steps counts those of all the attempts so far.
func (e *engine) steps() int { return e.wasted + e.diagrams.Steps() }

// begin starts an attempt, with no diagrams.
func (e *engine) begin(ctx context.Context, how ordering, budget int) {
	e.wasted = e.steps()
	e.diagrams.Reset(ctx, budget)
	e.diagrams.Spend(0) // in case there is none
	for _, instance := range e.orderer.order(e.machine, e.instances, how) {
		e.diagrams.Place(instance)
	}
}

// An evaluation is a way to find the guards of the loaded form.
type evaluation func(context.Context) (*symbolic.Result, error)

func (e *engine) iterate(ctx context.Context) (*symbolic.Result, error) {
	return e.evaluator.Evaluate(ctx, e.diagrams)
}

func (e *engine) equate(ctx context.Context) (*symbolic.Result, error) {
	return e.evaluator.EvaluateByEquations(ctx, e.diagrams)
}

func (e *engine) attempt(ctx context.Context, request infer.Request, evaluate evaluation) (err error) {
	e.result, err = evaluate(ctx)
	if err != nil {
		return err
	}
	if e.form.Gather != program.Returned {
		e.partItems(request)
	}
	if e.form.Gather == program.Tallied {
		e.tallyParts()
	}
	return e.diagrams.Err()
}
