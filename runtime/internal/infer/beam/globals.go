package beam

import (
	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// truth is a link in an execution's list of the true instances that global features relate.
type truth struct{ before, instance int32 }

type globals struct {
	truths   []truth
	distinct value.Table // numbers equal lists alike, so that their executions can merge
	trues    []int32
	pair     []value.Word
	cycles   cycleCounter
	census   census
}

func (g *globals) resetGlobals() {
	g.truths = append(g.truths[:0], truth{})
	g.distinct.Reset()
	g.census.parent = -1
}

// decide adds to e the change in its global features from giving an instance the value v.
func (s *Searcher) decide(e *execution, group *vm.Group, instance, v int32) {
	if group.Related && v != 0 {
		s.noteTruth(e, group, instance)
	}
	for _, global := range group.Globals {
		switch {
		case global.Template == vm.Size:
			if size, complete := s.others(e, group, instance); complete {
				s.fire(e, group, global, weights.Bin(global.Bins, size+int(v)), 1)
			}
		case v == 0:
		case global.Template == vm.Reuse:
			s.reuse(e, group, global, instance)
		case global.Template == vm.Pairs:
			s.pairs(e, group, global, instance)
		default:
			s.closeCycles(e, group, global, instance)
		}
	}
}

// noteTruth lists the group's earlier true instances in s.trues, and adds this one to e's list.
func (s *Searcher) noteTruth(e *execution, group *vm.Group, instance int32) {
	s.trues = s.trues[:0]
	for at := e.truths; at != 0; at = s.truths[at].before {
		if other := s.truths[at].instance; s.m.Instances[other].Group == group {
			s.trues = append(s.trues, other)
		}
	}
	added := truth{e.truths, instance}
	if e.truths = int32(len(s.truths)); s.merging {
		i, _ := s.distinct.Intern([]value.Word{value.Word(added.before), value.Word(instance)})
		e.truths = int32(i + 1)
	}
	if int(e.truths) == len(s.truths) {
		s.truths = append(s.truths, added)
	}
}

// census is a count of the true instances in a group, but for the one being decided.
type census struct {
	parent   int32
	size     int
	complete bool
}

// others counts the rest of an instance's group, if e has decided them all. Siblings share the count.
func (s *Searcher) others(e *execution, group *vm.Group, instance int32) (size int, complete bool) {
	c := &s.census
	if parent := e.link; c.parent != parent {
		*c = census{parent: parent, complete: len(group.Members) == group.Total}
		for i := len(group.Members) - 1; i >= 0 && c.complete; i-- { // the latest is the likeliest to be open
			if group.Members[i] == instance {
				continue
			}
			in := &s.m.Instances[group.Members[i]]
			v, decided := uint64(in.Fixed), in.Fixed != vm.Open
			if uint32(in.Bit) < memory.InlineBits {
				v, decided = e.memory.Inline(in.Bit, in.Mask)
			} else if in.Bit != vm.Open {
				v, decided = s.m.Chunks.Get(&e.memory, in.Bit, in.Mask)
			}
			c.size, c.complete = c.size+int(v), decided
		}
	}
	return c.size, c.complete
}

func (s *Searcher) fire(e *execution, group *vm.Group, global *vm.Global, bin *weights.Name, amount float64) {
	if amount == 0 || bin == nil && global.Template != vm.Pairs {
		return
	}
	f, r := weights.Feature{Group: group.Names[1], Item: global.Name, Key: bin}, s.result
	i := len(r.features) - 1 // a search has few, and the latest are the likeliest to recur
	for i >= 0 && r.features[i].Feature != f {
		i--
	}
	if i < 0 {
		i, r.features = len(r.features), append(r.features, fired{Feature: f, weight: s.m.Policy.Weights.Weight(f)})
	}
	e.score += amount * r.features[i].weight
	r.firings = append(r.firings, firing{amount, int32(i), e.link})
}

// reuse moves what the instance uses from one count's bin to the next.
func (s *Searcher) reuse(e *execution, group *vm.Group, global *vm.Global, instance int32) {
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

func (s *Searcher) pairs(e *execution, group *vm.Group, global *vm.Global, instance int32) {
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

func (s *Searcher) closeCycles(e *execution, group *vm.Group, global *vm.Global, instance int32) {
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
