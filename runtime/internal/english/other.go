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

// leaveOutSubject makes "every other boat" pass over the one that it is compared with or related to: the nearest
// variable from outside, or else each entity that is named or described.
func leaveOutSubject(all *logic.Term) *logic.Term {
	among, test := all.Args[0], all.Args[1]
	if among.Shape != logic.ShapeLambda || !slices.ContainsFunc(conjuncts(among.Args[0]), otherMark.Equal) {
		return all
	}
	kept := slices.DeleteFunc(slices.Clone(conjuncts(among.Args[0])), otherMark.Equal)
	for _, subject := range subjectsOf(test) {
		kept = append(kept, logic.Call(logic.NotEqual, "", logic.Var(0), subject.Shift(1)))
	}
	return all.With([]*logic.Term{logic.Lambda(logic.And(kept...)), test})
}

func subjectsOf(test *logic.Term) (subjects []*logic.Term) {
	for variable := 0; !test.Closed(); variable++ {
		if test.Uses(variable) {
			return []*logic.Term{logic.Var(variable)}
		}
	}
	test.Walk(func(t *logic.Term) bool {
		if t.Shape != logic.ShapeCall || !t.Closed() {
			return true
		}
		_, result := t.Const.Type.Split(t.Const.Arity)
		isEntity := result.Is(logic.KindEntity) || isCall(t, "the_one")
		if isEntity {
			subjects = append(subjects, t)
		}
		return !isEntity
	})
	return subjects
}

// isName reports whether t is a mention's form, applied to a name.
func isName(t *logic.Term) bool {
	return t.Shape == logic.ShapeCall && len(t.Args) == 1 && t.Args[0].Literal == logic.String
}
