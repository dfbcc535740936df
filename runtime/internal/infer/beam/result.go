package beam

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// Outcome is a value that executions returned.
type Outcome struct {
	Value value.Word
	// Score is the log of their total weight.
	Score float64
	// Mass is set by the caller, for Backward to share among them.
	Mass float64
	sum  float64
}

// Result is what a search found. It is valid until the machine is next opened.
type Result struct {
	Outcomes []Outcome
	// Lost stands for the pruned executions, where scores are probabilities.
	// Their weight is known, although their values are not.
	Lost Outcome
	// LogMass is the log of the outcomes' total weight.
	LogMass float64
	// Exact is set if no execution was left out. Otherwise Pruned estimates
	// their share of the weight, provided that the caller set Measure.
	Exact, Measure bool
	Pruned         float64

	pruned   bool
	kept     float64
	failure  failure
	links    []link
	merges   []merged
	leaves   []leaf
	firings  []firing
	features []fired
	mass     []float64
}

// A link says how a state arose: from a parent by a choice, or by a merge.
// Link 0 is the start.
type link struct {
	parent int32 // for a merge, the complement of its index in merges
	choice int32 // an index in vm.Scores, or plainChoice minus a branch
}

const plainChoice = -1

type merged struct {
	major, minor int32
	minorShare   float64
}

type leaf struct {
	score, weight float64 // weight is relative to the best leaf with its outcome
	link, outcome int32
}

// Leaves with no value.
const (
	lost   = -1
	failed = -2
)

// fired is a global feature that some execution has.
type fired struct {
	weights.Feature
	weight, slope float64
}

type firing struct {
	amount        float64
	feature, link int32
}

func (r *Result) reset() {
	*r = Result{
		Outcomes: r.Outcomes[:0], Measure: r.Measure, kept: 1, mass: r.mass,
		links: append(r.links[:0], link{}), merges: r.merges[:0], leaves: r.leaves[:0], firings: r.firings[:0], features: r.features[:0],
	}
}

// States counts the states that the search made.
func (r *Result) States() int { return len(r.links) }

func (r *Result) addLink(parent, choice int32) int32 {
	r.links = append(r.links, link{parent, choice})
	return int32(len(r.links) - 1)
}

func (r *Result) addMerge(major, minor int32, minorShare float64) int32 {
	r.merges = append(r.merges, merged{major, minor, minorShare})
	return r.addLink(^int32(len(r.merges)-1), plainChoice)
}

func (r *Result) addLeaf(e *execution, outcome int32) {
	r.leaves = append(r.leaves, leaf{score: e.score, link: e.link, outcome: outcome})
}

func (r *Result) outcomeOf(l *leaf) *Outcome {
	if l.outcome >= 0 {
		return &r.Outcomes[l.outcome]
	}
	return &r.Lost
}

// measureCut notes the share of a bucket's raw weight that a cut keeps.
func (r *Result) measureCut(bucket []execution, best, cut float64, ties int) {
	all, kept := 0.0, float64(ties)*math.Exp(cut-best)
	for i := range bucket {
		weight := math.Exp(bucket[i].score - best)
		if all += weight; bucket[i].score > cut {
			kept += weight
		}
	}
	r.kept *= kept / all
}

// total sums the leaves of each outcome.
func (r *Result) total(normalised bool, doubt float64) {
	r.Lost.Score, r.LogMass = math.Inf(-1), math.Inf(-1)
	for i := range r.Outcomes {
		r.Outcomes[i].Score = math.Inf(-1)
	}
	for i := range r.leaves {
		if l := &r.leaves[i]; l.outcome != failed && l.score > r.outcomeOf(l).Score {
			r.outcomeOf(l).Score = l.score
		}
	}
	for i := range r.leaves {
		if l := &r.leaves[i]; l.outcome != failed {
			outcome := r.outcomeOf(l)
			l.weight = math.Exp(l.score - outcome.Score)
			outcome.sum += l.weight
		}
	}
	for i := range r.Outcomes {
		r.Outcomes[i].Score += math.Log(r.Outcomes[i].sum)
		r.LogMass = weights.LogAdd(r.LogMass, r.Outcomes[i].Score)
	}
	if r.Lost.sum > 0 {
		r.Lost.Score += math.Log(r.Lost.sum)
		if normalised {
			r.kept = math.Exp(r.LogMass - weights.LogAdd(r.LogMass, r.Lost.Score))
		}
	}
	r.Exact = !r.pruned && doubt == 0 && r.Lost.sum == 0
	r.Pruned = 1 - r.kept*math.Exp(-doubt)
}

// Backward shares each outcome's Mass among its executions, and adds what
// passes through each choice to m.Counts. Global features go to g, if it is set.
func (r *Result) Backward(m *vm.Machine, g *weights.Gradient) {
	r.mass = zeroed(r.mass, len(r.links))
	for i := range r.leaves {
		if l := &r.leaves[i]; l.weight > 0 {
			outcome := r.outcomeOf(l)
			r.mass[l.link] += outcome.Mass * l.weight / outcome.sum
		}
	}
	for i := len(r.links) - 1; i > 0; i-- {
		switch l, mass := r.links[i], r.mass[i]; {
		case mass == 0:
		case l.parent < 0:
			merge := r.merges[^l.parent]
			r.mass[merge.minor] += mass * merge.minorShare
			r.mass[merge.major] += mass * (1 - merge.minorShare)
		default:
			if r.mass[l.parent] += mass; l.choice >= 0 {
				m.Counts[l.choice] += mass
			}
		}
	}
	if g == nil {
		return
	}
	for _, f := range r.firings {
		r.features[f.feature].slope += f.amount * r.mass[f.link]
	}
	for i := range r.features {
		if f := &r.features[i]; f.slope != 0 {
			g.Add(f.Feature, f.slope)
			f.slope = 0
		}
	}
}

// Path is one execution. Where executions were merged, it follows the likelier.
type Path struct {
	// Choices index vm.Scores. A plain choose has -1 minus its branch.
	Choices []int
	// Outcome indexes Result.Outcomes, or is negative for a failure.
	Outcome int
	Score   float64
}

// Best returns the n heaviest executions that ended.
func (r *Result) Best(n int) []Path {
	leaves := slices.DeleteFunc(slices.Clone(r.leaves), func(l leaf) bool { return l.outcome == lost })
	slices.SortStableFunc(leaves, func(a, b leaf) int { return cmp.Compare(b.score, a.score) })
	paths := make([]Path, min(n, len(leaves)))
	for i := range paths {
		paths[i] = Path{Outcome: int(leaves[i].outcome), Score: leaves[i].score}
		for at := leaves[i].link; at != 0; {
			if l := r.links[at]; l.parent < 0 {
				at = r.merges[^l.parent].major
			} else {
				paths[i].Choices, at = append(paths[i].Choices, int(l.choice)), l.parent
			}
		}
		slices.Reverse(paths[i].Choices)
	}
	return paths
}
