package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen/check"
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
)

// run loads and checks a theory, given without its name.
func run(t *testing.T, source string) (*ir.Theory, diag.List) {
	t.Helper()
	var diags diag.List
	spec := load.Source(diag.NewFile("theory.yaml", "theory.yaml", "theory: t\n"+source), &diags)
	if spec == nil || diags.Failed() {
		t.Fatalf("the theory does not load:\n%s", diags)
	}
	theory := check.Theory(spec, &diags)
	return theory, diags.Sorted()
}

// sound is run for a theory that must have no error.
func sound(t *testing.T, source string) *ir.Theory {
	t.Helper()
	theory, diags := run(t, source)
	if diags.Failed() {
		t.Fatalf("want no error, got:\n%s", diags)
	}
	return theory
}

// onlyError returns the message for a theory that must have exactly one diagnostic, an error.
func onlyError(t *testing.T, source string) string {
	t.Helper()
	_, diags := run(t, source)
	if len(diags) != 1 || !diags.Failed() {
		t.Fatalf("want one error, got:\n%s", diags)
	}
	return diags[0].Message
}

// find returns the theory's own function with this name, or the first of several.
func find(t *testing.T, theory *ir.Theory, name string) *ir.Func {
	t.Helper()
	for _, f := range theory.Funcs {
		if f.Name == name && !f.Pos.File.Standard {
			return f
		}
	}
	t.Fatalf("there is no function %q", name)
	return nil
}

// withBody is a theory whose function f has an argument of each common type.
func withBody(returns, body string) string {
	return fmt.Sprintf(`
types: {hue: [red, green]}
predicates: {p: {args: {x: entity}}}
functions:
  same: {args: {x: T}, returns: T, body: x}
  f:
    args: {n: int, r: float, maybe: optional(int), ints: list(int), e: entity}
    returns: %q
    body: %q
`, returns, body)
}

var opNames = map[ir.Op]string{
	ir.Add: "add", ir.Any: "any", ir.Collect: "collect", ir.Concat: "concat", ir.Count: "count",
	ir.Difference: "difference", ir.Entities: "entities", ir.If: "if", ir.Less: "less", ir.Not: "not",
	ir.Present: "present", ir.Read: "read", ir.Same: "same_value", ir.ToFloat: "to_float", ir.ToSet: "to_set",
	ir.Tuple: "tuple",
}

// show spells an expression as operation(arguments; clauses), and a literal as its type.
func show(e *ir.Expr) string {
	name := opNames[e.Op]
	switch e.Op {
	case ir.Variable:
		return e.Var.Name
	case ir.Literal:
		return e.Type.String()
	case ir.Call:
		name = e.Func.Name
	case ir.Closure:
		name = "&" + e.Func.Name
	}
	var args []string
	for _, arg := range e.Args {
		args = append(args, show(arg))
	}
	text := strings.Join(args, ", ")
	for _, clause := range e.Clauses {
		if clause.Var == nil {
			text += "; if " + show(clause.Expr)
		} else {
			text += "; " + clause.Var.Name + " in " + show(clause.Expr)
		}
	}
	return name + "(" + text + ")"
}

// params spells a function's parameters with their types.
func params(f *ir.Func) string {
	var spelled []string
	for _, p := range f.Params {
		spelled = append(spelled, p.Name+" "+p.Type.String())
	}
	return strings.Join(spelled, ", ")
}

func TestTypesAreInferred(t *testing.T) {
	for expr, want := range map[string]string{
		"n // 2":                    "int",
		"n / 2":                     "float",
		"[n, r]":                    "list[float]",
		"n if p(e) else None":       "optional[int]",
		"maybe + 1":                 "int",
		"same(ints)":                "list[int]",
		"same(red)":                 "hue",
		"hue":                       "set[hue]",
		"[[k] for k in ints]":       "list[list[int]]",
		"lambda x: p(x)":            "func[entity, bool]",
		"lambda b: b.left":          "func[box, float]",
		"argmax(ints, lambda k: k)": "int",
		"[]":                        "list[entity]",
		"ints if p(e) else set([])": "set[int]",
	} {
		t.Run(expr, func(t *testing.T) {
			f := find(t, sound(t, withBody("bool", "v = "+expr+"\nTrue")), "f")
			if got := f.Body[0].Expr.Type.String(); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestConversionsAreExplicit(t *testing.T) {
	for _, c := range []struct{ returns, body, want string }{
		{"float", "n", "to_float(n)"},
		{"float", "1", "float"},
		{"float", "n + r", "add(to_float(n), r)"},
		{"float", "n + n", "to_float(add(n, n))"},
		{"float", "maybe", "to_float(present(maybe))"},
		{"optional[float]", "n", "same_value(to_float(n))"},
		{"set[int]", "ints", "to_set(ints)"},
		{"list[entity]", "entities", "entities()"},
		{"set[int]", "ints - ints", "difference(to_set(ints), to_set(ints))"},
		{"list[int]", "ints + ints", "concat(ints, ints)"},
		{"bool", "n >= r", "not(less(to_float(n), r))"},
		{"set[entity]", "p", "collect(item; item in entities(); if read(item))"},
		{"bool", "exists(p)", "any(bool; item in entities(); if read(item))"},
		{"int", "len([k for k in ints if k < n])", "count(k; k in ints; if less(k, n))"},
	} {
		t.Run(c.body+" as "+c.returns, func(t *testing.T) {
			f := find(t, sound(t, withBody(c.returns, c.body)), "f")
			if got := show(f.Body[0].Expr); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestALambdaTakesWhatItCapturesFirst(t *testing.T) {
	theory := sound(t, withBody("func[int, float]", "lambda k: r + k + n + r"))
	if got, want := show(find(t, theory, "f").Body[0].Expr), "&f_lambda(r, n)"; got != want {
		t.Errorf("the closure is %s, want %s", got, want)
	}
	if got, want := params(find(t, theory, "f_lambda")), "r float, n int, k int"; got != want {
		t.Errorf("the parameters are %s, want %s", got, want)
	}
}

func TestAnInnerLambdaCapturesThroughTheOuter(t *testing.T) {
	theory := sound(t, withBody("func[int, int, int]", "lambda a: lambda b: n + a + b"))
	if got, want := params(find(t, theory, "f_lambda")), "n int, a int"; got != want {
		t.Errorf("the outer lambda takes %s, want %s", got, want)
	}
	if got, want := params(find(t, theory, "f_lambda_lambda")), "n int, a int, b int"; got != want {
		t.Errorf("the inner lambda takes %s, want %s", got, want)
	}
}

func TestALambdaIsTypedByLaterArguments(t *testing.T) {
	theory := sound(t, `
types: {first: {size: int}, second: {size: float}}
functions:
  on: {args: {key: "func[T, U]", item: T}, returns: U, body: key(item)}
  f: {returns: float, body: "on(lambda x: x.size, second(1))"}
`)
	if got, want := params(find(t, theory, "f_lambda")), "x second"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStandardDefinitionsKeepTheirOwnNames(t *testing.T) {
	theory := sound(t, `
functions:
  argmax: {returns: int, body: "1"}
  f: {returns: int, body: "argmin([argmax], lambda k: k)"}
`)
	argmin := find(t, theory, "f").Body[0].Expr.Func
	if callee := argmin.Body[0].Expr.Func; callee.Name != "argmax" || !callee.Pos.File.Standard {
		t.Errorf("argmin calls %s at %s", callee.Name, callee.Pos)
	}
	if theory.Consts[theory.Runtime.Signature.Lookup("argmax")] != find(t, theory, "argmax") {
		t.Error("logical forms do not see the theory's own argmax")
	}
}

func TestOneMistakeGivesOneMessage(t *testing.T) {
	for name, source := range map[string]string{
		"name in arithmetic":     withBody("int", "nope + 1"),
		"name with a field":      withBody("int", "nope.size.more"),
		"name that is called":    withBody("bool", "nope(1, 2) and p(e)"),
		"name that is assigned":  withBody("int", "v = nope\nw = v\nlen(w)"),
		"name that is looped on": withBody("int", "sum([len(k) for k in nope])"),
		"mismatch":               withBody("float", "sqrt('a') + n"),
		"dropped return":         withBody("int", "return"),
		"type of a result":       withBody("nope", "n"),
		"type of an argument": `predicates:
  p: {args: {x: nope, y: entity}, global_features: {c: {template: cycles, lengths: [2]}}}`,
		"feature": "predicates: {p: {args: {x: entity}, features: {a: nope}}}",
	} {
		t.Run(name, func(t *testing.T) { onlyError(t, source) })
	}
}

func TestSuggestionsCanBeWritten(t *testing.T) {
	for body, want := range map[string]string{
		"std_sum_of":                       `unknown name "std_sum_of" (did you mean "sum_of"?)`,
		"std_argmaxes":                     `unknown name "std_argmaxes"`,
		"for each in ints:\n  pass\neach":  `unknown name "each"`,
		"len([1 for each in ints]) + each": `unknown name "each"`,
	} {
		t.Run(body, func(t *testing.T) {
			if got := onlyError(t, withBody("int", body)); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestARecordsFieldIsNotTheEnvironments(t *testing.T) {
	_, diags := run(t, `
environment: {pair: {gap: float}}
types: {pair: {gap: float}}
functions: {f: {args: {r: pair}, returns: float, body: r.gap}}
`)
	if len(diags) != 1 || diags[0].Message != `the field "gap" is never used` {
		t.Errorf("want a warning of the environment's field, got:\n%s", diags)
	}
}
