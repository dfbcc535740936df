package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/lower"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// predicate holds what is needed to write one uncertain predicate.
type predicate struct {
	world.Relation
	features []feature
	globals  []global
	// probabilities is its entry in ir.Theory.Probabilities.
	probabilities []*ir.Func
	// guard is its entry in ir.Theory.Guards.
	guard *ir.Func
	// reader is the function through which logical forms read it, and measurer the one that finds its features.
	reader, measurer *lower.Func

	// number is its constant, and values the struct of its features' values.
	number, values string
	// cache is the field of inputs that keeps those values. It is empty if they are not worth keeping.
	cache string
	// instanceMethod finds an instance, featuresMethod gives its features, and argsMethod its arguments.
	instanceMethod, featuresMethod, argsMethod, decideMethod string
}

func (e *Emitter) lowered(f *ir.Func) *lower.Func {
	return e.funcs[slices.Index(e.Funcs, f)]
}

func (e *Emitter) newPredicate(index int) *predicate {
	relation := e.Runtime.Schema.Predicates[index]
	reader := slices.IndexFunc(e.funcs, func(f *lower.Func) bool {
		return f.Inline != nil && f.Inline.Op == ir.Read && f.Inline.Index == index
	})
	p := &predicate{
		Relation:       relation,
		probabilities:  e.Probabilities[index],
		guard:          e.Guards[index],
		reader:         e.funcs[reader],
		measurer:       e.lowered(e.Features[index]),
		number:         e.globals.private("predicate_" + relation.Name),
		values:         e.globals.private(relation.Name + "_values"),
		instanceMethod: e.members.private(relation.Name + "_instance"),
		featuresMethod: e.methods[e.Features[index]],
		argsMethod:     e.members.private(relation.Name + "_args"),
		decideMethod:   e.members.private("decide_" + relation.Name),
	}
	e.nameFeatures(p, index)
	e.nameGlobals(p, index)
	if p.takesEntities() && p.worthCaching() {
		p.cache = p.values
	}
	return p
}

// takesEntities reports whether the predicate is of one entity or two.
func (p *predicate) takesEntities() bool {
	for _, arg := range p.Args {
		if !arg.Type.Is(logic.KindEntity) {
			return false
		}
	}
	return len(p.Args) == 1 || len(p.Args) == 2
}

// worthCaching reports whether the features do more than read the environment and compare what they find.
func (p *predicate) worthCaching() bool {
	costly := isCostly(p.measurer.Body)
	for _, f := range p.features {
		costly = costly || f.kind == ir.FireBinned || f.kind == ir.FireKeyed
	}
	ir.WalkExprs(p.measurer.Body, func(e *ir.Expr) {
		costly = costly || e.Op == ir.Call || e.Op == ir.Math || e.Op == ir.Words
	})
	return costly
}

func (e *Emitter) predicatesFile() *jen.File {
	file := e.describedFile("This file has each uncertain predicate: its choice, its features and their gradient.")
	for _, p := range e.predicates {
		e.writeFunction(file, p.reader)
		e.writeInstance(file, p)
		if p.guard != nil {
			e.writeFunction(file, e.lowered(p.guard))
		}
		e.writeProbabilities(file, p)
		e.writeOffsets(file, p)
		e.writeValues(file, p)
		e.writeMeasurer(file, p)
		e.writeScore(file, p)
		e.writeGradient(file, p)
		e.writeGlobals(file, p)
	}
	return file
}

// writeInstance writes the method that a state calls to read the predicate.
func (e *Emitter) writeInstance(file *jen.File, p *predicate) {
	plain := *p.reader.Func
	plain.Resumable = false
	f := e.newFunction(&lower.Func{Func: &plain})
	find := "Find"
	if p.takesEntities() && !p.Family {
		find = []string{1: "FindSingle", 2: "FindPair"}[len(p.Args)]
	}
	key := []jen.Code{jen.Id(p.number)}
	for _, param := range f.Params {
		key = append(key, pack(f.name(param), param.Type))
	}
	args := f.Params[len(f.Params)-len(p.Args):] // a family's word is no argument of its features
	score := func(v jen.Code) *jen.Statement {
		return dotted("features", "Score").Call(dotted("pending", "Weights").Call(v))
	}
	scores := []jen.Code{jen.Lit(0), score(rt("value.True"))}
	if p.Result.Is(logic.KindEnum) {
		scores = nil
		for _, v := range e.types[p.Result.Known()].values {
			scores = append(scores, jen.Line().Add(score(jen.Id(v))))
		}
	}
	add := dotted("pending", "Add").Call(scores...)
	if p.OneOf != nil {
		vector := m(e.methods[p.probabilities[0]], each(args, f.name)...)
		add = dotted("pending", "AddOneOf").Call(vector, dotted("features", "Score"))
	}
	declare(file, method(p.instanceMethod).Params(f.declared(f.Params)...).Int().Block(
		f.absent(p, args, key),
		jen.List(jen.Id("instance"), jen.Id("pending")).Op(":=").Add(m(find, key...)),
		jen.If(jen.Id("pending").Op("==").Nil()).Block(jen.Return(jen.Id("instance"))),
		f.give(p, args),
		jen.Id("features").Op(":=").Add(m(p.featuresMethod, each(args, f.name)...)),
		jen.Return(add),
	), "%s returns the number of an instance of %q. It scores each value of a new one.", p.instanceMethod, p.Name)
}

// absent returns early for arguments that fail the predicate's guard.
func (f *function) absent(p *predicate, args []*ir.Var, key []jen.Code) jen.Code {
	if p.guard == nil {
		return jen.Null()
	}
	passes := m(f.methods[p.guard], each(args, f.name)...)
	shared := m("Absent", append([]jen.Code{f.site(p.guard.Pos)}, key...)...)
	return jen.If(jen.Op("!").Add(passes)).Block(jen.Return(shared))
}

// writeOffsets declares where each weight lies, in the order that machine.Predicate describes.
func (e *Emitter) writeOffsets(file *jen.File, p *predicate) {
	var definitions []jen.Code
	next := 1 // after machine.NoWeight
	define := func(name string) *jen.Statement { return jen.Id(name).Op("=").Lit(next) }
	for _, f := range p.features {
		bins := f.BinLabels()
		if len(bins) > 0 {
			definitions = append(definitions, define(f.offset).Add(comment("the first of %d bins", len(bins))))
		} else {
			definitions = append(definitions, define(f.offset))
		}
		next += max(len(bins), 1)
	}
	for _, g := range p.globals {
		for _, offset := range g.offsets {
			definitions = append(definitions, define(offset))
			next++
		}
	}
	if len(definitions) > 0 {
		declare(file, jen.Const().Defs(definitions...), "The offsets of the weights of %q.", p.Name)
	}
}
