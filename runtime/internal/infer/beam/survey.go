package beam

import (
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// A new true instance bears on few of the earlier ones: those that it overlaps, say, or lies on a cycle with. A survey
// finds them once for a step, among all that are true in any execution. Executions that agree on those have the same
// global features, so only the first of each kind is scored.

// A survey is what one instance's being true involves. Its strings of bits have the places of a memory.
type survey struct {
	values   []uint64 // those of each execution that is about to make the instance true, end to end
	anyTrue  []uint64
	involved []uint64

	kinds   value.Table // numbers the values that executions give to the involved instances
	kind    []value.Word
	effects []effect // by kind
}

const (
	// leastSurveyed is the number of forks at which a survey pays.
	leastSurveyed = 16
	// mostSurveyedWords is the length of memory past which lists of truths are the quicker to read.
	mostSurveyedWords = 64
)

// takeSurvey reports whether scoreByKind can score the forks from firstFork on.
func (s *Searcher) takeSurvey(parents []execution, firstFork int, group *vm.Group, instance int32) bool {
	words := int(s.nextBit+63) / 64
	// A search that merges forgets values that global features need.
	if len(s.forks)-firstFork < leastSurveyed || words > mostSurveyedWords || s.merging {
		return false
	}
	v := &s.survey
	v.values = v.values[:0]
	v.anyTrue = reuse.Zeroed(v.anyTrue, words)
	for _, f := range s.forks[firstFork:] {
		if f.branch == 0 {
			continue
		}
		v.values = s.m.Chunks.AppendValues(v.values, &parents[f.parent].memory, words)
		for word, values := range v.values[len(v.values)-words:] {
			v.anyTrue[word] |= values
		}
	}

	d := s.beginDecision(firstFork, group, instance)
	d.True = true
	for word, values := range v.anyTrue {
		d.Earlier = s.appendMembers(d.Earlier, word, values, group)
	}
	if s.m.Guard(func() { s.m.Survey(d) }) != nil {
		return false // the fault may come of instances that no execution has together
	}
	v.involved = reuse.Zeroed(v.involved, words)
	for _, other := range d.Involved {
		bit := s.m.Instances[other].Bit
		v.involved[bit/64] |= 1 << (bit % 64)
	}
	return true
}

// appendMembers appends the members of a group that are true in one word of a memory's values.
func (s *Searcher) appendMembers(members []int32, word int, values uint64, group *vm.Group) []int32 {
	for ; values != 0; values &= values - 1 {
		instance := s.placedAt[64*word+bits.TrailingZeros64(values)]
		if s.m.Instances[instance].Group == group {
			members = append(members, instance)
		}
	}
	return members
}

// scoreByKind is scoreRelated, after a survey.
func (s *Searcher) scoreByKind(firstFork int, group *vm.Group, instance int32) {
	v := &s.survey
	v.kinds.Reset()
	v.effects = v.effects[:0]
	v.kind = reuse.Resized(v.kind, len(v.involved))
	values := v.values
	kind := -1
	for i := firstFork; i < len(s.forks); i++ {
		if s.forks[i].branch == 0 {
			continue
		}
		for word, involved := range v.involved {
			v.kind[word] = value.Word(values[word] & involved)
		}
		values = values[len(v.involved):]
		if kind < 0 || !slices.Equal(v.kind, v.kinds.At(kind)) { // neighbours are mostly alike
			kind, _ = v.kinds.Intern(v.kind)
		}
		if kind < len(v.effects) {
			s.repeat(v.effects[kind], i)
			continue
		}
		d := s.beginDecision(i, group, instance)
		for word, truths := range v.kind {
			d.Earlier = s.appendMembers(d.Earlier, word, uint64(truths), group)
		}
		v.effects = append(v.effects, s.decide(i))
	}
}
