package search

import (
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/weights"
)

// decision is a link in an execution's list of the choices that global features watch.
type decision struct{ before, instance, value int32 }

type globals struct {
	decisions []decision
	distinct  value.Table // numbers equal lists alike, so that their executions can merge
	trues     []int32
	pair      []value.Word
	cycles    cycleCounter
}

func (g *globals) resetGlobals() {
	g.decisions = append(g.decisions[:0], decision{})
	g.distinct.Reset()
}

// decide adds to e the change in its global features from giving an instance the value v.
func (s *Searcher) decide(e *execution, group *machine.Group, instance, v int32) {
	if !group.Watches(int(v)) {
		return
	}
	before := e.decided
	e.decided = int32(len(s.decisions))
	if s.merging {
		i, _ := s.distinct.Intern([]value.Word{value.Word(before), value.Word(instance), value.Word(v)})
		e.decided = int32(i + 1)
	}
	if int(e.decided) == len(s.decisions) {
		s.decisions = append(s.decisions, decision{before, instance, v})
	}
	decided := -1
	for _, global := range group.Globals {
		if global.Template == machine.Size && group.Touched < group.Total || global.Template != machine.Size && v == 0 {
			continue
		}
		if decided < 0 {
			decided = s.recall(before, group)
		}
		switch global.Template {
		case machine.Size:
			if decided+1 == group.Total {
				s.fire(e, group, global, weights.Bin(global.Bins, len(s.trues)+int(v)), 1)
			}
		case machine.Reuse:
			s.reuse(e, group, global, instance)
		case machine.Pairs:
			s.pairs(e, group, global, instance)
		case machine.Cycles:
			s.closeCycles(e, group, global, instance)
		}
	}
}

// recall lists a group's true instances in s.trues, and counts its watched decisions.
func (s *Searcher) recall(list int32, group *machine.Group) (decided int) {
	s.trues = s.trues[:0]
	for ; list != 0; list = s.decisions[list].before {
		if d := s.decisions[list]; s.m.Instances[d.instance].Group == group {
			if decided++; d.value != 0 {
				s.trues = append(s.trues, d.instance)
			}
		}
	}
	return decided
}

func (s *Searcher) fire(e *execution, group *machine.Group, global *machine.Global, bin *weights.Name, amount float64) {
	if amount == 0 || bin == nil && global.Template != machine.Pairs {
		return
	}
	f := weights.Feature{Group: group.Names[1], Item: global.Name, Key: bin}
	e.score += amount * s.m.Policy.Weights.Weight(f)
	s.result.firings = append(s.result.firings, firing{f, amount, e.link})
}

// reuse moves what the instance uses from one count's bin to the next.
func (s *Searcher) reuse(e *execution, group *machine.Group, global *machine.Global, instance int32) {
	used := global.Of(s.m, s.m.ArgsOf(int(instance)))
	if used == value.None {
		return
	}
	times := 0
	for _, other := range s.trues {
		if global.Of(s.m, s.m.ArgsOf(int(other))) == used {
			times++
		}
	}
	if old, now := weights.Bin(global.Bins, times), weights.Bin(global.Bins, times+1); old != now {
		s.fire(e, group, global, old, -1)
		s.fire(e, group, global, now, 1)
	}
}

func (s *Searcher) pairs(e *execution, group *machine.Group, global *machine.Global, instance int32) {
	related := func(a, b int32) bool {
		s.pair = append(append(s.pair[:0], s.m.ArgsOf(int(a))...), s.m.ArgsOf(int(b))...)
		return global.Of(s.m, s.pair) == value.True
	}
	count := 0.0
	for _, other := range s.trues {
		if related(instance, other) || related(other, instance) {
			count++
		}
	}
	s.fire(e, group, global, nil, count)
}

func (s *Searcher) closeCycles(e *execution, group *machine.Group, global *machine.Global, instance int32) {
	c := &s.cycles
	c.reset(len(s.m.Env.IDs))
	for _, other := range s.trues {
		c.add(s.m.ArgsOf(int(other)))
	}
	// Only an edge that lies on a cycle can change any edge's shortest cycle.
	edge := s.m.ArgsOf(int(instance))
	if c.distances(int32(edge[1])); edge[0] == edge[1] || c.distance(int32(edge[0])) < 0 {
		return
	}
	c.byLength = zeroed(c.byLength, len(s.trues)+2)
	c.count(-1)
	c.add(edge)
	c.count(1)
	for length, edges := range c.byLength {
		if edges != 0 {
			s.fire(e, group, global, weights.Bin(global.Bins, length), float64(edges)/float64(length))
		}
	}
}
