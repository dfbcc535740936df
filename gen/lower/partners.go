package lower

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// In `any([link(x, y) and ... for y in entities])`, only a y that is linked to x can count. Where the
// links are known, a loop over just those takes time for each link, and not for each pair of entities.

// narrowed returns what the first of a comprehension's remaining clauses needs to range over.
func narrowed(fold *ir.Expr, clauses []ir.Clause) *ir.Expr {
	loop := clauses[0]
	var condition *ir.Expr
	switch {
	case loop.Expr.Op != ir.Entities:
		return loop.Expr
	case len(clauses) > 1 && clauses[1].Var == nil:
		condition = clauses[1].Expr
	case len(clauses) == 1 && fold.Op == ir.Any:
		condition = fold.Args[0]
	default:
		return loop.Expr
	}
	work := mostInspected
	partners := inspection{item: loop.Var, work: &work}.partners(condition)
	return cmp.Or(partners, loop.Expr)
}

// mostInspected bounds the expressions that are looked at for one loop, through any number of calls.
const mostInspected = 200

// inspection looks through a condition, and the functions that it calls, for the links that it needs.
type inspection struct {
	item *ir.Var
	// outer gives the loop's own variable for each parameter of the function in hand. It is nil in the loop itself.
	outer map[*ir.Var]*ir.Var
	work  *int
}

// variable returns the variable of the loop's function that e is, or nil.
func (in inspection) variable(e *ir.Expr) *ir.Var {
	if e.Op != ir.Variable {
		return nil
	}
	if in.outer == nil {
		return e.Var
	}
	return in.outer[e.Var]
}

// partners returns a set outside which the condition is false and makes no choice, or nil if it finds none.
func (in inspection) partners(condition *ir.Expr) *ir.Expr {
	*in.work--
	if *in.work < 0 {
		return nil
	}
	switch condition.Op {
	case ir.Read:
		return in.read(condition)
	case ir.Call:
		return in.call(condition)
	case ir.And:
		return in.conjunction(operandsOf(ir.And, condition))
	case ir.Or:
		left, right := in.partners(condition.Args[0]), in.partners(condition.Args[1])
		if left != nil && right != nil {
			return ir.New(ir.Union, left.Type, condition.Pos, left, right)
		}
	}
	return nil
}

// conjunction goes by the first operand that is not certain.
func (in inspection) conjunction(operands []*ir.Expr) *ir.Expr {
	i := slices.IndexFunc(operands, (*ir.Expr).Uncertain)
	if i < 0 {
		return nil
	}
	return in.partners(operands[i])
}

// read finds the partners that a read of a predicate of two entities needs, if one of them is the loop's item.
func (in inspection) read(e *ir.Expr) *ir.Expr {
	if len(e.Args) != 2 || !e.Args[0].Type.Is(logic.KindEntity) || !e.Args[1].Type.Is(logic.KindEntity) {
		return nil
	}
	for position := range e.Args {
		fixed := in.variable(e.Args[position])
		if fixed != nil && fixed != in.item && in.variable(e.Args[1-position]) == in.item {
			partners := ir.New(ir.Partners, logic.Set(logic.Entity), e.Pos, ir.Use(fixed))
			partners.Index, partners.Word = e.Index, value.Word(position)
			return partners
		}
	}
	return nil
}

// call looks into a function whose body is one expression.
func (in inspection) call(e *ir.Expr) *ir.Expr {
	body := e.Func.Body
	if len(body) != 1 || body[0].Kind != ir.Return || slices.ContainsFunc(e.Args, (*ir.Expr).Uncertain) {
		return nil
	}
	inner := inspection{item: in.item, outer: map[*ir.Var]*ir.Var{}, work: in.work}
	for i, param := range e.Func.Params {
		inner.outer[param] = in.variable(e.Args[i])
	}
	return inner.partners(body[0].Expr)
}
