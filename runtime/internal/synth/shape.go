package synth

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// repeatsName reports whether a form has one name twice. Such a question is mostly circular.
func repeatsName(form *logic.Term) bool {
	names := namesIn(form)
	slices.SortFunc(names, logic.Compare)
	return len(slices.CompactFunc(names, (*logic.Term).Equal)) < len(names)
}

func namesIn(form *logic.Term) (names []*logic.Term) {
	form.Walk(func(t *logic.Term) bool {
		if isName(t) {
			names = append(names, t)
		}
		return true
	})
	return names
}

// vagueness counts the things in a form of which it says only that they exist and are related to others, as in
// "does something eat something?"
func vagueness(form *logic.Term) (n int) {
	form.Walk(func(t *logic.Term) bool {
		if t.Const == logic.Exists && t.Args[0].Shape == logic.ShapeLambda {
			body := t.Args[0].Args[0]
			if body.Shape != logic.ShapeAnd && len(namesIn(body)) == 0 {
				n++
			}
		}
		return true
	})
	return n
}

// isName reports whether a form is a mention's function, applied to a name.
func isName(t *logic.Term) bool {
	return t.Shape == logic.ShapeCall && len(t.Args) == 1 && t.Args[0].Literal == logic.String
}

// sharesWord reports whether two forms use the same one of the theory's names.
func sharesWord(a, b *logic.Term) (shares bool) {
	a.Walk(func(t *logic.Term) bool {
		shares = shares || t.Shape == logic.ShapeCall && !t.Const.Builtin && uses(b, t.Const)
		return !shares
	})
	return shares
}

func uses(form *logic.Term, c *logic.Const) (found bool) {
	form.Walk(func(t *logic.Term) bool {
		found = found || t.Shape == logic.ShapeCall && t.Const == c
		return !found
	})
	return found
}
