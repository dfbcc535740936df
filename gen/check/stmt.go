package check

// This file checks statements, and follows which variables have a value on every path.

import (
	"maps"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// block checks statements. If they are the function's last, a final expression is its result.
func (b *body) block(statements []syntax.Stmt, last bool) []*ir.Stmt {
	var block []*ir.Stmt
	for i, statement := range statements {
		s := b.stmt(statement, last && i == len(statements)-1)
		if s != nil {
			s.Pos = b.at(statement)
			block = append(block, s)
		}
	}
	return block
}

// stmt returns nil for a statement that does nothing, or is too faulty to keep.
func (b *body) stmt(statement syntax.Stmt, last bool) *ir.Stmt {
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		if last {
			return b.result(s.X)
		}
		return b.discard(s)
	case *syntax.ReturnStmt:
		if s.Result == nil {
			b.diags.Errorf(b.at(s), "return needs a value of type %s", b.fn.Result)
			return nil
		}
		return b.result(s.Result)
	case *syntax.AssignStmt:
		return b.assign(s)
	case *syntax.IfStmt:
		return b.branch(s, last)
	case *syntax.ForStmt:
		return b.forLoop(s)
	case *syntax.WhileStmt:
		return b.whileLoop(s)
	case *syntax.BranchStmt:
		return b.jump(s)
	}
	b.diags.Errorf(b.at(statement), "a body has no def or load; declare a function in the theory, or use a lambda")
	return nil
}

// result returns n from the function.
func (b *body) result(n syntax.Expr) *ir.Stmt {
	return &ir.Stmt{Kind: ir.Return, Expr: b.expr(n, b.fn.Result)}
}

// discard checks an expression whose value is not used. Only a call may be one, for the sake of its effect.
func (b *body) discard(s *syntax.ExprStmt) *ir.Stmt {
	e := b.expr(s.X, logic.Unknown())
	isEmptyChoice := e.Op == ir.Choose && e.Effect() == logic.Fails
	if isEmptyChoice {
		return &ir.Stmt{Kind: ir.Fail}
	}
	if _, ok := s.X.(*syntax.CallExpr); !ok {
		b.diags.Errorf(b.at(s), "this value is not used; only a function's last expression is its result")
	}
	return &ir.Stmt{Kind: ir.Assign, Expr: e}
}

// assign declares a variable at its first assignment, which also gives it its type.
func (b *body) assign(s *syntax.AssignStmt) *ir.Stmt {
	name, ok := s.LHS.(*syntax.Ident)
	if !ok {
		b.diags.Errorf(b.at(s), "only a variable can be assigned; values never change")
		return nil
	}
	right := s.RHS
	if s.Op != syntax.EQ {
		// x += y is x = x + y. The tokens +=, -= and so on are in the same order as their operators.
		op := s.Op - syntax.PLUS_EQ + syntax.PLUS
		right = &syntax.BinaryExpr{X: name, OpPos: s.OpPos, Op: op, Y: s.RHS}
	}
	v := b.vars[name.Name]
	if v == nil {
		v = &ir.Var{Name: name.Name, Type: logic.Unknown()}
	}
	e := b.expr(right, v.Type)
	b.define(v)
	return &ir.Stmt{Kind: ir.Assign, Var: v, Expr: e}
}

// branch checks an if. After it, a variable has a value if it has one in each branch that control can come out of.
func (b *body) branch(s *syntax.IfStmt, last bool) *ir.Stmt {
	branch := &ir.Stmt{Kind: ir.Branch, Expr: b.expr(s.Cond, logic.Bool)}
	before := maps.Clone(b.assigned)
	branch.Body = b.block(s.True, last)
	afterBody := b.assigned

	b.assigned = before
	branch.Else = b.block(s.False, last)

	switch {
	case ir.Ends(branch.Else):
		b.assigned = afterBody
	case !ir.Ends(branch.Body):
		maps.DeleteFunc(b.assigned, func(v *ir.Var, _ bool) bool { return !afterBody[v] })
	}
	return branch
}

func (b *body) forLoop(s *syntax.ForStmt) *ir.Stmt {
	clause, unbind := b.bind(s.Vars, s.X)
	defer unbind()
	loop := &ir.Stmt{Kind: ir.For, Var: clause.Var, Expr: clause.Expr}
	loop.Body = b.loopBody(loop, s.Body)
	return loop
}

// whileLoop makes an endless loop that starts by breaking if the test fails.
// `while True` gets no such break, so that ir.Ends can see that nothing need follow it.
func (b *body) whileLoop(s *syntax.WhileStmt) *ir.Stmt {
	loop := &ir.Stmt{Kind: ir.Loop}
	test := b.expr(s.Cond, logic.Bool)
	if !isTrue(test) {
		leave := &ir.Stmt{Kind: ir.Break, Target: loop}
		loop.Body = []*ir.Stmt{{Kind: ir.Branch, Expr: not(test), Body: []*ir.Stmt{leave}}}
	}
	loop.Body = append(loop.Body, b.loopBody(loop, s.Body)...)
	return loop
}

func isTrue(e *ir.Expr) bool { return e.Op == ir.Literal && e.Word == value.True }

// loopBody checks the statements of a loop. They may never run, so what they assign does not count afterwards.
func (b *body) loopBody(loop *ir.Stmt, statements []syntax.Stmt) []*ir.Stmt {
	outer := b.loop
	before := maps.Clone(b.assigned)
	b.loop = loop
	block := b.block(statements, false)
	b.loop = outer
	b.assigned = before
	return block
}

// jump checks break, continue and pass.
func (b *body) jump(s *syntax.BranchStmt) *ir.Stmt {
	switch {
	case s.Token == syntax.PASS:
		return nil
	case b.loop == nil:
		b.diags.Errorf(b.at(s), "%s is not in a loop", s.Token)
		return nil
	case s.Token == syntax.BREAK:
		return &ir.Stmt{Kind: ir.Break, Target: b.loop}
	}
	return &ir.Stmt{Kind: ir.Continue, Target: b.loop}
}
