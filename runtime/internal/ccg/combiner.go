package ccg

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
)

// combiner has a parser's own indexes of the ways in which a lexicon's categories make others.
type combiner struct {
	lexicon *Lexicon
	// rules has the lexicon's own, and then the grammar's.
	rules []*Entry
	// takers lists, by a category's id, the rules whose input it is.
	takers [][]int
	// compositions spares the parser the lexicon's lock.
	compositions cache[composition]
}

func newCombiner(l *Lexicon) *combiner {
	c := &combiner{lexicon: l, rules: slices.Concat(l.rules, l.sharedRules)}
	for i, rule := range c.rules {
		input := rule.input().id
		for input >= len(c.takers) {
			c.takers = append(c.takers, nil)
		}
		c.takers[input] = append(c.takers[input], i)
	}
	return c
}

// input is the category of the nodes that a rule takes.
func (rule *Entry) input() *Category {
	if rule.chains {
		return rule.From
	}
	return rule.From.unraised
}

// composition is what two categories compose into, with the feature for doing so.
type composition struct {
	result *Category
	name   *weights.Name
}

// compose describes a composed edge of a chart.
func (c *combiner) compose(ch *chart, e *edge) composition {
	left, right := ch.nodes[e.left].category, ch.nodes[e.right].category
	key := uint64(left.id)<<32 | uint64(right.id+1)
	if known, ok := c.compositions.get(key); ok {
		return known
	}
	outer, inner := left, right
	if e.kind.isBackward() {
		outer, inner = right, left
	}
	result := c.lexicon.categories.function(outer.Result, outer.Slash, inner.Arg)
	made := composition{result: result, name: combinatorName(left, right, result)}
	c.compositions.put(key, made)
	return made
}
