package reference

// This file runs a theory's functions: calls, statements, and the expressions that may skip an operand.

import (
	"slices"

	"github.com/p3-lang/p3/gen/ir"
)

// frame holds the variables of one call.
type frame map[*ir.Var]val

// exit says how a block was left: by a return, with its result, or by a break or a continue.
// by is nil if the block ran to its end.
type exit struct {
	by     *ir.Stmt
	result val
}

// call runs f with all of its arguments. A function written in Go has no body here, and gives a zero value.
func (in *interpreter) call(f *ir.Func, args []val) val {
	switch f.Reentry {
	case ir.Iterated:
		return in.fixedPoint(f, args)
	case ir.Refused:
		return in.once(f, args)
	}
	return in.run(f, args)
}

// run goes through f's body once.
func (in *interpreter) run(f *ir.Func, args []val) val {
	vars := frame{}
	for i, p := range f.Params {
		vars[p] = args[i]
	}
	return in.block(f.Body, vars).result
}

// apply gives a function value one more argument, and calls it if that was the last.
func (in *interpreter) apply(f, arg val) val {
	f.items = append(slices.Clone(f.items), arg)
	switch {
	case f.form != nil:
		return in.term(f.form, f.items)
	case len(f.items) < len(f.fn.Params):
		return f
	}
	return in.call(f.fn, f.items)
}

// block runs statements until one leaves it.
func (in *interpreter) block(block []*ir.Stmt, vars frame) exit {
	for _, s := range block {
		left := in.stmt(s, vars)
		if left.by != nil {
			return left
		}
	}
	return exit{}
}

func (in *interpreter) stmt(s *ir.Stmt, vars frame) exit {
	switch s.Kind {
	case ir.Assign:
		vars[s.Var] = in.eval(s.Expr, vars)
	case ir.Branch:
		test := in.eval(s.Expr, vars)
		if test.holds() {
			return in.block(s.Body, vars)
		}
		return in.block(s.Else, vars)
	case ir.For:
		for _, item := range in.eval(s.Expr, vars).items {
			vars[s.Var] = item
			if left, done := in.iterate(s, vars); done {
				return left
			}
		}
	case ir.Loop:
		for {
			if left, done := in.iterate(s, vars); done {
				return left
			}
		}
	case ir.Break, ir.Continue:
		return exit{by: s}
	case ir.Return:
		return exit{by: s, result: in.eval(s.Expr, vars)}
	case ir.Fail:
		panic(failure{})
	default:
		in.fire(s, vars)
	}
	return exit{}
}

// iterate runs a loop's body once. It reports whether the loop is done, and if so how the loop itself is left.
func (in *interpreter) iterate(loop *ir.Stmt, vars frame) (left exit, done bool) {
	left = in.block(loop.Body, vars)
	switch {
	case left.by == nil:
		return exit{}, false
	case left.by.Target == loop:
		return exit{}, left.by.Kind == ir.Break
	}
	return left, true
}

// eval evaluates an expression. Operands go from left to right, which fixes the order of an execution's choices.
func (in *interpreter) eval(e *ir.Expr, vars frame) val {
	switch e.Op {
	case ir.Variable:
		return vars[e.Var]
	case ir.If:
		test := in.eval(e.Args[0], vars)
		if test.holds() {
			return in.eval(e.Args[1], vars)
		}
		return in.eval(e.Args[2], vars)
	case ir.And, ir.Or:
		return in.connective(e, vars)
	case ir.Collect, ir.Any, ir.All, ir.Count, ir.Sum:
		return in.fold(e, vars)
	}
	args := make([]val, len(e.Args))
	for i, arg := range e.Args {
		args[i] = in.eval(arg, vars)
	}
	return in.operate(e, args)
}

// connective stops at the operand that decides.
// With eager bodies it goes past an uncertain one, as long as another uncertain one is left.
func (in *interpreter) connective(e *ir.Expr, vars frame) val {
	decisive := e.Op == ir.Or
	result := !decisive
	operands := flatten(e, e.Op)
	for i, operand := range operands {
		holds := in.eval(operand, vars).holds()
		if holds != decisive {
			continue
		}
		result = decisive
		rest := operands[i+1:]
		goOn := in.mode.EagerBodies && operand.Uncertain() && slices.ContainsFunc(rest, (*ir.Expr).Uncertain)
		if !goOn {
			break
		}
	}
	return truth(result)
}

// flatten lists the operands of a chain of op, from left to right, however it is grouped.
func flatten(e *ir.Expr, op ir.Op) []*ir.Expr {
	if e.Op != op {
		return []*ir.Expr{e}
	}
	var operands []*ir.Expr
	for _, arg := range e.Args {
		operands = append(operands, flatten(arg, op)...)
	}
	return operands
}

// fold evaluates a comprehension. Any and all stop at the item that decides, unless they are eager and uncertain.
func (in *interpreter) fold(e *ir.Expr, vars frame) val {
	result := truth(e.Op == ir.All) // false is also zero and the empty list
	for range in.bindings(e.Clauses, vars) {
		item := in.eval(e.Args[0], vars)
		switch e.Op {
		case ir.Collect:
			result.items = append(result.items, item)
		case ir.Count:
			result.number++
		case ir.Sum:
			result = inRange(result.number+item.number, e.Type)
		case ir.Any, ir.All:
			decisive := e.Op == ir.Any
			if item.holds() != decisive {
				continue
			}
			result = item
			if !in.mode.EagerBodies || !e.Uncertain() {
				return result
			}
		}
	}
	return result
}

// bindings yields once for each way to satisfy clauses, with their variables set in vars.
func (in *interpreter) bindings(clauses []ir.Clause, vars frame) func(yield func() bool) {
	return func(yield func() bool) { in.bind(clauses, vars, yield) }
}

// bind does the work of bindings. It reports whether yield wants more.
func (in *interpreter) bind(clauses []ir.Clause, vars frame, yield func() bool) bool {
	if len(clauses) == 0 {
		return yield()
	}
	clause := clauses[0]
	v := in.eval(clause.Expr, vars)
	if clause.Var == nil {
		if !v.holds() {
			return true
		}
		return in.bind(clauses[1:], vars, yield)
	}
	for _, item := range v.items {
		vars[clause.Var] = item
		more := in.bind(clauses[1:], vars, yield)
		if !more {
			return false
		}
	}
	return true
}
