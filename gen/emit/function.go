package emit

import (
	"cmp"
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
	// vars names the variables that something reads.
	vars   map[*ir.Var]string
	locals *scope
	labels labels
	// quoted is the last line of the theory that a comment gave.
	quoted string
	// measured is the predicate whose features this function measures, if it does.
	measured *predicate
}

func (e *Emitter) functionsFile() *jen.File {
	file := e.describedFile("This file has the theory's functions and domains.")
	for _, f := range e.funcs {
		// The rest belong with their predicates, or with the operators.
		isPredicate := f.Inline != nil && f.Inline.Op == ir.Read
		if f.Operator == "" && !isPredicate && (!f.Pure || slices.Contains(e.Mentions, f.Func)) {
			e.writeFunction(file, f)
		}
	}
	return file
}

func (e *Emitter) operatorsFile() *jen.File {
	file := e.describedFile("This file has the operators that logical forms use. They are the same in every theory.")
	for _, f := range e.funcs {
		if f.Operator != "" {
			e.writeFunction(file, f)
		}
	}
	return file
}

func (e *Emitter) newFunction(lowered *lower.Func) *function {
	f := &function{
		Emitter: e,
		Func:    lowered,
		vars:    map[*ir.Var]string{},
		locals:  newScope(e.globals),
		labels:  newLabels(),
	}
	for _, v := range slices.Concat(f.Params, f.Locals) {
		// A resumable function's parameters are local variables, and Go refuses one that is never read.
		if f.vars[v] == "" && (!f.Resumable || slices.Contains(f.Locals, v)) {
			f.vars[v] = f.locals.private(v.Name)
		}
	}
	return f
}

func (e *Emitter) writeFunction(file *jen.File, lowered *lower.Func) {
	f := e.newFunction(lowered)
	name := e.methods[lowered.Func]
	about := fmt.Sprintf("%s is %s", name, f.Origin)
	if f.Operator == "" {
		about += " (" + line(f.Pos) + ")"
	}
	switch {
	case f.Resumable:
		body := slices.Concat(f.declarations(), f.resume(), f.block(f.Body))
		declare(file, method(name).Params(jen.Id("state").Add(word())).Block(body...), "%s.", about)
	case f.Reentry != ir.Unwatched:
		compute := e.members.private("compute_" + f.Name)
		declare(file, f.header(name).Block(f.solved(compute)), "%s. Its calls may come back to themselves.", about)
		file.Line().Add(f.header(compute).Block(f.plainBody()...))
	case f.worthRemembering():
		compute := e.members.private("compute_" + f.Name)
		declare(file, f.header(name).Block(f.remembered(compute)...),
			"%s. It runs once per entity and question.", about)
		file.Line().Add(f.header(compute).Block(f.plainBody()...))
	default:
		declare(file, f.header(name).Block(f.plainBody()...), "%s.", about)
	}
}

// header begins a method with the function's own parameters and result.
func (f *function) header(name string) *jen.Statement {
	return method(name).Params(f.declared(f.Params)...).Add(f.ownType(f.Result))
}

// declared lists variables with their types. Neighbours of one type share it.
func (f *function) declared(vars []*ir.Var) (list []jen.Code) {
	for i, v := range vars {
		own := f.name(v)
		if i+1 == len(vars) || !sameOwnType(v.Type, vars[i+1].Type) {
			own.Add(f.ownType(v.Type))
		}
		list = append(list, own)
	}
	return list
}

func sameOwnType(a, b *logic.Type) bool {
	isNamed := func(t *logic.Type) bool { return reprOf(t) != asWord || t.Is(logic.KindEntity, logic.KindEnum) }
	return a.Known() == b.Known() || !isNamed(a) && !isNamed(b)
}

// declarations declares every local variable at the top, since Go lets no goto jump over a declaration.
func (f *function) declarations() (declared []jen.Code) {
	var groups [][]*ir.Var
	for _, v := range f.Locals {
		if !f.Resumable && slices.Contains(f.Params, v) {
			continue
		}
		i := slices.IndexFunc(groups, func(group []*ir.Var) bool { return sameOwnType(group[0].Type, v.Type) })
		if i < 0 {
			groups = append(groups, []*ir.Var{v})
		} else {
			groups[i] = append(groups[i], v)
		}
	}
	for _, group := range groups {
		declared = append(declared, jen.Var().List(f.declared(group)...))
	}
	return declared
}

func (f *function) plainBody() []jen.Code {
	if f.Hook {
		return f.hookCall()
	}
	body := f.declarations()
	if f.Recursive {
		body = append(body, m("Descend", f.site(f.Pos)), jen.Defer().Add(m("Ascend")))
	}
	return append(body, f.block(f.Body)...)
}

// name is a variable's name, or _ for one that nothing reads.
func (f *function) name(v *ir.Var) *jen.Statement { return jen.Id(cmp.Or(f.vars[v], "_")) }

// memo is a field of the executor that holds a function's results.
type memo struct {
	field  string
	result *logic.Type
}

// isCostly reports whether a body does more than a few operations.
func isCostly(body []*ir.Stmt) bool {
	costly := ir.Holds(body, func(s *ir.Stmt) bool { return s.Kind == ir.For || s.Kind == ir.Loop })
	ir.WalkExprs(body, func(e *ir.Expr) {
		costly = costly || e.Op == ir.Tuple || e.Op == ir.Call && len(e.Args) > 1
	})
	return costly
}

// worthRemembering picks the costly plain functions of one entity.
func (f *function) worthRemembering() bool {
	return len(f.Params) == 1 && f.Params[0].Type.Is(logic.KindEntity) && (f.Hook || isCostly(f.Body))
}

// remembered is the body of a function that calls compute only for an entity that it has not seen.
func (f *function) remembered(compute string) []jen.Code {
	field := f.members.private(f.Name + "_memo")
	f.memos = append(f.memos, memo{field: field, result: f.Result})
	names := newScope(f.globals, f.vars[f.Params[0]])
	x, result, known := f.name(f.Params[0]), jen.Id(names.private("result")), jen.Id(names.private("known"))
	began := jen.Id(names.private("began"))
	return []jen.Code{
		jen.List(result, known).Op(":=").Add(dotted("m", field, "Get")).Call(x),
		jen.If(jen.Op("!").Add(known)).Block(
			jen.Add(began).Op(":=").Add(m("Mark")),
			jen.Add(result).Op("=").Add(m(compute, x)),
			dotted("m", field, "Put").Call(x, result),
			m("CountApart", began),
		),
		jen.Return(result),
	}
}
