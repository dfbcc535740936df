package english

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// A detection may have no class, and is then a false alarm. "What is on the table?" names no class, but does not ask
// for those. So each lambda that lists entities tests that they are something, unless it says what they are.

// onlyReal adds that test. Lists says whether t's own lambda lists entities.
func (f *finisher) onlyReal(t *logic.Term, lists bool) *logic.Term {
	if f.isReal == nil || len(t.Args) == 0 {
		return t
	}
	args := make([]*logic.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = f.onlyReal(arg, takesCollection(t, i))
	}
	if lists && t.Shape == logic.ShapeLambda && isEntity(args[0], 0) && !f.saysClass(args[0]) {
		return logic.Lambda(logic.And(args[0], logic.Call(f.isReal, "", logic.Var(0))))
	}
	return t.With(args)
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
	for _, mention := range language.Mentions {
		if mention.Classes != "" && mention.Category == "N" {
			f.classifier, f.isReal = mention.Classes, f.signature.Lookup(vm.IsReal)
			return
		}
	}
}
