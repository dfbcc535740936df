package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// A predicate's features become a struct of their values, a method that measures them, and two methods of
// straight-line arithmetic on that struct: the score, and its gradient.

// feature holds what is needed to write one instance feature.
type feature struct {
	machine.Feature
	// kind is that of the statement that fires it.
	kind ir.Kind
	// offset is the constant for its weight, and edges the variable that holds its bins.
	offset, edges string
	// field holds its value, and keys a keyed feature's keys.
	field, keys string
}

func (e *Emitter) nameFeatures(p *predicate, index int) {
	fields := newScope(nil) // they are private, and so cannot clash with the methods
	for i, described := range e.Runtime.Predicates[index].Features {
		f := feature{
			Feature: described,
			kind:    e.Features[index].Body[i].Kind,
			offset:  e.globals.private(p.Name + "_" + described.Name),
			field:   fields.private(described.Name),
		}
		switch f.kind {
		case ir.FireBinned:
			f.edges = e.globals.private(p.Name + "_" + f.Name + "_edges")
		case ir.FireKeyed:
			f.keys = fields.private(f.Name + "_keys")
		}
		p.features = append(p.features, f)
	}
}

func (e *Emitter) writeValues(file *jen.File, p *predicate) {
	var fields []jen.Code
	for _, f := range p.features {
		switch f.kind {
		case ir.FireBinned:
			edges := jen.Index().Float64().Values(each(f.Bins, lit)...)
			declare(file, jen.Var().Id(f.edges).Op("=").Add(edges), "%s divides the bins of %q.", f.edges, f.Name)
			fields = append(fields, jen.Id(f.field).Int().Comment("the offset of its bin's weight"))
		case ir.FireVector:
			fields = append(fields, jen.Id(f.field).Add(word()).Comment("a vector of the environment"))
		case ir.FireKeyed:
			fields = append(fields, jen.Id(f.field).Float64(), jen.Id(f.keys).Index().Add(rt("machine.Key")))
		default:
			fields = append(fields, jen.Id(f.field).Float64())
		}
	}
	declare(file, jen.Type().Id(p.values).Struct(fields...),
		"%s holds the features of one instance of %q.", p.values, p.Name)
}

func (e *Emitter) writeMeasurer(file *jen.File, p *predicate) {
	f := e.newFunction(p.measurer)
	f.measured = p
	header := func(name string) *jen.Statement { return method(name).Params(f.declared(f.Params)...).Id(p.values) }
	body := append([]jen.Code{jen.Var().Id("features").Id(p.values)}, f.plainBody()...)
	if p.cache == "" {
		declare(file, header(p.featuresMethod).Block(body...), "%s measures %s.", p.featuresMethod, f.Origin)
		return
	}
	measure := e.members.private("measure_" + p.Name)
	args := each(f.Params, f.name)
	declare(file, header(p.featuresMethod).Block(
		jen.If(jen.Id("saved").Op(":=").Add(dotted("m", "env", p.cache, "Get")).Call(args...),
			jen.Id("saved").Op("!=").Nil()).Block(jen.Return(pointer(jen.Id("saved")))),
		jen.Id("features").Op(":=").Add(m(measure, args...)),
		dotted("m", "env", p.cache, "Put").Call(append([]jen.Code{jen.Id("features")}, args...)...),
		jen.Return(jen.Id("features")),
	), "%s returns %s, which are measured once per environment.", p.featuresMethod, f.Origin)
	file.Line().Add(header(measure).Block(body...))
}

// measure writes the statement that stores one feature's value. One that is None stays zero, and so does not fire.
func (f *function) measure(s *ir.Stmt) (code []jen.Code) {
	own := f.measured.features[s.Index]
	field := func(name string) *jen.Statement { return dotted("features", name).Op("=") }
	if s.Kind == ir.FireVector {
		return []jen.Code{field(own.field).Add(f.word(s.Expr))}
	}
	if s.Kind == ir.FireKeyed {
		keys := m("Keys", jen.Id(f.measured.number), jen.Id(own.offset), f.word(s.Key))
		code = append(code, field(own.keys).Add(keys))
	}
	store := func(amount jen.Code) jen.Code {
		if s.Kind == ir.FireBinned {
			amount = jen.Id(own.offset).Op("+").Add(rt("machine.Bin")).Call(jen.Id(own.edges), amount)
		}
		return field(own.field).Add(amount)
	}
	if !s.Expr.Type.Is(logic.KindOptional) {
		return append(code, store(f.typed(s.Expr, logic.Float)))
	}
	optional := jen.Id("present")
	return append(code, jen.If(
		jen.Add(optional).Op(":=").Add(f.word(s.Expr)), jen.Add(optional).Op("!=").Add(rt("value.None")),
	).Block(store(unpack(optional, logic.Float))))
}

// valuesMethod begins a method of a predicate's feature values, whose receiver is called features.
func valuesMethod(p *predicate, name string) *jen.Statement {
	return jen.Func().Params(jen.Id("features").Op("*").Id(p.values)).Id(name)
}

// eachKey loops over a keyed feature's keys.
func eachKey(f feature, key *jen.Statement, body jen.Code) jen.Code {
	return jen.For(jen.List(jen.Id("_"), key).Op(":=").Range().Add(dotted("features", f.keys))).Block(body)
}

func (e *Emitter) writeScore(file *jen.File, p *predicate) {
	names := newScope(e.globals)
	weights, key := names.private("weights"), jen.Id(names.private("key"))
	score := names.private("score")
	add := func(term jen.Code) jen.Code { return jen.Id(score).Op("+=").Add(term) }
	body := []jen.Code{jen.Id(score).Op(":=").Lit(0.0)}
	for _, f := range p.features {
		amount, offset := dotted("features", f.field), jen.Id(f.offset)
		switch f.kind {
		case ir.FireBinned:
			body = append(body, add(dotted(weights, "Of").Index(amount)))
		case ir.FireVector:
			body = append(body, add(dotted(weights, "Dot").Call(offset, amount)))
		case ir.FireKeyed:
			body = append(body, eachKey(f, key, add(amount.Op("*").Add(dotted(weights, "Keyed")).Call(offset, key))))
		default:
			body = append(body, add(amount.Op("*").Add(dotted(weights, "Of")).Index(offset)))
		}
	}
	body = append(body, jen.Return(jen.Id(score)))
	param := jen.Id(weights).Add(pointer(rt("machine.Weights")))
	declare(file, valuesMethod(p, "Score").Params(param).Float64().Block(body...),
		"Score multiplies the features by their weights.")
}

func (e *Emitter) writeGradient(file *jen.File, p *predicate) {
	names := newScope(e.globals)
	slopes, key := names.private("slopes"), jen.Id(names.private("key"))
	var body []jen.Code
	for _, f := range p.features {
		amount, offset := dotted("features", f.field), jen.Id(f.offset)
		switch f.kind {
		case ir.FireBinned:
			body = append(body, dotted(slopes, "Add").Call(amount, jen.Lit(1)))
		case ir.FireVector:
			body = append(body, dotted(slopes, "AddVector").Call(offset, amount))
		case ir.FireKeyed:
			body = append(body, eachKey(f, key, dotted(slopes, "AddKeyed").Call(offset, key, amount)))
		default:
			body = append(body, dotted(slopes, "Add").Call(offset, amount))
		}
	}
	declare(file, valuesMethod(p, "Gradient").Params(jen.Id(slopes).Add(pointer(rt("machine.Slopes")))).Block(body...),
		"Gradient adds the slope of Score in each weight.")
}
