package emit

import (
	"cmp"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/lower"
)

// A resumable function is one method with a state for each place at which it can stop. To stop, it saves its
// live variables and that state, and returns. To resume, it restores them and jumps to the same place.

// labels names the places in one function that a goto, break or continue goes to.
type labels struct {
	scope *scope
	names map[labelKey]string
}

type labelKey struct {
	stmt *ir.Stmt
	role string
}

func newLabels() labels { return labels{scope: newScope(nil), names: map[labelKey]string{}} }

// label names a place by its role in a statement, and by a loop's variable.
func (f *function) label(s *ir.Stmt, role string) *jen.Statement {
	key := labelKey{stmt: s, role: role}
	if f.labels.names[key] == "" {
		wanted := role
		v := cmp.Or(s.Item, s.Var)
		if v != nil && s.Kind != ir.Suspend {
			wanted += "_" + v.Name
		}
		f.labels.names[key] = f.labels.scope.private(wanted)
	}
	return jen.Id(f.labels.names[key])
}

// place puts a label on a line of its own. It labels the statement that follows.
func place(label *jen.Statement) jen.Code { return label.Op(":") }

func (f *function) resumeLabel(s *ir.Stmt) *jen.Statement { return f.label(s, f.afterName(s)) }

// take assigns variables from the words of a slice.
func (f *function) take(vars []*ir.Var, slice *jen.Statement) jen.Code {
	if len(vars) == 0 {
		return jen.Null()
	}
	return jen.List(each(vars, f.name)...).Op("=").List(unpackAll(slice, typesOf(vars))...)
}

// resume takes the arguments, or restores a state's variables and jumps to it.
func (f *function) resume() []jen.Code {
	enter := []jen.Code{f.take(f.Params, dotted("m", "Args"))}
	if f.Recursive {
		enter = append(enter, m("CheckDepth", f.site(f.Pos)), f.enter())
	}
	if len(f.Suspends) == 0 {
		return enter
	}
	cases := []jen.Code{jen.Case(jen.Id(f.entries[f.Func.Func])).Block(enter...)}
	for _, s := range f.Suspends {
		var body []jen.Code
		if len(s.Live) > 0 {
			body = append(body, jen.Id("saved").Op(":=").Add(m("Restore", jen.Lit(len(s.Live)))))
			body = append(body, f.take(s.Live, jen.Id("saved")))
		}
		body = append(body, jen.Goto().Add(f.resumeLabel(s)))
		cases = append(cases, jen.Case(jen.Id(f.states[s])).Block(body...))
	}
	return []jen.Code{jen.Switch(jen.Id("state")).Block(cases...)}
}

// suspend writes a statement that may stop, the place at which it resumes, and the use of its result.
func (f *function) suspend(s *ir.Stmt) []jen.Code {
	result := dotted("m", "Result")
	if f.vars[s.Var] != "" {
		result = unpack(result, s.Var.Type)
	}
	return append(f.stop(s), place(f.resumeLabel(s)), f.name(s.Var).Op("=").Add(result))
}

// stop saves the live variables and returns. A read stops only if the machine does not recall its value.
func (f *function) stop(s *ir.Stmt) []jen.Code {
	var saved []jen.Code
	for _, v := range s.Live {
		saved = append(saved, pack(f.name(v), v.Type))
	}
	saved = append(saved, jen.Id(f.states[s]))
	// This is Machine.Save written out, which Go compiles to plain stores.
	save := dotted("m", "Stack").Op("=").Append(append([]jen.Code{dotted("m", "Stack")}, saved...)...)
	stopTo := func(action jen.Code) []jen.Code { return []jen.Code{save, action, jen.Return()} }

	e := s.Expr
	var instance jen.Code
	switch e.Op {
	case ir.Call:
		return stopTo(m("Call", f.words(e.Args, jen.Id(f.entries[e.Func]))...))
	case ir.Apply:
		return stopTo(m("Apply", f.words(e.Args)...))
	case ir.Choose:
		return stopTo(m("Choose", f.word(e.Args[0]), f.site(e.Pos)))
	case ir.Named:
		instance = m("Reference", f.word(e.Args[0]))
	default:
		p := f.predicates[e.Index]
		instance = m(p.instanceMethod, f.arguments(e.Args, p.reader.Params)...)
	}
	find := jen.Id("instance").Op(":=").Add(instance)
	undecided := jen.Op("!").Add(m("Recall", jen.Id("instance")))
	return []jen.Code{jen.If(find, undecided).Block(stopTo(m("Ask", jen.Id("instance")))...)}
}

// loopsKey lists the loops around each state, from which the runtime can tell how far a suspended call has come.
func (e *Emitter) loopsKey() jen.Code {
	var rows []jen.Code
	for _, f := range e.funcs {
		for _, s := range f.Suspends {
			if loops := e.loopsAround(f, s); len(loops) > 0 {
				rows = append(rows, jen.Id(e.states[s]).Op(":").Values(loops...))
			}
		}
	}
	return keyIf(len(rows) > 0, "Loops", jen.Map(word()).Index().Add(rt("machine.Loop"), lines(rows...)))
}

func (e *Emitter) loopsAround(f *lower.Func, state *ir.Stmt) (loops []jen.Code) {
	holds := func(loop, s *ir.Stmt) bool {
		return ir.Holds(loop.Body, func(inner *ir.Stmt) bool { return inner == s })
	}
	ir.WalkStmts(f.Body, func(loop *ir.Stmt) {
		counter := slices.Index(state.Live, loop.Counter)
		if counter >= 0 && holds(loop, state) {
			first := slices.IndexFunc(f.Suspends, func(s *ir.Stmt) bool { return holds(loop, s) })
			under := jen.Lit(len(state.Live) - counter)
			loops = append(loops, jen.Values(key("First", jen.Id(e.states[f.Suspends[first]])), key("Counter", under)))
		}
	})
	return loops
}

// talliesKey lists where each state of a function with a tally has saved it.
func (e *Emitter) talliesKey() jen.Code {
	var rows []jen.Code
	for _, f := range e.funcs {
		if f.Tally == nil {
			continue
		}
		rows = append(rows, key(e.entries[f.Func], jen.Lit(0)))
		for _, s := range f.Suspends {
			if at := slices.Index(s.Live, f.Tally); at >= 0 {
				rows = append(rows, key(e.states[s], jen.Lit(len(s.Live)-at)))
			}
		}
	}
	return keyIf(len(rows) > 0, "Tallies", jen.Map(word()).Int().Add(lines(rows...)))
}

// fusedKey lists the entry of each function's fused copy.
func (e *Emitter) fusedKey() jen.Code {
	var rows []jen.Code
	for _, f := range e.funcs {
		if f.Fused != nil {
			rows = append(rows, key(e.entries[f.Func], jen.Id(e.entries[f.Fused])))
		}
	}
	return keyIf(len(rows) > 0, "Fused", jen.Map(word()).Add(word(), lines(rows...)))
}
