package check

// This file ends type inference.

import (
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

// settle fixes the type of every expression. Only then is it known what each ir.Domain ranges over.
func (c *checker) settle() {
	for _, f := range c.Funcs {
		ir.WalkExprs(f.Body, func(e *ir.Expr) {
			e.Type = e.Type.Settle()
			if e.Op == ir.Domain {
				c.resolveDomain(e)
			}
		})
	}
}

// resolveDomain rewrites an ir.Domain, in place, as an expression that lists the values.
func (c *checker) resolveDomain(e *ir.Expr) {
	t := e.Type.Elem
	declared := c.Domains[t.String()]
	switch {
	case declared != nil:
		e.Op = ir.Call
		e.Func = declared
	case t.Kind == logic.KindEntity:
		e.Op = ir.Entities
	case t.Is(logic.KindBool, logic.KindEnum):
		*e = *allValues(t)
	default:
		c.diags.Errorf(e.Pos, "this ranges over %s, for which the theory declares no domain", t)
	}
}
