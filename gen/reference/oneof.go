package reference

// This file scores the classes of a pick-one predicate.

import (
	"maps"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/world"
)

// scoreClasses gives an instance its values, and their log weights before they are normalised.
func (in *interpreter) scoreClasses(own *instance, scale world.Scale) {
	given := classChances(in.scoresByClass(*own), scale)
	used, top := given, topClass(given)
	if scale == world.Confidences && given[top] < 0.9 && given[world.NoClass] <= 0.75 {
		used = trusted(given, top)
	}
	for _, class := range slices.Sorted(maps.Keys(used)) {
		meaning := val{text: class}
		if class == world.NoClass {
			meaning = val{none: true}
		}
		own.classes = append(own.classes, meaning)
		if len(used) == 1 {
			own.scores = []float64{0} // what is certain weighs one
			return
		}
		score := math.Log(used[class]) + in.featureScore(*own, own.group+" = "+class)
		score += max(math.Log(given[class]), -15) * in.weight(own.group, "calibration", "log score")
		score += in.weight(own.group, "calibration", "is "+class)
		lowered := given[class] / given[top] / (used[class] / used[top])
		score += math.Log(lowered) * in.weight(own.group, "calibration", "doubt")
		own.scores = append(own.scores, score)
	}
}

func odds(p float64) float64 { return p / (1 - p) }

// topClass is the likeliest class that has a name, or failing that none.
func topClass(chances map[string]float64) string {
	top := world.NoClass
	for _, class := range slices.Sorted(maps.Keys(chances)) {
		if class != world.NoClass && (top == world.NoClass || chances[class] > chances[top]) {
			top = class
		}
	}
	return top
}

func (in *interpreter) scoresByClass(own instance) map[string]float64 {
	scores := map[string]float64{}
	if index := in.call(in.Probabilities[own.predicate][0], own.args); !index.none {
		vector := in.env.Vectors[int(index.number)]
		for i, name := range vector.Names {
			scores[importer.Key(name)] = vector.Values[i]
		}
	}
	return scores
}

// classChances turns scores into probabilities that are above zero and sum to one.
func classChances(scores map[string]float64, scale world.Scale) map[string]float64 {
	chances := map[string]float64{}
	total := 0.0
	for _, class := range slices.Sorted(maps.Keys(scores)) {
		chance := scores[class]
		if scale == world.Logits {
			chance = math.Exp(chance)
		}
		if chance > 0 {
			chances[class] = chance
			total += chance
		}
	}
	if total == 0 || scale != world.Logits && total < 1-1e-9 {
		chances[world.NoClass] += 1 - total
		return chances
	}
	for class := range chances {
		chances[class] /= total
	}
	return chances
}

// trusted gives the probabilities that confidences stand for.
func trusted(given map[string]float64, top string) map[string]float64 {
	doubt := 1 - given[top]
	shrink := odds(0.09+doubt/10) / odds(doubt)
	weights := map[string]float64{}
	total := 0.0
	for _, class := range slices.Sorted(maps.Keys(given)) {
		ratio := given[class] / given[top]
		weights[class] = ratio * shrink
		if class != world.NoClass {
			weights[class] = max(ratio*shrink, math.Pow(ratio, 4))
		}
		total += weights[class]
	}
	for class := range weights {
		weights[class] /= total
	}
	return weights
}
