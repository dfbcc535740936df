// Package lower turns checked functions into state machines.
//
// It first moves whatever can suspend, and every comprehension and conditional,
// out of expressions and into statements, keeping the order of evaluation. Each
// statement that can suspend is then a state. A backward liveness pass finds
// the variables that it must save, which are all that a suspended call keeps.
package lower

import (
	"slices"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Func is a lowered function.
type Func struct {
	*ir.Func
	Body []*ir.Stmt
	// Suspends are the statements at which it may stop. Their states follow the one at which it starts.
	Suspends []*ir.Stmt
	// Locals are the variables that are read, in order of first use.
	Locals []*ir.Var
}

// Theory lowers every function, numbers their states, and sets the entries of the theory's constants.
func Theory(theory *ir.Theory) []*Func {
	funcs, entries := make([]*Func, len(theory.Funcs)), map[*ir.Func]int{}
	next := 1
	for i, source := range theory.Funcs {
		l := lowering{pure: source.Pure, loops: map[*ir.Stmt]*ir.Stmt{}}
		f := &Func{Func: source, Body: reachable(l.block(source.Body))}
		ir.WalkStmts(f.Body, func(s *ir.Stmt) {
			if s.Kind == ir.Suspend {
				f.Suspends = append(f.Suspends, s)
				s.Index = len(f.Suspends)
			}
		})
		findLive(f)
		funcs[i] = f
		if !source.Pure {
			entries[source] = next
			next += 1 + len(f.Suspends)
		}
	}
	for constant, f := range theory.Consts {
		constant.Entry = entries[f]
	}
	return funcs
}

// Suspends reports whether a block has a state in it.
func Suspends(block ...*ir.Stmt) bool {
	return ir.Holds(block, func(s *ir.Stmt) bool { return s.Kind == ir.Suspend })
}

// reachable drops the statements that follow a jump.
func reachable(block []*ir.Stmt) []*ir.Stmt {
	for i, s := range block {
		if s.Body, s.Else = reachable(s.Body), reachable(s.Else); ir.Ends(block[i : i+1]) {
			return block[:i+1]
		}
	}
	return block
}

type lowering struct {
	// pure is set in a function that makes no choice, so that nothing in it suspends.
	pure bool
	// source is where the statement in hand begins.
	source diag.Pos
	out    []*ir.Stmt
	loops  map[*ir.Stmt]*ir.Stmt // each source loop's counterpart
}

func (l *lowering) add(s *ir.Stmt) {
	s.Source = l.source
	l.out = append(l.out, s)
}

func (l *lowering) suspends(e *ir.Expr) bool { return !l.pure && e.Suspends() }

func (l *lowering) assign(v *ir.Var, e *ir.Expr) { l.add(&ir.Stmt{Kind: ir.Assign, Var: v, Expr: e}) }

// capture returns the statements that build adds.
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
	defer func(outer diag.Pos) { l.source = outer }(l.source)
	for _, s := range block {
		l.source = s.Pos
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
			operands := l.operands(slices.DeleteFunc([]*ir.Expr{s.Expr, s.Key}, func(e *ir.Expr) bool { return e == nil }))
			operands = append(operands, nil, nil)
			own.Expr, own.Key, own.Target = operands[0], operands[1], l.loops[s.Target]
			l.add(&own)
		}
	}
}

func (l *lowering) branch(test *ir.Expr, then, otherwise func()) {
	s := &ir.Stmt{Kind: ir.Branch, Expr: l.expr(test)}
	s.Body, s.Else = l.capture(then), l.capture(otherwise)
	l.add(s)
}

// loop completes a For. One that can suspend keeps its list and position in variables.
func (l *lowering) loop(s *ir.Stmt, body func()) {
	s.Expr = l.expr(s.Expr)
	if s.Body = l.capture(body); Suspends(s.Body...) {
		list, index := s.Expr, &ir.Var{Name: "index", Type: logic.Int}
		if list.Op != ir.Entities {
			list = l.spill("list", list)
		}
		l.assign(index, ir.Constant(0, logic.Int))
		end := ir.New(ir.Equal, logic.Bool, s.Pos, ir.Use(index), ir.New(ir.Len, logic.Int, s.Pos, list))
		s.Body = append([]*ir.Stmt{
			{Kind: ir.Branch, Expr: end, Body: []*ir.Stmt{{Kind: ir.Break, Target: s}}},
			{Kind: ir.Assign, Var: s.Var, Expr: ir.New(ir.Item, s.Var.Type, s.Pos, list, ir.Use(index))},
			{Kind: ir.Assign, Var: index, Expr: ir.New(ir.Next, logic.Int, s.Pos, ir.Use(index))},
		}, s.Body...)
		s.Item = s.Var
		s.Kind, s.Var, s.Expr = ir.Loop, nil, nil
	}
	l.add(s)
}

func (l *lowering) spill(name string, e *ir.Expr) *ir.Expr {
	v := &ir.Var{Name: name, Type: e.Type}
	l.assign(v, e)
	return ir.Use(v)
}

// needsStatements reports whether e cannot be one Go expression.
func (l *lowering) needsStatements(e *ir.Expr) (needs bool) {
	e.Walk(func(e *ir.Expr) { needs = needs || l.suspends(e) || e.Op == ir.If || e.Clauses != nil })
	return needs
}

// operands lowers expressions from left to right. One that could fault is
// computed before the statements of those after it.
func (l *lowering) operands(exprs []*ir.Expr) []*ir.Expr {
	lowered := make([]*ir.Expr, len(exprs))
	for i, e := range exprs {
		if lowered[i] = l.expr(e); len(lowered[i].Args) > 0 && slices.ContainsFunc(exprs[i+1:], l.needsStatements) {
			lowered[i] = l.spill("operand", lowered[i])
		}
	}
	return lowered
}

var resultNames = map[ir.Op]string{
	ir.Read: "seen", ir.Choose: "chosen", ir.Named: "named", ir.And: "both", ir.Or: "either",
	ir.Any: "found", ir.All: "all", ir.Count: "count", ir.Sum: "total", ir.Collect: "items",
}

// expr adds the statements that e needs, and returns what is left of it.
func (l *lowering) expr(e *ir.Expr) *ir.Expr {
	if !l.needsStatements(e) {
		return e
	}
	result := &ir.Var{Name: "result", Type: e.Type}
	if name, ok := resultNames[e.Op]; ok {
		result.Name = name
	}
	switch {
	case e.Clauses != nil:
		return l.fold(e, result)
	case e.Op == ir.If:
		l.branch(e.Args[0], func() { l.into(result, e.Args[1]) }, func() { l.into(result, e.Args[2]) })
	case e.Op == ir.And || e.Op == ir.Or:
		l.connective(e, result)
	case l.suspends(e):
		l.into(result, e)
	default:
		return l.withOperands(e)
	}
	return ir.Use(result)
}

func (l *lowering) withOperands(e *ir.Expr) *ir.Expr {
	own := *e
	own.Args = l.operands(e.Args)
	return &own
}

// into evaluates e into v, or only for its effects if v is nil.
func (l *lowering) into(v *ir.Var, e *ir.Expr) {
	switch {
	case e.Op == ir.Choose && e.Args[0].Op == ir.Tuple && len(e.Args[0].Args) == 0:
		l.add(&ir.Stmt{Kind: ir.Fail, Pos: e.Pos})
	case l.suspends(e):
		l.add(&ir.Stmt{Kind: ir.Suspend, Var: v, Expr: l.withOperands(e), Pos: e.Pos})
	default:
		l.assign(v, l.expr(e))
	}
}

// fold turns a comprehension into nested loops that update result.
func (l *lowering) fold(e *ir.Expr, result *ir.Var) *ir.Expr {
	start := map[ir.Op]value.Word{ir.Collect: value.Empty, ir.All: value.True}[e.Op]
	l.assign(result, ir.Constant(start, e.Type))
	var outermost *ir.Stmt
	var nest func(clauses []ir.Clause)
	nest = func(clauses []ir.Clause) {
		switch {
		case len(clauses) == 0:
			l.accumulate(e, result, outermost)
		case clauses[0].Var == nil:
			l.branch(clauses[0].Expr, func() { nest(clauses[1:]) }, func() {})
		default:
			loop := &ir.Stmt{Kind: ir.For, Pos: e.Pos, Var: clauses[0].Var, Expr: narrowed(e, clauses)}
			if outermost == nil {
				outermost = loop
			}
			l.loop(loop, func() { nest(clauses[1:]) })
		}
	}
	if nest(e.Clauses); e.Op == ir.Collect {
		return ir.New(ir.Unchain, e.Type, e.Pos, ir.Use(result))
	}
	return ir.Use(result)
}

func (l *lowering) accumulate(e *ir.Expr, result *ir.Var, outermost *ir.Stmt) {
	item := l.expr(e.Args[0])
	switch e.Op {
	case ir.Collect:
		l.assign(result, ir.New(ir.Link, e.Type, e.Pos, ir.Use(result), item))
	case ir.Sum:
		l.assign(result, ir.New(ir.Add, e.Type, e.Pos, ir.Use(result), item))
	case ir.Count:
		if len(item.Args) > 0 {
			l.assign(nil, item)
		}
		l.assign(result, ir.New(ir.Next, e.Type, e.Pos, ir.Use(result)))
	default:
		if e.Op == ir.All {
			item = ir.New(ir.Not, logic.Bool, e.Pos, item)
		}
		l.branch(item, func() {
			l.assign(result, ir.Constant(value.Bool(e.Op == ir.Any), logic.Bool))
			stop := func() { l.add(&ir.Stmt{Kind: ir.Break, Target: outermost}) }
			if e.Uncertain() {
				l.branch(not(eager()), stop, func() {})
			} else {
				stop()
			}
		}, func() {})
	}
}
