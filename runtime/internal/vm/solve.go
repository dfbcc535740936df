package vm

import (
	"slices"

	"github.com/p3-lang/p3/runtime/value"
)

// plainCalls is for the recursive functions that cannot suspend. Their values are the same in every execution,
// so their tables have a stack apart, and what they find is kept for the whole question.
type plainCalls struct {
	open   []Word
	solved map[Word]Word
}

// Solve returns the least fixed point of a plain function at one call, which body runs once.
func (m *Machine) Solve(key, bottom Word, body func() Word) Word {
	if result, known := m.plain.solved[key]; known {
		return result
	}
	began := m.Mark()
	result := m.iterate(key, bottom, body)
	m.CountApart(began)
	return result
}

func (m *Machine) iterate(key, bottom Word, body func() Word) Word {
	for {
		result, runs := m.enter(&m.plain.open, key, bottom)
		if !runs {
			return result
		}
		result = body()
		m.plain.drop(1)
		table := m.tableFor(m.plain.open, key)
		if !m.closeRow(table, key, result) {
			return result
		}
		if isSettled(table, result) {
			m.plain.keep(table)
			m.plain.drop(len(table))
			return result
		}
		startRound(table)
	}
}

// SolveOnce is Solve for a function that must not come back to itself.
func (m *Machine) SolveOnce(key Word, site int, body func() Word) Word {
	result, known := m.plain.solved[key]
	if !known {
		began := m.Mark()
		m.enterOnce(&m.plain.open, key, site)
		result = body()
		m.plain.drop(1)
		m.plain.solved[key] = result
		m.CountApart(began)
	}
	return result
}

func (p *plainCalls) drop(words int) { p.open = p.open[:len(p.open)-words] }

// keep remembers the rows of a settled table that are final. If the owner stopped early, only the true ones are.
func (p *plainCalls) keep(table []Word) {
	for row := range slices.Chunk(table[tableHeader:], rowWords) {
		if row[rowValue] == value.True || row[rowStage] == rowDone && table[tableAgain] == value.False {
			p.solved[row[rowKey]] = row[rowValue]
		}
	}
}
