package check

// This file checks the three kinds of feature: of an instance, of all a predicate's instances, and of a denotation.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/toolchain"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// checkFeatures must be called for each predicate in order, since what it appends is found by the predicate's index.
func (c *checker) checkFeatures(p load.Predicate, relation world.Relation) {
	fire, features := c.checkInstanceFeatures(p, relation)
	given := c.checkProbability(p, relation)
	guard := c.checkGuard(p, relation)
	predicate := machine.Predicate{Features: features, Given: given != nil, Guarded: guard != nil}
	var funcs []*ir.Func
	for _, t := range p.Globals {
		if slices.ContainsFunc(p.Features, func(f load.Feature) bool { return f.Name.Value == t.Name.Value }) {
			c.diags.Errorf(t.Name.Pos, "%s has a feature %q already", p.Name.Value, t.Name.Value)
		}
		c.checkTemplateFits(t, relation)
		funcs = append(funcs, c.checkTemplateExpr(t, relation))

		global := describeGlobalFeature(t)
		predicate.Globals = append(predicate.Globals, global)
		c.recordMeaning("global feature of "+p.Name.Value, t.Name,
			string(t.Template), fmt.Sprint(global.Bins), outline(t.Expr))
	}
	c.Runtime.Predicates = append(c.Runtime.Predicates, predicate)
	c.Features = append(c.Features, fire)
	c.Globals = append(c.Globals, funcs)
	c.Probabilities = append(c.Probabilities, given)
	c.Guards = append(c.Guards, guard)
}

// checkInstanceFeatures returns the function that fires all of an instance's features, and their descriptions.
func (c *checker) checkInstanceFeatures(p load.Predicate, relation world.Relation) (*ir.Func, []machine.Feature) {
	name := p.Name.Value
	origin := fmt.Sprintf("the features of %q", name)
	f := c.newPureFunc(name+"_features", origin, p.Name.Pos, relation.Args, logic.Bool)
	var features []machine.Feature
	for i, feature := range p.Features {
		fire := c.checkFeature(f, feature)
		fire.Index = i
		f.Body = append(f.Body, fire)

		described := machine.Feature{Name: feature.Name.Value, Bins: feature.Bins}
		if fire.Key != nil {
			described.Key = fire.Key.Type.Settle()
		}
		features = append(features, described)
		c.recordMeaning("feature of "+name, feature.Name,
			outline(feature.Value), outline(feature.Key), fmt.Sprint(feature.Bins))
	}
	// Every function has a result, though nothing reads this one.
	f.Body = append(f.Body, returning(ir.Constant(value.True, logic.Bool))...)
	return f, features
}

// checkFeature returns the statement of f that fires one feature. A feature with no value has the value 1.
func (c *checker) checkFeature(f *ir.Func, feature load.Feature) *ir.Stmt {
	fire := &ir.Stmt{Kind: ir.FireReal, Pos: feature.Name.Pos, Expr: ir.Constant(value.Float(1), logic.Float)}
	if feature.Value.Given() {
		fire.Expr = c.checkExpr(f, feature.Value, logic.Unknown())
	}
	binned := feature.Bins != nil
	keyed := feature.Key.Given()
	// Zero falls in a bin like any other number.
	if !binned && neverFires(fire.Expr) {
		c.diags.Warnf(feature.Name.Pos,
			"the feature %q cannot fire: its value is always false or zero", feature.Name.Value)
	}

	t := bare(fire.Expr.Type)
	switch {
	case t.Kind == logic.KindVector && !binned && !keyed:
		fire.Kind = ir.FireVector
	case t.Is(logic.KindBool, logic.KindInt):
		fire.Expr = toFeatureValue(fire.Expr)
	case !t.Is(logic.KindFloat, logic.KindUnknown):
		c.diags.Errorf(feature.Value.At(1, 1), "a feature's value is a bool, a number or a plain vector, not %s; "+
			"for a weight per value, write {key: ...}", t)
	}

	switch {
	case binned:
		fire.Kind = ir.FireBinned
	case keyed:
		fire.Kind = ir.FireKeyed
		fire.Key = c.checkExpr(f, feature.Key, logic.Unknown())
		c.checkPlainData(fire.Key.Type, feature.Key, "a feature's key")
	}
	return fire
}

// toFeatureValue converts a bool or an int to a float, and lets None through.
func toFeatureValue(e *ir.Expr) *ir.Expr {
	converted := wrap(ir.ToFloat, logic.Float, e)
	if !e.Type.Is(logic.KindOptional) {
		return converted
	}
	none := ir.Constant(value.None, e.Type)
	isNone := ir.New(ir.Equal, logic.Bool, e.Pos, e, none)
	return ir.New(ir.If, logic.Optional(logic.Float), e.Pos, isNone, none, converted)
}

// neverFires spots some expressions that are always false, zero or None, such as x != x written for x != y.
func neverFires(e *ir.Expr) bool {
	switch e.Op {
	case ir.Literal:
		return e.Word == 0 || e.Word == value.None
	case ir.And, ir.Multiply:
		return slices.ContainsFunc(e.Args, neverFires)
	case ir.Less, ir.Subtract:
		return repeatsVariable(e)
	case ir.Not:
		operand := e.Args[0]
		return isTrue(operand) || operand.Op == ir.Equal && repeatsVariable(operand)
	}
	return false
}

// repeatsVariable reports whether both operands of e are one variable.
func repeatsVariable(e *ir.Expr) bool {
	return e.Args[0].Op == ir.Variable && e.Args[0].Var == e.Args[1].Var
}

// describeGlobalFeature gives the runtime's view of t, in which a size has a bin for each count up to its limit.
func describeGlobalFeature(t load.Templated) machine.Global {
	global := machine.Global{Name: t.Name.Value, Template: t.Template, Bins: t.Bins}
	if t.Template == machine.Size {
		for size := range t.UpTo + 1 {
			global.Bins = append(global.Bins, size)
		}
	}
	return global
}

// checkTemplateFits gives an error if a global feature makes no sense for its predicate.
func (c *checker) checkTemplateFits(t load.Templated, relation world.Relation) {
	args := relation.Args
	switch {
	case relation.Result.Is(logic.KindEnum):
		c.diags.Errorf(t.Name.Pos, "global features count true instances, so %s must return bool", relation.Name)
	case t.Template == machine.Cycles && (len(args) != 2 || !allOfKind(args, logic.KindEntity)):
		c.diags.Errorf(t.Name.Pos, "cycles need a predicate of two entities")
	case t.Template == machine.Size && !allOfKind(args, logic.KindEntity, logic.KindBool, logic.KindEnum):
		c.diags.Errorf(t.Name.Pos, "size needs arguments that can be counted: entities, bools or enums")
	}
}

// allOfKind reports whether each field has one of the kinds. A faulty type passes, having had its message.
func allOfKind(fields []logic.Field, kinds ...logic.Kind) bool {
	for _, f := range fields {
		if !f.Type.Is(kinds...) && !f.Type.Is(logic.KindUnknown) {
			return false
		}
	}
	return true
}

// checkTemplateExpr returns the function for a global feature's expression, or nil if it has none.
// The condition of pairs sees two instances: the second one's x is other_x.
func (c *checker) checkTemplateExpr(t load.Templated, relation world.Relation) *ir.Func {
	if !t.Expr.Given() {
		return nil
	}
	params := slices.Clone(relation.Args)
	result := logic.Unknown()
	if t.Template == machine.Pairs {
		result = logic.Bool
		for _, arg := range relation.Args {
			params = append(params, logic.Field{Name: "other_" + arg.Name, Type: arg.Type})
		}
	}
	origin := fmt.Sprintf("the global feature %q of %q", t.Name.Value, relation.Name)
	f := c.newPureFunc(relation.Name+"_"+t.Name.Value, origin, t.Name.Pos, params, result)
	e := c.checkExpr(f, t.Expr, result)
	f.Body = returning(e)
	if t.Template == machine.Pairs && neverFires(e) {
		c.diags.Warnf(t.Name.Pos, "the feature %q cannot fire: its condition is always false", t.Name.Value)
	}
	return f
}

// checkDenotationFeatures describes the features of a form's result. They have no code, only names of functions.
func (c *checker) checkDenotationFeatures() {
	for _, t := range c.Spec.Denotation {
		for _, name := range t.Functions {
			c.checkEntityTest(name)
		}
		feature := machine.DenotationFeature{
			Name:      t.Name.Value,
			Template:  t.Template,
			UpTo:      t.UpTo,
			MinCount:  t.MinCount,
			Functions: load.Strings(t.Functions),
		}
		c.Runtime.Denotation = append(c.Runtime.Denotation, feature)
		c.recordMeaning("denotation feature", t.Name,
			string(t.Template), fmt.Sprint(t.UpTo, t.MinCount), strings.Join(feature.Functions, " "))
	}
}

// checkEntityTest gives an error unless name is that of a function from an entity to a bool.
func (c *checker) checkEntityTest(name load.Text) {
	g := c.globals[name.Value]
	if g == nil {
		c.diags.Errorf(name.Pos, "unknown function %q%s", name.Value, toolchain.Suggest(name.Value, c.globalNames()))
		return
	}
	have := funcType(g.Params, g.Result)
	fits := logic.Unify(have.Instantiate(), logic.Func(logic.Entity, logic.Bool))
	if !fits {
		c.diags.Errorf(name.Pos, "type mismatch: expected func[entity, bool], found %s", have)
	}
}
