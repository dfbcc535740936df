package explain

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
)

// Choice is an instance with its likeliest value.
type Choice struct {
	machine.Fact
	// Probability is that of the value given the question, among the executions that read the instance.
	Probability float64 `json:"probability"`
	// Perceived is its probability on the instance's own features.
	Perceived float64 `json:"perceived"`
	// Given says that Perceived starts from a probability that the theory gives.
	Given bool `json:"given,omitempty"`
	// Read is the probability that an execution reads it; for a Fixed one, that the form does.
	Read float64 `json:"read"`
	// Fixed marks a value that was forced, given, or all but certain.
	Fixed bool `json:"fixed"`
	// Features are the strongest, each weighed for this value against false or the other values.
	Features []Weight `json:"features"`
}

const (
	shownChoices  = 1000
	shownFeatures = 4
	// leastRead is the probability of being read below which an instance is not shown. Its value in so few
	// executions would mislead.
	leastRead = 1e-4
)

// choices lists the instances that the forms read, with their marginals.
func choices(g *ground.Grounding, table *weights.Table, forms []*denote.Candidate) []Choice {
	for _, c := range forms {
		c.Trace.Backward(c.Masses, nil)
		for _, number := range c.Settled {
			in := g.Instance(number)
			fixed, _ := in.Fixed()
			in.Counts()[fixed] += c.Probability
		}
	}
	found := []Choice{}
	for number := range g.Len() {
		in := g.Instance(number)
		counts := in.Counts()
		if len(counts) == 0 || len(counts) == 1 && !in.IsPredicate() {
			continue // a name with no choice of meanings
		}
		read := floats.Sum(counts)
		if read < leastRead {
			continue
		}
		v := floats.MaxIdx(counts)
		_, isFixed := in.Fixed()
		found = append(found, Choice{
			Fact:        in.Fact(v),
			Probability: counts[v] / read,
			Perceived:   in.Chances()[v],
			Given:       in.Given(),
			Read:        read,
			Fixed:       isFixed,
			Features:    Strongest(contributions(table, in.Features(v)), shownFeatures),
		})
	}
	slices.SortStableFunc(found, func(a, b Choice) int { return cmp.Compare(b.importance(), a.importance()) })
	return found[:min(len(found), shownChoices)]
}

// importance favours what is often read, what was in question, and relations over properties.
// What is true says more than what is false, which most instances are.
func (c Choice) importance() float64 {
	read := c.Read
	if c.Fixed {
		read /= 4
	}
	surprise := 1.01
	if c.Value == "false" {
		surprise -= c.Probability
	}
	return read * surprise * float64(len(c.Args)+1)
}
