package english

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// otherMark is what "other" and "else" say of a variable, before the rest of the question is known.
var otherMark = logic.Call(logic.NotEqual, "", logic.Var(0), logic.Var(0))

// leaveOutNamed makes a test that has the mark fail for what it names: "which other boats tow what Ada tows" are not
// Ada. A name that the variable is directly related to needs no such test.
func leaveOutNamed(test *logic.Term) *logic.Term {
	parts := conjuncts(test.Args[0])
	if !slices.ContainsFunc(parts, otherMark.Equal) {
		return test
	}
	kept := slices.DeleteFunc(slices.Clone(parts), otherMark.Equal)
	isBeside := func(name *logic.Term) bool {
		return slices.ContainsFunc(parts, func(part *logic.Term) bool {
			return part.Shape == logic.ShapeCall && slices.ContainsFunc(part.Args, name.Equal)
		})
	}
	test.Walk(func(t *logic.Term) bool {
		if isName(t) && !isBeside(t) {
			kept = append(kept, logic.Call(logic.NotEqual, "", logic.Var(0), t))
		}
		return true
	})
	return logic.Lambda(logic.And(kept...))
}

// isName reports whether t is a mention's form, applied to a name.
func isName(t *logic.Term) bool {
	return t.Shape == logic.ShapeCall && len(t.Args) == 1 && t.Args[0].Literal == logic.String
}
