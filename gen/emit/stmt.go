package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/lower"
)

func (f *function) block(block []*ir.Stmt) (code []jen.Code) {
	for _, s := range block {
		// The statements that one line of the theory became go under one comment.
		at := s.Source
		if at.File != nil && f.Operator == "" && line(at) != f.quoted {
			f.quoted = line(at)
			code = append(code, sourceComment(at))
		}
		code = append(code, f.stmt(s)...)
	}
	return code
}

func (f *function) stmt(s *ir.Stmt) []jen.Code {
	switch s.Kind {
	case ir.Assign:
		return []jen.Code{f.assign(s)}
	case ir.Branch:
		return f.branch(s)
	case ir.For, ir.Loop:
		return f.loop(s)
	case ir.Break, ir.Continue:
		return []jen.Code{f.jump(s)}
	case ir.Return:
		return f.result(s.Expr)
	case ir.Fail:
		return []jen.Code{m("Fail", f.site(s.Pos)), jen.Return()}
	case ir.Suspend:
		return f.suspend(s)
	}
	return f.measure(s)
}

func (f *function) assign(s *ir.Stmt) jen.Code {
	source := unwrapped(s.Expr)
	switch {
	case source.Op == ir.Next:
		return f.name(s.Var).Op("++")
	case source.Op == ir.Variable && source.Var == s.Var: // go vet rejects x = x
		return jen.Id("_").Op("=").Add(f.name(s.Var))
	case f.vars[s.Var] == "":
		return jen.Id("_").Op("=").Add(f.typed(s.Expr, s.Expr.Type))
	}
	return f.name(s.Var).Op("=").Add(f.typed(s.Expr, s.Var.Type))
}

func (f *function) result(e *ir.Expr) []jen.Code {
	switch {
	case f.measured != nil:
		return []jen.Code{jen.Return(jen.Id("features"))}
	case f.Resumable:
		return []jen.Code{dotted("m", "Result").Op("=").Add(f.word(e)), f.leave(), jen.Return()}
	}
	return []jen.Code{jen.Return(f.typed(e, f.Result))}
}

// Go cannot jump into a block, so a branch or a loop with a state in it is written flat, with gotos.

func (f *function) branch(s *ir.Stmt) []jen.Code {
	if !lower.Suspends(s) {
		nested := jen.If(f.condition(s.Expr, false).Statement).Block(f.block(s.Body)...)
		if len(s.Else) > 0 {
			nested.Else().Block(f.block(s.Else)...)
		}
		return []jen.Code{nested}
	}
	flat := []jen.Code{jen.If(f.condition(s.Expr, true).Statement).Block(jen.Goto().Add(f.label(s, "otherwise")))}
	flat = append(flat, f.block(s.Body)...)
	joins := len(s.Else) > 0 && !ir.Ends(s.Body)
	if joins {
		flat = append(flat, jen.Goto().Add(f.label(s, "joined")))
	}
	flat = append(flat, place(f.label(s, "otherwise")))
	flat = append(flat, f.block(s.Else)...)
	if joins {
		flat = append(flat, place(f.label(s, "joined")))
	}
	return flat
}

func (f *function) jump(s *ir.Stmt) jen.Code {
	flat := lower.Suspends(s.Target)
	switch {
	case flat && s.Kind == ir.Break:
		return jen.Goto().Add(f.label(s.Target, "done"))
	case flat:
		return jen.Goto().Add(f.label(s.Target, "each"))
	case s.Kind == ir.Break:
		return jen.Break().Add(f.label(s.Target, "each"))
	}
	return jen.Continue().Add(f.label(s.Target, "each"))
}

// jumpsTo reports whether a loop has a break or a continue of its own. Go refuses a label that nothing uses.
func jumpsTo(loop *ir.Stmt, kind ir.Kind) bool {
	return ir.Holds(loop.Body, func(s *ir.Stmt) bool { return s.Kind == kind && s.Target == loop })
}

func (f *function) loop(s *ir.Stmt) (code []jen.Code) {
	if lower.Suspends(s) {
		return f.flatLoop(s)
	}
	if jumpsTo(s, ir.Continue) || jumpsTo(s, ir.Break) {
		code = append(code, place(f.label(s, "each")))
	}
	var header jen.Code = jen.Null()
	body := []jen.Code{m("Tick", f.site(s.Pos))}
	if s.Kind == ir.For {
		items := jen.Range().Add(m("Items", f.word(s.Expr)))
		switch {
		case f.vars[s.Var] == "":
			header = items
		case reprOf(s.Var.Type) == asWord:
			header = jen.List(jen.Id("_"), f.name(s.Var)).Op("=").Add(items)
		default:
			packed := jen.Id(f.locals.private("packed"))
			header = jen.List(jen.Id("_"), packed).Op(":=").Add(items)
			body = append(body, f.name(s.Var).Op("=").Add(unpack(packed, s.Var.Type)))
		}
	}
	return append(code, jen.For(header).Block(append(body, f.block(s.Body)...)...))
}

func (f *function) flatLoop(s *ir.Stmt) (code []jen.Code) {
	repeats := !ir.Ends(s.Body)
	if repeats || jumpsTo(s, ir.Continue) {
		code = append(code, place(f.label(s, "each")))
	}
	code = append(code, m("Tick", f.site(s.Pos)))
	code = append(code, f.block(s.Body)...)
	if repeats {
		code = append(code, jen.Goto().Add(f.label(s, "each")))
	}
	if jumpsTo(s, ir.Break) {
		code = append(code, place(f.label(s, "done")))
	}
	return code
}
