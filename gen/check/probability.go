package check

// This file checks the probabilities that a theory gives for a predicate.

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
	"github.com/p3-lang/p3/runtime/world"
)

// checkProbability returns a predicate's entry in ir.Theory.Probabilities.
func (c *checker) checkProbability(p load.Predicate, relation world.Relation) []*ir.Func {
	isEnum := relation.Result.Is(logic.KindEnum)
	switch {
	case p.OneOf != nil:
		return []*ir.Func{c.checkOneOf(p, relation)}
	case p.Probability.Given() && isEnum:
		c.diags.Errorf(p.Probability.Pos, "%s returns an enum, so its probability maps values to expressions, "+
			"as in {%s: 0.5}", relation.Name, relation.Result.Values[0])
	case p.Probability.Given():
		c.recordMeaning("probability of", p.Name, outline(p.Probability))
		return []*ir.Func{c.checkChance(relation, "", p.Probability)}
	case len(p.Probabilities) > 0 && isEnum:
		return c.checkChances(p, relation)
	case len(p.Probabilities) > 0 && relation.Result.Is(logic.KindBool):
		c.diags.Errorf(p.Probabilities[0].Name.Pos,
			"%s returns bool, so its probability is one expression: that of True", relation.Name)
	}
	return nil
}

// checkChances checks the probabilities of an enum's values.
func (c *checker) checkChances(p load.Predicate, relation world.Relation) []*ir.Func {
	values := relation.Result.Values
	funcs := make([]*ir.Func, len(values))
	outlines := make([]string, len(values))
	for _, given := range p.Probabilities {
		name := given.Name.Value
		v := slices.Index(values, name)
		if v < 0 {
			hint := toolchain.Suggest(name, values)
			c.diags.Errorf(given.Name.Pos, "%s has no value %q%s", relation.Result, name, hint)
		} else if given.Value.Given() {
			funcs[v] = c.checkChance(relation, "_"+name, given.Value)
			outlines[v] = outline(given.Value)
		}
	}
	c.recordMeaning("probability of", p.Name, outlines...)
	return funcs
}

// checkChance returns the function for one probability, whose name ends in suffix.
func (c *checker) checkChance(relation world.Relation, suffix string, code load.Text) *ir.Func {
	result := logic.Optional(logic.Float)
	origin := fmt.Sprintf("the probability of %q", relation.Name)
	f := c.newPureFunc(relation.Name+"_probability"+suffix, origin, code.At(1, 1), relation.Args, result)
	f.Body = returning(c.checkExpr(f, code, result))
	return f
}
