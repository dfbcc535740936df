package english

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// An environment may hold entities that nobody asks about, such as a title. Any of the theory's tests rules them out,
// so its word for everything is needed just where a variable has no other test, as in "what does it not eat".

// guard makes that so in the body of a lambda that lists entities.
func (f *finisher) guard(body *logic.Term) *logic.Term {
	if f.everything == nil {
		return body
	}
	test := f.everything
	rest := without(body, test.Equal)
	if restricts(rest, 0) {
		return rest
	}
	return logic.And(test, rest)
}

// narrowLists applies guard and onlyReal to each lambda that lists entities. Lists says whether t's own does.
func (f *finisher) narrowLists(t *logic.Term, lists bool) *logic.Term {
	if f.everything == nil && f.isReal == nil || len(t.Args) == 0 {
		return t
	}
	return t.MapAt(func(i int, arg *logic.Term) *logic.Term {
		arg = f.narrowLists(arg, takesCollection(t, i))
		if lists && t.Shape == logic.ShapeLambda && isEntity(arg, 0) {
			return f.onlyReal(f.guard(arg))
		}
		return arg
	})
}

// paramOf returns the declared type of a call's argument, or nil if t is no call or declares no such argument.
func paramOf(t *logic.Term, i int) *logic.Type {
	if t.Shape != logic.ShapeCall || i >= t.Const.Arity {
		return nil
	}
	return t.Const.Type.Param(i)
}

func takesCollection(t *logic.Term, i int) bool {
	param := paramOf(t, i)
	return param != nil && param.IsCollection()
}

// isEntity reports whether nothing in t shows a variable to have another type.
func isEntity(t *logic.Term, variable int) bool {
	if t.Shape == logic.ShapeVar && int(t.Index) == variable && len(t.Args) > 0 {
		return false
	}
	for i, arg := range t.Args {
		if !arg.IsVar(variable) {
			if !isEntity(arg, variable+t.Binds()) {
				return false
			}
		} else if param := paramOf(t, i); param != nil && !param.Is(logic.KindEntity, logic.KindParam) {
			return false
		}
	}
	return true
}

// restricts reports whether t can hold only if a variable passes some test of the theory's, or is named.
func restricts(t *logic.Term, variable int) bool {
	does := func(part *logic.Term) bool { return restricts(part, variable+t.Binds()) }
	switch {
	case t.Shape == logic.ShapeAnd, t.Shape == logic.ShapeLambda, t.Const == logic.Exists, isCall(t, "any_of"):
		return slices.ContainsFunc(t.Args, does)
	case t.Shape == logic.ShapeOr:
		return !slices.ContainsFunc(t.Args, func(part *logic.Term) bool { return !does(part) })
	case isCall(t, "all_of"):
		return does(t.Args[1])
	case t.Shape != logic.ShapeCall, t.Const == logic.NotEqual:
		return false
	}
	return slices.ContainsFunc(t.Args, func(arg *logic.Term) bool { return arg.IsVar(variable) })
}
