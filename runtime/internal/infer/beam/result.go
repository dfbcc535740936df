package beam

import (
	"math"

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

	// Until the search ends, their total weight is sum * exp(Score) + walked * exp(Result.walkBase).
	sum, walked float64
}

// add adds times * exp(score) to the outcome's weight. The sum stays relative to the best score, so it cannot overflow.
func (o *Outcome) add(times, score float64) {
	if score <= o.Score {
		o.sum += times * math.Exp(score-o.Score)
		return
	}
	o.sum = o.sum*math.Exp(o.Score-score) + times
	o.Score = score
}

func emptyOutcome(w value.Word) Outcome { return Outcome{Value: w, Score: math.Inf(-1)} }

// Result is what a search found. It is valid until the machine is next opened.
type Result struct {
	// Outcomes has the values in the order that the search came to them.
	Outcomes []Outcome
	// Lost stands for the pruned executions, where scores are probabilities.
	// Their weight is known, although their values are not.
	Lost Outcome
	// LogMass is the log of the outcomes' total weight.
	LogMass float64
	// Exact is set if no execution was left out.
	Exact bool
	// Pruned estimates the share of the weight that was left out. For raw scores it needs Options.EstimatePruned.
	Pruned float64

	trace
	leaves []leaf
	// summing is set if leaves are added to their outcomes as they come, and not kept.
	summing bool
	// walkBase is the score that has weight 1 in a walk.
	walkBase float64

	states    int
	pruned    bool
	keptShare float64 // the part of the weight that has survived every cut
	failure   failure
}

// A leaf is an execution that went no further.
type leaf struct {
	score   float64
	weight  float64 // relative to the best leaf with its outcome
	link    int32
	outcome int32 // an index in Result.Outcomes, or lost or failed
}

// Leaves with no value.
const (
	lost   = -1
	failed = -2
)

// failure is the likeliest place at which an execution failed.
type failure struct {
	m      *vm.Machine // nil if none did
	status vm.Status
	arg    value.Word
	score  float64
}

// reset prepares r for a search, and keeps its buffers.
func (r *Result) reset(options *Options) {
	r.Outcomes = r.Outcomes[:0]
	r.Lost = emptyOutcome(0)
	r.LogMass = math.Inf(-1)
	r.Exact = false
	r.Pruned = 0
	r.resetTrace(options.Untraced)
	r.leaves = r.leaves[:0]
	// Summing rounds differently, so it is only for the searches that have very many leaves.
	r.summing = options.Untraced && options.enumerates()
	r.states = 1
	r.pruned = false
	r.keptShare = 1
	r.failure = failure{}
}

// States counts the states that the search made: its start, and each fork and merge.
func (r *Result) States() int { return r.states }

// Failure says why executions failed, or is empty if none did.
func (r *Result) Failure() string {
	f := &r.failure
	if f.m == nil {
		return ""
	}
	return f.m.WhyFailed(f.status, f.arg)
}

// addLeaf records an execution that goes no further.
func (r *Result) addLeaf(score float64, link, outcome int32) {
	if !r.summing {
		r.leaves = append(r.leaves, leaf{score: score, link: link, outcome: outcome})
	} else if outcome != failed {
		r.outcomeAt(outcome).add(1, score)
	}
}

// outcomeAt returns the outcome of a leaf that has not failed.
func (r *Result) outcomeAt(outcome int32) *Outcome {
	if outcome == lost {
		return &r.Lost
	}
	return &r.Outcomes[outcome]
}

// sumLeaves adds each leaf to its outcome. The sum is relative to the best leaf, so no weight overflows.
func (r *Result) sumLeaves() {
	for i := range r.leaves {
		l := &r.leaves[i]
		if l.outcome == failed {
			continue
		}
		o := r.outcomeAt(l.outcome)
		if l.score > o.Score {
			o.Score = l.score
		}
	}
	for i := range r.leaves {
		l := &r.leaves[i]
		if l.outcome == failed {
			continue
		}
		o := r.outcomeAt(l.outcome)
		l.weight = math.Exp(l.score - o.Score)
		o.sum += l.weight
	}
}

// total completes the result of a search. The machine had set aside
// at most the probability setAside, in values that were all but impossible.
func (r *Result) total(normalised bool, setAside float64) {
	r.sumLeaves()
	for i := range r.Outcomes {
		o := &r.Outcomes[i]
		if o.walked > 0 {
			o.add(o.walked, r.walkBase)
		}
		o.Score += math.Log(o.sum)
		r.LogMass = weights.LogAdd(r.LogMass, o.Score)
	}
	if r.Lost.sum > 0 {
		r.Lost.Score += math.Log(r.Lost.sum)
		if normalised {
			r.keptShare = math.Exp(r.LogMass - weights.LogAdd(r.LogMass, r.Lost.Score))
		}
	}
	r.Exact = !r.pruned && setAside == 0 && r.Lost.sum == 0
	r.Pruned = 1 - r.keptShare*math.Exp(-setAside)
}
