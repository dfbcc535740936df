package beam

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// The search knows what each execution has chosen, and generated code knows what the global features make of
// that. This file puts the one in a vm.Decision for the other, and records the features that come back.

// truth is a link in an execution's list of the true instances that global features relate.
type truth struct{ before, instance int32 }

type globals struct {
	truths   []truth
	distinct value.Table // numbers equal lists alike, so that their executions can merge
	decision vm.Decision
}

func (g *globals) resetGlobals() {
	g.truths = append(g.truths[:0], truth{})
	g.distinct.Reset()
}

// scoreRelated is scoreGlobals for a group with features that relate its true instances to one another.
func (s *Searcher) scoreRelated(parents []execution, firstFork int, group *vm.Group, instance int32) {
	mayComplete := group.Sized && s.sizes.prepare(s.m, group, instance)
	for i := firstFork; i < len(s.forks); i++ {
		f := s.forks[i]
		parent := &parents[f.parent]
		others, complete := 0, false
		if mayComplete {
			others, complete = s.sizes.count(&s.m.Chunks, &parent.memory)
		}
		if f.branch == 0 && !complete {
			continue
		}
		d := s.beginDecision(i, group, instance)
		d.Complete = complete
		d.Size = others + int(f.branch)
		if d.True {
			d.Earlier = s.appendTruths(d.Earlier, parent.truths, group)
		}
		s.decide(i)
	}
}

// beginDecision describes the choice that a fork makes.
func (s *Searcher) beginDecision(fork int, group *vm.Group, instance int32) *vm.Decision {
	d := &s.decision
	*d = vm.Decision{
		Group:    group,
		Instance: int(instance),
		True:     s.forks[fork].branch != 0,
		Earlier:  d.Earlier[:0],
		Score:    s.forkScores[fork],
		Fired:    d.Fired[:0],
	}
	return d
}

// appendTruths appends the members of a group that are in one of the lists of true instances.
func (s *Searcher) appendTruths(members []int32, list int32, group *vm.Group) []int32 {
	for at := list; at != 0; at = s.truths[at].before {
		instance := s.truths[at].instance
		if s.m.Instances[instance].Group == group {
			members = append(members, instance)
		}
	}
	return members
}

// decide has generated code score the decision that was begun for a fork.
func (s *Searcher) decide(fork int) {
	d := &s.decision
	s.m.Code.Decide(d)
	s.forkScores[fork] = d.Score
	r := s.result
	for _, f := range d.Fired {
		feature := r.featureIndex(d.Group.Weights(value.True), f.Offset)
		r.firings = append(r.firings, firing{amount: f.Amount, feature: feature, link: int32(fork)})
	}
}

// featureIndex finds a global feature among those that have fired, and adds it if it is new.
func (t *trace) featureIndex(of *vm.Weights, offset int) int32 {
	feature := of.Feature(offset)
	for i := len(t.features) - 1; i >= 0; i-- { // a search has few, and the latest are the likeliest to recur
		if t.features[i].Feature == feature {
			return int32(i)
		}
	}
	t.features = append(t.features, fired{Feature: feature, weight: of.Of[offset]})
	return int32(len(t.features) - 1)
}
