package sample

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// trace remembers the draws: either executions or batches.
type trace struct {
	m       *vm.Machine
	failure string
	// best has some heavy executions, and settled the instances that the search for them read with no choice.
	best    []infer.Path
	settled []int
	// logWeights has the log of each outcome's total importance weight.
	logWeights []float64

	executions []survivor
	choices    []int32
	firings    []firing

	batches []tracedBatch
	lanes   []tracedLane
}

// A tracedLane is the trace of another machine, with the numbers that its outcomes and instances have here.
type tracedLane struct {
	*trace
	outcomes  []int32
	instances []int
}

// A survivor is an execution with a value. Its choices and firings end where it says, and begin after the last one's.
type survivor struct {
	outcome          int32
	logWeight        float64
	choices, firings int
}

type tracedBatch struct {
	batch
	instances []int32
	outcomes  []int32 // one for each world
}

func (t *trace) addExecution(e *execution, outcome int32) {
	t.choices = append(t.choices, e.choices...)
	t.firings = append(t.firings, e.firings...)
	t.executions = append(t.executions, survivor{outcome, e.logWeight, len(t.choices), len(t.firings)})
}

func (t *trace) addBatch(b batch, instances, outcomes []int32) {
	t.batches = append(t.batches, tracedBatch{b, slices.Clone(instances), outcomes})
}

func (t *trace) Failure() string { return t.failure }

func (t *trace) Best(n int) []infer.Path { return t.best[:min(n, len(t.best))] }

func (t *trace) Backward(masses infer.Masses, gradient *weights.Gradient) {
	t.backwardExecutions(masses.Outcomes, gradient)
	t.backwardBatches(masses.Outcomes)
	for _, l := range t.lanes {
		t.backwardLane(l, masses.Outcomes, gradient)
	}
}

// backwardLane gives a lane its share of each mass, and moves the counts that come of it to this machine.
func (t *trace) backwardLane(l tracedLane, masses []float64, gradient *weights.Gradient) {
	shares := make([]float64, len(l.outcomes))
	for i, outcome := range l.outcomes {
		shares[i] = masses[outcome] * math.Exp(l.logWeights[i]-t.logWeights[outcome])
	}
	l.Backward(infer.Masses{Outcomes: shares}, gradient)
	for there, here := range l.instances {
		from, to := &l.m.Instances[there], &t.m.Instances[here]
		floats.Add(t.m.Counts[to.First:][:to.Values], l.m.Counts[from.First:][:from.Values])
	}
	clear(l.m.Counts)
}

func (t *trace) backwardExecutions(masses []float64, gradient *weights.Gradient) {
	var slopes []firing // one for each feature
	var last survivor
	for _, e := range t.executions {
		mass := masses[e.outcome] * math.Exp(e.logWeight-t.logWeights[e.outcome])
		for _, choice := range t.choices[last.choices:e.choices] {
			if choice >= 0 {
				t.m.Counts[choice] += mass
			}
		}
		for _, f := range t.firings[last.firings:e.firings] {
			i := slices.IndexFunc(slopes, func(s firing) bool { return s.group == f.group && s.Offset == f.Offset })
			if i < 0 {
				i = len(slopes)
				slopes = append(slopes, firing{f.group, vm.Fired{Offset: f.Offset}})
			}
			slopes[i].Amount += mass * f.Amount
		}
		last = e
	}
	for _, slope := range slopes {
		if gradient != nil && slope.Amount != 0 {
			gradient.Add(slope.feature(), slope.Amount)
		}
	}
}

// backwardBatches counts an instance in every world of a batch that asked for it. In a world that does not read it,
// its value follows its own chances, which adds nothing to a gradient on average.
func (t *trace) backwardBatches(masses []float64) {
	each := make([]float64, len(t.logWeights))
	for i := range each {
		each[i] = masses[i] * math.Exp(-t.logWeights[i])
	}
	var w worlds
	var sets [][]uint64
	var massOf []float64
	for _, b := range t.batches {
		massOf = reuse.Zeroed(massOf, len(b.outcomes))
		for world, outcome := range b.outcomes {
			if outcome != failed {
				massOf[world] = each[outcome]
			}
		}
		total := floats.Sum(massOf)
		w.open(t.m, b.batch)
		for _, instance := range b.instances {
			in := &t.m.Instances[instance]
			counts := t.m.Counts[in.First:][:in.Values]
			sets = reuse.Resized(sets, len(counts))
			for v := range sets {
				sets[v] = reuse.Resized(sets[v], b.words)
			}
			w.draw(int(instance), sets)
			// The likeliest value has the most bits, so it takes what the others leave.
			likeliest := floats.MaxIdx(t.m.Chances(in))
			counts[likeliest] += total
			for v := range counts {
				if v == likeliest {
					continue
				}
				mass := 0.0
				eachBit(sets[v], 0, func(world int) { mass += massOf[world] })
				counts[v] += mass
				counts[likeliest] -= mass
			}
		}
	}
}
