package reference

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// instance is a predicate with its arguments, and in an execution its value.
type instance struct {
	predicate int
	group     string
	args      []val
	value     int
	scores    []float64
}

// random is a weight that depends only on the seed and a name.
func (in *interpreter) random(pieces ...string) float64 {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q", pieces)
	return in.scale * rand.New(rand.NewPCG(in.seed, hash.Sum64())).NormFloat64()
}

// weight gives a feature its random weight, and enters it for the generated code to find.
func (in *interpreter) weight(pieces ...string) float64 {
	w := in.random(pieces...)
	in.trial.SetWeight(w, pieces...)
	return w
}

// countBin names the feature for n among bins, of which the last takes all that are larger. It is "" for none.
func countBin(bins []int, n int) string {
	switch last := bins[len(bins)-1]; {
	case n >= last:
		return fmt.Sprint(last, " or more")
	case slices.Contains(bins, n):
		return fmt.Sprint(n)
	}
	return ""
}

// instanceOf scores each value of an instance. key starts with a family's word.
func (in *interpreter) instanceOf(predicate int, key []val) instance {
	relation := in.env.Schema.Predicates[predicate]
	own := instance{predicate: predicate, group: relation.Name, args: key}
	if relation.Family {
		own.group, own.args = relation.Name+"["+logic.Quote(key[0].text)+"]", key[1:]
	}
	for _, name := range relation.Result.ValueNames() {
		if in.firing, in.firingGroup, in.fired = predicate, own.group, 0; relation.Result.Is(logic.KindEnum) {
			in.firingGroup += " = " + name
		}
		in.call(in.Features[predicate], own.args)
		own.scores = append(own.scores, in.fired)
	}
	if relation.Result.Is(logic.KindBool) {
		own.scores[0] = 0
	}
	if !in.eager {
		floats.AddConst(-floats.LogSumExp(own.scores), own.scores)
	}
	return own
}

func (in *interpreter) fire(s *ir.Stmt, vars frame) {
	feature, x := in.Runtime.Predicates[in.firing].Features[s.Index], in.eval(s.Expr, vars)
	var key val
	if s.Key != nil {
		key = in.eval(s.Key, vars)
	}
	switch {
	case x.none || key.none:
	case s.Kind == ir.FireReal:
		in.fired += x.number * in.weight(in.firingGroup, feature.Name)
	case s.Kind == ir.FireBinned:
		in.fired += in.weight(in.firingGroup, feature.Name, bin(feature.Bins, x.number))
	case s.Kind == ir.FireKeyed:
		for _, element := range in.describe(key, feature.Key).Elements() {
			in.fired += x.number * in.weight(in.firingGroup, feature.Name, element.Plain())
		}
	default:
		v := in.env.Vectors[int(x.number)]
		for i, name := range v.Names {
			w := in.random(in.firingGroup, feature.Name, v.Field, name)
			in.trial.SetVectorWeight(w, in.firingGroup, feature.Name, v.Field, name)
			in.fired += v.Values[i] * w
		}
	}
}

func bin(edges []float64, x float64) string {
	last := len(edges) - 1
	for i := range last {
		if x >= edges[i] && (x < edges[i+1] || x == edges[last] && i == last-1) {
			return fmt.Sprintf("%g to %g", edges[i], edges[i+1])
		}
	}
	if x < edges[0] {
		return fmt.Sprintf("below %g", edges[0])
	}
	return fmt.Sprintf("above %g", edges[last])
}

// globalScore scores all that an execution has decided, one predicate or word at a time.
func (in *interpreter) globalScore() (score float64) {
	groups := map[string][]instance{}
	for _, decided := range in.decided {
		if decided.group != "" {
			groups[decided.group] = append(groups[decided.group], decided)
		}
	}
	for name, members := range groups {
		p, total := members[0].predicate, 1
		for _, arg := range in.env.Schema.Predicates[p].Args {
			total *= in.size(arg.Type)
		}
		trues := slices.DeleteFunc(slices.Clone(members), func(i instance) bool { return i.value == 0 })
		for g, global := range in.Runtime.Predicates[p].Globals {
			if slices.Contains(in.mode.Without, "global") {
				continue
			}
			binned := func(n int, amount float64) {
				if bin := countBin(global.Bins, n); bin != "" {
					score += amount * in.weight(name, global.Name.Text, bin)
				}
			}
			switch global.Template {
			case machine.Size:
				if len(members) == total {
					binned(len(trues), 1)
				}
			case machine.Cycles:
				eachCycle(trues, func(length int) { binned(length, 1/float64(length)) })
			case machine.Reuse:
				in.eachUse(in.Globals[p][g], trues, func(times int) { binned(times, 1) })
			default:
				score += in.pairs(in.Globals[p][g], trues) * in.weight(name, global.Name.Text)
			}
		}
	}
	return score
}

func (in *interpreter) eachUse(of *ir.Func, trues []instance, visit func(times int)) {
	uses := map[string]int{}
	for _, member := range trues {
		if used := in.call(of, member.args); !used.none {
			uses[fmt.Sprint(used)]++
		}
	}
	for _, times := range uses {
		visit(times)
	}
}

func (in *interpreter) pairs(when *ir.Func, trues []instance) (count float64) {
	for i, a := range trues {
		for _, b := range trues[:i] {
			if in.call(when, slices.Concat(a.args, b.args)).holds() || in.call(when, slices.Concat(b.args, a.args)).holds() {
				count++
			}
		}
	}
	return count
}

// eachCycle visits the length of the shortest cycle through each edge that has one.
func eachCycle(edges []instance, visit func(length int)) {
	for _, edge := range edges {
		distance := map[float64]float64{edge.args[1].number: 0}
		for range edges {
			for _, step := range edges {
				if from, reached := distance[step.args[0].number]; reached {
					to, known := distance[step.args[1].number]
					if !known {
						to = math.Inf(1)
					}
					distance[step.args[1].number] = min(to, from+1)
				}
			}
		}
		if back := distance[edge.args[0].number]; back > 0 {
			visit(int(back) + 1)
		}
	}
}
