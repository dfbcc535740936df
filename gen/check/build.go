package check

// This file builds pieces of IR from parts that are checked already.

import (
	"slices"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// invalid stands in for a faulty expression. Its type fits everywhere, and it is not zero,
// so it draws neither another error nor the warning that a feature cannot fire.
func invalid() *ir.Expr { return ir.Constant(1, logic.Unknown()) }

// returning is a function body of one expression.
func returning(e *ir.Expr) []*ir.Stmt { return []*ir.Stmt{{Kind: ir.Return, Expr: e}} }

// wrap applies an operation to e, at e's own place.
func wrap(op ir.Op, t *logic.Type, e *ir.Expr) *ir.Expr { return ir.New(op, t, e.Pos, e) }

func not(e *ir.Expr) *ir.Expr { return wrap(ir.Not, logic.Bool, e) }

func notIf(negated bool, e *ir.Expr) *ir.Expr {
	if negated {
		return not(e)
	}
	return e
}

// callOf is a call of f, or the operation that stands for one.
func callOf(f *ir.Func, result *logic.Type, at diag.Pos, args []*ir.Expr) *ir.Expr {
	if f.Inline != nil {
		return &ir.Expr{Op: f.Inline.Op, Index: f.Inline.Index, Type: result, Pos: at, Args: args}
	}
	return &ir.Expr{Op: ir.Call, Func: f, Type: result, Pos: at, Args: args}
}

// allValues is the set of the values of a bool or an enum.
func allValues(t *logic.Type) *ir.Expr {
	set := &ir.Expr{Op: ir.Tuple, Type: logic.Set(t)}
	for i := range t.ValueNames() {
		set.Args = append(set.Args, ir.Constant(value.Word(i), t))
	}
	return set
}

// fold applies op, such as ir.Sum, to each of items. It fuses with a comprehension, so that no list is built.
func fold(op ir.Op, result *logic.Type, items *ir.Expr) *ir.Expr {
	if items.Op == ir.Collect {
		return &ir.Expr{Op: op, Type: result, Pos: items.Pos, Args: items.Args, Clauses: items.Clauses}
	}
	item := &ir.Var{Name: "item", Type: elemOf(items.Type)}
	folded := ir.New(op, result, items.Pos, ir.UseAt(item, items.Pos))
	folded.Clauses = []ir.Clause{{Var: item, Expr: items}}
	return folded
}

// filter is the set of the values of type elem that pass test, a function of one argument.
func filter(test *ir.Expr, elem *logic.Type) *ir.Expr {
	item := &ir.Var{Name: "item", Type: elem}
	clauses, passes := testEach(test, item)
	set := ir.New(ir.Collect, logic.Set(elem), test.Pos, ir.UseAt(item, test.Pos))
	set.Clauses = append(clauses, ir.Clause{Expr: passes})
	return set
}

// testEach returns the clauses that bind item to every value of its domain, and the call of test on it.
func testEach(test *ir.Expr, item *ir.Var) (clauses []ir.Clause, passes *ir.Expr) {
	everyItem := ir.Clause{Var: item, Expr: ir.New(ir.Domain, logic.Set(item.Type), test.Pos)}
	if canCallDirectly(test) {
		args := append(slices.Clone(test.Args), ir.Use(item))
		return []ir.Clause{everyItem}, callOf(test.Func, logic.Bool, test.Pos, args)
	}
	// Evaluating test may make a choice, so it must happen only once: a loop over a list of one holds the result.
	held := &ir.Var{Name: "test", Type: test.Type}
	once := ir.Clause{Var: held, Expr: wrap(ir.Tuple, logic.List(test.Type), test)}
	return []ir.Clause{once, everyItem}, ir.New(ir.Apply, logic.Bool, test.Pos, ir.Use(held), ir.Use(item))
}

// canCallDirectly reports whether test is a known function that lacks one argument,
// and those that it has are safe to evaluate again for each call.
func canCallDirectly(test *ir.Expr) bool {
	if test.Op != ir.Closure || len(test.Args)+1 != len(test.Func.Params) {
		return false
	}
	for _, arg := range test.Args {
		if arg.Op != ir.Variable && arg.Op != ir.String {
			return false
		}
	}
	return true
}
