package check

// This file declares the environment, switches, predicates, functions and domains. Their code is checked later.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// inputOwner is a section of the environment that has fields. Its text is the section's key.
type inputOwner string

const (
	entityOwner inputOwner = "entity"
	pairOwner   inputOwner = "pair"
	valuesOwner inputOwner = "values"
)

// input names a field of the environment.
type input struct {
	owner inputOwner
	name  string
}

func (c *checker) declareEnvironment() {
	c.schema.Entity = c.declareInputs(entityOwner, c.Spec.Entity, world.EntityKeys)
	c.schema.Pair = c.declareInputs(pairOwner, c.Spec.Pair, world.PairKeys)
	c.schema.Values = c.declareInputs(valuesOwner, c.Spec.Values, nil)
	c.declareKinds()
	c.checkPairDefaults()
	c.declareFacts()
}

// declareInputs types one section's fields. builtIn lists the keys that its objects have in every environment.
func (c *checker) declareInputs(owner inputOwner, bindings []load.Binding, builtIn []string) []logic.Field {
	fields := c.parseFields(bindings, concrete)
	for i, f := range fields {
		if slices.Contains(builtIn, strings.ToLower(f.Name)) {
			c.diags.Errorf(bindings[i].Name.Pos, "every %s has %q already", owner, f.Name)
		}
		if !bare(f.Type).Is(logic.KindVector) {
			c.checkPlainData(f.Type, bindings[i].Value, "an environment's field")
		}
		c.recordMeaning(string(owner)+" field", bindings[i].Name, f.Type.String())
	}
	return fields
}

// checkPairDefaults makes sure that each field has a value for a pair that an environment leaves out.
func (c *checker) checkPairDefaults() {
	for i, f := range c.schema.Pair {
		canBeEmpty := f.Type.Is(logic.KindOptional, logic.KindList, logic.KindSet)
		if !canBeEmpty && hasKind(f.Type, logic.KindEntity) {
			c.diags.Errorf(c.Spec.Pair[i].Value.Pos,
				"a pair that is not listed has no entity to give; use optional[%s]", f.Type)
		}
	}
}

func (c *checker) declareFacts() {
	for i, fact := range c.Spec.Facts {
		args := c.relationArgs(fact, "a fact's argument")
		relation := world.Relation{Name: fact.Name.Value, Args: args, Kinds: c.argKinds(fact), Result: logic.Bool}
		c.schema.Facts = append(c.schema.Facts, relation)
		c.declareInline(fact.Name, factKind, args, &ir.Expr{Op: ir.Fact, Type: logic.Bool, Index: i})
		c.recordMeaning("fact", fact.Name, spellFields(args))
	}
}

// relationArgs types the arguments of a fact or a predicate. what is how an error calls one.
func (c *checker) relationArgs(relation load.Relation, what string) []logic.Field {
	bindings := slices.Clone(relation.Args)
	for i, kind := range c.argKinds(relation) {
		if kind != "" {
			bindings[i].Value.Value = logic.Entity.Name
		}
	}
	args := c.parseFields(bindings, concrete)
	for i, arg := range args {
		c.checkPlainData(arg.Type, relation.Args[i].Value, what)
	}
	return args
}

// featureKinds cannot name a switch, since the setting "without" has its own meaning for them.
var featureKinds = []string{"instance", "global", "denotation", "predicate", "prior", "lstm"}

// declareSwitches makes each switch a bool that is true unless the settings go without it.
func (c *checker) declareSwitches() {
	for i, name := range c.Spec.Switches {
		if slices.Contains(featureKinds, name.Value) {
			c.diags.Errorf(name.Pos, "%q already names something to go without; choose another name", name.Value)
		}
		g := c.declareInline(name, switchKind, nil, &ir.Expr{Op: ir.Switch, Type: logic.Bool, Index: i})
		g.helper = true
		c.Runtime.Switches = append(c.Runtime.Switches, name.Value)
	}
}

// declarePredicates makes each predicate a global that reads it by its index in the schema.
func (c *checker) declarePredicates() {
	for i, p := range c.Spec.Predicates {
		args := c.relationArgs(p.Relation, "a predicate's argument")
		result := c.predicateResult(p)
		relation := world.Relation{Name: p.Name.Value, Args: args, Result: result, Family: p.Family}
		relation.Kinds = c.argKinds(p.Relation)
		relation.OneOf = describeOneOf(p.OneOf)
		if c.isGuarded(p) && result.Is(logic.KindEnum) {
			result = logic.Optional(result)
		}
		c.schema.Predicates = append(c.schema.Predicates, relation)

		params := args
		if p.Family {
			params = append([]logic.Field{{Name: "word", Type: logic.String}}, args...)
		}
		g := c.declareInline(p.Name, predicateKind, params, &ir.Expr{Op: ir.Read, Type: result, Index: i})
		g.family = p.Family
		g.doc = strings.TrimSpace(p.Doc.Value)
		c.recordMeaning("predicate", p.Name, spellFields(args), result.String(), fmt.Sprint(p.Family))
		c.later(func() { c.checkFeatures(p, relation) })
	}
}

// predicateResult is the type of the values that an instance chooses among.
func (c *checker) predicateResult(p load.Predicate) *logic.Type {
	if p.OneOf != nil {
		return c.classResult(p)
	}
	if !p.Returns.Given() {
		return logic.Bool
	}
	result := c.parseType(p.Returns, concrete)
	if !result.Is(logic.KindBool, logic.KindEnum, logic.KindUnknown) || len(result.Values) == 1 {
		c.diags.Errorf(p.Returns.Pos, "a predicate returns bool or an enum of two or more values, not %s", result)
	}
	return result
}

// declareFunctions declares functions with bodies and those written in Go. The latter cannot be generic,
// and take and give only plain data, since the generated package has to declare a Go signature for each.
func (c *checker) declareFunctions() {
	for _, f := range c.Spec.Functions {
		allowed := generic
		if f.Go {
			allowed = concrete
		}
		params := c.parseFields(f.Args, allowed)
		result := c.parseType(f.Returns, allowed)
		g := c.declare(f.Name, functionKind, params, result)
		g.Hook = f.Go
		g.helper = f.Helper
		g.doc = strings.TrimSpace(f.Doc.Value)
		c.recordMeaning("function", f.Name, spellFields(params), result.String(), outline(f.Body))

		switch {
		case f.Go:
			c.checkPlainData(result, f.Returns, "a Go function's result")
			for i, p := range params {
				c.checkPlainData(p.Type, f.Args[i].Value, "a Go function's argument")
			}
		case f.Body.Given():
			c.later(func() { c.checkBody(g.Func, f.Body) })
		}
	}
}

// declareDomains makes a function for each type whose values the theory lists.
func (c *checker) declareDomains() {
	for _, d := range c.Spec.Domains {
		t := c.parseType(d.Name, concrete)
		spelling := t.String()
		if c.Domains[spelling] != nil {
			c.diags.Errorf(d.Name.Pos, "%s has a domain already", t)
		}
		f := c.newFunc("domain of "+spelling, "the domain of "+spelling, d.Name.Pos, nil, logic.Set(t))
		c.Domains[spelling] = f
		c.recordMeaning("domain", d.Name, outline(d.Value))
		if d.Value.Given() {
			c.later(func() { c.checkBody(f, d.Value) })
		}
	}
}
