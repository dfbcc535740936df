package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
)

// comparisons has the operator of each comparison, and opposites that of its negation.
var (
	comparisons = map[ir.Op]string{ir.Equal: "==", ir.Less: "<", ir.LessEqual: "<="}
	opposites   = map[ir.Op]string{ir.Equal: "!=", ir.Less: ">=", ir.LessEqual: ">"}
)

// condition writes e, or its negation, as a Go bool. A negation is pushed inward as far as it goes.
func (f *function) condition(e *ir.Expr, negated bool) code {
	e, negated = withoutNot(e, negated)
	switch e.Op {
	case ir.Literal:
		return constant(asBool, jen.Lit(e.Word.Bool() != negated))
	case ir.And, ir.Or:
		c := chain{function: f, operator: connective(e, negated), seen: map[string]bool{}}
		c.add(e, negated)
		return c.written
	case ir.Equal, ir.Less, ir.LessEqual:
		operator := comparisons[e.Op]
		if negated {
			operator = opposites[e.Op]
		}
		left, right := f.compared(e)
		return binary(asBool, left, operator, right)
	}
	c := f.as(e, asBool)
	if negated {
		return code{Statement: jen.Op("!").Add(c.atLeast(precedenceUnary)), repr: asBool, precedence: precedenceUnary}
	}
	return c
}

// compared writes a comparison's operands alike. Equal values are equal words, so any can be compared as words.
func (f *function) compared(e *ir.Expr) (left, right code) {
	r := reprOf(e.Args[0].Type)
	if r != reprOf(e.Args[1].Type) {
		r = asWord
	}
	return f.as(e.Args[0], r), f.as(e.Args[1], r)
}

// withoutNot strips the negations from e, and the conversions that leave a bool as it is.
func withoutNot(e *ir.Expr, negated bool) (*ir.Expr, bool) {
	for e = unwrapped(e); e.Op == ir.Not; e = unwrapped(e.Args[0]) {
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
// constants, and go vet rejects both. Such an operand goes through a call, which vet does not look into.
type chain struct {
	*function
	operator string
	written  code
	// width is the length of the line so far.
	width int
	// seen has the operands so far, and what they compare with a constant, as Go.
	seen map[string]bool
}

// chainWidth is the length past which a chain goes on to another line.
const chainWidth = 90

func (c *chain) add(e *ir.Expr, negated bool) {
	e, negated = withoutNot(e, negated)
	if connective(e, negated) == c.operator {
		c.add(e.Args[0], negated)
		c.add(e.Args[1], negated)
		return
	}
	operand := c.condition(e, negated)
	spelling := spell(operand)
	if c.repeats(spelling, c.pinned(e, negated)) {
		operand = operand.as(asWord).as(asBool)
	}
	c.width += len(spelling)
	if c.written.Statement == nil {
		c.written = operand
		return
	}
	if c.width > chainWidth {
		c.width = len(spelling)
		onNextLine := jen.Line().Add(operand.atLeast(precedences[c.operator] + 1))
		operand = code{Statement: onNextLine, precedence: precedencePrimary, constant: operand.constant}
	}
	c.written = binary(asBool, c.written, c.operator, operand)
}

// repeats notes some keys, and reports whether any has come before.
func (c *chain) repeats(keys ...string) (repeated bool) {
	for _, key := range keys {
		repeated = repeated || key != "" && c.seen[key]
		c.seen[key] = true
	}
	return repeated
}

// pinned spells what an operand compares with a constant: by == in a chain of &&, or by != in a chain of ||.
func (c *chain) pinned(e *ir.Expr, negated bool) string {
	if e.Op != ir.Equal || negated != (c.operator == "||") {
		return ""
	}
	left, right := c.compared(e)
	switch {
	case right.constant:
		return "pinned " + spell(left)
	case left.constant:
		return "pinned " + spell(right)
	}
	return ""
}

// spell returns an expression's text, to compare it with another's. It is not formatted, which would be slow.
func spell(c code) string {
	file := jen.NewFile("p")
	file.NoFormat = true
	file.Add(c.Statement)
	var text strings.Builder
	_ = file.Render(&text) // only formatting or the writer can fail
	return strings.Join(strings.Fields(text.String()[strings.LastIndex(text.String(), "\n\n")+1:]), "")
}
