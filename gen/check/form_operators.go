package check

import (
	"fmt"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
)

// formOperator is a built-in operation of logical forms, written as a function.
type formOperator struct {
	// name is what the form compiler asks for, and goName begins the name of the Go method.
	name, goName string
	args         []*logic.Type
	result       *logic.Type
	// body calls the arguments a and b.
	body string
}

func formOperators() []formOperator {
	item := logic.Param("T")
	list := logic.List(item)
	of := func(types ...*logic.Type) []*logic.Type { return types }
	operators := []formOperator{
		{"not", "not", of(logic.Bool), logic.Bool, "not a"},
		{"==", "equal", of(item, item), logic.Bool, "a == b"},
		{"!=", "not_equal", of(item, item), logic.Bool, "a != b"},
		{"in", "in", of(item, list), logic.Bool, "a in b"},
		{"contains", "contains", of(list, item), logic.Bool, "b in a"},
		{"count", "count", of(list), logic.Int, "count(a)"},
		{"exists", "exists", of(list), logic.Bool, "exists(a)"},
		{"to float", "to_float", of(logic.Int), logic.Float, "a"},
		{"to set", "to_set", of(list), logic.Set(item), "a"},
		{"present", "present", of(logic.Optional(item)), item, "a"},
		{"float /", "float_divide", of(logic.Float, logic.Float), logic.Float, "a / b"},
	}
	for _, number := range of(logic.Int, logic.Float) {
		infix := func(symbol, word string, result *logic.Type) {
			operators = append(operators, formOperator{
				name:   number.Name + " " + symbol,
				goName: number.Name + "_" + word,
				args:   of(number, number),
				result: result,
				body:   "a " + symbol + " b",
			})
		}
		infix("+", "plus", number)
		infix("-", "minus", number)
		infix("*", "times", number)
		infix("<", "less", logic.Bool)
		infix("<=", "less_equal", logic.Bool)
		infix(">", "more", logic.Bool)
		infix(">=", "more_equal", logic.Bool)
	}
	return operators
}

// declareOperators checks the operators like any other function, so that their meaning is written only once.
func (c *checker) declareOperators() {
	for _, operator := range formOperators() {
		file := diag.NewFile("", "", operator.body)
		file.Standard = true
		body := load.Text{Value: operator.body, Pos: diag.Pos{File: file, Line: 1, Column: 1}}
		var params []logic.Field
		for i, t := range operator.args {
			params = append(params, logic.Field{Name: []string{"a", "b"}[i], Type: t})
		}
		origin := fmt.Sprintf("the operator %q of logical forms", operator.name)
		f := c.newFunc(operator.goName+"_operator", origin, body.Pos, params, operator.result)
		f.Operator = operator.name
		c.checkBody(f, body)
	}
}
