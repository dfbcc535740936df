package english

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// A detection may have no class, and is then a false alarm. "What is on the table?" names no class, but does not ask
// for those. So each lambda that lists entities tests that they are something, unless it says what they are.

// onlyReal adds that test to the body of such a lambda.
func (f *finisher) onlyReal(body *logic.Term) *logic.Term {
	if f.isReal == nil || f.saysClass(body) {
		return body
	}
	return logic.And(body, logic.Call(f.isReal, "", logic.Var(0)))
}

// saysClass reports whether t can hold only if the innermost variable has a class.
func (f *finisher) saysClass(t *logic.Term) bool {
	switch {
	case t.Shape == logic.ShapeAnd:
		return slices.ContainsFunc(t.Args, f.saysClass)
	case t.Shape == logic.ShapeOr:
		return !slices.ContainsFunc(t.Args, func(part *logic.Term) bool { return !f.saysClass(part) })
	case t.Const == logic.Equal:
		read := t.Args[0]
		return isCall(read, f.classifier) && read.Args[0].IsVar(0) && t.Args[1].Literal == logic.String
	}
	return t.Const == f.isReal && t.Args[0].IsVar(0)
}

// findReal looks up the test, and the predicate that gives the classes, if the theory has them.
func (f *finisher) findReal(language *vm.Language) {
	if f.classifier = language.NounClassifier(); f.classifier != "" {
		f.isReal = f.signature.Lookup(vm.IsReal)
	}
}
