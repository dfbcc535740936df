package program

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// loop runs test over its argument's domain, folding the results into start.
func (c *compiler) loop(test *logic.Typed, fold opcode, start Word) {
	if fold == opDecide && c.eager && c.effect(test) != 0 {
		fold = opDecideLate
	}
	c.loopOver(test.Type.Arg, fold, start, func() {
		if isLambda(test) {
			c.scope = append(c.scope, c.depth-1)
			c.value(test.Args[0])
			c.scope = c.scope[:len(c.scope)-1]
		} else {
			c.value(test)
			c.applyToItem()
		}
	})
}

func isLambda(n *logic.Typed) bool { return n.Op == logic.OpTerm && n.Term.Shape == logic.ShapeLambda }

// applyToItem applies the top word to the loop's item, which lies under it.
func (c *compiler) applyToItem() {
	c.emit(opLoad, 2, 0, 1)
	c.suspend(opApply, 2, 0)
}

// loopOver is loop for any code that pushes the test of an item.
func (c *compiler) loopOver(items *logic.Type, fold opcode, start Word, test func()) {
	c.domain(items)
	counter := c.depth
	c.push(0)
	c.push(start)
	next := c.emit(opNext, 0, 0, 1)
	c.around = append(c.around, vm.Loop{First: stateAt(next), Counter: counter})
	c.loops++
	test()
	c.loops--
	c.emit(fold, next, start, -2)
	if fold == opReport {
		c.Item = items
		c.noteLoops(len(c.code))
		c.emit(opJump, next, 0, 0)
	}
	c.around = c.around[:len(c.around)-1]
	c.land(next)
	c.emit(opFinish, 0, 0, -2)
}

// domain pushes the list of a type's values.
func (c *compiler) domain(t *logic.Type) {
	declared := c.theory.Signature.Domains[t.String()]
	switch {
	case declared != nil:
		c.suspend(opCall, 0, Word(declared.Entry))
	case t.Kind == logic.KindEntity:
		c.emit(opEntities, 0, 0, 1)
	default:
		c.emit(opRange, len(t.ValueNames()), 0, 1)
	}
}
