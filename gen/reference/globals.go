package reference

// This file computes global features from their definitions, once an execution has ended.
// Generated code instead updates them at each choice.

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/machine"
)

// group is what an execution has decided about one predicate, or about one word of a family.
type group struct {
	name      string
	predicate int
	// decided counts its instances that have a value, and trues lists those that are true.
	decided int
	trues   []instance
}

// globalScore scores all that the execution has decided.
func (in *interpreter) globalScore() float64 {
	if in.isOff("global") {
		return 0
	}
	score := 0.0
	for _, g := range in.groups() {
		for i, feature := range in.Runtime.Predicates[g.predicate].Globals {
			score += in.globalFeatureScore(g, feature, in.Globals[g.predicate][i])
		}
	}
	return score
}

// groups sorts the decided instances into groups, by name.
func (in *interpreter) groups() map[string]group {
	groups := map[string]group{}
	for _, member := range in.decided {
		g := groups[member.group]
		g.name = member.group
		g.predicate = member.predicate
		g.decided++
		if member.value != 0 {
			g.trues = append(g.trues, member)
		}
		groups[member.group] = g
	}
	return groups
}

// globalFeatureScore scores one feature of a group. expr is the feature's expression, if its template takes one.
func (in *interpreter) globalFeatureScore(g group, feature machine.Global, expr *ir.Func) float64 {
	score := 0.0
	switch feature.Template {
	case machine.Size:
		// The size is not known until every instance is decided.
		if g.decided == in.instanceCount(g.predicate) {
			score = in.countWeight(g, feature, len(g.trues))
		}
	case machine.Cycles:
		// Each edge of a cycle has an equal share in it.
		for _, length := range cycleLengths(g.trues) {
			score += in.countWeight(g, feature, length) / float64(length)
		}
	case machine.Reuse:
		for _, times := range in.countUses(expr, g.trues) {
			score += in.countWeight(g, feature, times)
		}
	case machine.Pairs:
		score = float64(in.countPairs(expr, g.trues)) * in.weight(g.name, feature.Name)
	}
	return score
}

// countWeight is the weight of the bin for n, or 0 if there is none. The last bin takes all that are larger.
func (in *interpreter) countWeight(g group, feature machine.Global, n int) float64 {
	last := feature.Bins[len(feature.Bins)-1]
	switch {
	case n >= last:
		return in.weight(g.name, feature.Name, fmt.Sprint(last, " or more"))
	case slices.Contains(feature.Bins, n):
		return in.weight(g.name, feature.Name, fmt.Sprint(n))
	}
	return 0
}

// instanceCount is the number of ways to fill a predicate's arguments.
func (in *interpreter) instanceCount(predicate int) int {
	count := 1
	for _, arg := range in.env.Schema.Predicates[predicate].Args {
		count *= in.size(arg.Type)
	}
	return count
}

// countUses counts how many instances give each value of the function of, None apart.
func (in *interpreter) countUses(of *ir.Func, trues []instance) map[string]int {
	uses := map[string]int{}
	for _, member := range trues {
		used := in.call(of, member.args)
		if !used.none {
			uses[fmt.Sprint(used)]++
		}
	}
	return uses
}

// countPairs counts the pairs of instances that meet a condition in either order.
func (in *interpreter) countPairs(when *ir.Func, trues []instance) int {
	meet := func(a, b instance) bool { return in.call(when, slices.Concat(a.args, b.args)).holds() }
	count := 0
	for i, a := range trues {
		for _, b := range trues[:i] {
			if meet(a, b) || meet(b, a) {
				count++
			}
		}
	}
	return count
}

// ends reads an instance of two entities as an edge.
func (i instance) ends() (from, to int) { return int(i.args[0].number), int(i.args[1].number) }

// cycleLengths gives the length of the shortest cycle through each edge that is in one. A self-loop is not a cycle.
func cycleLengths(edges []instance) []int {
	var lengths []int
	for _, edge := range edges {
		from, to := edge.ends()
		back := distancesFrom(to, edges)[from]
		if back > 0 {
			lengths = append(lengths, back+1)
		}
	}
	return lengths
}

// distancesFrom gives the length of the shortest path to each entity that start can reach, by Bellman-Ford.
func distancesFrom(start int, edges []instance) map[int]int {
	distances := map[int]int{start: 0}
	for range edges {
		for _, edge := range edges {
			from, to := edge.ends()
			before, reached := distances[from]
			best, known := distances[to]
			if reached && (!known || before+1 < best) {
				distances[to] = before + 1
			}
		}
	}
	return distances
}
