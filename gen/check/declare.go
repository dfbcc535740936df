package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

func (c *checker) newFunc(name, origin string, at diag.Pos, params []logic.Field, result *logic.Type) *ir.Func {
	f := &ir.Func{Name: name, Origin: origin, Pos: at, Result: result}
	for _, p := range params {
		f.Params = append(f.Params, &ir.Var{Name: p.Name, Type: p.Type})
	}
	c.Funcs = append(c.Funcs, f)
	return f
}

// Logical forms need these names as they are.
var reserved = []string{"choose", "entity", "entities", "count", "exists", "forall"}

func (c *checker) declare(name load.Text, kind string, params []logic.Field, result *logic.Type) *global {
	g := &global{Func: c.newFunc(name.Value, fmt.Sprintf("%s %q", kind, name.Value), name.Pos, params, result)}
	switch earlier := c.globals[name.Value]; {
	case !c.identifier(name):
	case slices.Contains(reserved, name.Value):
		c.diags.Errorf(name.Pos, "%q is built in; choose another name", name.Value)
	case earlier != nil && !earlier.Pos.File.Standard && !name.Pos.File.Standard:
		c.diags.Errorf(name.Pos, "%q is already declared at %s", name.Value, earlier.Pos)
	case name.Pos.File.Standard:
		// Standard definitions keep using each other when a theory takes one's name.
		c.globals["std "+name.Value] = g
		if earlier != nil {
			break
		}
		fallthrough
	default:
		c.globals[name.Value], c.ordered = g, append(c.ordered, g)
	}
	return g
}

// declareInline declares a name whose calls are one operation. Its function serves logical forms.
func (c *checker) declareInline(name load.Text, kind string, params []logic.Field, operation *ir.Expr) *global {
	g := c.declare(name, kind, params, operation.Type)
	g.Inline = operation
	body := *operation
	body.Pos = name.Pos
	for _, p := range g.Params {
		body.Args = append(body.Args, ir.Use(p))
	}
	g.Body = []*ir.Stmt{{Kind: ir.Return, Expr: &body}}
	return g
}

func (c *checker) declareEnvironment() {
	c.schema.Entity = c.inputs("entity", c.Spec.Entity, world.EntityKeys)
	c.schema.Pair = c.inputs("pair", c.Spec.Pair, world.PairKeys)
	c.schema.Values = c.inputs("values", c.Spec.Values, nil)
	for i, f := range c.schema.Pair {
		if !f.Type.Is(logic.KindOptional, logic.KindList, logic.KindSet) && hasKind(f.Type, logic.KindEntity) {
			c.diags.Errorf(c.Spec.Pair[i].Value.Pos, "a pair that is not listed has no entity to give; use optional[%s]", f.Type)
		}
	}
	for i, fact := range c.Spec.Facts {
		args := c.arguments(fact, "a fact's argument")
		c.schema.Facts = append(c.schema.Facts, world.Relation{Name: fact.Name.Value, Args: args, Result: logic.Bool})
		c.declareInline(fact.Name, "the fact", args, &ir.Expr{Op: ir.Fact, Type: logic.Bool, Index: i})
		c.mean("fact", fact.Name, spell(args))
	}
}

func (c *checker) arguments(relation load.Relation, what string) []logic.Field {
	args := c.fields(relation.Args, false)
	for i, arg := range args {
		c.plainData(arg.Type, relation.Args[i].Value, what)
	}
	return args
}

func (c *checker) inputs(owner string, bindings []load.Binding, builtIn []string) []logic.Field {
	fields := c.fields(bindings, false)
	for i, f := range fields {
		if slices.Contains(builtIn, strings.ToLower(f.Name)) {
			c.diags.Errorf(bindings[i].Name.Pos, "every %s has %q already", owner, f.Name)
		}
		if !bare(f.Type).Is(logic.KindVector) {
			c.plainData(f.Type, bindings[i].Value, "an environment's field")
		}
		c.mean(owner+" field", bindings[i].Name, f.Type.String())
	}
	return fields
}

// bare is t without optional around it.
func bare(t *logic.Type) *logic.Type {
	if t = t.Known(); t.Kind == logic.KindOptional {
		return t.Elem.Known()
	}
	return t
}

// The setting "without" has its own meaning for these.
var featureKinds = []string{"instance", "global", "denotation", "predicate", "prior", "lstm"}

func (c *checker) declareSwitches() {
	for i, name := range c.Spec.Switches {
		if slices.Contains(featureKinds, name.Value) {
			c.diags.Errorf(name.Pos, "%q already names something to go without; choose another name", name.Value)
		}
		g := c.declareInline(name, "the switch", nil, &ir.Expr{Op: ir.Switch, Type: logic.Bool, Index: i})
		g.helper = true
		c.Runtime.Switches = append(c.Runtime.Switches, name.Value)
	}
}

func (c *checker) declarePredicates() {
	for i, p := range c.Spec.Predicates {
		relation := world.Relation{Name: p.Name.Value, Args: c.arguments(p.Relation, "a predicate's argument"), Result: logic.Bool, Family: p.Family}
		if p.Returns.Given() {
			relation.Result = c.parseType(p.Returns, false)
		}
		if !relation.Result.Is(logic.KindBool, logic.KindEnum, logic.KindUnknown) || len(relation.Result.Values) == 1 {
			c.diags.Errorf(p.Returns.Pos, "a predicate returns bool or an enum of two or more values, not %s", relation.Result)
		}
		params := relation.Args
		if p.Family {
			params = append([]logic.Field{{Name: "word", Type: logic.String}}, params...)
		}
		g := c.declareInline(p.Name, "the predicate", params, &ir.Expr{Op: ir.Read, Type: relation.Result, Index: i})
		g.family, g.declared = p.Family, true
		c.schema.Predicates = append(c.schema.Predicates, relation)
		c.mean("predicate", p.Name, spell(relation.Args), relation.Result.String(), fmt.Sprint(p.Family))
		c.later(func() { c.checkFeatures(p, relation) })
	}
}

func (c *checker) declareFunctions() {
	for _, f := range c.Spec.Functions {
		params, result := c.fields(f.Args, !f.Go), c.parseType(f.Returns, !f.Go)
		g := c.declare(f.Name, "the function", params, result)
		g.Hook, g.helper, g.declared = f.Go, f.Helper, true
		c.mean("function", f.Name, spell(params), result.String(), outline(f.Body))
		if f.Go {
			c.plainData(result, f.Returns, "a Go function's result")
			for i, p := range params {
				c.plainData(p.Type, f.Args[i].Value, "a Go function's argument")
			}
		} else if f.Body.Given() {
			c.later(func() { c.checkBody(g.Func, f.Body) })
		}
	}
}

func (c *checker) declareDomains() {
	for _, d := range c.Spec.Domains {
		t := c.parseType(d.Name, false)
		if c.Domains[t.String()] != nil {
			c.diags.Errorf(d.Name.Pos, "%s has a domain already", t)
		}
		f := c.newFunc("domain of "+t.String(), "the domain of "+t.String(), d.Name.Pos, nil, logic.Set(t))
		c.Domains[t.String()] = f
		c.mean("domain", d.Name, outline(d.Value))
		if d.Value.Given() {
			c.later(func() { c.checkBody(f, d.Value) })
		}
	}
}

func signature(f *ir.Func, skip int) *logic.Type {
	var types []*logic.Type
	for _, p := range f.Params[skip:] {
		types = append(types, p.Type)
	}
	return logic.Func(append(types, f.Result)...)
}

// wordParams is 1 for a family, whose first parameter is its word.
func (g *global) wordParams() int {
	if g.family {
		return 1
	}
	return 0
}

// makeSignature lists what logical forms may use. Entries are placeholders until lowering.
func (c *checker) makeSignature() {
	var consts []*logic.Const
	for _, g := range c.ordered {
		if c.globals[g.Name] != g {
			continue
		}
		constant := &logic.Const{
			Name: g.Name, Type: signature(g.Func, g.wordParams()), Arity: len(g.Params) - g.wordParams(),
			Effect: g.Effect, Family: g.family, Helper: g.helper, Entry: 1,
		}
		consts, c.Consts[constant] = append(consts, constant), g.Func
	}
	for _, t := range c.Types {
		for ordinal, name := range t.Values {
			if len(c.values[name]) > 1 || c.globals[name] != nil || slices.Contains(reserved, name) {
				name = t.Name + "." + name
			}
			consts = append(consts, &logic.Const{Name: name, Type: t, Ordinal: ordinal})
		}
	}
	domains := map[string]*logic.Const{}
	for spelling, f := range c.Domains {
		domains[spelling] = &logic.Const{Effect: f.Effect, Entry: 1}
		c.Consts[domains[spelling]] = f
	}
	c.Runtime.Signature = logic.NewSignature(consts, domains)
}
