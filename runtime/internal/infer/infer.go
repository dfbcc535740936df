// Package infer is the interface between a compiled logical form and the distribution over its values.
//
// An execution of a form gives a value to each predicate instance that it reads, and has a weight: the product of
// those choices' scores and of the global features that they fire. An Engine sums the weights of the executions by
// the value that they return. How is its own business: it may enumerate them, count them in a decision diagram, or
// draw samples. It says what it left out, and keeps a Trace along which a caller can push masses back from the
// values to the instances, for a gradient or for marginals.
//
// An engine works on one machine, in the environment that is open there. It knows nothing of parses, of other forms
// or of denotation features, and it never normalises: package denote does that once, over all forms.
package infer

import (
	"context"

	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// Engine finds distributions. It is not safe for concurrent use, and equal calls give equal results.
type Engine interface {
	// Load turns the engine to a form, whose requests may then share work, such as a graph of states or a diagram.
	// Spent is what the question has already used of its limits.
	Load(form *program.Program, spent Work)
	// Infer puts the loaded form's distribution in into, and reuses the memory that is there. An error is a fault
	// in the theory, a limit, or ctx ending; only into.Work then means anything.
	Infer(ctx context.Context, request Request, into *Distribution) error
}

// Work is an amount of computation, in the units of limit.Steps and limit.States.
type Work = vm.Work

// Purpose says which parts of a Distribution the caller will read, so that an engine can skip the rest.
type Purpose uint8

// The purposes.
const (
	// ForValues needs only the outcomes and their weights.
	ForValues Purpose = iota
	// ForAnswer also needs Pruned.
	ForAnswer
	// ForExplanation also needs Pruned, Settled, Trace.Backward and Trace.Best.
	ForExplanation
	// ForGradient also needs Trace.Backward.
	ForGradient
)

// Request is what is wanted of a form.
type Request struct {
	Purpose Purpose

	// Exact asks for every execution to be counted, or else for an error that names a limit.
	Exact bool
	// Margin is the largest Distribution.Margin that will do. Zero leaves it to the engine.
	Margin float64
	// Width, if set, replaces the number of executions that an engine with a beam keeps.
	Width int
	// Saving is the share of its usual effort that the engine may save if it cannot be exact, since this form
	// matters less than another.
	Saving float64
	// Growth, if set, asks for so many times the samples that Margin and Saving call for.
	Growth float64
	// Floor, if set, is a weight that the caller measures errors against. A form with less, since most of its
	// executions fail, may have a margin that is as much wider as its fewer samples make it, or no outcome at all.
	Floor float64
	// Guide, if set, leads to worlds outside which the form fails. A sampler may draw only those.
	Guide *Junction
	// Threads is the most that the engine may use, or 0 for all processors. The result does not depend on it.
	Threads int

	// AgreeWithLabels counts only the executions whose choices agree with the environment's labels.
	AgreeWithLabels bool
	// Allows, if set, says whether the form's outermost filter may accept or reject an item. Executions that do
	// otherwise are of no interest, and the engine should spend nothing on them.
	Allows func(item value.Word, accepted bool) bool
}

// A Junction is a choice on the way to some worlds. One who follows the chances from the first comes to each of those
// worlds as often, relative to the others, as plain draws would.
type Junction struct {
	Instance int
	// Chances and Next are by the instance's values. Next is nil where all the worlds from there on are included.
	Chances []float64
	Next    []*Junction
	// LogLeft is the log probability of the worlds that it leads to.
	LogLeft float64
}

// NewJunction returns one with so many branches.
func NewJunction(instance, branches int) *Junction {
	return &Junction{Instance: instance, Chances: make([]float64, branches), Next: make([]*Junction, branches)}
}

// Outcome is a value that executions return.
type Outcome struct {
	Value value.Word
	// Score is the log of their total weight.
	Score float64
}

// Distribution is a form's values with their weights. It is valid until the machine is next opened.
type Distribution struct {
	// Outcomes are distinct, and in an order that depends only on the request. Executions that fail have none.
	Outcomes []Outcome
	// LogMass is the log of the outcomes' total weight.
	LogMass float64
	// LogLost is the log weight of the executions that were left out, where it is known although their values are
	// not, or a bound on it if there is no outcome. Otherwise it is -Inf.
	LogLost float64
	// Exact says that nothing was left out. Otherwise Pruned estimates the share of the weight that was.
	Exact  bool
	Pruned float64
	// Margin bounds the error in the share of the form's weight that any one outcome, or any one set of outcomes that
	// was fixed in advance, has among those that do not fail. It holds 99 times in 100, and is 0 if Exact.
	Margin float64
	// Noise is the part of Margin that comes from sampling, at a share of one half. SetAside bounds the probability of
	// the executions that are in neither LogMass nor LogLost. With them a caller can bound sums over several forms.
	Noise, SetAside float64
	// Settled lists the instances that the form read with no choice, because their values were fixed.
	Settled []int
	// Work is what the form has cost.
	Work  Work
	Trace Trace
}

// LogTotal is the log weight of all executions that are accounted for, kept or lost.
func (d *Distribution) LogTotal() float64 { return weights.LogAdd(d.LogMass, d.LogLost) }

// Masses gives a number to each part of a Distribution: a probability for marginals, or a slope for a gradient.
type Masses struct {
	// Outcomes is parallel to Distribution.Outcomes.
	Outcomes []float64
	Lost     float64
}

// Trace is what an engine remembers of how a distribution arose. It outlives later calls of the engine.
type Trace interface {
	// Backward shares each mass among its executions, by their weights, and adds what falls on each value of each
	// instance to the machine's Counts. What falls on global features goes to gradient, unless that is nil.
	Backward(masses Masses, gradient *weights.Gradient)
	// Best returns up to n of the heaviest executions, heaviest first.
	Best(n int) []Path
	// Failure says why executions failed, or is empty if none did. It works for every Purpose.
	Failure() string
}

// Path is one execution.
type Path struct {
	// Choices are in the order that they were made, numbered as Machine.Choice takes them.
	Choices []int
	// Outcome indexes Distribution.Outcomes, or is negative if the execution failed.
	Outcome int
	// Score is its log weight.
	Score float64
}
