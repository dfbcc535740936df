package bdd

import (
	"cmp"
	"slices"
	"sort"

	"github.com/p3-lang/p3/runtime/value"
)

// A stage decides the levels up to an equation's last, and then eliminates its unknown.
type stage struct {
	unknown, last int32
	// inherited are the unknowns whose equations are under way as it begins, in the order of the state.
	inherited []int32
	// joining are the definitions that come under way, at the end of the state.
	joining []value.Word
	// slot is the equation's place in the state.
	slot int
}

// plan makes a stage for each equation on which a guard depends.
func (m *Manager) plan(a Guard) {
	m.stages = m.stages[:0]
	stageOf := map[int32]int{}
	for waiting := m.supportOf(a).unknowns; len(waiting) > 0 && m.Spend(1); waiting = waiting[1:] {
		if _, seen := stageOf[waiting[0]]; !seen {
			stageOf[waiting[0]] = 0
			m.stages = append(m.stages, stage{unknown: waiting[0], last: m.equations[waiting[0]].last})
			waiting = append(waiting, m.equations[waiting[0]].unknowns...)
		}
	}
	slices.SortStableFunc(m.stages, func(a, b stage) int { return cmp.Compare(a.last, b.last) })
	for i, s := range m.stages {
		stageOf[s.unknown] = i
	}
	// An equation joins when it is first to be changed.
	joiners := make([][]int32, len(m.stages))
	for i, s := range m.stages {
		e := &m.equations[s.unknown]
		joins := sort.Search(i, func(k int) bool { return m.stages[k].last >= e.first })
		for _, unknown := range e.unknowns {
			joins = min(joins, stageOf[unknown])
		}
		joiners[joins] = append(joiners[joins], s.unknown)
		m.stages[joins].joining = append(m.stages[joins].joining, value.Word(e.definition))
	}
	var underWay []int32
	for i := 0; i < len(m.stages) && m.Spend(len(underWay)); i++ {
		s := &m.stages[i]
		s.inherited = underWay
		underWay = slices.Concat(underWay, joiners[i])
		place := slices.Index(underWay, s.unknown)
		s.slot = firstDefinitionSlot + place
		underWay = slices.Delete(underWay, place, place+1)
	}
}
