package exact

import (
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/bdd"
)

// GuideTo leads a sampler to the worlds that have a distribution's only outcome. The distribution must be this
// engine's, for infer.ForGradient, of a form that returns a constant.
func GuideTo(d *infer.Distribution) *infer.Junction {
	t := d.Trace.(*trace)
	made := map[bdd.Gate]*infer.Junction{0: nil}
	var junctionOf func(g bdd.Gate) *infer.Junction
	junctionOf = func(g bdd.Gate) *infer.Junction {
		if j, known := made[g]; known {
			return j
		}
		instance, logChance := t.circuit.Tests(g)
		in := t.machine.Instances[instance]
		j := infer.NewJunction(instance, int(in.Values))
		j.LogLeft = logChance
		t.circuit.EachWire(g, func(choice int32, share float64, to bdd.Gate) {
			j.Chances[choice-in.First], j.Next[choice-in.First] = share, junctionOf(to)
		})
		made[g] = j
		return j
	}
	return junctionOf(t.gates[0])
}
