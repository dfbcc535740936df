package check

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

// pureFunc makes a function that the runtime calls outside any execution.
func (c *checker) pureFunc(name, origin string, at load.Text, params []logic.Field, result *logic.Type) *ir.Func {
	f := c.newFunc(name, origin, at.Pos, params, result)
	f.Pure = true
	c.pure = append(c.pure, f)
	return f
}

func (c *checker) checkFeatures(p load.Predicate, relation world.Relation) {
	var predicate machine.Predicate
	f := c.pureFunc(p.Name.Value+"_features", fmt.Sprintf("the features of %q", p.Name.Value), p.Name, relation.Args, logic.Bool)
	for i, feature := range p.Features {
		fire := c.checkFeature(f, feature)
		fire.Index, fire.Pos = i, feature.Name.Pos
		described := machine.Feature{Name: feature.Name.Value, Bins: feature.Bins}
		if fire.Key != nil {
			described.Key = fire.Key.Type.Settle()
		}
		f.Body, predicate.Features = append(f.Body, fire), append(predicate.Features, described)
		c.mean("feature of "+p.Name.Value, feature.Name, outline(feature.Value), outline(feature.Key), fmt.Sprint(feature.Bins))
	}
	f.Body = append(f.Body, &ir.Stmt{Kind: ir.Return, Expr: ir.Constant(value.True, logic.Bool)})
	var globals []*ir.Func
	for _, t := range p.Globals {
		global := machine.Global{Name: machine.NewName(t.Name.Value), Template: t.Template, Bins: t.Bins}
		if t.Template == machine.Size {
			for size := range t.UpTo + 1 {
				global.Bins = append(global.Bins, size)
			}
		}
		if slices.ContainsFunc(p.Features, func(f load.Feature) bool { return f.Name.Value == t.Name.Value }) {
			c.diags.Errorf(t.Name.Pos, "%s has a feature %q already", p.Name.Value, t.Name.Value)
		}
		predicate.Globals, globals = append(predicate.Globals, global), append(globals, c.checkGlobal(t, relation))
		c.mean("global feature of "+p.Name.Value, t.Name, string(t.Template), fmt.Sprint(global.Bins), outline(t.Expr))
	}
	c.Runtime.Predicates, c.Features, c.Globals = append(c.Runtime.Predicates, predicate), append(c.Features, f), append(c.Globals, globals)
}

func (c *checker) checkFeature(f *ir.Func, feature load.Feature) *ir.Stmt {
	fire := &ir.Stmt{Kind: ir.FireReal, Expr: ir.Constant(value.Float(1), logic.Float)}
	if feature.Value.Given() {
		fire.Expr = c.checkExpr(f, feature.Value, logic.Unknown())
	}
	if neverFires(fire.Expr) && feature.Bins == nil {
		c.diags.Warnf(feature.Name.Pos, "the feature %q cannot fire: its value is always false or zero", feature.Name.Value)
	}
	switch t := bare(fire.Expr.Type); {
	case t.Kind == logic.KindVector && feature.Bins == nil && !feature.Key.Given():
		fire.Kind = ir.FireVector
	case t.Is(logic.KindBool, logic.KindInt):
		fire.Expr = toFeatureValue(fire.Expr)
	case !t.Is(logic.KindFloat, logic.KindUnknown):
		c.diags.Errorf(feature.Value.At(1, 1), "a feature's value is a bool, a number or a plain vector, not %s; for a weight per value, write {key: ...}", t)
	}
	if feature.Bins != nil {
		fire.Kind = ir.FireBinned
	} else if feature.Key.Given() {
		fire.Kind, fire.Key = ir.FireKeyed, c.checkExpr(f, feature.Key, logic.Unknown())
		c.plainData(fire.Key.Type, feature.Key, "a feature's key")
	}
	return fire
}

// toFeatureValue converts to a float, and lets None through.
func toFeatureValue(e *ir.Expr) *ir.Expr {
	converted := ir.New(ir.ToFloat, logic.Float, e.Pos, e)
	if !e.Type.Is(logic.KindOptional) {
		return converted
	}
	none := ir.Constant(value.None, e.Type)
	return ir.New(ir.If, logic.Optional(logic.Float), e.Pos, ir.New(ir.Equal, logic.Bool, e.Pos, e, none), none, converted)
}

func neverFires(e *ir.Expr) bool {
	same := func(e *ir.Expr) bool { return e.Args[0].Op == ir.Variable && e.Args[0].Var == e.Args[1].Var }
	switch e.Op {
	case ir.Literal:
		return e.Word == 0 || e.Word == value.None
	case ir.And, ir.Multiply:
		return slices.ContainsFunc(e.Args, neverFires)
	case ir.Less, ir.Subtract:
		return same(e)
	case ir.Not:
		return e.Args[0].Op == ir.Equal && same(e.Args[0]) || e.Args[0].Op == ir.Literal && e.Args[0].Word == value.True
	}
	return false
}

func (c *checker) checkGlobal(t load.Templated, relation world.Relation) *ir.Func {
	all := func(kinds ...logic.Kind) bool {
		return !slices.ContainsFunc(relation.Args, func(arg logic.Field) bool { return !arg.Type.Is(append(kinds, logic.KindUnknown)...) })
	}
	switch {
	case relation.Result.Is(logic.KindEnum):
		c.diags.Errorf(t.Name.Pos, "global features count true instances, so %s must return bool", relation.Name)
	case t.Template == machine.Cycles && (len(relation.Args) != 2 || !all(logic.KindEntity)):
		c.diags.Errorf(t.Name.Pos, "cycles need a predicate of two entities")
	case t.Template == machine.Size && !all(logic.KindEntity, logic.KindBool, logic.KindEnum):
		c.diags.Errorf(t.Name.Pos, "size needs arguments that can be counted: entities, bools or enums")
	}
	if !t.Expr.Given() {
		return nil
	}
	params, result := slices.Clone(relation.Args), logic.Unknown()
	if t.Template == machine.Pairs {
		result = logic.Bool
		for _, arg := range relation.Args {
			params = append(params, logic.Field{Name: "other_" + arg.Name, Type: arg.Type})
		}
	}
	f := c.pureFunc(relation.Name+"_"+t.Name.Value, fmt.Sprintf("the global feature %q of %q", t.Name.Value, relation.Name), t.Name, params, result)
	f.Body = []*ir.Stmt{{Kind: ir.Return, Expr: c.checkExpr(f, t.Expr, result)}}
	if t.Template == machine.Pairs && neverFires(f.Body[0].Expr) {
		c.diags.Warnf(t.Name.Pos, "the feature %q cannot fire: its condition is always false", t.Name.Value)
	}
	return f
}

func (c *checker) checkDenotationFeatures() {
	for _, t := range c.Spec.Denotation {
		for _, name := range t.Functions {
			if g := c.globals[name.Value]; g == nil {
				c.diags.Errorf(name.Pos, "unknown function %q%s", name.Value, toolchain.Suggest(name.Value, c.globalNames()))
			} else if have := signature(g.Func, 0); !logic.Unify(have.Instantiate(), logic.Func(logic.Entity, logic.Bool)) {
				c.diags.Errorf(name.Pos, "type mismatch: expected func[entity, bool], found %s", have)
			}
		}
		feature := machine.DenotationFeature{
			Name: t.Name.Value, Template: t.Template, UpTo: t.UpTo, MinCount: t.MinCount, Functions: load.Strings(t.Functions),
		}
		c.Runtime.Denotation = append(c.Runtime.Denotation, feature)
		c.mean("denotation feature", t.Name, string(t.Template), fmt.Sprint(t.UpTo, t.MinCount), strings.Join(feature.Functions, " "))
	}
}

func (c *checker) checkWithout() {
	for _, name := range c.Spec.Without {
		if err := c.Runtime.CheckSwitch(name.Value); err != nil {
			c.diags.Errorf(name.Pos, "%v", err)
		}
	}
}
