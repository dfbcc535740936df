package explain

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
)

// Branch is a node of an execution tree.
type Branch struct {
	// Choice is what led here from the parent.
	Choice *machine.Fact `json:"choice,omitempty"`
	// Share is the probability, within the form, of the executions shown below.
	Share float64 `json:"share"`
	// Settled, at the root, has what the form read as true without forking.
	Settled    []machine.Fact `json:"settled,omitempty"`
	Children   []*Branch      `json:"children,omitempty"`
	Denotation *value.Datum   `json:"denotation,omitempty"`
	Failed     bool           `json:"failed,omitempty"`

	// choice is Choice as a path numbers it.
	choice int
}

const shownExecutions = 8

// tree joins a form's likeliest executions where they begin alike.
func tree(g *ground.Grounding, c *denote.Candidate, table *denote.Table) *Branch {
	root := &Branch{Settled: settledFacts(g, c.Settled)}
	for _, path := range c.Trace.Best(shownExecutions) {
		failed := path.Outcome < 0
		share := 0.0
		if !failed {
			share = math.Exp(path.Score - c.LogTotal())
		}
		at := root
		at.Share += share
		for _, choice := range path.Choices {
			at = at.child(g, choice)
			at.Share += share
		}
		at.Failed = failed
		if !failed {
			at.Denotation = new(table.Describe(c.Denotations[path.Outcome]))
		}
	}
	return root
}

// child finds the branch that a choice leads to, and adds it if it is new.
func (b *Branch) child(g *ground.Grounding, choice int) *Branch {
	for _, child := range b.Children {
		if child.choice == choice {
			return child
		}
	}
	child := &Branch{Choice: new(g.Machine.Choice(choice)), choice: choice}
	b.Children = append(b.Children, child)
	return child
}

// settledFacts names the fixed instances of predicates that are not false.
func settledFacts(g *ground.Grounding, instances []int) []machine.Fact {
	var facts []machine.Fact
	for _, number := range instances {
		in := g.Instance(number)
		if !in.IsPredicate() || len(facts) == shownChoices {
			continue
		}
		fixed, _ := in.Fixed()
		fact := in.Fact(fixed)
		if fact.Value != "false" {
			facts = append(facts, fact)
		}
	}
	return facts
}
