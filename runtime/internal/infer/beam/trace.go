package beam

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// trace records how each execution arose, for gradients and explanations.
type trace struct {
	untraced bool // the links and firings are only those of the present step

	links        []link // link 0 is the start, and each comes after those that it arose from
	firstNewLink int32  // the first that belongs to the present step
	merges       []merged

	features []fired
	firings  []firing // in the order of their links
	// settledFirings counts those that have links. The rest belong to the present step's forks.
	settledFirings int

	forkLinks []int32   // each fork's link, or 0 if it has none
	mass      []float64 // what Backward has pushed to each link
}

// A link says how a state arose: from a parent by a choice, or by a merge.
type link struct {
	parent int32 // a link; for a merge, the complement of its index in merges
	choice int32 // an index in the machine's Scores, or plainChoice plus a branch
}

// merged names the two links that a merge joined.
type merged struct {
	heavier, lighter int32
	lighterShare     float64
}

// fired is a global feature that some execution has.
type fired struct {
	weights.Feature
	weight float64
	slope  float64 // its part of the gradient, while Backward sums that
}

// A firing is a change that one choice made to a global feature.
type firing struct {
	amount  float64
	feature int32 // an index in trace.features
	link    int32 // until it is settled, the index of a fork
}

func (t *trace) resetTrace(untraced bool) {
	t.untraced = untraced
	t.links = append(t.links[:0], link{})
	t.merges = t.merges[:0]
	t.features = t.features[:0]
	t.firings = t.firings[:0]
}

// beginStep marks the firings that follow as those of a new step. An untraced search forgets the steps before.
func (t *trace) beginStep() {
	if t.untraced {
		t.links = t.links[:1]
		t.merges = t.merges[:0]
		t.firings = t.firings[:0]
	}
	t.settledFirings = len(t.firings)
}

// addMerge returns the link of an execution that joins two others.
func (t *trace) addMerge(heavier, lighter int32, lighterShare float64) int32 {
	t.links = append(t.links, link{parent: ^int32(len(t.merges)), choice: plainChoice})
	t.merges = append(t.merges, merged{heavier, lighter, lighterShare})
	return int32(len(t.links) - 1)
}

// numberLinks makes room for a step's links, and returns each survivor's place among them.
// It fills in the links of the forks that were pruned, and leaves the rest to build.
func (s *Searcher) numberLinks(parents []execution, survivors []int32) []int32 {
	r := s.result
	if !s.m.Policy.Normalise || len(survivors) == len(s.forks) {
		// No mass comes back through a fork that was pruned with a raw score, so it needs no link.
		r.addLinks(len(s.forks), survivors)
		return s.all(len(survivors))
	}
	r.addLinks(len(s.forks), s.all(len(s.forks)))
	eachPruned(len(s.forks), survivors, func(i int32) {
		f := s.forks[i]
		parent := &parents[f.parent]
		own := r.firstNewLink + i
		r.links[own] = link{parent: parent.link, choice: s.nodes[parent.node].firstChoice + f.branch}
		r.addLeaf(s.forkScores[i], own, lost)
	})
	return survivors
}

// addLinks adds an empty link for each of a step's forks that is listed.
// It moves their firings to those links, and drops the firings of the rest.
func (t *trace) addLinks(forks int, listed []int32) {
	t.firstNewLink = int32(len(t.links))
	t.links = reuse.Resized(t.links, len(t.links)+len(listed))
	if len(t.firings) == t.settledFirings {
		return
	}
	t.forkLinks = reuse.Zeroed(t.forkLinks, forks)
	for k, i := range listed {
		t.forkLinks[i] = t.firstNewLink + int32(k)
	}
	firings := t.firings
	kept := t.settledFirings
	for _, f := range firings[kept:] {
		f.link = t.forkLinks[f.link]
		firings[kept] = f
		kept += int(min(f.link, 1)) // counts it if it has a link, with no branch to mispredict
	}
	t.firings = firings[:kept]
}

// Backward shares each outcome's Mass among its executions, and adds what
// passes through each choice to m.Counts. Global features go to g, if it is set.
func (r *Result) Backward(m *vm.Machine, g *weights.Gradient) {
	r.mustBeTraced()
	r.mass = reuse.Zeroed(r.mass, len(r.links))
	for i := range r.leaves {
		l := &r.leaves[i]
		if l.weight > 0 {
			r.mass[l.link] += r.massOf(l)
		}
	}
	r.pushBack(m.Counts)
	r.addGlobalSlopes(g)
}

// massOf is a leaf's share of its outcome's Mass. The leaf must not have failed.
func (r *Result) massOf(l *leaf) float64 {
	o := r.outcomeAt(l.outcome)
	return o.Mass * l.weight / o.sum
}

// addGlobalSlopes adds the mass of each firing to its feature in g, if that is set.
func (r *Result) addGlobalSlopes(g *weights.Gradient) {
	if g == nil {
		return
	}
	for _, f := range r.firings {
		r.features[f.feature].slope += f.amount * r.mass[f.link]
	}
	for i := range r.features {
		f := &r.features[i]
		if f.slope != 0 {
			g.Add(f.Feature, f.slope)
			f.slope = 0
		}
	}
}

// pushBack adds each link's mass to the links that it arose from, and to the count of its choice.
// Many links have no mass, but to add their zeros is faster than to test for them.
func (t *trace) pushBack(counts []float64) {
	links := t.links
	mass := t.mass[:len(links)]
	for i := len(links) - 1; i > 0; i-- {
		l := links[i]
		own := mass[i]
		if l.parent < 0 {
			merge := &t.merges[^l.parent]
			mass[merge.lighter] += own * merge.lighterShare
			mass[merge.heavier] += own * (1 - merge.lighterShare)
			continue
		}
		mass[l.parent] += own
		if l.choice >= 0 {
			counts[l.choice] += own
		}
	}
}

func (t *trace) mustBeTraced() {
	if t.untraced {
		panic("beam: the search was run with Untraced, so it has no record of its choices")
	}
}

// Best returns the n heaviest executions that ended. Where executions were merged, it gives the likelier alone.
func (r *Result) Best(n int) []infer.Path {
	r.mustBeTraced()
	leaves := slices.DeleteFunc(slices.Clone(r.leaves), func(l leaf) bool { return l.outcome == lost })
	slices.SortStableFunc(leaves, func(a, b leaf) int { return cmp.Compare(b.score, a.score) })
	paths := make([]infer.Path, min(n, len(leaves)))
	for i := range paths {
		l := leaves[i]
		choices, logShare := r.choices(l.link)
		paths[i] = infer.Path{Choices: choices, Outcome: int(l.outcome), Score: l.score + logShare}
	}
	slices.SortStableFunc(paths, func(a, b infer.Path) int { return cmp.Compare(b.Score, a.Score) })
	return paths
}

// choices lists those on the way from the start to a link, numbered as Machine.Choice takes them. At a merge it
// follows the heavier execution, which has only a share of the link's weight.
func (t *trace) choices(at int32) (choices []int, logShare float64) {
	for at != 0 {
		l := t.links[at]
		if l.parent < 0 {
			merge := t.merges[^l.parent]
			at = merge.heavier
			logShare += math.Log1p(-merge.lighterShare)
			continue
		}
		choice := l.choice
		if choice < 0 {
			branch := choice - plainChoice
			choice = -1 - branch
		}
		choices = append(choices, int(choice))
		at = l.parent
	}
	slices.Reverse(choices)
	return choices, logShare
}
