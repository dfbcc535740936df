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

// surveys holds those of one step. Its strings of bits have the places of a memory.
type surveys struct {
	words   int      // the length of each string, or 0 before the step's first survey
	values  []uint64 // those of each of the step's executions, end to end
	anyTrue []uint64

	surveyed value.Table // numbers the instances
	involved []uint64    // for each of those, end to end

	kinds   value.Table // numbers each instance with the values that an execution gives to those that it involves
	kind    []value.Word
	effects []effect // by kind
}

const (
	// leastSurveyed is the number of executions at which surveys pay.
	leastSurveyed = 8
	// mostSurveyedBits is the length of memory past which lists of truths are the quicker to read.
	mostSurveyedBits = 4096
)

// maySurvey reports whether scoreByKind suits the step. A search that merges forgets values that it needs.
func (s *Searcher) maySurvey() bool {
	return !s.merging && len(s.beam) >= leastSurveyed && s.nextBit <= mostSurveyedBits
}

// beginSurveys reads the memories of the beam, unless the step has done so.
func (s *Searcher) beginSurveys() {
	v := &s.surveys
	if v.words > 0 {
		return
	}
	v.words = int(s.nextBit+63) / 64
	v.values = v.values[:0]
	v.anyTrue = reuse.Zeroed(v.anyTrue, v.words)
	for i := range s.beam {
		v.values = s.m.Chunks.AppendValues(v.values, &s.beam[i].memory, v.words)
		for word, values := range v.values[i*v.words:] {
			v.anyTrue[word] |= values
		}
	}
	v.surveyed.Reset()
	v.involved = v.involved[:0]
	v.kinds.Reset()
	v.effects = v.effects[:0]
}

// survey returns the instances that one involves. The fork is any that makes it true.
func (s *Searcher) survey(fork int, group *vm.Group, instance int32) []uint64 {
	s.beginSurveys()
	v := &s.surveys
	i, added := v.surveyed.Intern([]value.Word{value.Word(instance)})
	if !added {
		return v.involved[i*v.words:][:v.words]
	}
	if !s.isCrowded(instance) {
		v.involved = append(v.involved, v.anyTrue...)
		return v.involved[i*v.words:]
	}
	d := s.beginDecision(fork, group, instance)
	for word, values := range v.anyTrue {
		s.addEarlier(d, word, values)
	}
	if s.m.Guard(func() { s.m.Survey(d) }) != nil {
		d.Involved = append(d.Involved, d.Earlier...) // the fault may come of instances that no execution has together
	}
	v.involved = append(v.involved, make([]uint64, v.words)...)
	involved := v.involved[i*v.words:]
	for _, other := range d.Involved {
		bit := s.m.Instances[other].Bit
		involved[bit/64] |= 1 << (bit % 64)
	}
	return involved
}

// isCrowded reports whether enough executions wait at an instance to repay its survey.
func (s *Searcher) isCrowded(instance int32) bool {
	choice := s.m.Instances[instance].First
	waiting := 0
	for i := 0; i < len(s.beam) && waiting < leastSurveyed; i++ {
		if s.nodes[s.beam[i].node].firstChoice == choice {
			waiting++
		}
	}
	return waiting == leastSurveyed
}

// addEarlier gives a decision the other members of its group that are true in one word of a memory's values.
func (s *Searcher) addEarlier(d *vm.Decision, word int, values uint64) {
	for ; values != 0; values &= values - 1 {
		other := s.placedAt[64*word+bits.TrailingZeros64(values)]
		if s.m.Instances[other].Group == d.Group && int(other) != d.Instance {
			d.Earlier = append(d.Earlier, other)
		}
	}
}

// scoreByKind is scoreRelated for forks that cannot complete their group.
func (s *Searcher) scoreByKind(firstFork int, group *vm.Group, instance int32) {
	v := &s.surveys
	var involved []uint64
	kind := -1
	for i := firstFork; i < len(s.forks); i++ {
		f := s.forks[i]
		if f.branch == 0 {
			continue
		}
		if involved == nil {
			involved = s.survey(i, group, instance)
			v.kind = reuse.Resized(v.kind, v.words+1)
			v.kind[v.words] = value.Word(instance)
		}
		values := v.values[int(f.parent)*v.words:]
		for word, mask := range involved {
			v.kind[word] = value.Word(values[word] & mask)
		}
		if kind < 0 || !slices.Equal(v.kind, v.kinds.At(kind)) { // neighbours are mostly alike
			kind, _ = v.kinds.Intern(v.kind)
		}
		if kind < len(v.effects) {
			s.repeat(v.effects[kind], i)
			continue
		}
		d := s.beginDecision(i, group, instance)
		for word, truths := range v.kind[:v.words] {
			s.addEarlier(d, word, uint64(truths))
		}
		v.effects = append(v.effects, s.decide(i))
	}
}
