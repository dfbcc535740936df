package check

// This file declares enums and records, and reads types as a theory writes them.

import (
	"maps"
	"regexp"
	"slices"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// genericity says whether a written type may have type parameters.
type genericity bool

const (
	concrete genericity = false
	generic  genericity = true
)

// typeParameter matches the name of a type parameter, which needs no declaration.
var typeParameter = regexp.MustCompile(`^[A-Z]$`)

// constructors holds the types that take exactly one other.
var constructors = map[string]func(*logic.Type) *logic.Type{
	"list":     logic.List,
	"set":      logic.Set,
	"optional": logic.Optional,
}

// builtinTypes returns a new table of the types that need no declaration. id is another name for string.
func builtinTypes() map[string]*logic.Type {
	types := map[string]*logic.Type{"id": logic.String}
	named := []*logic.Type{logic.Bool, logic.Int, logic.Float, logic.String, logic.Entity, logic.Vector, logic.Box}
	for _, t := range named {
		types[t.Name] = t
	}
	return types
}

// declareTypes names every type before it reads any field, so that records may use each other in any order.
func (c *checker) declareTypes() {
	var accepted []load.TypeDecl // in step with c.Types
	for _, decl := range c.Spec.Types {
		if !c.checkTypeName(decl.Name) {
			continue
		}
		t := logic.Record(decl.Name.Value)
		if decl.Values != nil {
			t = c.declareEnum(decl)
		}
		c.types[t.Name] = t
		c.Types = append(c.Types, t)
		accepted = append(accepted, decl)
	}
	for i, t := range c.Types {
		t.Fields = c.recordFields(t, accepted[i].Fields)
		parts := append([]string{spellFields(t.Fields)}, t.Values...)
		c.recordMeaning("type", accepted[i].Name, parts...)
	}
	// A record's name is also the function that builds one.
	for i, t := range c.Types {
		if t.Kind == logic.KindRecord {
			c.declareInline(accepted[i].Name, recordKind, t.Fields, &ir.Expr{Op: ir.Tuple, Type: t})
		}
	}
}

// checkTypeName reports whether a new type can have this name, and gives an error if not.
func (c *checker) checkTypeName(text load.Text) bool {
	name := text.Value
	if c.types[name] != nil || constructors[name] != nil || name == "func" || typeParameter.MatchString(name) {
		c.diags.Errorf(text.Pos, "there is already a type %q", name)
		return false
	}
	return c.checkName(text)
}

// declareEnum makes an enum of the values that are sound. Different enums may have a value of the same name.
func (c *checker) declareEnum(decl load.TypeDecl) *logic.Type {
	t := logic.Enum(decl.Name.Value)
	for _, v := range decl.Values {
		if slices.Contains(t.Values, v.Value) {
			c.diags.Errorf(v.Pos, "repeated value %q", v.Value)
			continue
		}
		if c.checkName(v) {
			t.Values = append(t.Values, v.Value)
			c.enumsWith[v.Value] = append(c.enumsWith[v.Value], t)
		}
	}
	return t
}

// recordFields types a record's fields. One that leads back to the record is cut, so that every type is finite.
func (c *checker) recordFields(record *logic.Type, bindings []load.Binding) []logic.Field {
	fields := c.parseFields(bindings, concrete)
	for i, f := range fields {
		if f.Type.Has(func(inner *logic.Type) bool { return inner == record }) {
			c.diags.Errorf(bindings[i].Value.Pos, "the record %q cannot contain itself", record.Name)
			fields[i].Type = logic.Unknown()
		}
	}
	return fields
}

// parseFields reads names with their types. It gives one field for each binding, however faulty.
func (c *checker) parseFields(bindings []load.Binding, allowed genericity) []logic.Field {
	var fields []logic.Field
	for _, b := range bindings {
		c.checkName(b.Name)
		fields = append(fields, logic.Field{Name: b.Name.Value, Type: c.parseType(b.Value, allowed)})
	}
	return fields
}

// parseType reads a type. A missing or faulty one is unknown, which fits everywhere.
func (c *checker) parseType(code load.Text, allowed genericity) *logic.Type {
	if !code.Given() {
		return logic.Unknown()
	}
	expr, err := logic.ParseExpression(code.Value)
	if err != nil {
		c.reportIn(code, err)
		return logic.Unknown()
	}
	return c.typeOf(code, expr, allowed)
}

// typeOf is the type that expr, a part of code, spells.
func (c *checker) typeOf(code load.Text, expr syntax.Expr, allowed genericity) *logic.Type {
	head, parts := splitType(expr)
	args := make([]*logic.Type, len(parts))
	for i, part := range parts {
		args[i] = c.typeOf(code, part, allowed)
	}
	at := startOf(code, expr)
	name := identName(head)
	switch {
	case name == "":
		c.diags.Errorf(at, "expected a type, such as entity or set[entity]")
	case name == "func" && len(args) >= 2:
		return logic.Func(args...)
	case name == "func":
		c.diags.Errorf(at, "a function type lists its arguments and then its result, as in func[entity, bool]")
	case name == "optional" && len(args) == 1 && args[0].Is(logic.KindOptional):
		return args[0] // there is only one None
	case constructors[name] != nil && len(args) == 1:
		return constructors[name](args[0])
	case constructors[name] != nil:
		c.diags.Errorf(at, "%s takes one type, as in %s[entity]", name, name)
	case c.types[name] == nil && c.isKind(name):
		c.diags.Errorf(at,
			"only an argument of a predicate or a fact can have the kind %s as its type; write entity", name)
	case c.types[name] == nil && !typeParameter.MatchString(name):
		known := slices.AppendSeq(slices.Collect(maps.Keys(c.types)), maps.Keys(constructors))
		c.diags.Errorf(at, "unknown type %q%s", name, toolchain.Suggest(name, known))
	case head != expr:
		c.diags.Errorf(at, "the type %s takes no arguments", name)
	case c.types[name] != nil:
		c.usedTypes[name] = true
		return c.types[name]
	case allowed == generic:
		return logic.Param(name)
	default:
		c.diags.Errorf(at, "only a function with a body can have a type parameter such as %s", name)
	}
	return logic.Unknown()
}

// splitType takes apart set[entity], or set(entity), which needs no quotes within YAML's braces.
// Anything else is its own head.
func splitType(expr syntax.Expr) (head syntax.Expr, args []syntax.Expr) {
	switch e := expr.(type) {
	case *syntax.CallExpr:
		return e.Fn, e.Args
	case *syntax.IndexExpr:
		if tuple, ok := e.Y.(*syntax.TupleExpr); ok {
			return e.X, tuple.List
		}
		return e.X, []syntax.Expr{e.Y}
	}
	return expr, nil
}

// checkPlainData gives an error unless t can be written in a file or passed to Go.
func (c *checker) checkPlainData(t *logic.Type, where load.Text, what string) {
	if hasKind(t, logic.KindFunc, logic.KindVector) {
		c.diags.Errorf(where.Pos, "%s cannot have the type %s", what, t)
	}
}

// hasKind reports whether t, or a type within it, has one of the kinds.
func hasKind(t *logic.Type, kinds ...logic.Kind) bool {
	return t.Has(func(inner *logic.Type) bool { return inner.Is(kinds...) })
}

// bare is t without optional around it.
func bare(t *logic.Type) *logic.Type {
	t = t.Known()
	if t.Kind == logic.KindOptional {
		return t.Elem.Known()
	}
	return t
}

// elemOf is the type of a collection's items, or a new unknown if t is no collection.
func elemOf(t *logic.Type) *logic.Type {
	if t.IsCollection() {
		return t.Known().Elem
	}
	return logic.Unknown()
}

// fieldIndex is the place of the field with this name, or -1.
func fieldIndex(fields []logic.Field, name string) int {
	return slices.IndexFunc(fields, func(f logic.Field) bool { return f.Name == name })
}

func fieldNames(fields []logic.Field) []string {
	var names []string
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}
