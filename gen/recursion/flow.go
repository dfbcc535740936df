package recursion

// This file follows one recursive call's value through statements.

import (
	"slices"

	"github.com/p3-lang/p3/gen/ir"
)

// analysis follows the value of one call.
type analysis struct {
	followed *ir.Expr
	// results keeps what has been found of each function, so that none is looked into twice.
	results map[application]trend
}

// application is a function with the trends of its arguments, a byte each.
type application struct {
	f    *ir.Func
	args string
}

// flow is the analysis of one function. A variable has one trend, over all its assignments.
type flow struct {
	*analysis
	f       *ir.Func
	vars    map[*ir.Var]trend
	result  trend
	changed bool
}

// isMonotone reports whether the caller's result can only grow as the call's does.
func isMonotone(c call) bool {
	a := &analysis{followed: c.Expr, results: map[application]trend{}}
	return grows(c.Func) && a.resultOf(c.from, nil)&falls == 0
}

// resultOf returns the trend of a function's result, given those of its first arguments.
func (a *analysis) resultOf(f *ir.Func, args []trend) trend {
	own := &flow{analysis: a, f: f, vars: map[*ir.Var]trend{}, changed: true}
	var spelled []byte
	for i, arg := range args {
		own.vars[f.Params[i]] = arg
		spelled = append(spelled, byte(arg))
	}
	key := application{f, string(spelled)}
	if result, known := a.results[key]; known {
		return result
	}
	for own.changed {
		own.changed = false
		own.block(f.Body, steady)
	}
	a.results[key] = own.result
	return own.result
}

// block follows statements. reached is the trend of whether they run.
func (f *flow) block(block []*ir.Stmt, reached trend) {
	for _, s := range block {
		switch s.Kind {
		case ir.Assign:
			f.assign(s, reached)
		case ir.Branch:
			f.branch(s, reached)
		case ir.For:
			f.block(s.Body, reached|f.expr(s.Expr))
		case ir.Loop:
			f.block(s.Body, reached)
		case ir.Return:
			f.result |= f.expr(s.Expr) | switched(reached, s.Expr, nil)
		default:
			f.result |= reached.opaque()
		}
	}
}

// branch treats the else of an if that only returns as what follows that if.
func (f *flow) branch(s *ir.Stmt, reached trend) {
	test := f.expr(s.Expr)
	then, otherwise := reached|test, reached|test.flipped()
	switch {
	case returnsExtreme(s.Body):
		otherwise = reached
	case returnsExtreme(s.Else):
		then = reached
	}
	f.block(s.Body, then)
	f.block(s.Else, otherwise)
}

func returnsExtreme(block []*ir.Stmt) bool {
	return len(block) == 1 && block[0].Kind == ir.Return && (isTop(block[0].Expr) || isBottom(block[0].Expr))
}

func (f *flow) assign(s *ir.Stmt, reached trend) {
	t := f.expr(s.Expr)
	switch {
	case s.Var == nil:
		f.result |= (t | reached).opaque() // it is there to fail
		return
	case isOnlyValue(f.f, s.Var):
	case addsTo(s.Expr, s.Var):
		t |= reached
	default:
		t |= switched(reached, s.Expr, nil)
	}
	f.changed = f.changed || t&^f.vars[s.Var] != 0
	f.vars[s.Var] |= t
}

// isOnlyValue reports whether a variable gets a value in one place, and so has that one wherever it is read.
func isOnlyValue(f *ir.Func, v *ir.Var) bool {
	return assignments(f, v) == 1 && !isBound(f, v)
}

// isBound reports whether v is a parameter, or a loop's variable.
func isBound(f *ir.Func, v *ir.Var) bool {
	return slices.Contains(f.Params, v) ||
		ir.Holds(f.Body, func(s *ir.Stmt) bool { return s.Kind == ir.For && s.Var == v })
}

// addsTo reports whether e is v with something more.
func addsTo(e *ir.Expr, v *ir.Var) bool {
	e = plain(e)
	switch e.Op {
	case ir.ToSet:
		return addsTo(e.Args[0], v)
	case ir.Or, ir.Union, ir.Concat:
		return addsTo(e.Args[0], v) || addsTo(e.Args[1], v)
	case ir.Add:
		return addsTo(e.Args[0], v) && isStep(e.Args[1])
	}
	return e.Op == ir.Variable && e.Var == v
}
