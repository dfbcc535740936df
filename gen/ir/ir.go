// Package ir is the form in which a theory passes from the checker, through lowering, to the emitter.
//
// It is a tree of statements and expressions for each function. Every name is resolved, every expression
// is typed, every conversion is explicit, and every lambda is lifted to a function of its own. Variables
// and functions are compared by pointer: their names serve only messages and the generated code.
package ir

import (
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// Theory is a checked theory.
type Theory struct {
	// Runtime has all that is data. Its functions and entries are left for the compiler to fill in.
	Runtime *machine.Theory
	Spec    *load.Spec
	// Types are the declared enums and records.
	Types []*logic.Type
	// Funcs has every function, whether it was declared or made by the checker.
	Funcs []*Func
	// Consts and Domains give the function behind each constant, and each domain by its type.
	Consts  map[*logic.Const]*Func
	Domains map[string]*Func
	// Features has the function that fires each predicate's features, and
	// Globals that of each of its global features, or nil.
	Features []*Func
	Globals  [][]*Func
	// Probabilities has, for each predicate, the functions that give its probabilities, if the theory does:
	// one for a bool's being true, or one for each value of an enum, which is nil if it is left out.
	// A pick-one predicate has the one that gives its vector of scores.
	Probabilities [][]*Func
	// Guards has, for each predicate, the test that its arguments must pass to make an instance, or nil.
	Guards []*Func
	// Mentions each give a string by which a question may name an entity.
	Mentions []*Func
	// ReadsDiagrams says that the generated package links the reader of diagrams.
	ReadsDiagrams bool
}

// Func is a declared function, or one that the checker made.
type Func struct {
	Name string
	// Origin says which declaration it comes from.
	Origin string
	Pos    diag.Pos
	Params []*Var
	Result *logic.Type
	Body   []*Stmt
	// Hook marks a function written in Go.
	Hook bool
	// Pure marks a function that the runtime calls outside any execution, such as a predicate's features.
	Pure bool
	// Operator is set for a built-in operation of logical forms, to its name.
	Operator string
	// Inline, if set, is the operation to use in place of a call.
	Inline *Expr

	// Effect is all that a call may do, through any depth of calls.
	Effect logic.Effect
	// Resumable is set if it may suspend, or applies a function value that might.
	Resumable bool
	// Recursive is set if it lies on a cycle of calls.
	Recursive bool
	// Reentry says what a call does that comes back to itself. If it is set, Leader stands for all the
	// functions that share a cycle with this one.
	Reentry Reentry
	Leader  *Func
}

// Reentry is what happens when a function is called with the arguments of a call that is still open.
type Reentry uint8

// The kinds of reentry.
const (
	Unwatched Reentry = iota // it cannot happen, or it is left to the limit on nested calls
	Iterated                 // to the least fixed point
	Refused                  // with a fault
)

// Var is a parameter or a local variable.
type Var struct {
	Name string
	Type *logic.Type
}
