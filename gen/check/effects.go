package check

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// settle ends inference, and finds the domain of each type that a body ranges over.
func (c *checker) settle() {
	for _, f := range c.Funcs {
		ir.WalkExprs(f.Body, func(e *ir.Expr) {
			if e.Type = e.Type.Settle(); e.Op != ir.Domain {
				return
			}
			switch t := e.Type.Elem; {
			case c.Domains[t.String()] != nil:
				e.Op, e.Func = ir.Call, c.Domains[t.String()]
			case t.Kind == logic.KindEntity:
				e.Op = ir.Entities
			case t.Is(logic.KindBool, logic.KindEnum):
				*e = *allValues(t)
			default:
				c.diags.Errorf(e.Pos, "this ranges over %s, for which the theory declares no domain", t)
			}
		})
	}
}

func allValues(t *logic.Type) *ir.Expr {
	list := &ir.Expr{Op: ir.Tuple, Type: logic.Set(t)}
	for i := range t.ValueNames() {
		list.Args = append(list.Args, ir.Constant(value.Word(i), t))
	}
	return list
}

// findEffects visits callees before their callers. A function value's effect is
// charged to whoever names it, since that is who can pass it on.
func (c *checker) findEffects() {
	calls, index := simple.NewDirectedGraph(), map[*ir.Func]simple.Node{}
	for i, f := range c.Funcs {
		index[f] = simple.Node(i)
		calls.AddNode(index[f])
	}
	for _, f := range c.Funcs {
		ir.WalkExprs(f.Body, func(e *ir.Expr) {
			if e.Func == f {
				f.Recursive = true
			} else if e.Func != nil {
				calls.SetEdge(calls.NewEdge(index[f], index[e.Func]))
			}
		})
	}
	for _, component := range topo.TarjanSCC(calls) {
		for changed := true; changed; {
			changed = false
			for _, n := range component {
				f := c.Funcs[n.ID()]
				effect, resumable := f.Effect, f.Resumable
				if ir.Holds(f.Body, func(s *ir.Stmt) bool { return s.Kind == ir.Fail }) {
					f.Effect, f.Resumable = f.Effect|logic.Fails, true
				}
				ir.WalkExprs(f.Body, func(e *ir.Expr) { f.Effect, f.Resumable = f.Effect|e.Effect(), f.Resumable || e.Suspends() })
				f.Recursive = f.Recursive || len(component) > 1
				changed = changed || f.Recursive && (effect != f.Effect || resumable != f.Resumable)
			}
		}
	}
	for _, f := range c.pure {
		f.Resumable = false // whatever it calls runs to its end at once
		ir.WalkExprs(f.Body, func(e *ir.Expr) {
			if e.Effect() != 0 {
				c.diags.Errorf(e.Pos, "this can make a choice or fail, but %s may use only what is certain", f.Origin)
			}
		})
	}
}

// warnOfUnused reports what no question can reach. With no written lexicon, or
// a learned one as well, a question can reach any name but a helper's.
func (c *checker) warnOfUnused(forms []*logic.Term) {
	reached := map[*ir.Func]bool{}
	var reach func(f *ir.Func)
	reach = func(f *ir.Func) {
		if f == nil || reached[f] {
			return
		}
		reached[f] = true
		ir.WalkExprs(f.Body, func(e *ir.Expr) {
			if reach(e.Func); e.Op == ir.Read {
				reach(c.globals[c.schema.Predicates[e.Index].Name].Func)
			}
		})
	}
	for _, form := range forms {
		form.Walk(func(t *logic.Term) bool {
			if reach(c.Consts[t.Const]); t.Const != nil && t.Const.Entry == 0 {
				c.used["type "+t.Const.Type.Name] = true
			}
			return true
		})
	}
	learned := len(c.Spec.Language.Lexicons) == 0 || strings.Contains(c.Spec.Training[""], `"lexicon":"both"`)
	for _, g := range c.ordered {
		if learned && !g.helper {
			reach(g.Func)
		}
	}
	for _, f := range c.Domains {
		reach(f)
	}
	for _, f := range c.pure {
		reach(f)
	}
	own := c.Spec.Files[0]
	for _, g := range c.ordered {
		if g.declared && !reached[g.Func] && g.Pos.File == own {
			c.diags.Warnf(g.Pos, "%s is never used", g.Origin)
		}
	}
	for _, t := range c.Spec.Types {
		if !c.used["type "+t.Name.Value] && t.Name.Pos.File == own {
			c.diags.Warnf(t.Name.Pos, "the type %q is never used", t.Name.Value)
		}
	}
	for owner, fields := range map[string][]load.Binding{"entity": c.Spec.Entity, "pair": c.Spec.Pair, "values": c.Spec.Values} {
		for _, f := range fields {
			if !c.used[owner+" "+f.Name.Value] {
				c.diags.Warnf(f.Name.Pos, "the field %q is never used", f.Name.Value)
			}
		}
	}
}

func fieldIndex(fields []logic.Field, name string) int {
	return slices.IndexFunc(fields, func(f logic.Field) bool { return f.Name == name })
}
