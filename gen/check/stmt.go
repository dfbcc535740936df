package check

import (
	"maps"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// body checks one piece of code.
type body struct {
	*checker
	code load.Text
	fn   *ir.Func
	vars map[string]*ir.Var
	// set holds the variables that have a value on every path to here.
	set  map[*ir.Var]bool
	loop *ir.Stmt
	// A lambda copies the variables that it uses from outer, as its first parameters.
	outer    *body
	captured []*ir.Expr
	copies   []*ir.Var
}

func (c *checker) newBody(f *ir.Func, code load.Text) *body {
	b := &body{checker: c, code: code, fn: f, vars: map[string]*ir.Var{}, set: map[*ir.Var]bool{}}
	for _, p := range f.Params {
		b.vars[p.Name], b.set[p] = p, true
	}
	return b
}

func (b *body) at(n syntax.Node) diag.Pos { return at(b.code, n) }

func (c *checker) checkExpr(f *ir.Func, code load.Text, want *logic.Type) *ir.Expr {
	expr, err := logic.ParseExpression(code.Value)
	if c.syntaxError(code, err) {
		return invalid()
	}
	return c.newBody(f, code).expr(expr, want)
}

func (c *checker) checkBody(f *ir.Func, code load.Text) {
	statements, err := logic.ParseStatements(code.Value)
	if err != nil {
		if expr, whole := logic.ParseExpression(code.Value); whole == nil {
			statements, err = []syntax.Stmt{&syntax.ExprStmt{X: expr}}, nil
		}
	}
	if c.syntaxError(code, err) {
		return
	}
	before := len(*c.diags)
	f.Body = c.newBody(f, code).block(statements, true)
	if !ir.Ends(f.Body) && len(*c.diags) == before {
		c.diags.Errorf(code.At(1, 1), "%s can end without a value; end every path with an expression or a return", f.Origin)
	}
}

// block checks statements. If they are the function's last, a final expression is its result.
func (b *body) block(statements []syntax.Stmt, last bool) (block []*ir.Stmt) {
	for i, statement := range statements {
		if s := b.stmt(statement, last && i == len(statements)-1); s != nil {
			s.Pos = b.at(statement)
			block = append(block, s)
		}
	}
	return block
}

func (b *body) stmt(statement syntax.Stmt, last bool) *ir.Stmt {
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		if last {
			return &ir.Stmt{Kind: ir.Return, Expr: b.expr(s.X, b.fn.Result)}
		}
		e := b.expr(s.X, logic.Unknown())
		if e.Op == ir.Choose && e.Effect() == logic.Fails {
			return &ir.Stmt{Kind: ir.Fail}
		}
		if _, call := s.X.(*syntax.CallExpr); !call {
			b.diags.Errorf(b.at(s), "this value is not used; only a function's last expression is its result")
		}
		return &ir.Stmt{Kind: ir.Assign, Expr: e}
	case *syntax.ReturnStmt:
		if s.Result != nil {
			return &ir.Stmt{Kind: ir.Return, Expr: b.expr(s.Result, b.fn.Result)}
		}
		b.diags.Errorf(b.at(s), "return needs a value of type %s", b.fn.Result)
	case *syntax.AssignStmt:
		return b.assign(s)
	case *syntax.IfStmt:
		return b.branch(s, last)
	case *syntax.ForStmt:
		loop := &ir.Stmt{Kind: ir.For}
		clause, unbind := b.bind(s.Vars, s.X)
		defer unbind()
		loop.Var, loop.Expr, loop.Body = clause.Var, clause.Expr, b.loopBody(loop, s.Body)
		return loop
	case *syntax.WhileStmt:
		loop, test := &ir.Stmt{Kind: ir.Loop}, b.expr(s.Cond, logic.Bool)
		if test.Op != ir.Literal || test.Word != value.True {
			loop.Body = []*ir.Stmt{{Kind: ir.Branch, Expr: ir.New(ir.Not, logic.Bool, test.Pos, test), Body: []*ir.Stmt{{Kind: ir.Break, Target: loop}}}}
		}
		loop.Body = append(loop.Body, b.loopBody(loop, s.Body)...)
		return loop
	case *syntax.BranchStmt:
		switch {
		case s.Token == syntax.PASS:
		case b.loop == nil:
			b.diags.Errorf(b.at(s), "%s is not in a loop", s.Token)
		case s.Token == syntax.BREAK:
			return &ir.Stmt{Kind: ir.Break, Target: b.loop}
		default:
			return &ir.Stmt{Kind: ir.Continue, Target: b.loop}
		}
	default:
		b.diags.Errorf(b.at(s), "a body has no def or load; declare a function in the theory, or use a lambda")
	}
	return nil
}

func (b *body) loopBody(loop *ir.Stmt, statements []syntax.Stmt) []*ir.Stmt {
	outer, set := b.loop, maps.Clone(b.set)
	defer func() { b.loop, b.set = outer, set }()
	b.loop = loop
	return b.block(statements, false)
}

func (b *body) branch(s *syntax.IfStmt, last bool) *ir.Stmt {
	branch := &ir.Stmt{Kind: ir.Branch, Expr: b.expr(s.Cond, logic.Bool)}
	before := maps.Clone(b.set)
	branch.Body = b.block(s.True, last)
	then := b.set
	b.set = before
	if branch.Else = b.block(s.False, last); ir.Ends(branch.Else) {
		b.set = then
	} else if !ir.Ends(branch.Body) {
		maps.DeleteFunc(b.set, func(v *ir.Var, _ bool) bool { return !then[v] })
	}
	return branch
}

func (b *body) assign(s *syntax.AssignStmt) *ir.Stmt {
	name, ok := s.LHS.(*syntax.Ident)
	if !ok {
		b.diags.Errorf(b.at(s), "only a variable can be assigned; values never change")
		return nil
	}
	right := s.RHS
	if s.Op != syntax.EQ {
		right = &syntax.BinaryExpr{X: name, OpPos: s.OpPos, Op: s.Op - syntax.PLUS_EQ + syntax.PLUS, Y: s.RHS}
	}
	v := b.vars[name.Name]
	if v == nil {
		v = &ir.Var{Name: name.Name, Type: logic.Unknown()}
	}
	e := b.expr(right, v.Type)
	b.vars[name.Name], b.set[v] = v, true
	return &ir.Stmt{Kind: ir.Assign, Var: v, Expr: e}
}

// bind brings a loop's variable into scope until unbind is called.
func (b *body) bind(target, items syntax.Expr) (clause ir.Clause, unbind func()) {
	clause.Var = &ir.Var{Type: logic.Unknown()}
	clause.Expr = b.expr(items, logic.List(clause.Var.Type))
	if name, ok := target.(*syntax.Ident); ok {
		clause.Var.Name = name.Name
	} else {
		b.diags.Errorf(b.at(target), "a loop has one variable")
	}
	hidden := b.vars[clause.Var.Name]
	b.vars[clause.Var.Name], b.set[clause.Var] = clause.Var, true
	return clause, func() { b.vars[clause.Var.Name] = hidden }
}

// variable returns the local with this name, or nil.
func (b *body) variable(name *syntax.Ident) *ir.Var {
	if v := b.vars[name.Name]; v != nil {
		if !b.set[v] {
			b.diags.Errorf(b.at(name), "%q may have no value here; assign it on every path", name.Name)
		}
		return v
	}
	if b.outer == nil {
		return nil
	}
	source := b.outer.variable(name)
	if source == nil {
		return nil
	}
	own := &ir.Var{Name: source.Name, Type: source.Type}
	b.vars[own.Name], b.set[own] = own, true
	b.captured, b.copies = append(b.captured, ir.Use(source)), append(b.copies, own)
	return own
}

func (b *body) isLocal(name string) bool {
	return b.vars[name] != nil || b.outer != nil && b.outer.isLocal(name)
}
