package check

// This file keeps the theory's top-level names: which are allowed, and what each one means.

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
)

// globalKind tells declarations apart. Its text is how messages call one.
type globalKind string

const (
	factKind      globalKind = "fact"
	functionKind  globalKind = "function"
	kindKind      globalKind = "kind"
	predicateKind globalKind = "predicate"
	recordKind    globalKind = "record"
	switchKind    globalKind = "switch"
)

// global is a name that bodies and logical forms can use.
type global struct {
	*ir.Func
	kind globalKind
	// family marks a predicate that is indexed by a word, as in category['mug'](x). The word is its first parameter.
	family bool
	// helper keeps it out of the forms that lexicon learning proposes.
	helper bool
	doc    string
}

// ownParams are the parameters that a call gives in parentheses: all but a family's word.
func (g *global) ownParams() []*ir.Var {
	if g.family {
		return g.Params[1:]
	}
	return g.Params
}

// ownType is g's type once it has its word, if it needs one.
func (g *global) ownType() *logic.Type { return funcType(g.ownParams(), g.Result) }

// funcType is the type of a function. With no parameters, that is the type of its result.
func funcType(params []*ir.Var, result *logic.Type) *logic.Type {
	var types []*logic.Type
	for _, p := range params {
		types = append(types, p.Type)
	}
	return logic.Func(append(types, result)...)
}

var (
	theoryName = regexp.MustCompile(`^\pL[\pL\pN_-]*$`)
	keywords   = slices.Concat(logic.Keywords, []string{"True", "False", "true", "false", "None"})
	// reserved lists the built-in names that a theory cannot take, since logical forms need them as they are.
	reserved = []string{"choose", "entity", "entities", "count", "exists", "forall"}
)

func (c *checker) checkTheoryName() {
	name := c.Spec.Name
	if name.Given() && !theoryName.MatchString(name.Value) {
		c.diags.Errorf(name.Pos, "a theory's name has letters, digits, _ and -, and starts with a letter")
	}
}

// checkName reports whether a declared name can be written in an expression, and gives an error if not.
func (c *checker) checkName(name load.Text) bool {
	if slices.Contains(keywords, name.Value) {
		c.diags.Errorf(name.Pos, "%q cannot be a name: it is a keyword; choose another", name.Value)
		return false
	}
	expr, _ := logic.ParseExpression(name.Value) // an error leaves no Ident
	ident, ok := expr.(*syntax.Ident)
	if !ok || ident.Name != name.Value {
		c.diags.Errorf(name.Pos, "%q cannot be a name: use letters, digits and _, and no digit first", name.Value)
		return false
	}
	return true
}

// newFunc adds a function with no body yet to the theory. origin is how messages and generated comments call it.
func (c *checker) newFunc(name, origin string, at diag.Pos, params []logic.Field, result *logic.Type) *ir.Func {
	f := &ir.Func{Name: name, Origin: origin, Pos: at, Result: result}
	for _, p := range params {
		f.Params = append(f.Params, &ir.Var{Name: p.Name, Type: p.Type})
	}
	c.Funcs = append(c.Funcs, f)
	return f
}

// newPureFunc is newFunc for a function that the runtime calls outside any execution.
func (c *checker) newPureFunc(name, origin string, at diag.Pos, params []logic.Field, result *logic.Type) *ir.Func {
	f := c.newFunc(name, origin, at, params, result)
	f.Pure = true
	return f
}

// declare makes a global. It does so even if the name is refused, so that the body is still checked.
func (c *checker) declare(name load.Text, kind globalKind, params []logic.Field, result *logic.Type) *global {
	origin := fmt.Sprintf("the %s %q", kind, name.Value)
	g := &global{Func: c.newFunc(name.Value, origin, name.Pos, params, result), kind: kind}
	if c.checkName(name) {
		c.enter(g)
	}
	return g
}

// enter binds g's name. A theory's own declaration wins over a standard one, whichever comes first.
func (c *checker) enter(g *global) {
	if slices.Contains(reserved, g.Name) {
		c.diags.Errorf(g.Pos, "%q is built in; choose another name", g.Name)
		return
	}
	earlier := c.globals[g.Name]
	if g.Pos.File.Standard {
		c.standard[g.Name] = g
		if earlier != nil || c.givesWayToType(g.Name) {
			return
		}
	}
	if earlier != nil && !earlier.Pos.File.Standard {
		c.diags.Errorf(g.Pos, "%q is already declared at %s", g.Name, earlier.Pos)
		return
	}
	c.globals[g.Name] = g
	c.ordered = append(c.ordered, g)
}

// grammarHelpers are the functions of std/core that the English grammar's forms use.
var grammarHelpers = []string{
	"the_one", "any_of", "all_of", "with_most", "with_least", "values_of", "mean_of", "which_of", "defined", "why",
}

// givesWayToType reports whether a grammar helper has the name of a type or an enum's value, which then keeps it.
func (c *checker) givesWayToType(name string) bool {
	return slices.Contains(grammarHelpers, name) && (c.types[name] != nil || c.enumsWith[name] != nil)
}

// declareInline declares a name whose calls are one operation.
// It gets a body too, for logical forms and for use as a function value.
func (c *checker) declareInline(name load.Text, kind globalKind, params []logic.Field, operation *ir.Expr) *global {
	g := c.declare(name, kind, params, operation.Type)
	g.Inline = operation
	var args []*ir.Expr
	for _, p := range g.Params {
		args = append(args, ir.Use(p))
	}
	g.Body = returning(callOf(g.Func, operation.Type, name.Pos, args))
	return g
}

// globalNames lists the globals and the enums' values, in no order.
func (c *checker) globalNames() []string {
	names := slices.Collect(maps.Keys(c.globals))
	return slices.AppendSeq(names, maps.Keys(c.enumsWith))
}
