package bdd

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// variables ties the levels to the machine's instances.
type variables struct {
	levels []level
	// spans has each instance's levels, by its number.
	spans []span
}

// A level asks whether an instance takes a value, given that it takes none of those at the levels before.
type level struct {
	instance, value int32
	logLow, logHigh float64
}

// span is the levels of one instance.
type span struct {
	first, end int32
	// otherwise is the value that it takes if all its levels are false.
	otherwise int32
	placed    bool
}

func (v *variables) resetVariables() {
	v.levels = v.levels[:0]
	v.spans = v.spans[:0]
}

// Place puts an instance next in the order, unless it has a place already. Its values share all of the probability,
// though some were too unlikely to try.
func (m *Manager) Place(instance int) {
	for len(m.spans) <= instance {
		m.spans = append(m.spans, span{})
	}
	if m.spans[instance].placed {
		return
	}
	in := &m.machine.Instances[instance]
	scores := m.machine.Scores[in.First : in.First+in.Values]
	s := span{first: int32(len(m.levels)), otherwise: -1, placed: true}
	for v, score := range scores {
		if math.IsInf(score, -1) {
			continue
		}
		if s.otherwise >= 0 {
			m.levels = append(m.levels, level{instance: int32(instance), value: s.otherwise})
		}
		s.otherwise = int32(v)
	}
	s.end = int32(len(m.levels))
	m.spans[instance] = s
	if s.otherwise < 0 {
		return
	}
	later := scores[s.otherwise]
	for i := s.end - 1; i >= s.first; i-- {
		l := &m.levels[i]
		total := weights.LogAdd(later, scores[l.value])
		l.logLow, l.logHigh = later-total, scores[l.value]-total
		later = total
	}
}

// Is holds where an instance takes its value number v. An instance with no place goes last.
func (m *Manager) Is(instance, v int) Guard {
	m.Place(instance)
	s := m.spans[instance]
	result := guard.Never
	if int32(v) == s.otherwise {
		result = guard.Always
	}
	m.Spend(int(s.end - s.first))
	for i := s.end - 1; i >= s.first; i-- {
		taken := guard.Never
		if m.levels[i].value == int32(v) {
			taken = guard.Always
		}
		result = m.test(i, result, taken)
	}
	return result
}
