package check

// This file writes the operators of logical forms in the theory language, so that each has only one definition.

import (
	"fmt"
	"slices"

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

// optionalToFloat serves a plain int too, since a present value is the same word, optional or not.
const optionalToFloat = "None if a == None else float(a)"

// formOperators lists every operator. Each theory gets them all, since its forms are not known until run time.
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
		{"to float", "to_float", of(logic.Optional(logic.Int)), logic.Optional(logic.Float), optionalToFloat},
		{"to set", "to_set", of(list), logic.Set(item), "a"},
		{"float /", "float_divide", of(logic.Float, logic.Float), logic.Float, "a / b"},
	}
	return slices.Concat(operators, numberOperators(logic.Int), numberOperators(logic.Float))
}

// numberOperators lists the operators that ints and floats each have their own version of.
func numberOperators(number *logic.Type) []formOperator {
	return []formOperator{
		infix(number, "+", "plus", number),
		infix(number, "-", "minus", number),
		infix(number, "*", "times", number),
		infix(number, "<", "less", logic.Bool),
		infix(number, "<=", "less_equal", logic.Bool),
		infix(number, ">", "more", logic.Bool),
		infix(number, ">=", "more_equal", logic.Bool),
	}
}

func infix(operand *logic.Type, symbol, word string, result *logic.Type) formOperator {
	return formOperator{
		name:   operand.Name + " " + symbol,
		goName: operand.Name + "_" + word,
		args:   []*logic.Type{operand, operand},
		result: result,
		body:   "a " + symbol + " b",
	}
}

// declareOperators checks the operators like any other function.
func (c *checker) declareOperators() {
	paramNames := []string{"a", "b"}
	for _, operator := range formOperators() {
		code := standardCode(operator.body)
		var params []logic.Field
		for i, t := range operator.args {
			params = append(params, logic.Field{Name: paramNames[i], Type: t})
		}
		origin := fmt.Sprintf("the operator %q of logical forms", operator.name)
		f := c.newFunc(operator.goName+"_operator", origin, code.Pos, params, operator.result)
		f.Operator = operator.name
		c.checkBody(f, code)
	}
}

// standardCode is code that the checker writes. It sees none of the theory's own names.
func standardCode(source string) load.Text {
	file := diag.NewFile("", "", source)
	file.Standard = true
	return load.Text{Value: source, Pos: diag.Pos{File: file, Line: 1, Column: 1}}
}
