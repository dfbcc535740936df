package bdd

import (
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/value"
)

// Iterating a recursion builds diagrams for its paths of each length, which can be far larger than the one that is
// wanted. Solve instead builds that one from the top down. It decides the levels in turn, in the wanted guard and in
// all the equations. Once an equation has no instance left, its unknown is eliminated, as Gauss would: it is false
// within its own definition, which then replaces it everywhere. A state is what has become of the guard and of the
// equations that are under way, and equal states share a diagram. In a network, they are the ways in which the
// links so far can connect the nodes of the frontier.

// solver is the working space of Solve.
type solver struct {
	stages []stage
	// states numbers the states, each after its stage, and solutions has their diagrams.
	states    value.Table
	solutions []Guard
	// stack holds the states on the way to the present one.
	stack []value.Word
	// solved and its solution are remembered, since a guard's negation often comes next.
	solved, solution Guard
}

// A state is its stage, the wanted guard, and then the definitions.
const (
	stageSlot = iota
	wantedSlot
	firstDefinitionSlot
)

const (
	// unrememberedDepth is how many levels a stage decides before its states are worth remembering.
	unrememberedDepth = 2
	// stepsPerState is the cost of remembering a state, beside that of its words.
	stepsPerState = 7
	// lookUpsPerStep is how many answers come from a warm cache in the time of a step.
	lookUpsPerStep = 6
)

// Solve replaces the unknowns in a guard by the least solution of their equations.
func (m *Manager) Solve(a Guard) Guard {
	if a&^1 != m.solved {
		m.plan(a)
		m.states.Reset()
		m.solutions = m.solutions[:0]
		m.stack = append(m.stack[:0], 0, value.Word(a&^1))
		m.solved, m.solution = a&^1, m.beginStage(0)
	}
	return m.solution ^ a&1
}

// beginStage solves the state that lies on the stack from base up, which its stage's equations have yet to join.
func (m *Manager) beginStage(base int) Guard {
	state := m.stack[base:]
	wanted := Guard(state[wantedSlot])
	if wanted <= guard.Always || int(state[stageSlot]) == len(m.stages) {
		return wanted
	}
	s := &m.stages[state[stageSlot]]
	first, added := m.number(state)
	if !added {
		return m.solutions[first]
	}
	second := first
	if m.close(state, s.inherited) {
		second, added = m.number(state)
	}
	if added || second == first {
		m.stack = append(m.stack, s.joining...)
		solution := m.beginDeciding(base, s)
		m.solutions[second] = solution
	}
	m.solutions[first] = m.solutions[second]
	return m.solutions[first]
}

func (m *Manager) number(state []value.Word) (number int, added bool) {
	number, added = m.states.Intern(state)
	if added {
		m.Spend(len(state) + stepsPerState)
		m.solutions = append(m.solutions, guard.Never)
	}
	return number, added
}

// close writes out what a state's equations already imply, and reports whether it may have changed. An unknown can be
// joined by whatever is sure to make it true. States that connect the same nodes by different routes then become one.
func (m *Manager) close(state []value.Word, unknowns []int32) (changed bool) {
	set := func(slot int, g Guard) {
		changed = changed || state[slot] != value.Word(g)
		state[slot] = value.Word(g)
	}
	for i, unknown := range unknowns {
		sure := m.regardless(Guard(state[firstDefinitionSlot+i]))
		if sure == guard.Never {
			continue
		}
		wider := m.Or(m.unknown(unknown), sure)
		for slot := wantedSlot; slot < len(state); slot++ {
			set(slot, m.substitute(Guard(state[slot]), unknown, wider))
		}
		m.Spend(len(state) / lookUpsPerStep)
	}
	for i, unknown := range unknowns {
		set(firstDefinitionSlot+i, m.substitute(Guard(state[firstDefinitionSlot+i]), unknown, guard.Never))
	}
	return changed
}

// beginDeciding solves a state that has all of its stage's equations. It drops the stage's own if nothing uses that.
func (m *Manager) beginDeciding(base int, s *stage) Guard {
	state := m.stack[base:]
	for slot := wantedSlot; slot < len(state); slot++ {
		if g := Guard(state[slot]); slot != s.slot && m.substitute(g, s.unknown, guard.Never) != g {
			return m.solveState(base, 1)
		}
	}
	state[s.slot] = value.Word(guard.Never)
	return m.solveState(base, 1)
}

// solveState solves the state that lies on the stack from base up. Depth counts from 1 at the start of its stage.
func (m *Manager) solveState(base, depth int) Guard {
	state := m.stack[base:]
	if wanted := Guard(state[wantedSlot]); wanted <= guard.Always || !m.Spend(1+len(state)/lookUpsPerStep) {
		return wanted & 1
	}
	level := int32(bottom)
	for _, g := range state[wantedSlot:] {
		level = min(level, m.Level(Guard(g)))
	}
	if level > m.stages[state[stageSlot]].last {
		return m.eliminate(state)
	}
	if depth <= unrememberedDepth {
		return m.split(state, level, depth)
	}
	// The sign keeps these states apart from those that begin a stage.
	state[stageSlot] = ^state[stageSlot]
	number, added := m.number(state)
	state[stageSlot] = ^state[stageSlot]
	if added {
		solution := m.split(state, level, depth)
		m.solutions[number] = solution
	}
	return m.solutions[number]
}

// split solves a state by deciding a level both ways.
func (m *Manager) split(state []value.Word, level int32, depth int) Guard {
	var solutions [2]Guard
	base := len(m.stack)
	for truth := range solutions {
		m.stack = append(m.stack, state[stageSlot])
		for _, g := range state[wantedSlot:] {
			low, high := m.branches(Guard(g), level)
			m.stack = append(m.stack, value.Word([2]Guard{low, high}[truth]))
		}
		solutions[truth] = m.solveState(base, depth+1)
		m.stack = m.stack[:base]
	}
	return m.test(level, solutions[0], solutions[1])
}

// eliminate solves what a state becomes without the unknown of its stage.
func (m *Manager) eliminate(state []value.Word) Guard {
	s := &m.stages[state[stageSlot]]
	least := m.substitute(Guard(state[s.slot]), s.unknown, guard.Never)
	base := len(m.stack)
	m.stack = append(m.stack, state[stageSlot]+1)
	for slot := wantedSlot; slot < len(state); slot++ {
		if slot != s.slot {
			m.stack = append(m.stack, value.Word(m.substitute(Guard(state[slot]), s.unknown, least)))
		}
	}
	solution := m.beginStage(base)
	m.stack = m.stack[:base]
	return solution
}
