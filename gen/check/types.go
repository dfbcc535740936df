package check

import (
	"errors"
	"maps"
	"regexp"
	"slices"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
)

func at(code load.Text, n syntax.Node) diag.Pos {
	start, _ := n.Span()
	return code.At(int(start.Line), int(start.Col))
}

// syntaxError reports an error of package logic within code, if there is one.
func (c *checker) syntaxError(code load.Text, err error) bool {
	if fault := (*logic.Error)(nil); errors.As(err, &fault) {
		c.diags.Errorf(code.At(fault.Line, fault.Column), "%s", fault.Message)
	} else if err != nil {
		c.diags.Errorf(code.At(1, 1), "%v", err)
	}
	return err != nil
}

var theoryName = regexp.MustCompile(`^\pL[\pL\pN_-]*$`)

func (c *checker) checkTheoryName() {
	if name := c.Spec.Name; name.Given() && !theoryName.MatchString(name.Value) {
		c.diags.Errorf(name.Pos, "a theory's name has letters, digits, _ and -, and starts with a letter")
	}
}

var keywords = slices.Concat(logic.Keywords, []string{"True", "False", "true", "false", "None"})

// identifier reports whether a declared name can be written in an expression.
func (c *checker) identifier(name load.Text) bool {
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

var typeParameter = regexp.MustCompile(`^[A-Z]$`)

func (c *checker) declareTypes() {
	c.types = map[string]*logic.Type{"id": logic.String}
	for _, t := range []*logic.Type{logic.Bool, logic.Int, logic.Float, logic.String, logic.Entity, logic.Vector, logic.Box} {
		c.types[t.Name] = t
	}
	var decls []load.TypeDecl
	for _, decl := range c.Spec.Types {
		name := decl.Name.Value
		if c.types[name] != nil || constructors[name] != nil || name == "func" || typeParameter.MatchString(name) {
			c.diags.Errorf(decl.Name.Pos, "there is already a type %q", name)
		} else if c.identifier(decl.Name) {
			t := logic.Record(name)
			if decl.Values != nil {
				t = c.declareEnum(decl)
			}
			c.types[name], c.Types, decls = t, append(c.Types, t), append(decls, decl)
		}
	}
	for i, t := range c.Types {
		fields := c.fields(decls[i].Fields, false)
		for j, f := range fields {
			if f.Type.Has(func(inner *logic.Type) bool { return inner == t }) {
				c.diags.Errorf(decls[i].Fields[j].Value.Pos, "the record %q cannot contain itself", t.Name)
				fields[j].Type = logic.Unknown()
			}
		}
		t.Fields = fields
		c.mean("type", decls[i].Name, append([]string{spell(fields)}, t.Values...)...)
	}
	for i, t := range c.Types {
		if t.Kind == logic.KindRecord {
			c.declareInline(decls[i].Name, "the record", t.Fields, &ir.Expr{Op: ir.Tuple, Type: t})
		}
	}
}

func (c *checker) declareEnum(decl load.TypeDecl) *logic.Type {
	t := logic.Enum(decl.Name.Value)
	for _, v := range decl.Values {
		if slices.Contains(t.Values, v.Value) {
			c.diags.Errorf(v.Pos, "repeated value %q", v.Value)
		} else if c.identifier(v) {
			t.Values, c.values[v.Value] = append(t.Values, v.Value), append(c.values[v.Value], t)
		}
	}
	return t
}

func (c *checker) fields(bindings []load.Binding, generic bool) (fields []logic.Field) {
	for _, b := range bindings {
		c.identifier(b.Name)
		fields = append(fields, logic.Field{Name: b.Name.Value, Type: c.parseType(b.Value, generic)})
	}
	return fields
}

// parseType reads a type. A faulty one is unknown, which fits everywhere.
func (c *checker) parseType(code load.Text, generic bool) *logic.Type {
	if !code.Given() {
		return logic.Unknown()
	}
	expr, err := logic.ParseExpression(code.Value)
	if c.syntaxError(code, err) {
		return logic.Unknown()
	}
	return c.typeOf(code, expr, generic)
}

var constructors = map[string]func(*logic.Type) *logic.Type{"list": logic.List, "set": logic.Set, "optional": logic.Optional}

func (c *checker) typeOf(code load.Text, expr syntax.Expr, generic bool) *logic.Type {
	head, parts := expr, []syntax.Expr(nil)
	switch e := expr.(type) {
	case *syntax.CallExpr:
		head, parts = e.Fn, e.Args
	case *syntax.IndexExpr:
		head, parts = e.X, []syntax.Expr{e.Y}
		if tuple, ok := e.Y.(*syntax.TupleExpr); ok {
			parts = tuple.List
		}
	}
	args := make([]*logic.Type, len(parts))
	for i, part := range parts {
		args[i] = c.typeOf(code, part, generic)
	}
	name := ""
	if ident, ok := head.(*syntax.Ident); ok {
		name = ident.Name
	}
	switch {
	case name == "":
		c.diags.Errorf(at(code, expr), "expected a type, such as entity or set[entity]")
	case name == "func" && len(args) >= 2:
		return logic.Func(args...)
	case name == "func":
		c.diags.Errorf(at(code, expr), "a function type lists its arguments and then its result, as in func[entity, bool]")
	case name == "optional" && len(args) == 1 && args[0].Is(logic.KindOptional):
		return args[0]
	case constructors[name] != nil && len(args) == 1:
		return constructors[name](args[0])
	case constructors[name] != nil:
		c.diags.Errorf(at(code, expr), "%s takes one type, as in %s[entity]", name, name)
	case c.types[name] == nil && !typeParameter.MatchString(name):
		known := slices.AppendSeq(slices.Collect(maps.Keys(c.types)), maps.Keys(constructors))
		c.diags.Errorf(at(code, expr), "unknown type %q%s", name, toolchain.Suggest(name, known))
	case head != expr:
		c.diags.Errorf(at(code, expr), "the type %s takes no arguments", name)
	case c.types[name] != nil:
		c.used["type "+name] = true
		return c.types[name]
	case generic:
		return logic.Param(name)
	default:
		c.diags.Errorf(at(code, expr), "only a function with a body can have a type parameter such as %s", name)
	}
	return logic.Unknown()
}

func hasKind(t *logic.Type, kinds ...logic.Kind) bool {
	return t.Has(func(inner *logic.Type) bool { return inner.Is(kinds...) })
}

// plainData reports an error unless t can be written in a file or passed to Go.
func (c *checker) plainData(t *logic.Type, where load.Text, what string) {
	if hasKind(t, logic.KindFunc, logic.KindVector) {
		c.diags.Errorf(where.Pos, "%s cannot have the type %s", what, t)
	}
}
