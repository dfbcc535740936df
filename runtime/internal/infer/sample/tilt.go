package sample

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/vm"
)

// Global features can put most of the weight where instances' own chances would never lead: on a group with nothing
// true, or with nearly everything. Draws that miss it look no less sure for that. So in some executions, a group with
// global features has a tilt added to all its log odds. The importance weight is against the mixture of all the tilts.

// tilts has none first.
var tilts = [...]float64{0, -8, -4, -2, -1, 1, 2, 4, 8}

// untilted is the share of the executions in which a group has no tilt. The others are equally likely.
const untilted = 0.6

// byTilt has a number for each tilt.
type byTilt [len(tilts)]float64

var tiltChances = func() (chances byTilt) {
	for k := range chances {
		chances[k] = (1 - untilted) / float64(len(tilts)-1)
	}
	chances[0] = untilted
	return chances
}()

// A tilter draws the instances that have global features.
type tilter struct {
	// groups are those that the running execution has drawn from.
	groups []tiltedGroup
	// instances are by their numbers. One that has not been drawn is zero.
	instances []tiltedInstance
}

type tiltedGroup struct {
	group *vm.Group
	tilt  int
	// logRatios says how much likelier each tilt makes the group's values so far.
	logRatios byTilt
}

// A tiltedInstance has the chance of being true, and the log of what the tilted chances had to be divided by.
type tiltedInstance struct{ chance, logSum byTilt }

// draw returns the value of a bool instance, neither of whose chances is zero.
func (t *tilter) draw(m *vm.Machine, instance int, random *stream) (v int) {
	in := &m.Instances[instance]
	i := slices.IndexFunc(t.groups, func(g tiltedGroup) bool { return g.group == in.Group })
	if i < 0 {
		i = len(t.groups)
		t.groups = append(t.groups, tiltedGroup{group: in.Group, tilt: random.pick(tiltChances[:])})
	}
	g, own := &t.groups[i], t.tilted(instance, m.Chances(in))
	if random.uniform() < own.chance[g.tilt] {
		v = 1
	}
	for k, tilt := range tilts {
		g.logRatios[k] += float64(v)*tilt - own.logSum[k]
	}
	return v
}

func (t *tilter) tilted(instance int, chances []float64) *tiltedInstance {
	for len(t.instances) <= instance {
		t.instances = append(t.instances, tiltedInstance{})
	}
	own := &t.instances[instance]
	if own.chance[0] == 0 {
		for k, tilt := range tilts {
			truth := chances[1] * math.Exp(tilt)
			own.chance[k] = truth / (chances[0] + truth)
			own.logSum[k] = math.Log(chances[0] + truth)
		}
	}
	return own
}

// end returns the log weight that makes up for the tilts of an execution, and forgets them.
func (t *tilter) end() (logWeight float64) {
	for _, g := range t.groups {
		most := floats.Max(g.logRatios[:])
		sum := 0.0
		for k, logRatio := range g.logRatios {
			sum += tiltChances[k] * math.Exp(logRatio-most)
		}
		logWeight -= most + math.Log(sum)
	}
	t.groups = t.groups[:0]
	return logWeight
}
