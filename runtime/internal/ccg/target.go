package ccg

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// atomBudget counts a target form's constants and literals. A term with more of one cannot be part of it.
type atomBudget struct {
	active bool // without a target, all is allowed
	counts []atomCount
	left   []atomCount // scratch space for allows
}

type atomCount struct {
	atom *logic.Term
	n    int
}

// isAtom reports whether t is counted. True is not: it vanishes from a conjunction.
func isAtom(t *logic.Term) bool {
	return t.Shape == logic.ShapeCall || t.Shape == logic.ShapeLiteral && t.Literal != logic.Bool
}

// findAtom returns the index of t's count, whatever t's arguments are, or -1.
func findAtom(counts []atomCount, t *logic.Term) int {
	return slices.IndexFunc(counts, func(c atomCount) bool {
		return c.atom.Const == t.Const && c.atom.Text == t.Text && c.atom.Number == t.Number
	})
}

// reset counts the atoms of target, which may be nil.
func (b *atomBudget) reset(target *logic.Term) {
	b.counts = b.counts[:0]
	b.active = target != nil
	if !b.active {
		return
	}
	target.Walk(func(t *logic.Term) bool {
		if !isAtom(t) {
			return true
		}
		i := findAtom(b.counts, t)
		if i < 0 {
			b.counts = append(b.counts, atomCount{atom: t, n: 1})
		} else {
			b.counts[i].n++
		}
		return true
	})
}

// allows reports whether the target has enough of each of part's atoms.
func (b *atomBudget) allows(part *logic.Term) bool {
	if !b.active {
		return true
	}
	b.left = append(b.left[:0], b.counts...)
	fits := true
	part.Walk(func(t *logic.Term) bool {
		if fits && isAtom(t) {
			fits = b.spend(t)
		}
		return fits
	})
	return fits
}

// spend takes one of an atom from what is left, and reports whether there was one.
func (b *atomBudget) spend(atom *logic.Term) bool {
	i := findAtom(b.left, atom)
	if i < 0 || b.left[i].n == 0 {
		return false
	}
	b.left[i].n--
	return true
}
