package explain

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
)

// Branch is a node of an execution tree.
type Branch struct {
	// Choice is what led here from the parent.
	Choice *machine.Fact `json:"choice,omitempty"`
	// Share is the probability, within the form, of the executions shown below, with their denotations' weights.
	Share float64 `json:"share"`
	// Rest, at the root, is the share of the executions that are not shown.
	Rest float64 `json:"rest,omitempty"`
	// Settled, at the root, has what the form read as true without forking.
	Settled    []machine.Fact `json:"settled,omitempty"`
	Children   []*Branch      `json:"children,omitempty"`
	Denotation *value.Datum   `json:"denotation,omitempty"`
	Failed     bool           `json:"failed,omitempty"`

	// choice is Choice as a path numbers it.
	choice int
}

const (
	shownExecutions = 8
	// rankedExecutions is how many the engine is asked for, since it ranks them without their denotations' weights.
	rankedExecutions = 64
)

// tree joins a form's likeliest executions where they begin alike.
func tree(g *ground.Grounding, c *denote.Candidate, table *denote.Table) *Branch {
	root := &Branch{Settled: settledFacts(g, c.Settled)}
	for _, e := range likeliestExecutions(c) {
		at := root
		at.Share += e.share
		for _, choice := range e.Choices {
			at = at.child(g, choice)
			at.Share += e.share
		}
		at.Failed = e.Outcome < 0
		if !at.Failed {
			at.Denotation = new(table.Describe(c.Denotations[e.Outcome]))
		}
	}
	if c.Probability > 0 {
		root.Rest = remainder(root.Share)
	}
	return root
}

// execution is a path with its share of the form's probability.
type execution struct {
	infer.Path
	share float64
}

// likeliestExecutions shares each outcome's probability, which has its denotation's weight, among its executions.
// Those that fail have none, and come last.
func likeliestExecutions(c *denote.Candidate) []execution {
	paths := c.Trace.Best(rankedExecutions)
	executions := make([]execution, len(paths))
	// found is the part of each outcome's weight that the paths have.
	found := map[int]float64{}
	for i, path := range paths {
		executions[i].Path = path
		if path.Outcome >= 0 && c.Probability > 0 {
			executions[i].share = math.Exp(path.Score - c.Outcomes[path.Outcome].Score)
			found[path.Outcome] += executions[i].share
		}
	}
	for i, e := range executions {
		if e.share > 0 {
			// A sampled outcome may have been drawn less often than its executions deserve.
			ofOutcome := e.share / max(found[e.Outcome], 1)
			executions[i].share = ofOutcome * c.Masses.Outcomes[e.Outcome] / c.Probability
		}
	}
	slices.SortStableFunc(executions, func(a, b execution) int { return cmp.Compare(b.share, a.share) })
	return executions[:min(len(executions), shownExecutions)]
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
