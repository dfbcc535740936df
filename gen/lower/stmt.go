package lower

import (
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

// lowering holds the statements that have been made so far of one function.
type lowering struct {
	function *ir.Func
	// made has the helpers that it has needed.
	made []*ir.Func
	// source is where the statement in hand begins.
	source diag.Pos
	// out is the block that is being built.
	out []*ir.Stmt
	// loops gives each checked loop's counterpart, for break and continue to name.
	loops map[*ir.Stmt]*ir.Stmt
}

func (l *lowering) add(s *ir.Stmt) {
	s.Source = l.source
	l.out = append(l.out, s)
}

func (l *lowering) assign(v *ir.Var, e *ir.Expr) { l.add(&ir.Stmt{Kind: ir.Assign, Var: v, Expr: e}) }

// capture returns the statements that build adds, as a block of their own.
func (l *lowering) capture(build func()) []*ir.Stmt {
	outer := l.out
	l.out = nil
	build()
	inner := l.out
	l.out = outer
	return inner
}

func (l *lowering) block(block []*ir.Stmt) []*ir.Stmt {
	return l.capture(func() { l.stmts(block) })
}

func (l *lowering) stmts(block []*ir.Stmt) {
	outer := l.source
	for _, s := range block {
		l.source = s.Pos
		l.stmt(s)
	}
	l.source = outer
}

func (l *lowering) stmt(s *ir.Stmt) {
	own := *s
	switch s.Kind {
	case ir.Assign:
		l.into(s.Var, s.Expr)
	case ir.Branch:
		l.branch(s.Expr, func() { l.stmts(s.Body) }, func() { l.stmts(s.Else) })
	case ir.For:
		l.loops[s] = &own
		l.loop(&own, func() { l.stmts(s.Body) })
	case ir.Loop:
		l.loops[s] = &own
		own.Body = l.block(s.Body)
		l.add(&own)
	default:
		if s.Key != nil {
			both := l.operands([]*ir.Expr{s.Expr, s.Key})
			own.Expr, own.Key = both[0], both[1]
		} else if s.Expr != nil {
			own.Expr = l.expr(s.Expr)
		}
		own.Target = l.loops[s.Target]
		l.add(&own)
	}
}

// branch adds an if statement, whose two blocks are what then and otherwise add.
func (l *lowering) branch(test *ir.Expr, then, otherwise func()) {
	s := &ir.Stmt{Kind: ir.Branch, Expr: l.expr(test)}
	s.Body = l.capture(then)
	s.Else = l.capture(otherwise)
	l.add(s)
}

// when is branch with no else.
func (l *lowering) when(test *ir.Expr, then func()) { l.branch(test, then, func() {}) }

// loop completes a For, and adds it.
func (l *lowering) loop(s *ir.Stmt, body func()) {
	s.Expr = l.expr(s.Expr)
	s.Body = l.capture(body)
	if Suspends(s.Body...) {
		l.makeResumable(s)
	}
	l.add(s)
}

// makeResumable turns a For into a Loop that keeps its list and its position in variables, which a state can save.
func (l *lowering) makeResumable(s *ir.Stmt) {
	list := s.Expr
	if list.Op != ir.Entities { // those are always at hand
		list = l.spill("list", list)
	}
	index := &ir.Var{Name: "index", Type: logic.Int}
	l.assign(index, ir.Constant(0, logic.Int))
	atEnd := ir.New(ir.Equal, logic.Bool, s.Pos, ir.Use(index), ir.New(ir.Len, logic.Int, s.Pos, list))
	takeNext := []*ir.Stmt{
		{Kind: ir.Branch, Expr: atEnd, Body: []*ir.Stmt{{Kind: ir.Break, Target: s}}},
		{Kind: ir.Assign, Var: s.Var, Expr: ir.New(ir.Item, s.Var.Type, s.Pos, list, ir.Use(index))},
		{Kind: ir.Assign, Var: index, Expr: ir.New(ir.Next, logic.Int, s.Pos, ir.Use(index))},
	}
	*s = ir.Stmt{Kind: ir.Loop, Pos: s.Pos, Item: s.Var, Counter: index, Body: append(takeNext, s.Body...)}
}
