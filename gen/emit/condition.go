package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/value"
)

// comparisons has each comparison, and its negation.
var comparisons = map[ir.Op][2]string{ir.Equal: {"==", "!="}, ir.Less: {"<", ">="}, ir.LessEqual: {"<=", ">"}}

// test writes e, or its negation, as a Go bool.
func (f *function) test(e *ir.Expr, negated bool) *jen.Statement {
	e, negated = withoutNot(e, negated)
	not := jen.Null()
	side := 0
	if negated {
		not = jen.Op("!")
		side = 1
	}
	switch e.Op {
	case ir.Literal:
		return jen.Lit(e.Word == value.True != negated)
	case ir.And, ir.Or:
		c := chain{function: f, operator: connective(e, negated), seen: map[string]bool{}}
		return c.write(e, negated)
	case ir.Equal, ir.Less, ir.LessEqual:
		return f.word(e.Args[0]).Op(comparisons[e.Op][side]).Add(f.word(e.Args[1]))
	case ir.In:
		return not.Add(m("Contains", f.word(e.Args[1]), f.word(e.Args[0])))
	case ir.Switch:
		return not.Add(m("Switch", jen.Lit(e.Index)))
	case ir.Eager:
		return not.Add(jen.Id("m").Dot("Policy").Dot("EagerBodies"))
	case ir.Fact:
		return not.Add(env().Dot("Holds").Call(f.words(e.Args, jen.Id(f.facts[e.Index]))...))
	}
	return f.word(e).Op("==").Add(rt([...]string{"value.True", "value.False"}[side]))
}

func withoutNot(e *ir.Expr, negated bool) (*ir.Expr, bool) {
	for e.Op == ir.Not {
		e = e.Args[0]
		negated = !negated
	}
	return e, negated
}

// connective is Go's operator for e or its negation, or "" if e is neither "and" nor "or".
func connective(e *ir.Expr, negated bool) string {
	switch {
	case e.Op != ir.And && e.Op != ir.Or:
		return ""
	case e.Op == ir.And != negated:
		return "&&"
	}
	return "||"
}

// chain writes operands that one operator joins. A theory may repeat an operand, or ask that one thing equal two
// constants, and go vet rejects both. Such an operand goes through value.Bool, which vet does not look into.
type chain struct {
	*function
	operator string
	// seen has the operands so far, and what they compare with a constant, as Go.
	seen map[string]bool
}

func (c chain) write(e *ir.Expr, negated bool) *jen.Statement {
	e, negated = withoutNot(e, negated)
	if connective(e, negated) == c.operator {
		left := c.write(e.Args[0], negated)
		return jen.Parens(left.Op(c.operator).Add(c.write(e.Args[1], negated)))
	}
	operand := c.test(e, negated)
	keys := []string{operand.GoString()}
	subject := c.pinned(e, negated)
	if subject != nil {
		keys = append(keys, "pinned "+c.word(subject).GoString())
	}
	suspect := slices.ContainsFunc(keys, func(key string) bool { return c.seen[key] })
	for _, key := range keys {
		c.seen[key] = true
	}
	if suspect {
		return rt("value.Bool").Call(operand).Op("==").Add(rt("value.True"))
	}
	return operand
}

// pinned returns what an operand compares with a constant: by == in a chain of &&, or by != in a chain of ||.
func (c chain) pinned(e *ir.Expr, negated bool) *ir.Expr {
	switch e.Op {
	case ir.Literal, ir.And, ir.Or, ir.Less, ir.LessEqual, ir.In, ir.Fact, ir.Switch, ir.Eager:
		return nil
	case ir.Equal:
		switch {
		case negated != (c.operator == "||"):
		case isConstant(e.Args[1]):
			return e.Args[0]
		case isConstant(e.Args[0]):
			return e.Args[1]
		}
		return nil
	}
	if c.operator == "&&" { // any other bool is written as a comparison with True or False
		return e
	}
	return nil
}
