package explain

import (
	"cmp"
	"fmt"
	"math"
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
	// Features are the strongest for this value. Items marked Rest follow, with all else that counts.
	Features []Part `json:"features"`
	// LogOdds is that of Perceived, and the sum of Features. It is nil if there are none, or Perceived is 0 or 1.
	LogOdds *float64 `json:"log_odds,omitempty"`
}

// Part is what a feature adds to the log odds of a value. If Rest is set, it is no one feature, and its name says what.
type Part struct {
	Feature string  `json:"feature"`
	Weight  float64 `json:"weight"`
	Rest    bool    `json:"rest,omitempty"`
}

const (
	shownChoices  = 1000
	shownFeatures = 4
	// leastRead is the probability of being read below which an instance is not shown. Its value in so few
	// executions would mislead.
	leastRead = 1e-4
	// negligibleScore is a difference in log odds that comes of rounding.
	negligibleScore = 1e-9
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
		features, logOdds := parts(in, v, table)
		found = append(found, Choice{
			Fact:        in.Fact(v),
			Probability: counts[v] / read,
			Perceived:   in.Chances()[v],
			Given:       in.Given(),
			Read:        read,
			Fixed:       isFixed,
			Features:    features,
			LogOdds:     logOdds,
		})
	}
	slices.SortStableFunc(found, func(a, b Choice) int { return cmp.Compare(b.importance(), a.importance()) })
	return found[:min(len(found), shownChoices)]
}

// parts splits the log odds of an instance's value v among its strongest features and the rest.
func parts(in ground.Instance, v int, table *weights.Table) (shown []Part, logOdds *float64) {
	all := contributions(table, in.Features(v))
	shown = []Part{}
	sum, others := 0.0, 0.0
	for i, w := range Strongest(all, len(all)) {
		sum += w.Weight
		if i < shownFeatures || len(all) == shownFeatures+1 {
			shown = append(shown, Part{Feature: w.Feature, Weight: w.Weight})
		} else {
			others += w.Weight
		}
	}
	if hidden := len(all) - len(shown); hidden > 0 {
		shown = append(shown, Part{Feature: fmt.Sprintf("%d other features", hidden), Weight: others, Rest: true})
	}
	chances := in.Chances()
	total := math.Log(chances[v]) - math.Log(floats.Sum(chances[:v])+floats.Sum(chances[v+1:]))
	if len(all) == 0 || math.IsInf(total, 0) {
		return shown, nil
	}
	if base := total - sum; math.Abs(base) > negligibleScore {
		shown = append(shown, Part{Feature: baseName(in), Weight: base, Rest: true})
	}
	return shown, &total
}

// baseName says what counts toward a value, other than its own features.
func baseName(in ground.Instance) string {
	switch {
	case !in.Given():
		return "the other values"
	case len(in.Chances()) > 2:
		return "the given probability and the other values"
	}
	return "the given probability"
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
