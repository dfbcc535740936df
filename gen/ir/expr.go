package ir

import (
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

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

// Expr is an expression. Its Op says which of the fields after Args it uses.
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

// New is an operation on args.
func New(op Op, t *logic.Type, at diag.Pos, args ...*Expr) *Expr {
	return &Expr{Op: op, Type: t, Pos: at, Args: args}
}

// Use is an expression that reads v.
func Use(v *Var) *Expr { return &Expr{Op: Variable, Type: v.Type, Var: v} }

// UseAt is Use for a read that an error or a fault may have to point at.
func UseAt(v *Var, at diag.Pos) *Expr { return &Expr{Op: Variable, Type: v.Type, Pos: at, Var: v} }

// Constant is a literal of type t.
func Constant(w value.Word, t *logic.Type) *Expr { return &Expr{Op: Literal, Type: t, Word: w} }

// Walk visits e and every expression within it, children first. A nil e has none.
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

// Has reports whether e, or any expression within it, passes test.
func (e *Expr) Has(test func(*Expr) bool) bool {
	found := false
	e.Walk(func(part *Expr) { found = found || test(part) })
	return found
}

// Suspends reports whether e's own operation may stop the machine.
func (e *Expr) Suspends() bool {
	switch e.Op {
	case Read, Named, Choose, Apply:
		return true
	case Call:
		return e.Func.Resumable
	}
	return false
}

// AlwaysFails reports whether e is a choice among nothing.
func (e *Expr) AlwaysFails() bool {
	return e.Op == Choose && e.Args[0].Op == Tuple && len(e.Args[0].Args) == 0
}

// Effect is what e's own operation can do. A function value's effect is charged to whoever names it.
func (e *Expr) Effect() logic.Effect {
	switch e.Op {
	case Read:
		return logic.Reads
	case Named:
		return logic.Named.Effect
	case Choose:
		if e.AlwaysFails() {
			return logic.Fails
		}
		return logic.Choose.Effect
	case Call, Closure:
		return e.Func.Effect
	}
	return 0
}

// Uncertain reports whether evaluating e may make a choice or fail. Any function that a variable holds may.
func (e *Expr) Uncertain() bool {
	isFunc := func(t *logic.Type) bool { return t.Kind == logic.KindFunc }
	return e.Has(func(part *Expr) bool {
		return part.Effect() != 0 || part.Op == Variable && part.Type.Has(isFunc)
	})
}
