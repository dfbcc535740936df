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
	// These are by pairs of categories. The first spares the parser the lexicon's lock.
	compositions cache[*Category]
	names        cache[*weights.Name]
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

// composed returns the category that a composed edge of a chart makes.
func (c *combiner) composed(ch *chart, e *edge) *Category {
	outer, inner := ch.nodes[e.left].category, ch.nodes[e.right].category
	key := pairKey(outer, inner)
	result, known := c.compositions.get(key)
	if known {
		return result
	}
	if e.kind.isBackward() {
		outer, inner = inner, outer
	}
	result = c.lexicon.categories.function(outer.Result, outer.Slash, inner.Arg)
	c.compositions.put(key, result)
	return result
}

// composedName names the feature of a composed edge. Most are pruned before they need one.
func (c *combiner) composedName(ch *chart, e *edge) *weights.Name {
	left, right := ch.nodes[e.left].category, ch.nodes[e.right].category
	name, known := c.names.get(pairKey(left, right))
	if !known {
		name = combinatorName(left, right, ch.nodes[e.parent].category)
		c.names.put(pairKey(left, right), name)
	}
	return name
}

func pairKey(left, right *Category) uint64 { return uint64(left.id)<<32 | uint64(right.id+1) }
