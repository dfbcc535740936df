package recursion

// This file looks for what keeps a recursion from coming back to the same arguments.

import (
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
)

// neverRepeats reports whether some parameter, known by its name, moves one way round every cycle.
func neverRepeats(group []*ir.Func, calls []call) bool {
	for _, param := range group[0].Params {
		for _, op := range []ir.Op{ir.Subtract, ir.Add, ir.Concat} {
			if movesOneWay(calls, param.Name, op) {
				return true
			}
		}
	}
	return false
}

// movesOneWay reports whether each call keeps a parameter or steps it by op, and no cycle only keeps it.
func movesOneWay(calls []call, name string, op ir.Op) bool {
	var keeping []call
	for _, c := range calls {
		i := slices.IndexFunc(c.Func.Params, func(p *ir.Var) bool { return p.Name == name })
		if i < 0 || i >= len(c.Args) {
			return false
		}
		arg := plain(c.Args[i])
		if arg.Op == op && isStep(plain(arg.Args[1])) {
			arg = plain(arg.Args[0])
		} else {
			keeping = append(keeping, c)
		}
		if !isParameter(c.from, arg) || arg.Var.Name != name {
			return false
		}
	}
	return !slices.ContainsFunc(keeping, func(c call) bool { return path(keeping, c.Func, c.from) != nil })
}

// isStep reports whether e is a positive int, or a list with something in it.
func isStep(e *ir.Expr) bool {
	return e.Op == ir.Literal && e.Type.Is(logic.KindInt) && e.Word > 0 || e.Op == ir.Tuple && len(e.Args) > 0
}

// plain is e without any change of type.
func plain(e *ir.Expr) *ir.Expr {
	for e.Op == ir.Same {
		e = e.Args[0]
	}
	return e
}

// isParameter reports whether e is a parameter of f that still has the value it came with.
func isParameter(f *ir.Func, e *ir.Expr) bool {
	return e.Op == ir.Variable && slices.Contains(f.Params, e.Var) && assignments(f, e.Var) == 0
}

func assignments(f *ir.Func, v *ir.Var) (n int) {
	ir.WalkStmts(f.Body, func(s *ir.Stmt) {
		if s.Kind == ir.Assign && s.Var == v {
			n++
		}
	})
	return n
}

// mayEnd reports whether a call might be a step down something that has an end, such as a tree of facts.
// It errs toward yes, since the machine still catches a call that does come back.
func mayEnd(c call, group []*ir.Func) bool {
	unchanged := c.Func == c.from && len(c.Args) == len(c.from.Params)
	for i, arg := range c.Args {
		arg = plain(arg)
		if arg.Op != ir.Variable || assignments(c.from, arg.Var) > 0 {
			return true
		}
		unchanged = unchanged && arg.Var == c.from.Params[i]
	}
	if unchanged {
		return false
	}
	if slices.ContainsFunc(c.from.Params, func(p *ir.Var) bool { return p.Type.Is(logic.KindFunc) }) {
		return true // the function that it is given may be any order
	}
	consulted := consultedBy(c.from, group)
	if slices.ContainsFunc(consulted, readsRelation) {
		// Every link may hold, so only a certain order rules out a cycle.
		return slices.ContainsFunc(consulted, orders)
	}
	return slices.ContainsFunc(consulted, func(e *ir.Expr) bool { return orders(e) || tellsApart(e) })
}

// consultedBy lists the expressions of f, and of all that it calls outside its group.
func consultedBy(f *ir.Func, group []*ir.Func) (exprs []*ir.Expr) {
	funcs := []*ir.Func{f}
	for i := 0; i < len(funcs); i++ {
		ir.WalkExprs(funcs[i].Body, func(e *ir.Expr) {
			exprs = append(exprs, e)
			if e.Func != nil && !slices.Contains(group, e.Func) && !slices.Contains(funcs, e.Func) {
				funcs = append(funcs, e.Func)
			}
		})
	}
	return exprs
}

func readsRelation(e *ir.Expr) bool {
	entities := 0
	for _, arg := range e.Args {
		if arg.Type.Is(logic.KindEntity) {
			entities++
		}
	}
	return e.Op == ir.Read && entities > 1
}

// orders reports whether e can put one thing before another for certain.
func orders(e *ir.Expr) bool {
	switch e.Op {
	case ir.Fact, ir.In, ir.Range, ir.Index, ir.Field, ir.Difference:
		return true
	case ir.Less, ir.LessEqual:
		return e.Args[0].Op != ir.Literal && e.Args[1].Op != ir.Literal
	case ir.PairField, ir.Attribute, ir.EnvValue:
		return !e.Type.Is(logic.KindFloat) // a float orders only when it is compared with another
	}
	return e.Op == ir.NameOf || e.Op == ir.Named || e.Op == ir.Call && e.Func.Hook
}

// tellsApart reports whether e can treat one certain thing differently from another.
func tellsApart(e *ir.Expr) bool {
	return slices.Contains([]ir.Op{ir.Attribute, ir.PairField, ir.EnvValue, ir.Switch, ir.Less, ir.LessEqual}, e.Op)
}
