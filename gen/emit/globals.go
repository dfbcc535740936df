package emit

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/lower"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// Each global feature becomes a method of its own, with its template's algorithm written out for the
// predicate's arguments, its expression called directly, and its bins as a switch over named weights.

// global holds what is needed to write one global feature.
type global struct {
	machine.Global
	// expression is the function for its "of" or "when", if it has one.
	expression *lower.Func
	// offsets are the constants for its weights: one for each bin, or else just one.
	offsets []string
	// method scores it, and bin is the function that picks the weight for a number.
	method, bin string
}

func (e *Emitter) nameGlobals(p *predicate, index int) {
	for i, described := range e.Runtime.Predicates[index].Globals {
		name := p.Name + "_" + described.Name
		g := global{Global: described, method: e.members.private("score_" + name)}
		if f := e.Globals[index][i]; f != nil {
			g.expression = e.lowered(f)
		}
		for j, n := range g.Bins {
			bin := fmt.Sprint(name, "_", n)
			if j == len(g.Bins)-1 {
				bin += "_or_more"
			}
			g.offsets = append(g.offsets, e.globals.private(bin))
		}
		if len(g.Bins) == 0 {
			g.offsets = []string{e.globals.private(name)}
		} else {
			g.bin = e.globals.private(name + "_weight")
		}
		p.globals = append(p.globals, g)
	}
}

func decisionParam() *jen.Statement { return jen.Id("decision").Add(pointer(rt("machine.Decision"))) }

func (e *Emitter) writeGlobals(file *jen.File, p *predicate) {
	if len(p.globals) == 0 {
		return
	}
	var body []jen.Code
	needsArgs := false
	for _, g := range p.globals {
		// Only a true instance can change any template but size.
		applies := dotted("decision", "True")
		if g.Template == machine.Size {
			applies = dotted("decision", "Complete")
		} else {
			needsArgs = true
		}
		uses := dotted("decision", "Uses").Call(jen.Id(g.offsets[0]))
		body = append(body, jen.If(applies.Op("&&").Add(uses)).Block(m(g.method, jen.Id("decision"))))
	}
	declare(file, method(p.decideMethod).Params(decisionParam()).Block(body...),
		"%s adds what one choice changes in the global features of %q.", p.decideMethod, p.Name)
	if needsArgs && len(p.Args) > 0 {
		e.writeArgs(file, p)
	}
	for _, g := range p.globals {
		t := &template{Emitter: e, predicate: p, global: g, names: newScope(e.globals)}
		doc, body := t.write()
		declare(file, method(g.method).Params(decisionParam()).Block(body...), "%s %s", g.method, doc)
		if g.bin != "" {
			e.writeBin(file, g)
		}
		if g.expression != nil {
			e.writeFunction(file, g.expression)
		}
	}
}

func (e *Emitter) writeArgs(file *jen.File, p *predicate) {
	types := typesOf(p.measurer.Params)
	declare(file, method(p.argsMethod).Params(jen.Id("instance").Int()).Params(each(types, e.ownType)...).Block(
		jen.Id("saved").Op(":=").Add(m("ArgsOf", jen.Id("instance"))),
		jen.Return(unpackAll(jen.Id("saved"), types)...),
	), "%s returns the arguments of an instance of %q.", p.argsMethod, p.Name)
}

func (e *Emitter) writeBin(file *jen.File, g global) {
	n := jen.Id(newScope(e.globals).private("n"))
	last := len(g.Bins) - 1
	cases := []jen.Code{jen.Case(jen.Add(n).Op(">=").Lit(g.Bins[last])).Block(jen.Return(jen.Id(g.offsets[last])))}
	for i, bin := range g.Bins[:last] {
		cases = append(cases, jen.Case(jen.Add(n).Op("==").Lit(bin)).Block(jen.Return(jen.Id(g.offsets[i]))))
	}
	declare(file, jen.Func().Id(g.bin).Params(jen.Add(n).Int()).Int().Block(
		jen.Switch().Block(cases...),
		jen.Return(rt("machine.NoWeight")),
	), "%s is the offset of the weight that %q has for a number.", g.bin, g.Name)
}

// template writes the body of one global feature's method.
type template struct {
	*Emitter
	predicate *predicate
	global    global
	names     *scope
}

// write returns the method's body, and the rest of its doc comment.
func (t *template) write() (doc string, body []jen.Code) {
	switch t.global.Template {
	case machine.Size:
		return "scores the number of true instances.", []jen.Code{t.add(dotted("decision", "Size"), jen.Lit(1))}
	case machine.Cycles:
		return "scores the cycles that a new true instance closes or shortens.", t.cycles()
	case machine.Reuse:
		return "moves what a new true instance uses from one count to the next.", t.reuse()
	}
	return "scores the pairs that a new true instance makes with the earlier ones.", t.pairs()
}

func (t *template) variable(name string) *jen.Statement { return jen.Id(t.names.private(name)) }

// add changes the value of the bin that n falls in.
func (t *template) add(n, amount jen.Code) jen.Code {
	return dotted("decision", "Add").Call(jen.Id(t.global.bin).Call(n), amount)
}

// bind declares a variable for each argument of an instance.
func (t *template) bind(prefix string, instance jen.Code) (variables []jen.Code, statement jen.Code) {
	for _, arg := range t.predicate.Args {
		variables = append(variables, t.variable(prefix+arg.Name))
	}
	if len(variables) == 0 {
		return nil, jen.Id("_").Op("=").Add(instance)
	}
	return variables, jen.List(variables...).Op(":=").Add(m(t.predicate.argsMethod, instance))
}

// eachEarlier loops over the true instances that the execution has already.
func (t *template) eachEarlier(body func(other jen.Code, args []jen.Code) jen.Code) jen.Code {
	other := t.variable("other")
	args, bound := t.bind("other_", jen.Int().Call(other))
	header := jen.List(jen.Id("_"), other).Op(":=").Range().Add(dotted("decision", "Earlier"))
	return jen.For(header).Block(bound, body(other, args))
}

// countEarlier adds one to a counter for each of those instances that passes a test.
func (t *template) countEarlier(counter jen.Code, test func(args []jen.Code) jen.Code) jen.Code {
	return t.eachEarlier(func(other jen.Code, args []jen.Code) jen.Code {
		return jen.If(test(args)).Block(jen.Add(counter).Op("++"), dotted("decision", "Involve").Call(other))
	})
}

func (t *template) expression(args ...[]jen.Code) *jen.Statement {
	return m(t.methods[t.global.expression.Func], slices.Concat(args...)...)
}

func (t *template) cycles() []jen.Code {
	own, bound := t.bind("", dotted("decision", "Instance"))
	length, edges := t.variable("length"), t.variable("edges")
	closed := m("CloseCycles", append([]jen.Code{jen.Id("decision")}, own...)...)
	cycles := jen.Float64().Call(edges).Op("/").Float64().Call(length)
	return []jen.Code{
		bound,
		dotted("m", "Cycles", "Reset").Call(),
		t.eachEarlier(func(_ jen.Code, args []jen.Code) jen.Code { return dotted("m", "Cycles", "Add").Call(args...) }),
		jen.For(jen.List(length, edges).Op(":=").Range().Add(closed)).Block(
			jen.If(jen.Add(edges).Op("!=").Lit(0)).Block(t.add(length, cycles)),
		),
	}
}

func (t *template) reuse() []jen.Code {
	own, bound := t.bind("", dotted("decision", "Instance"))
	used, times := t.variable("used"), t.variable("times")
	body := []jen.Code{bound, jen.Add(used).Op(":=").Add(t.expression(own))}
	if t.global.expression.Result.Is(logic.KindOptional) {
		body = append(body, jen.If(jen.Add(used).Op("==").Add(rt("value.None"))).Block(jen.Return()))
	}
	oneMore := jen.Add(times).Op("+").Lit(1)
	return append(body,
		jen.Add(times).Op(":=").Lit(0),
		t.countEarlier(times, func(args []jen.Code) jen.Code { return t.expression(args).Op("==").Add(used) }),
		jen.If(jen.Id(t.global.bin).Call(times).Op("!=").Id(t.global.bin).Call(oneMore)).Block(
			t.add(times, jen.Lit(-1)),
			t.add(oneMore, jen.Lit(1)),
		),
	)
}

func (t *template) pairs() []jen.Code {
	own, bound := t.bind("", dotted("decision", "Instance"))
	pairs := t.variable("pairs")
	return []jen.Code{
		bound,
		jen.Add(pairs).Op(":=").Lit(0.0),
		t.countEarlier(pairs, func(args []jen.Code) jen.Code {
			return t.expression(own, args).Op("||").Add(t.expression(args, own))
		}),
		dotted("decision", "Add").Call(jen.Id(t.global.offsets[0]), pairs),
	}
}
