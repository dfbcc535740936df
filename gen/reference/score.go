package reference

// This file draws the weights, and scores an instance by its own features.

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// instance is a predicate with its arguments.
type instance struct {
	predicate int
	// group begins the names of its weights. It is the predicate's name, with the word for a family.
	group string
	// args leaves out a family's word.
	args []val
	// scores has the log weight of each value, and value is the one that an execution gave it.
	scores []float64
	value  int
	// classes has what each value of a pick-one predicate is.
	classes []val
}

// tally adds up the features that fire for one value of one instance.
type tally struct {
	features []machine.Feature
	group    string
	score    float64
}

// draw returns a random weight that depends only on the seed and the pieces of a name.
func (in *interpreter) draw(name ...string) float64 {
	weight := in.scale * in.normal(name...)
	if in.nudge != 0 {
		weight += in.nudge * in.normal(append([]string{"nudge"}, name...)...)
	}
	return weight
}

// normal returns a standard normal number that depends only on the seed and the pieces of a name.
func (in *interpreter) normal(name ...string) float64 {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q", name)
	source := rand.NewPCG(in.seed, hash.Sum64())
	return rand.New(source).NormFloat64()
}

// weight draws a feature's weight, and enters it for the generated code to find.
func (in *interpreter) weight(name ...string) float64 {
	w := in.draw(name...)
	in.trial.SetWeight(w, name...)
	return w
}

// newInstance scores each value of an instance. For a family, args starts with the word.
func (in *interpreter) newInstance(predicate int, args []val) instance {
	relation := in.env.Schema.Predicates[predicate]
	own := instance{predicate: predicate, group: relation.Name, args: args}
	if relation.Family {
		own.group += "[" + logic.Quote(args[0].text) + "]"
		own.args = args[1:]
	}
	if relation.OneOf != nil {
		in.scoreClasses(&own, relation.OneOf.Scores)
	} else {
		in.scoreValues(&own, relation.Result)
	}
	if !in.mode.Raw {
		floats.AddConst(-floats.LogSumExp(own.scores), own.scores)
	}
	return own
}

// scoreValues gives the values of a bool or an enum their log weights, before they are normalised.
func (in *interpreter) scoreValues(own *instance, result *logic.Type) {
	if result.Is(logic.KindBool) {
		// Only true has features, while each value of an enum has weights of its own.
		own.scores = []float64{0, in.featureScore(*own, own.group)}
	} else {
		for _, name := range result.ValueNames() {
			own.scores = append(own.scores, in.featureScore(*own, own.group+" = "+name))
		}
	}
	chances := in.givenChances(*own)
	if floats.Count(func(chance float64) bool { return chance > 0 }, chances) == 1 {
		clear(own.scores) // what is certain weighs one, like a known fact
	}
	for v, chance := range chances {
		own.scores[v] += math.Log(chance)
	}
}

// givenChances returns the probability that the theory gives each value, or nil if it gives none.
// Values without one share what is left.
func (in *interpreter) givenChances(own instance) []float64 {
	funcs := in.Probabilities[own.predicate]
	if len(funcs) == 1 {
		funcs = []*ir.Func{nil, funcs[0]}
	}
	chances := make([]float64, len(funcs))
	var without []int
	for v, f := range funcs {
		given := val{none: true}
		if f != nil {
			given = in.call(f, own.args)
		}
		if given.none {
			without = append(without, v)
			continue
		}
		require(given.number >= 0 && given.number <= 1)
		chances[v] = given.number
	}
	if len(without) == len(funcs) {
		return nil
	}
	left := max(1-floats.Sum(chances), 0)
	for _, v := range without {
		chances[v] = left / float64(len(without))
	}
	require(math.Abs(floats.Sum(chances)-1) <= 0.001)
	floats.Scale(1/floats.Sum(chances), chances)
	return chances
}

// featureScore runs an instance's features with the weights of group.
// Features can read no predicate, so one tally at a time is enough.
func (in *interpreter) featureScore(own instance, group string) float64 {
	in.firing = tally{features: in.Runtime.Predicates[own.predicate].Features, group: group}
	in.call(in.Features[own.predicate], own.args)
	return in.firing.score
}

// fire adds one feature to the tally. One whose value or key is None adds nothing.
func (in *interpreter) fire(s *ir.Stmt, vars frame) {
	x := in.eval(s.Expr, vars)
	var key val
	if s.Key != nil {
		key = in.eval(s.Key, vars)
	}
	if x.none || key.none {
		return
	}
	t := &in.firing
	feature := t.features[s.Index]
	switch s.Kind {
	case ir.FireReal:
		t.score += x.number * in.weight(t.group, feature.Name)
	case ir.FireBinned:
		t.score += in.weight(t.group, feature.Name, bin(feature.Bins, x.number))
	case ir.FireKeyed:
		for _, element := range in.describe(key, feature.Key).Elements() {
			t.score += x.number * in.weight(t.group, feature.Name, element.Plain())
		}
	case ir.FireVector:
		vector := in.env.Vectors[int(x.number)]
		for i, name := range vector.Names {
			w := in.draw(t.group, feature.Name, vector.Field, name)
			in.trial.SetVectorWeight(w, t.group, feature.Name, vector.Field, name)
			t.score += vector.Values[i] * w
		}
	}
}

// bin names the interval between edges that x is in. Each includes its lower edge, and the last its upper one too.
func bin(edges []float64, x float64) string {
	last := len(edges) - 1
	if x < edges[0] {
		return fmt.Sprintf("below %g", edges[0])
	}
	for i := 1; i <= last; i++ {
		if x < edges[i] || i == last && x == edges[last] {
			return fmt.Sprintf("%g to %g", edges[i-1], edges[i])
		}
	}
	return fmt.Sprintf("above %g", edges[last])
}
