package check

// This file works out which kinds of entity each word can be said of, so that the grammar can drop a reading in which
// a shelf is stacked on an item. It follows a body's tests of kind, and assumes any kind where it cannot tell.

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// addKinds fills in each lexeme's Kinds.
func (v *vocabulary) addKinds() {
	if len(v.schema.Kinds) == 0 || v.diags.Failed() {
		return
	}
	for i := range v.lexemes {
		word := &v.lexemes[i]
		g := v.globals[word.Name]
		if g == nil || g.family {
			continue
		}
		for _, param := range g.Params {
			possible := v.kindsOfParam(g.Func, param)
			word.Kinds = append(word.Kinds, strings.Join(possible, " "))
		}
		if strings.Join(word.Kinds, "") == "" {
			word.Kinds = nil
		}
	}
}

// kindsOfParam lists the kinds for which f can be true or have a value, or none if all can.
func (c *checker) kindsOfParam(f *ir.Func, param *ir.Var) (possible []string) {
	for _, kind := range c.schema.Kinds {
		s := supposition{schema: c.schema, kind: kind, known: map[outcome]bool{}}
		if s.callCan(outcome{f: f, x: param, truth: true}) {
			possible = append(possible, kind.Name)
		}
	}
	if len(possible) == len(c.schema.Kinds) {
		return nil
	}
	return possible
}

// A supposition is that some entity has one kind.
type supposition struct {
	schema *world.Schema
	kind   world.Kind
	known  map[outcome]bool
}

// An outcome is that f, whose parameter x is that entity, gives truth. Any value but False and None counts as true.
type outcome struct {
	f     *ir.Func
	x     *ir.Var
	truth bool
}

func (s *supposition) callCan(o outcome) bool {
	if _, isKnown := s.known[o]; !isKnown {
		s.known[o] = true // what a recursive call is told
		s.known[o] = s.blockCan(o.f.Body, o)
	}
	return s.known[o]
}

func (s *supposition) blockCan(block []*ir.Stmt, o outcome) bool {
	if len(block) == 0 {
		return true
	}
	first, rest := block[0], block[1:]
	switch {
	case first.Kind == ir.Return:
		return s.can(first.Expr, o.x, o.truth)
	case first.Kind == ir.Assign && first.Var != o.x:
		return s.blockCan(rest, o)
	case first.Kind == ir.Branch && len(first.Else) == 0 && len(first.Body) == 1 && first.Body[0].Kind == ir.Return:
		return s.can(first.Expr, o.x, true) && s.blockCan(first.Body, o) ||
			s.can(first.Expr, o.x, false) && s.blockCan(rest, o)
	}
	return true
}

// can reports whether e might give truth.
func (s *supposition) can(e *ir.Expr, x *ir.Var, truth bool) bool {
	gives := func(arg *ir.Expr) bool { return s.can(arg, x, truth) }
	fails := func(arg *ir.Expr) bool { return !gives(arg) }
	switch e.Op {
	case ir.Literal:
		isFalse := e.Type.Is(logic.KindBool) && e.Word == value.False ||
			e.Type.Is(logic.KindOptional) && e.Word == value.None
		return isFalse != truth
	case ir.Not:
		return s.can(e.Args[0], x, !truth)
	case ir.And, ir.Or:
		if (e.Op == ir.And) == truth {
			return !slices.ContainsFunc(e.Args, fails)
		}
		return slices.ContainsFunc(e.Args, gives)
	case ir.If:
		return s.can(e.Args[0], x, true) && gives(e.Args[1]) || s.can(e.Args[0], x, false) && gives(e.Args[2])
	case ir.Any:
		return !truth || gives(e.Args[0])
	case ir.Equal:
		if s.field(e.Args[0], x) == world.KindField && e.Args[1].Op == ir.String {
			return (e.Args[1].Text == s.kind.Name) == truth
		}
	case ir.Attribute:
		return !truth || s.hasField(s.field(e, x))
	case ir.Call:
		return allUses(e, x, func(i int) bool {
			return s.callCan(outcome{f: e.Func, x: e.Func.Params[i], truth: truth})
		})
	case ir.Read:
		return !truth || s.fits(s.schema.Predicates[e.Index], e, x)
	case ir.Fact:
		return !truth || s.fits(s.schema.Facts[e.Index], e, x)
	}
	return true
}

// field names the field of x that e reads, if it reads one.
func (s *supposition) field(e *ir.Expr, x *ir.Var) string {
	if e.Op != ir.Attribute || e.Args[0].Op != ir.Variable || e.Args[0].Var != x {
		return ""
	}
	return s.schema.Entity[e.Index].Name
}

// hasField is false only for a field that belongs to other kinds.
func (s *supposition) hasField(name string) bool {
	owns := func(kind world.Kind) bool { return slices.Contains(kind.Fields, name) }
	return owns(s.kind) || !slices.ContainsFunc(s.schema.Kinds, owns)
}

func (s *supposition) fits(relation world.Relation, e *ir.Expr, x *ir.Var) bool {
	if relation.Kinds == nil || relation.Family {
		return true
	}
	return allUses(e, x, func(i int) bool { return relation.Kinds[i] == "" || relation.Kinds[i] == s.kind.Name })
}

// allUses reports whether each place of x among e's arguments passes a test.
func allUses(e *ir.Expr, x *ir.Var, test func(place int) bool) bool {
	for i, arg := range e.Args {
		if arg.Op == ir.Variable && arg.Var == x && !test(i) {
			return false
		}
	}
	return true
}
