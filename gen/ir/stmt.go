package ir

import (
	"slices"

	"github.com/p3-lang/p3/gen/diag"
)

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
	Return               // Expr
	Fail                 // end the execution, which then counts for nothing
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
	// Index is the number of a feature, or a Suspend's place among those of its function, from one.
	Index int
	// Source is where the statement that this was lowered from begins.
	Source diag.Pos
	// Item is the variable of a For that has been lowered to a Loop, and Counter holds its position.
	Item, Counter *Var
	// Live lists the variables that a Suspend must save.
	Live []*Var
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
func Holds(block []*Stmt, test func(*Stmt) bool) bool {
	found := false
	WalkStmts(block, func(s *Stmt) { found = found || test(s) })
	return found
}

// Ends reports whether control cannot reach the end of a block.
func Ends(block []*Stmt) bool { return slices.ContainsFunc(block, (*Stmt).ends) }

func (s *Stmt) ends() bool {
	switch s.Kind {
	case Break, Continue, Return, Fail:
		return true
	case Branch:
		return Ends(s.Body) && Ends(s.Else)
	case Loop:
		leaves := func(inner *Stmt) bool { return inner.Kind == Break && inner.Target == s }
		return !Holds(s.Body, leaves)
	}
	return false
}
