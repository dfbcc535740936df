package english

import "github.com/p3-lang/p3/runtime/logic"

// "What does each owl eat?" wants an answer for each owl, and a form has only one. To read it as "every" would tell
// what they have in common, so there is no such reading. In a question of yes or no, the two words agree.

// asksOfEach reports whether a whole form asks for more than yes or no, and has the mark of "each".
func asksOfEach(whole *logic.Term) bool {
	if whole == nil || isTruth(whole) {
		return false
	}
	isMarked := false
	whole.Walk(func(t *logic.Term) bool {
		isDoubleNegative := t.Const == logic.Not && t.Args[0].Const == logic.Not
		isMarked = isMarked || isDoubleNegative && isCall(t.Args[0].Args[0], "all_of")
		return !isMarked
	})
	return isMarked
}

func isTruth(t *logic.Term) bool {
	if t.Shape != logic.ShapeCall {
		return t.Shape != logic.ShapeLambda
	}
	_, result := t.Const.Type.Split(t.Const.Arity)
	return result.Is(logic.KindBool)
}
