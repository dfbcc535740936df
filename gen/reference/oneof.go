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
	used := given
	rest := given[world.NoClass]
	if scale == world.Confidences && rest > 0.1 && rest <= 0.75 {
		used = withRest(given, 0.09+rest/10)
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
		logChance := math.Log(used[class])
		score := logChance + in.featureScore(*own, own.group+" = "+class)
		score += max(logChance, -15) * in.weight(own.group, "calibration", "log score")
		score += in.weight(own.group, "calibration", "is "+class)
		if class == world.NoClass {
			score += (logOdds(rest) - logOdds(used[class])) * in.weight(own.group, "calibration", "doubt")
		}
		own.scores = append(own.scores, score)
	}
}

func logOdds(p float64) float64 { return math.Log(p / (1 - p)) }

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

// withRest gives none of the classes another probability, and scales theirs to fit.
func withRest(chances map[string]float64, rest float64) map[string]float64 {
	scaled := map[string]float64{}
	for class, chance := range chances {
		scaled[class] = chance * (1 - rest) / (1 - chances[world.NoClass])
	}
	scaled[world.NoClass] = rest
	return scaled
}
