package program

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// A loop would evaluate a term again for each item, although the term may not use the item. If the term
// is certain, its value is remembered instead, under the values of the variables that it does use.

func (c *compiler) worthRemembering(n *logic.Typed) bool {
	isCall := n.Op == logic.OpTerm && n.Term.Shape == logic.ShapeCall && len(n.Args) > 0
	return c.loops > 0 && isCall && c.repeats(n.Term) && c.effect(n)&(logic.Reads|logic.Chooses) == 0
}

// repeats reports whether a term is closed, or has a search of its own and ignores some variable.
func (c *compiler) repeats(t *logic.Term) bool {
	if t.Closed() {
		return true
	}
	searches := slices.ContainsFunc(t.Args, func(arg *logic.Term) bool { return arg.Shape == logic.ShapeLambda })
	return searches && len(t.Free()) < len(c.scope)
}

// remembered pushes the value of n, and computes it only the first time.
func (c *compiler) remembered(n *logic.Typed) {
	free := n.Term.Free()
	c.push(Word(c.memos))
	c.memos++
	for _, index := range free {
		c.load(index)
	}
	c.emit(opSlot, 1+len(free), 0, -len(free))
	recall := c.emit(opRecall, 0, 0, 0)
	c.compute(n)
	c.emit(opRemember, 0, 0, -1)
	c.land(recall)
}

// effect adds to a term's own effect what its variables can bring: the
// functions that they hold, and the domains that they range over.
func (c *compiler) effect(n *logic.Typed) logic.Effect {
	isFunc := func(t *logic.Type) bool { return t.Kind == logic.KindFunc }
	if n.Term.Shape == logic.ShapeVar && n.Type.Has(isFunc) {
		return logic.Reads | logic.Chooses | logic.Fails
	}
	effect := n.Term.Effect
	domains := c.theory.Signature.Domains
	if isFunc(n.Type) && len(domains) > 0 {
		if domain := domains[n.Type.Arg.String()]; domain != nil {
			effect |= domain.Effect
		}
	}
	for _, arg := range n.Args {
		effect |= c.effect(arg)
	}
	return effect
}

// memo holds the remembered values of one program's terms. A slot holds None until it is filled.
type memo struct {
	keys   value.Table
	values []Word
}

// maxSlots bounds a memo's memory. Past it, terms are simply computed again.
const maxSlots = 1 << 18

func (m *memo) reset() {
	m.keys.Reset()
	m.values = m.values[:0]
}

// slot places a term, with its variables' values. It is negative if the memo is full.
func (m *memo) slot(key []Word) Word {
	if len(m.values) >= maxSlots {
		return Word(m.keys.Find(key))
	}
	i, added := m.keys.Intern(key)
	if added {
		m.values = append(m.values, value.None)
	}
	return Word(i)
}
