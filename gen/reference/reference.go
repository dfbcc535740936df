// Package reference is a plain tree-walking interpreter over a checked theory.
// Only tests use it, as the oracle for generated code.
//
// It finds a form's distribution by brute force. Each execution runs from the
// start, following a script of the branch to take at each choice, and the script
// then advances as an odometer does. A weight is drawn from a hash of its
// feature's name, and handed to the generated code under that name, so the two
// agree only if they fire the same features. The package also writes random
// theories to compare on.
//
// It is independent of the lowering, the emitter, the search and the runtime's
// operators on purpose: a mistake in shared code would be made on both sides, and
// no test would see it. So it has its own values, arithmetic, sets and bins, and
// computes global features from their definitions. Do not merge these with the
// runtime's, however alike they look. It does share the checker, the typing of
// forms, the loaded environment and the rules for normalising words.
package reference

import (
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/theorytest"
	"github.com/p3-lang/p3/runtime/world"
)

// interpreter runs forms in one environment, in one scoring mode, with one set of weights.
type interpreter struct {
	*ir.Theory
	env  *world.Env
	mode theorytest.Mode
	// trial is the generated code's side of the comparison, which is told each weight.
	trial *theorytest.Trial
	// seed and scale determine the weights.
	seed  uint64
	scale float64
	// nudge moves them all in a random direction.
	nudge float64

	// touched holds every instance that some execution has read, by its key.
	touched map[string]instance
	// script holds the branch to take at each choice.
	script []int
	// execution is the one that is running.
	execution
	// firing is the tally of the instance whose features are running.
	firing tally
	// iterated is set once some execution has needed a fixed point.
	iterated bool
}

// execution is the state of one run from the start of a form.
type execution struct {
	// widths holds the number of branches at each choice so far.
	widths []int
	// decided holds the instances that have a value, by their keys.
	decided map[string]instance
	// meant holds the entity that each name has been taken to mean.
	meant map[string]val
	// iterating holds the groups whose fixed points are being found, by their leaders.
	iterating map[*ir.Func]*guesses
	// open holds the calls that must not come back to themselves.
	open map[string]bool
	// score is the log weight of the choices so far.
	score float64
}

// An execution ends early by panicking with one of these.
type (
	// failure is a choice with no options. The execution is dropped, and the others go on.
	failure struct{}
	// fault is an error, such as a division by zero. The whole form has no result.
	fault struct{}
)

// require faults unless ok.
func require(ok bool) {
	if !ok {
		panic(fault{})
	}
}
