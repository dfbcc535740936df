package check

// This file gives questions about changes something to range over.

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
)

// declareChangeDomains lists the changes that have words, for "what happens to it?", and their events, for "what would
// cause it?". A domain that the theory declares is kept.
func (c *checker) declareChangeDomains() {
	var names []string
	var first *global
	for _, word := range c.Spec.Language.Words {
		g := c.globals[word.Name.Value]
		if g == nil || g.family || !slices.ContainsFunc(word.Keys, isChangeKey) || recordGiven(g) == nil {
			continue
		}
		if first == nil && g.Result.Is(logic.KindRecord) {
			first = g
		}
		if first != nil && g.Result == first.Result {
			names = append(names, g.Name)
		}
	}
	if first == nil {
		return
	}
	changes := "[" + strings.Join(names, ", ") + "]"
	c.supplyDomain(first.ownType(), load.Text{Value: changes, Pos: first.Pos})
	events := "[change_(x_) for x_ in entities for change_ in " + changes + "]"
	c.supplyDomain(first.Result, load.Text{Value: events, Pos: first.Pos})
}

// isChangeKey leaves out noun, which may name any record that an entity has.
func isChangeKey(key load.Text) bool {
	return slices.Contains([]string{"change", "adjective", "verb", "determiner"}, key.Value)
}

func (c *checker) supplyDomain(t *logic.Type, values load.Text) {
	spelling := t.String()
	if c.Domains[spelling] != nil {
		return
	}
	f := c.newFunc("domain of "+spelling, "the domain of "+spelling, values.Pos, nil, logic.Set(t))
	c.Domains[spelling] = f
	c.later(func() { c.checkBody(f, values) })
}
