package english

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// In "There is a red boat; what is behind it?" the pronoun is parsed before anything is known of what it stands for.
// It is the one thing that passes no test, and the two sentences are a list: the thing, and then the question.

func isPronoun(t *logic.Term) bool {
	return isCall(t, "the_one") && t.Args[0].Shape == logic.ShapeLambda && t.Args[0].Args[0].Equal(logic.False)
}

func hasPronoun(t *logic.Term) bool { return isPronoun(t) || slices.ContainsFunc(t.Args, hasPronoun) }

// withoutPronouns puts what was introduced in the place of each pronoun. It returns nil if one lacks the other.
func withoutPronouns(t *logic.Term) *logic.Term {
	isIntroduction := t.Shape == logic.ShapeList && len(t.Args) == 2
	if !isIntroduction && !hasPronoun(t) {
		return t
	}
	if !isIntroduction || hasPronoun(t.Args[0]) || !hasPronoun(t.Args[1]) {
		return nil
	}
	return refer(t.Args[1], t.Args[0])
}

// refer needs no shifting, since the thing has no free variable.
func refer(t, thing *logic.Term) *logic.Term {
	if isPronoun(t) {
		return thing
	}
	if !hasPronoun(t) {
		return t
	}
	return t.Map(func(arg *logic.Term) *logic.Term { return refer(arg, thing) })
}
