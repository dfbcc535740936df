package english

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// hasTwoValues reports whether a conjunction gives one attribute of a variable two different values.
func hasTwoValues(and *logic.Term) bool {
	givesValue := func(t *logic.Term) bool {
		return t.Const == logic.Equal && !t.Args[0].Closed() && isEnumValue(t.Args[1])
	}
	return slices.ContainsFunc(and.Args, func(a *logic.Term) bool {
		return givesValue(a) && slices.ContainsFunc(and.Args, func(b *logic.Term) bool {
			return givesValue(b) && a.Args[0].Equal(b.Args[0]) && !a.Args[1].Equal(b.Args[1])
		})
	})
}

func isEnumValue(t *logic.Term) bool {
	return t.Shape == logic.ShapeCall && t.Const.Entry == 0 && t.Const.Type.Is(logic.KindEnum)
}

// withoutMirrored keeps one of "a touches b" and "b touches a", if the relation is symmetric.
func (f *finisher) withoutMirrored(and *logic.Term) *logic.Term {
	kept := make([]*logic.Term, 0, len(and.Args))
	for _, part := range and.Args {
		word := f.words[part.Const]
		isSymmetric := word != nil && word.Symmetric && len(part.Args) == 2
		if !isSymmetric || !slices.ContainsFunc(kept, part.With([]*logic.Term{part.Args[1], part.Args[0]}).Equal) {
			kept = append(kept, part)
		}
	}
	return and.With(kept)
}

// withoutImplied drops "something holds it" from a conjunction that says what does, as in "which load does it hold".
func withoutImplied(and *logic.Term) *logic.Term {
	isImplied := func(part *logic.Term) bool {
		if part.Const != logic.Exists || part.Args[0].Shape != logic.ShapeLambda {
			return false
		}
		return slices.ContainsFunc(and.Args, func(other *logic.Term) bool {
			return other.Shape == logic.ShapeCall && other.Const == part.Args[0].Args[0].Const &&
				slices.ContainsFunc(other.Args, func(witness *logic.Term) bool {
					instance := logic.Apply(part.Args[0], witness)
					return instance != nil && instance.Equal(other)
				})
		})
	}
	return without(and, isImplied)
}
