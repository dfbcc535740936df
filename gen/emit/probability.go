package emit

import (
	"cmp"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
)

// writeProbabilities writes the functions that give a predicate's probabilities.
func (e *Emitter) writeProbabilities(file *jen.File, p *predicate) {
	for _, given := range p.probabilities {
		if given != nil {
			e.writeFunction(file, e.lowered(given))
		}
	}
}

// give hands the pending instance its probabilities, and returns early if they make it certain.
func (f *function) give(p *predicate, args []*ir.Var) jen.Code {
	if p.probabilities == nil || p.OneOf != nil {
		return jen.Null()
	}
	given := []jen.Code{f.site(cmp.Or(p.probabilities...).Pos)}
	for _, chance := range p.probabilities {
		if chance == nil {
			given = append(given, rt("value.None"))
		} else {
			given = append(given, m(f.methods[chance], each(args, f.name)...))
		}
	}
	return jen.If(dotted("pending", "Give").Call(given...)).Block(jen.Return(dotted("pending", "AddCertain").Call()))
}
