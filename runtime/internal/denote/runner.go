// Package denote turns a question's forms into one distribution over denotations.
//
// An inference engine gives each form's values with the weight of their executions. To each value's log weight, this
// package adds the form's score and the denotation features' score. It then normalises once, over all values of all
// the forms that ran, and sums by denotation. So a form whose executions mostly fail loses probability to the others.
//
// Runner.Distribute does all of that, for answering. Training needs two searches of each form and its own
// normalisation, so it takes the same steps one at a time: Load, Run and Backward, under a Shortlist.
package denote

import (
	"context"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/settings"
)

// Model is what scores and selects a question's executions. Runners may share it.
type Model struct {
	Settings *settings.Settings
	Weights  *weights.Table
	Features *Features
}

// Runner runs forms in the environment that is open on its machine. It is not safe for concurrent use.
type Runner struct {
	// Denotations numbers the values of the forms that have run since Reset.
	Denotations Table

	model  Model
	engine infer.Engine
	loaded form.Form
	// The rest are kept only for their memory.
	verdicts     []verdict
	fired        []weights.Feature
	itemScores   itemMemo[float64]
	distribution Distribution
}

// NewRunner returns a runner that uses an engine on m.
func NewRunner(model Model, m *vm.Machine, engine infer.Engine) *Runner {
	return &Runner{Denotations: Table{machine: m}, model: model, engine: engine}
}

// Result is one search of one form. Its slices are parallel to Outcomes.
type Result struct {
	infer.Distribution
	// Denotations has each outcome's number in the runner's Table.
	Denotations []int
	// Scores has each outcome's whole log weight: its form's, its executions' and its denotation's.
	Scores []float64
	// Masses start at zero. They are for Backward to share among the executions.
	Masses infer.Masses
}

// Likeliest returns the number of the denotation with the highest score. The result must have an outcome.
func (r *Result) Likeliest() int { return r.Denotations[slices.Index(r.Scores, slices.Max(r.Scores))] }

// LogSum is the log of the outcomes' total whole weight.
func (r *Result) LogSum() float64 {
	if len(r.Scores) == 0 {
		return math.Inf(-1)
	}
	best := slices.Max(r.Scores)
	if math.IsInf(best, -1) {
		return best
	}
	sum := 0.0
	for _, score := range r.Scores {
		sum += math.Exp(score - best)
	}
	return best + math.Log(sum)
}

// Reset begins a question, and forgets the denotations of the last.
func (r *Runner) Reset() { r.Denotations.reset() }

// Load turns to a form, for one or more calls of Run. Spent is what the question has used of its limits.
func (r *Runner) Load(f form.Form, spent infer.Work) {
	r.loaded = f
	r.engine.Load(f.Program, spent)
}

// Run searches the loaded form, and reuses the memory of into. After an error only into.Work means anything.
func (r *Runner) Run(ctx context.Context, request infer.Request, into *Result) error {
	if err := r.engine.Infer(ctx, request, &into.Distribution); err != nil {
		return err
	}
	f := r.loaded
	if err := r.Denotations.reserve(into.Outcomes, f.Program.Type); err != nil {
		return err
	}
	r.itemScores.reset(r.Denotations.machine, elementType(f.Compiled), r.scoreItem)
	into.Denotations = into.Denotations[:0]
	into.Scores = into.Scores[:0]
	into.Masses = infer.Masses{Outcomes: reuse.Zeroed(into.Masses.Outcomes, len(into.Outcomes))}
	for _, outcome := range into.Outcomes {
		denotation := r.Denotations.number(outcome.Value, f.Compiled)
		into.Denotations = append(into.Denotations, denotation)
		into.Scores = append(into.Scores, f.Parse.Score+outcome.Score+r.bonus(denotation))
	}
	return nil
}

// Masses below these sizes are not worth their features, or a pass back through the executions.
const (
	negligibleMass  = 1e-12
	negligibleTotal = 1e-9
)

// Backward passes a result's Masses on to all that scored it. Denotation and global features go to gradient,
// instances to the machine's counts, and the total to the Mass of the form's parse.
func (r *Runner) Backward(f form.Form, result *Result, gradient *weights.Gradient) {
	size := math.Abs(result.Masses.Lost)
	f.Parse.Mass += result.Masses.Lost
	for i, mass := range result.Masses.Outcomes {
		f.Parse.Mass += mass
		if math.Abs(mass) > negligibleMass {
			size += math.Abs(mass)
			for _, feature := range r.features(f.Compiled, result.Denotations[i]) {
				gradient.Add(feature, mass)
			}
		}
	}
	if size > negligibleTotal {
		result.Trace.Backward(result.Masses, gradient)
	}
}
