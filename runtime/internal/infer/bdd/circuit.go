package bdd

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// Circuit is a copy of some guards with their weights, which outlives their Manager's next Reset.
// Each of its gates tests a whole instance, and comes after the gates that it leads to.
type Circuit struct {
	gates []gate
	wires []wire
	flow  []float64
}

// Gate is a guard in a Circuit. Gate 0 is Always.
type Gate int32

type gate struct {
	instance   int32
	first, end int32 // its wires
	logChance  float64
}

// A wire is a value of a gate's instance for which the guard can still hold.
type wire struct {
	choice    int32 // an index in the machine's Scores
	to        Gate
	logChance float64 // of the value alone
}

// Copy replaces a circuit by the guards, none of which is Never, and appends the gate of each to gates.
func (m *Manager) Copy(guards []Guard, into *Circuit, gates []Gate) []Gate {
	into.gates = append(into.gates[:0], gate{})
	into.wires = into.wires[:0]
	m.marks = reuse.Zeroed(m.marks, 2*len(m.nodes))
	for _, a := range guards {
		m.LogChance(a)
		gates = append(gates, m.copy(a, into))
	}
	return gates
}

func (m *Manager) copy(a Guard, c *Circuit) Gate {
	if a == guard.Always || m.marks[a] != 0 {
		return Gate(m.marks[a])
	}
	// A gate's wires lie together, so all that they lead to is copied first.
	m.eachValue(a, func(_ int32, _ float64, rest Guard) { m.copy(rest, c) })
	first := int32(len(c.wires))
	m.eachValue(a, func(choice int32, logChance float64, rest Guard) {
		c.wires = append(c.wires, wire{choice, Gate(m.marks[rest]), logChance})
	})
	m.marks[a] = int32(len(c.gates))
	c.gates = append(c.gates, gate{m.levels[m.Level(a)].instance, first, int32(len(c.wires)), m.logChances[a]})
	return Gate(m.marks[a])
}

// eachValue visits the values of the first instance that a guard tests, with what the guard then becomes, unless that
// is Never.
func (m *Manager) eachValue(a Guard, visit func(choice int32, logChance float64, rest Guard)) {
	instance := m.levels[m.Level(a)].instance
	s := m.spans[instance]
	firstChoice := m.machine.Instances[instance].First
	logNoneYet := 0.0
	for i := s.first; i < s.end; i++ {
		l := &m.levels[i]
		low, high := m.branches(a, i)
		if high != guard.Never {
			visit(firstChoice+l.value, logNoneYet+l.logHigh, high)
		}
		a = low
		logNoneYet += l.logLow
	}
	if a != guard.Never {
		visit(firstChoice+s.otherwise, logNoneYet, a)
	}
}

// Backward shares each gate's mass among the paths on which it holds, by their probabilities. It adds what passes
// through each value to counts, which is parallel to the machine's Scores.
func (c *Circuit) Backward(gates []Gate, masses, counts []float64) {
	c.flow = reuse.Zeroed(c.flow, len(c.gates))
	for i, g := range gates {
		c.flow[g] += masses[i]
	}
	for i := len(c.gates) - 1; i > 0; i-- {
		if c.flow[i] == 0 {
			continue
		}
		c.EachWire(Gate(i), func(choice int32, share float64, to Gate) {
			counts[choice] += c.flow[i] * share
			c.flow[to] += c.flow[i] * share
		})
	}
}

// Tests returns the instance that a gate tests, and the log of the gate's probability.
func (c *Circuit) Tests(g Gate) (instance int, logChance float64) {
	return int(c.gates[g].instance), c.gates[g].logChance
}

// EachWire visits the values for which a gate can hold, each with its share of the gate's probability.
func (c *Circuit) EachWire(from Gate, visit func(choice int32, share float64, to Gate)) {
	g := c.gates[from]
	for _, w := range c.wires[g.first:g.end] {
		visit(w.choice, math.Exp(w.logChance+c.gates[w.to].logChance-g.logChance), w.to)
	}
}
