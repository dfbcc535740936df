package beam

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// The search knows what each execution has chosen, and generated code knows what the global features make of
// that. This file puts the one in a vm.Decision for the other, and records the features that come back.

// A truth is the last entry in a list of the true instances that global features relate.
// Executions share the part of their lists that they chose before they forked.
type truth struct {
	before   int32 // the rest of the list
	instance int32
}

// An effect is the firings that one fork caused, as a range of the trace's.
type effect struct {
	known      bool
	first, end int32
}

// globals holds what a search needs to score global features.
type globals struct {
	truths   []truth     // entry 0 is the empty list
	distinct value.Table // while merging, numbers the lists
	sizes    sizeCensus
	surveys  surveys
	decision vm.Decision
}

func (g *globals) resetGlobals() {
	g.truths = append(g.truths[:0], truth{})
	g.distinct.Reset()
}

// scoreGlobals adds global features to the forks from firstFork on, which all decide the same instance.
func (s *Searcher) scoreGlobals(parents []execution, firstFork int, instance int32) {
	group := s.m.Instances[instance].Group
	if group.Related {
		s.extendsShared = true
		s.scoreRelated(parents, firstFork, group, instance)
	} else {
		s.scoreSizes(parents, firstFork, group, instance)
	}
}

// scoreRelated is scoreGlobals for a group with features that relate its true instances to one another.
func (s *Searcher) scoreRelated(parents []execution, firstFork int, group *vm.Group, instance int32) {
	mayComplete := group.Sized && s.sizes.prepare(s.m, group, instance)
	if !mayComplete && s.maySurvey() {
		s.scoreByKind(firstFork, group, instance)
		return
	}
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
		Involved: d.Involved[:0],
	}
	return d
}

// addTruth returns the list of true instances that has one more than the list before.
func (s *Searcher) addTruth(before, instance int32) int32 {
	list := int32(len(s.truths))
	if s.merging {
		// Equal lists get one number, so that their executions can merge.
		i, _ := s.distinct.Intern([]value.Word{value.Word(before), value.Word(instance)})
		list = int32(i + 1)
	}
	if int(list) == len(s.truths) {
		s.truths = append(s.truths, truth{before, instance})
	}
	return list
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
func (s *Searcher) decide(fork int) effect {
	d := &s.decision
	s.m.Code.Decide(d)
	s.forkScores[fork] = d.Score
	r := s.result
	first := len(r.firings)
	r.addFirings(d, int32(fork))
	return effect{known: true, first: int32(first), end: int32(len(r.firings))}
}

// repeat gives a fork the global features of an earlier one in its step.
func (s *Searcher) repeat(earlier effect, fork int) {
	r := s.result
	for _, f := range r.firings[earlier.first:earlier.end] {
		s.forkScores[fork] += f.amount * r.features[f.feature].weight
		f.link = int32(fork)
		r.firings = append(r.firings, f)
	}
}

// addFirings records what a decision has fired.
func (t *trace) addFirings(d *vm.Decision, link int32) {
	for _, f := range d.Fired {
		feature := t.featureIndex(d.Group.Weights(value.True), f.Offset)
		t.firings = append(t.firings, firing{amount: f.Amount, feature: feature, link: link})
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
