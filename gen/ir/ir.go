// Package ir is a checked theory: every name resolved, every expression typed,
// every conversion explicit, and every lambda lifted to a function of its own.
package ir

import (
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
)

// Theory is a checked theory.
type Theory struct {
	// Runtime has all that is data. Its functions and entries are left for the compiler to fill in.
	Runtime *machine.Theory
	Spec    *load.Spec
	Types   []*logic.Type
	Funcs   []*Func
	// Consts and Domains give the function behind each constant, and each domain by its type.
	Consts  map[*logic.Const]*Func
	Domains map[string]*Func
	// Features has the function that fires each predicate's features, and
	// Globals that of each of its global features, or nil.
	Features []*Func
	Globals  [][]*Func
	Mentions []*Func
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

	Effect logic.Effect
	// Resumable is set if it may suspend, or applies a function value that might.
	Resumable, Recursive bool
}

// Var is a parameter or a local variable.
type Var struct {
	Name string
	Type *logic.Type
}

// Op tells expressions apart.
type Op uint8

// The operations. Those with no comment do what their names say to Args.
const (
	Literal   Op = iota // Word
	String              // Text
	Variable            // Var
	Entities            // all of them
	Domain              // the values of Type.Elem; none is left after checking
	Attribute           // field Index of the entity Args[0]
	NameOf              // the name of the entity Args[0]
	PairField           // field Index of the pair Args
	EnvValue            // the environment's value Index
	Switch              // whether switch Index is on
	Field               // field Index of the record Args[0]
	Tuple               // a list or a record
	Fact                // whether fact Index holds
	Read                // the value of predicate Index
	Named               // the entity with the name Args[0]
	Choose              // an item of the list Args[0]
	Call                // Func
	Closure             // Func, with Args as its first arguments
	Apply               // the function value Args[0]
	If                  // Args[1] if Args[0] else Args[2]
	And
	Or
	Not
	Equal
	Less
	LessEqual
	Add
	Subtract
	Multiply
	Divide
	Quotient
	Modulo
	Min
	Max
	Math     // the function of package math named Text
	ToFloat  // of an int or a bool
	Truncate // a float to an int
	Same     // changes only the type
	ToSet
	Present // faults on None
	In      // whether Args[1] holds Args[0]
	Len
	Index
	Concat
	Union
	Intersect
	Difference
	Range
	Words
	FamilyWord
	// The folds evaluate Args[0] for each binding of Clauses.
	Collect
	Any
	All
	Count
	Sum
	// These appear only after lowering.
	Link     // adds Args[1] to the chain Args[0]
	Unchain  // turns a chain into a list
	Item     // Index with no check
	Next     // adds one, with no check
	Eager    // whether the model evaluates every operand that can make a choice
	Partners // the entities that predicate Index may relate to Args[0], which is its argument number Word
)

// Expr is an expression.
type Expr struct {
	Op      Op
	Type    *logic.Type
	Pos     diag.Pos
	Args    []*Expr
	Word    value.Word
	Text    string
	Index   int
	Var     *Var
	Func    *Func
	Clauses []Clause
}

// Clause is a comprehension's `for Var in Expr`, or with no Var its `if Expr`.
type Clause struct {
	Var  *Var
	Expr *Expr
}

// Kind tells statements apart.
type Kind uint8

// The kinds of statement.
const (
	Assign   Kind = iota // Expr to Var, or to nothing
	Branch               // Body if Expr, else Else
	For                  // Body for each Var in Expr
	Loop                 // Body, for ever
	Break                // out of Target
	Continue             // with Target
	Return
	Fail
	// These report feature Index, from Expr and Key.
	FireReal
	FireBinned
	FireKeyed
	FireVector
	// Suspend is an Assign that may stop the machine. It appears only after lowering.
	Suspend
)

// Stmt is a statement.
type Stmt struct {
	Kind       Kind
	Pos        diag.Pos
	Var        *Var
	Expr, Key  *Expr
	Body, Else []*Stmt
	Target     *Stmt
	Index      int
	// Source is where the statement that this was lowered from begins.
	Source diag.Pos
	// Item is the variable of a For that has been lowered to a Loop.
	Item *Var
	// Live lists the variables that a Suspend must save.
	Live []*Var
}

// Walk visits e and every expression within it, children first.
func (e *Expr) Walk(visit func(*Expr)) {
	if e == nil {
		return
	}
	for _, clause := range e.Clauses {
		clause.Expr.Walk(visit)
	}
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
	visit(e)
}

// WalkStmts visits every statement of a block, however deep.
func WalkStmts(block []*Stmt, visit func(*Stmt)) {
	for _, s := range block {
		visit(s)
		WalkStmts(s.Body, visit)
		WalkStmts(s.Else, visit)
	}
}

// WalkExprs visits every expression of a block.
func WalkExprs(block []*Stmt, visit func(*Expr)) {
	WalkStmts(block, func(s *Stmt) {
		s.Key.Walk(visit)
		s.Expr.Walk(visit)
	})
}

// Holds reports whether a block has a statement that passes test.
func Holds(block []*Stmt, test func(*Stmt) bool) (found bool) {
	WalkStmts(block, func(s *Stmt) { found = found || test(s) })
	return found
}

// Ends reports whether control cannot reach the end of a block.
func Ends(block []*Stmt) bool {
	for _, s := range block {
		switch s.Kind {
		case Break, Continue, Return, Fail:
			return true
		case Branch:
			if Ends(s.Body) && Ends(s.Else) {
				return true
			}
		case Loop:
			if !Holds(s.Body, func(inner *Stmt) bool { return inner.Kind == Break && inner.Target == s }) {
				return true
			}
		}
	}
	return false
}

// Suspends reports whether e's own operation may stop the machine.
func (e *Expr) Suspends() bool {
	return e.Op == Read || e.Op == Named || e.Op == Choose || e.Op == Apply || e.Op == Call && e.Func.Resumable
}

// Effect is what e's own operation can do. A function value's effect is charged to whoever names it.
func (e *Expr) Effect() logic.Effect {
	switch e.Op {
	case Read:
		return logic.Reads
	case Named:
		return logic.Named.Effect
	case Choose:
		if list := e.Args[0]; list.Op == Tuple && len(list.Args) == 0 {
			return logic.Fails
		}
		return logic.Choose.Effect
	case Call, Closure:
		return e.Func.Effect
	}
	return 0
}

// Uncertain reports whether evaluating e may make a choice or fail. Any function that a variable holds may.
func (e *Expr) Uncertain() (found bool) {
	isFunc := func(t *logic.Type) bool { return t.Kind == logic.KindFunc }
	e.Walk(func(part *Expr) {
		found = found || part.Effect() != 0 || part.Op == Variable && part.Type.Has(isFunc)
	})
	return found
}

// Use is an expression that reads v.
func Use(v *Var) *Expr { return &Expr{Op: Variable, Type: v.Type, Var: v} }

// UseAt is Use for a read that an error or a fault may have to point at.
func UseAt(v *Var, at diag.Pos) *Expr { return &Expr{Op: Variable, Type: v.Type, Pos: at, Var: v} }

// Constant is a literal of type t.
func Constant(w value.Word, t *logic.Type) *Expr { return &Expr{Op: Literal, Type: t, Word: w} }

// New is an operation on args.
func New(op Op, t *logic.Type, at diag.Pos, args ...*Expr) *Expr {
	return &Expr{Op: op, Type: t, Pos: at, Args: args}
}
