package emit

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/lower"
	"github.com/p3-lang/p3/runtime/logic"
)

// function writes one function's body.
type function struct {
	*Emitter
	*lower.Func
	vars   map[*ir.Var]string
	labels map[*ir.Stmt]int
}

func (e *Emitter) machineFile() *jen.File {
	file := e.newFile("")
	file.Type().Id("word").Op("=").Add(rt("machine.Word"))
	var constants, cases []jen.Code
	for i, name := range slices.Concat(e.predicates, e.facts) {
		if i >= len(e.predicates) {
			i -= len(e.predicates)
		}
		constants = append(constants, jen.Id(name).Op("=").Lit(i))
	}
	constants = append(constants, jen.Line().Comment("A function starts at its state, and resumes at those that follow it."))
	for _, f := range e.funcs {
		constants, cases = append(constants, jen.Id(e.states[f.Func]).Op("=").Lit(f.Entry)), append(cases, e.dispatch(f))
	}
	file.Const().Defs(constants...)
	file.Comment("step runs one function from a state, until it returns, calls or needs a choice.")
	file.Add(method("step")).Params(machineParam(), jen.Id("state").Add(word())).Block(jen.Switch(jen.Id("state")).Block(cases...))
	for _, f := range e.funcs {
		file.Line().Add(comment("%s is %s (%s).", e.methods[f.Func], f.Origin, f.Pos.Portable()))
		file.Add(e.function(f))
	}
	return file
}

func (e *Emitter) state(f *lower.Func, offset int) *jen.Statement {
	if offset == 0 {
		return jen.Id(e.states[f.Func])
	}
	return jen.Id(e.states[f.Func]).Op("+").Lit(offset)
}

func indexed(slice func() *jen.Statement, n int) []jen.Code {
	items := make([]jen.Code, n)
	for i := range items {
		items[i] = slice().Index(jen.Lit(i))
	}
	return items
}

func machineArgs() *jen.Statement { return jen.Id("m").Dot("Args") }
func result() *jen.Statement      { return jen.Id("m").Dot("Result") }

func (e *Emitter) dispatch(f *lower.Func) jen.Code {
	call := jen.Id("t").Dot(e.methods[f.Func])
	if !f.Resumable {
		return jen.Case(e.state(f, 0)).Block(result().Op("=").Add(call.Call(append([]jen.Code{jen.Id("m")}, indexed(machineArgs, len(f.Params))...)...)))
	}
	states := make([]jen.Code, len(f.Suspends)+1)
	for i := range states {
		states[i] = e.state(f, i)
	}
	return jen.Case(states...).Block(call.Call(jen.Id("m"), jen.Id("state")))
}

func (e *Emitter) function(lowered *lower.Func) jen.Code {
	f := &function{e, lowered, map[*ir.Var]string{}, map[*ir.Stmt]int{}}
	names := newScope(e.globals)
	var locals []*ir.Var
	for i, v := range slices.Concat(f.Params, f.Locals) {
		if _, named := f.vars[v]; !named && (!f.Resumable || i >= len(f.Params) || slices.Contains(f.Locals, v)) {
			if f.vars[v] = names.private(v.Name); f.Resumable || i >= len(f.Params) {
				locals = append(locals, v)
			}
		}
	}
	var body []jen.Code
	if len(locals) > 0 {
		body = append(body, jen.Var().List(f.names(locals)...).Add(word()))
	}
	if f.Resumable {
		body = slices.Concat(body, f.resume(), f.block(f.Body))
		return method(e.methods[f.Func.Func]).Params(machineParam(), jen.Id("state").Add(word())).Block(body...)
	}
	if f.Recursive {
		body = append(body, m("Descend", f.site(f.Pos)))
	}
	if body = append(body, f.block(f.Body)...); f.Hook {
		body = f.hookCall()
	}
	if f.worthRemembering() {
		return f.remembered(body)
	}
	params := []jen.Code{machineParam()}
	if len(f.Params) > 0 {
		params = append(params, jen.List(f.names(f.Params)...).Add(word()))
	}
	return method(e.methods[f.Func.Func]).Params(params...).Add(word()).Block(body...)
}

// worthRemembering picks the plain functions of one entity that do more than a few operations.
func (f *function) worthRemembering() bool {
	costly := f.Hook || ir.Holds(f.Body, func(s *ir.Stmt) bool { return s.Kind == ir.For || s.Kind == ir.Loop })
	ir.WalkExprs(f.Body, func(e *ir.Expr) { costly = costly || e.Op == ir.Tuple || e.Op == ir.Call && len(e.Args) > 1 })
	return costly && len(f.Params) == 1 && f.Params[0].Type.Is(logic.KindEntity) && !slices.Contains(f.Features, f.Func.Func)
}

// remembered writes a function that runs its body once per entity and question.
func (f *function) remembered(body []jen.Code) jen.Code {
	own, x, known := f.methods[f.Func.Func], f.name(f.Params[0]), jen.Id("saved")
	inner := f.methodNames.claim(own + "Once")
	f.memos++
	header := func(name string) *jen.Statement {
		return method(name).Params(machineParam(), x.Clone().Add(word())).Add(word())
	}
	return header(own).Block(
		known.Clone().Op(":=").Add(m("Memo", jen.Lit(f.memos-1), x)),
		jen.If(jen.Op("*").Add(known).Op("==").Add(rt("machine.Unknown"))).Block(
			jen.Op("*").Add(known).Op("=").Id("t").Dot(inner).Call(jen.Id("m"), x)),
		jen.Return(jen.Op("*").Add(known)),
	).Line().Line().Add(header(inner).Block(body...))
}

// names lists variables. One that nothing reads is _.
func (f *function) names(vars []*ir.Var) []jen.Code { return each(vars, f.name) }

func (f *function) name(v *ir.Var) *jen.Statement {
	if name, ok := f.vars[v]; ok {
		return jen.Id(name)
	}
	return jen.Id("_")
}

func resumeLabel(s *ir.Stmt) *jen.Statement { return jen.Id(fmt.Sprint("resume", s.Index)) }

// resume takes the arguments, or restores a state's variables and jumps to it.
func (f *function) resume() []jen.Code {
	var enter, cases []jen.Code
	if len(f.Params) > 0 {
		enter = append(enter, jen.List(f.names(f.Params)...).Op("=").List(indexed(machineArgs, len(f.Params))...))
	}
	if f.Recursive {
		enter = append(enter, m("Deepen", f.site(f.Pos)))
	}
	if len(f.Suspends) == 0 {
		return enter
	}
	for _, s := range f.Suspends {
		var restore []jen.Code
		if len(s.Live) > 0 {
			restore = []jen.Code{
				jen.Id("saved").Op(":=").Add(m("Restore", jen.Lit(len(s.Live)))),
				jen.List(f.names(s.Live)...).Op("=").List(indexed(func() *jen.Statement { return jen.Id("saved") }, len(s.Live))...),
			}
		}
		cases = append(cases, jen.Case(f.state(f.Func, s.Index)).Block(append(restore, jen.Goto().Add(resumeLabel(s)))...))
	}
	return []jen.Code{jen.Switch(jen.Id("state")).Block(append([]jen.Code{jen.Case(f.state(f.Func, 0)).Block(enter...)}, cases...)...)}
}

func (f *function) label(kind string, s *ir.Stmt) *jen.Statement {
	if f.labels[s] == 0 {
		f.labels[s] = len(f.labels) + 1
	}
	return jen.Id(fmt.Sprint(kind, f.labels[s]))
}

// place puts a label on a line of its own. It labels the statement that follows.
func place(label *jen.Statement) jen.Code { return label.Op(":") }

func (f *function) block(block []*ir.Stmt) (code []jen.Code) {
	for _, s := range block {
		code = append(code, f.stmt(s)...)
	}
	return code
}

var fires = map[ir.Kind]string{ir.FireReal: "Real", ir.FireBinned: "Binned", ir.FireVector: "Vector"}

func (f *function) stmt(s *ir.Stmt) []jen.Code {
	one := func(code jen.Code) []jen.Code { return []jen.Code{code} }
	switch s.Kind {
	case ir.Assign:
		source := unwrapped(s.Expr)
		if source.Op == ir.Variable && source.Var == s.Var {
			return one(jen.Id("_").Op("=").Add(f.name(s.Var)))
		} else if s.Expr.Op == ir.Next {
			return one(f.name(s.Var).Op("++"))
		}
		return one(f.name(s.Var).Op("=").Add(f.word(s.Expr)))
	case ir.Branch:
		return f.branch(s)
	case ir.For, ir.Loop:
		return f.loop(s)
	case ir.Break, ir.Continue:
		return one(f.jump(s))
	case ir.Return:
		if f.Resumable {
			return []jen.Code{result().Op("=").Add(f.word(s.Expr)), jen.Return()}
		} else if f.Recursive {
			return one(jen.Return(m("Ascend", f.word(s.Expr))))
		}
		return one(jen.Return(f.word(s.Expr)))
	case ir.Fail:
		return []jen.Code{m("Fail", f.site(s.Pos)), jen.Return()}
	case ir.Suspend:
		return append(f.suspend(s), place(resumeLabel(s)), f.name(s.Var).Op("=").Add(result()))
	case ir.FireKeyed:
		return one(m("Keyed", jen.Lit(s.Index), f.word(s.Key), f.word(s.Expr)))
	}
	return one(m(fires[s.Kind], jen.Lit(s.Index), f.word(s.Expr)))
}

// Go cannot jump into a block, so a branch or loop with a state in it is written with gotos.
func (f *function) branch(s *ir.Stmt) []jen.Code {
	if !lower.Suspends(s) {
		code := jen.If(f.test(s.Expr, false)).Block(f.block(s.Body)...)
		if len(s.Else) > 0 {
			code.Else().Block(f.block(s.Else)...)
		}
		return []jen.Code{code}
	}
	code := append([]jen.Code{jen.If(f.test(s.Expr, true)).Block(jen.Goto().Add(f.label("else", s)))}, f.block(s.Body)...)
	if len(s.Else) == 0 || ir.Ends(s.Body) {
		return append(append(code, place(f.label("else", s))), f.block(s.Else)...)
	}
	code = append(code, jen.Goto().Add(f.label("end", s)), place(f.label("else", s)))
	return append(append(code, f.block(s.Else)...), place(f.label("end", s)))
}

func (f *function) jump(s *ir.Stmt) jen.Code {
	switch flat := lower.Suspends(s.Target); {
	case flat && s.Kind == ir.Break:
		return jen.Goto().Add(f.label("end", s.Target))
	case flat:
		return jen.Goto().Add(f.label("loop", s.Target))
	case s.Kind == ir.Break:
		return jen.Break().Add(f.label("loop", s.Target))
	}
	return jen.Continue().Add(f.label("loop", s.Target))
}

func (f *function) loop(s *ir.Stmt) (code []jen.Code) {
	has := func(kind ir.Kind) bool {
		return ir.Holds(s.Body, func(inner *ir.Stmt) bool { return inner.Kind == kind && inner.Target == s })
	}
	flat, repeats := lower.Suspends(s), !ir.Ends(s.Body)
	if has(ir.Continue) || flat && repeats || !flat && has(ir.Break) {
		code = append(code, place(f.label("loop", s)))
	}
	body := append([]jen.Code{m("Tick", f.site(s.Pos))}, f.block(s.Body)...)
	switch _, read := f.vars[s.Var]; {
	case s.Kind == ir.For && read:
		return append(code, jen.For(jen.List(jen.Id("_"), f.name(s.Var)).Op("=").Range().Add(m("Items", f.word(s.Expr)))).Block(body...))
	case s.Kind == ir.For:
		return append(code, jen.For(jen.Range().Add(m("Items", f.word(s.Expr)))).Block(body...))
	case !flat:
		return append(code, jen.For().Block(body...))
	}
	if code = append(code, body...); repeats {
		code = append(code, jen.Goto().Add(f.label("loop", s)))
	}
	if has(ir.Break) {
		code = append(code, place(f.label("end", s)))
	}
	return code
}

// push is Machine.Save written out, which Go compiles to plain stores.
func push(words ...jen.Code) jen.Code {
	stack := jen.Id("m").Dot("Stack")
	return stack.Clone().Op("=").Append(append([]jen.Code{stack}, words...)...)
}

// suspend saves the live variables and stops. A read stops only if the machine does not recall its value.
func (f *function) suspend(s *ir.Stmt) []jen.Code {
	e, saved := s.Expr, append(f.names(s.Live), f.state(f.Func, s.Index))
	stop := func(action jen.Code) []jen.Code {
		return []jen.Code{push(saved...), action, jen.Return()}
	}
	var instance jen.Code
	switch e.Op {
	case ir.Call:
		pass := machineArgs().Op("=").Append(f.words(e.Args, machineArgs().Index(jen.Empty(), jen.Lit(0)))...)
		if len(e.Args) == 0 {
			pass = jen.Null()
		}
		return []jen.Code{pass, push(append(saved, jen.Id(f.states[e.Func]))...), jen.Return()}
	case ir.Apply:
		return stop(m("Apply", f.words(e.Args)...))
	case ir.Choose:
		return stop(m("Choose", f.word(e.Args[0]), f.site(e.Pos)))
	case ir.Named:
		instance = m("Reference", f.word(e.Args[0]))
	default:
		lookup := "Instance"
		if n := len(e.Args); (n == 1 || n == 2) && e.Args[0].Type.Is(logic.KindEntity) && e.Args[n-1].Type.Is(logic.KindEntity) {
			lookup = fmt.Sprint("Instance", n)
		}
		instance = m(lookup, f.words(e.Args, jen.Id(f.predicates[e.Index]))...)
	}
	unknown := jen.Op("!").Add(m("Recall", jen.Id("instance")))
	return []jen.Code{jen.If(jen.Id("instance").Op(":=").Add(instance), unknown).Block(stop(m("Ask", jen.Id("instance")))...)}
}
