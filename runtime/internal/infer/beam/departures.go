package beam

import (
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// departures is the trace of a search in lockstep.
type departures struct {
	usual        readSet    // the instances that are true unless an execution departs
	usualChoices [][2]int32 // by read, the places in the machine's Scores of the usual value and of the other
	taken        []readSet  // by execution, where it departs

	counted []countedSizes
	sizes   []sizeScore // the result's firings have indexes in this in place of links
}

// countedSizes is a group whose size features have fired.
type countedSizes struct {
	members   readSet
	firstSize int // where its sizes begin, from 0
}

// A sizeScore is what one size of one group adds to an execution.
type sizeScore struct {
	score float64
	known bool
}

// reset leaves one execution, which has decided nothing.
func (t *departures) reset() {
	t.usual = readSet{}
	t.usualChoices = t.usualChoices[:0]
	t.taken = append(t.taken[:0], readSet{})
	t.counted = t.counted[:0]
	t.sizes = t.sizes[:0]
}

// truthsAmong counts the members that are true in an execution.
func (t *departures) truthsAmong(taken, members readSet) int {
	return taken.xor(t.usual).and(members).size()
}

// compare orders executions as searchByDepth does: by the first instance at which they differ, with false first.
func (t *departures) compare(a, b readSet) int {
	for read := range a.xor(b).all {
		if a.xor(t.usual).has(read) {
			return 1
		}
		return -1
	}
	return 0
}

// backward is Result.Backward for the result that t belongs to.
func (t *departures) backward(r *Result, m *vm.Machine, g *weights.Gradient) {
	r.mass = reuse.Zeroed(r.mass, len(t.sizes))
	var departed [maxScriptReads]float64
	total := 0.0
	for i, taken := range t.taken {
		mass := r.massOf(&r.leaves[i])
		total += mass
		for read := range taken.all {
			departed[read] += mass
		}
		for _, c := range t.counted {
			r.mass[c.firstSize+t.truthsAmong(taken, c.members)] += mass
		}
	}
	for read, choices := range t.usualChoices {
		m.Counts[choices[0]] += total - departed[read]
		m.Counts[choices[1]] += departed[read]
	}
	r.addGlobalSlopes(g)
}
