package check

// This file warns of declarations that no question can reach.

import (
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// warnOfUnused is given the forms of the lexicon and the examples.
// It leaves imported declarations alone, since a library has more than any one theory needs.
func (c *checker) warnOfUnused(forms []*logic.Term) {
	reached := map[*ir.Func]bool{}
	for _, form := range forms {
		c.reachFromForm(form, reached)
	}
	for _, f := range c.alwaysReached() {
		c.reach(f, reached)
	}

	own := c.Spec.Files[0]
	for _, g := range c.ordered {
		worthWarning := g.kind == functionKind || g.kind == predicateKind
		if worthWarning && !reached[g.Func] && g.Pos.File == own {
			c.diags.Warnf(g.Pos, "%s is never used", g.Origin)
		}
	}
	for _, t := range c.Spec.Types {
		if !c.usedTypes[t.Name.Value] && t.Name.Pos.File == own {
			c.diags.Warnf(t.Name.Pos, "the type %q is never used", t.Name.Value)
		}
	}
	c.warnOfUnusedInputs(entityOwner, c.Spec.Entity)
	c.warnOfUnusedInputs(pairOwner, c.Spec.Pair)
	c.warnOfUnusedInputs(valuesOwner, c.Spec.Values)
}

func (c *checker) warnOfUnusedInputs(owner inputOwner, fields []load.Binding) {
	for _, f := range fields {
		if !c.usedInputs[input{owner, f.Name.Value}] {
			c.diags.Warnf(f.Name.Pos, "the field %q is never used", f.Name.Value)
		}
	}
}

// alwaysReached lists the functions that may run although no written form names them.
func (c *checker) alwaysReached() []*ir.Func {
	funcs := slices.AppendSeq(c.spokenOf(), maps.Values(c.Domains))
	for _, f := range c.Funcs {
		if f.Pure {
			funcs = append(funcs, f)
		}
	}
	// With no written lexicon, or a learned one as well, a question can reach any name but a helper's.
	learned := len(c.Spec.Language.Lexicons) == 0 || strings.Contains(c.Spec.Training[""], `"lexicon":"both"`)
	for _, g := range c.ordered {
		if learned && !g.helper || g.Name == machine.IsReal {
			funcs = append(funcs, g.Func)
		}
	}
	return funcs
}

// reachFromForm marks the functions that a form names, and the enums whose values it names.
func (c *checker) reachFromForm(form *logic.Term, reached map[*ir.Func]bool) {
	form.Walk(func(t *logic.Term) bool {
		c.reach(c.Consts[t.Const], reached)
		if t.Const != nil && t.Const.Entry == 0 {
			c.usedTypes[t.Const.Type.Name] = true
		}
		return true
	})
}

// reach marks f, which may be nil, and all that it names.
func (c *checker) reach(f *ir.Func, reached map[*ir.Func]bool) {
	if f == nil || reached[f] {
		return
	}
	reached[f] = true
	ir.WalkExprs(f.Body, func(e *ir.Expr) {
		c.reach(e.Func, reached)
		// A predicate's call is inlined, so it has an index and no Func.
		if e.Op == ir.Read {
			name := c.schema.Predicates[e.Index].Name
			c.reach(c.globals[name].Func, reached)
		}
	})
}
