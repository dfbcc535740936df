package beam

import (
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// sizeCensus counts the true instances of a group, all but the one being decided.
// It is prepared once for that instance, and then takes a few operations for each execution.
type sizeCensus struct {
	fixed   int     // the members that are true in every execution
	inline  bitSet  // the members that executions hold in their inline bits
	chunked []int32 // the bits of the others

	// effects has the firings that each size has been found to cause.
	effects []effect
}

// prepare reports whether any execution can have decided all of the group but for instance.
func (c *sizeCensus) prepare(m *vm.Machine, group *vm.Group, instance int32) bool {
	if len(group.Members) != group.Total {
		return false
	}
	c.fixed = 0
	c.inline = bitSet{}
	c.chunked = c.chunked[:0]
	for _, member := range slices.Backward(group.Members) { // the latest is the likeliest to be open
		in := &m.Instances[member]
		switch {
		case member == instance:
		case in.Bit >= memory.InlineBits:
			c.chunked = append(c.chunked, in.Bit)
		case in.Bit != vm.Open:
			c.inline.add(in)
		case in.Fixed != vm.Open:
			c.fixed += int(in.Fixed)
		default:
			return false
		}
	}
	return true
}

// count returns the number of other members that are true in own, if own has decided them all.
func (c *sizeCensus) count(chunks *memory.Chunks, own *memory.Memory) (size int, complete bool) {
	size = c.fixed
	for word, members := range &c.inline {
		if members&^own.Decided[word] != 0 {
			return 0, false
		}
		size += bits.OnesCount64(members & own.Values[word])
	}
	for _, bit := range c.chunked {
		v, decided := chunks.Get(own, bit, 1)
		if !decided {
			return 0, false
		}
		size += int(v)
	}
	return size, true
}

// scoreSizes is scoreGlobals for a group that has only size features. They fire when the last member is decided,
// and depend on the size alone. So the first fork of each size computes them, and the others copy it.
func (s *Searcher) scoreSizes(parents []execution, firstFork int, group *vm.Group, instance int32) {
	census := &s.sizes
	if !census.prepare(s.m, group, instance) {
		return
	}
	census.effects = reuse.Zeroed(census.effects, group.Total+1)
	width := len(s.alternatives)
	for siblings := firstFork; siblings < len(s.forks); siblings += width {
		others, complete := census.count(&s.m.Chunks, &parents[s.forks[siblings].parent].memory)
		if !complete {
			continue
		}
		for i := siblings; i < siblings+width; i++ {
			size := others + int(s.forks[i].branch)
			if earlier := census.effects[size]; earlier.known {
				s.repeat(earlier, i)
				continue
			}
			d := s.beginDecision(i, group, instance)
			d.Complete = true
			d.Size = size
			census.effects[size] = s.decide(i)
		}
	}
}
