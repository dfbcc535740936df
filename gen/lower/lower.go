// Package lower turns checked functions into state machines.
//
// It first moves whatever can suspend, and every comprehension and conditional, out of expressions and
// into statements, keeping the order of evaluation. What is left of each expression is then one Go
// expression, and each statement that can suspend is a state. A backward liveness pass finds the variables
// that a state must save, which are all that a suspended call keeps. The fewer they are, the more often two
// executions come to equal states and share their work.
//
// The checked functions are not changed: the test interpreter runs them as they were.
package lower

import (
	"slices"

	"github.com/p3-lang/p3/gen/ir"
)

// Func is a lowered function.
type Func struct {
	*ir.Func
	// Body hides that of the checked function.
	Body []*ir.Stmt
	// Suspends are the statements at which it may stop. Their states follow the one at which it starts.
	Suspends []*ir.Stmt
	// Locals are the variables that are read, in order of first use.
	Locals []*ir.Var
	// Fused, if set, is a copy that takes a test first, and skips the items of its list that fail it.
	Fused *ir.Func
	// Tally, if set, is an int that it only adds to, and returns.
	Tally *ir.Var
}

// Theory lowers every function, numbers their states, and sets the entries of the theory's constants.
func Theory(theory *ir.Theory) []*Func {
	var funcs []*Func
	entries := map[*ir.Func]int{}
	nextState := 1 // an entry of zero means none
	fused := fuseAll(theory)
	for waiting := slices.Concat(theory.Funcs, fused.made); len(waiting) > 0; waiting = waiting[1:] {
		source := waiting[0]
		f, helpers := lowerFunc(source)
		waiting = append(waiting, helpers...)
		f.Fused = fused.copies[source]
		funcs = append(funcs, f)
		if !source.Pure {
			entries[source] = nextState
			nextState += 1 + len(f.Suspends)
		}
	}
	for constant, f := range theory.Consts {
		constant.Entry = entries[f]
	}
	return funcs
}

// lowerFunc also returns the functions that it made, which have yet to be lowered.
func lowerFunc(source *ir.Func) (*Func, []*ir.Func) {
	l := lowering{function: source, loops: map[*ir.Stmt]*ir.Stmt{}}
	f := &Func{Func: source, Body: reachable(l.block(source.Body))}
	ir.WalkStmts(f.Body, func(s *ir.Stmt) {
		if s.Kind == ir.Suspend {
			f.Suspends = append(f.Suspends, s)
			s.Index = len(f.Suspends)
		}
	})
	findLive(f)
	f.Tally = findTally(f)
	return f, l.made
}

// Suspends reports whether a block has a state in it.
func Suspends(block ...*ir.Stmt) bool {
	return ir.Holds(block, func(s *ir.Stmt) bool { return s.Kind == ir.Suspend })
}

// reachable drops the statements that follow a jump, which go vet would reject in the generated code.
func reachable(block []*ir.Stmt) []*ir.Stmt {
	for i, s := range block {
		s.Body = reachable(s.Body)
		s.Else = reachable(s.Else)
		if ir.Ends(block[i : i+1]) {
			return block[:i+1]
		}
	}
	return block
}
