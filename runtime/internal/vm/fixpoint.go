package vm

import (
	"errors"
	"slices"
	"sort"

	"github.com/p3-lang/p3/runtime/value"
)

// A recursive bool or set function means its least fixed point. The outermost call of a group of such functions owns
// a table, with a row for each call within it. A call runs once in a round. If it is met again, it gives what its row
// holds, which starts as false or the empty set. The owner starts another round if a call that was met while still open
// has then grown. So a round takes one run of each distinct call, however many ways lead to it.
//
// The table lies on the stack, under its owner, since it is part of the execution: a fork copies it, and executions
// merge only if their tables agree. An evaluator that gives each call a stack of its own finds no table, so every call
// owns one of a single row, and takes one round.

// marker begins a table, and the key of a call. No value has this word.
const marker Word = 0x7FFC_00FF << 32

// A table starts with these words. Its rows follow, in the order of their keys.
const (
	_ = iota // the marker
	// tableScope tells one group's table from another's.
	tableScope
	tableOwner
	// tableAgain is True once the table needs another round.
	tableAgain
	tableRows
	tableHeader
)

// The words of a row.
const (
	rowKey = iota
	rowValue
	rowStage
	rowWords
)

// The stages of a row, in one round.
const (
	rowWaiting Word = iota
	rowOpen
	rowMetOpen
	rowDone
)

// The words of a call's key, which is a tuple.
const (
	keyMarker = iota
	keyScope
	keyEntry
	keyArgs
)

// wordsMovedPerStep is how many words of the stack can be moved or searched in the time of a step.
const wordsMovedPerStep = 256

var errReentered = errors.New("this function comes back to itself with the same arguments, through negation or " +
	"something else that has no least fixed point; remove the cycle, or add an argument that counts down")

// CallKey names a call of a recursive function. Calls with one scope share a table.
func (m *Machine) CallKey(scope, entry Word, args ...Word) Word {
	m.scratch = append(m.scratch[:0], marker, scope, entry)
	m.scratch = append(m.scratch, args...)
	return m.Tuple(m.scratch...)
}

// Enter begins a call of a resumable function that has a least fixed point, from bottom up.
// It reports whether the function has to run. If not, Result has its value.
func (m *Machine) Enter(key, bottom Word) (runs bool) {
	m.Result, runs = m.enter(&m.Stack, key, bottom)
	return runs
}

// Leave ends the call that Enter began, whose value is in Result. An owner may call itself for another round.
func (m *Machine) Leave() {
	key := m.Pop()
	table := m.tableFor(m.Stack, key)
	switch {
	case !m.closeRow(table, key, m.Result):
	case isSettled(table, m.Result):
		m.Stack = m.Stack[:len(m.Stack)-len(table)]
	default:
		startRound(table)
		call := m.Items(key)
		m.Call(call[keyEntry], call[keyArgs:]...)
	}
}

// enter finds or adds a call's row. If the call has to run, it leaves its key on the stack.
func (m *Machine) enter(stack *[]Word, key, bottom Word) (result Word, runs bool) {
	scope := m.Items(key)[keyScope]
	start := findTable(*stack, scope)
	if start < 0 {
		start = len(*stack)
		*stack = append(*stack, marker, scope, key, value.False, 0)
	}
	at, found := findRow(tableAt(*stack, start), key)
	at += start
	if !found {
		m.ticks -= (len(*stack) - at) / wordsMovedPerStep
		*stack = slices.Insert(*stack, at, key, bottom, rowWaiting)
		(*stack)[start+tableRows]++
	}
	row := (*stack)[at:]
	switch {
	case row[rowStage] == rowOpen:
		row[rowStage] = rowMetOpen
	case row[rowStage] == rowWaiting && row[rowValue] != value.True:
		row[rowStage] = rowOpen
		*stack = append(*stack, key)
		return bottom, true
	}
	return row[rowValue], false
}

// closeRow stores a call's result, and reports whether the call owns the table.
func (m *Machine) closeRow(table []Word, key, result Word) (owns bool) {
	at, _ := findRow(table, key)
	row := table[at:]
	if row[rowStage] == rowMetOpen && row[rowValue] != result {
		table[tableAgain] = value.True
	}
	row[rowValue] = result
	row[rowStage] = rowDone
	return table[tableOwner] == key
}

// isSettled reports whether the owner's result is final. Nothing is above True.
func isSettled(table []Word, result Word) bool {
	return table[tableAgain] == value.False || result == value.True
}

func startRound(table []Word) {
	table[tableAgain] = value.False
	for row := range slices.Chunk(table[tableHeader:], rowWords) {
		row[rowStage] = rowWaiting
	}
}

// tableFor returns the table that has an open call's row.
func (m *Machine) tableFor(stack []Word, key Word) []Word {
	return tableAt(stack, findTable(stack, m.Items(key)[keyScope]))
}

// findTable returns where a scope's table starts, or -1.
func findTable(stack []Word, scope Word) int {
	for at := 0; ; at += len(tableAt(stack, at)) {
		skipped := slices.Index(stack[at:], marker)
		if skipped < 0 {
			return -1
		}
		at += skipped
		if stack[at+tableScope] == scope {
			return at
		}
	}
}

func tableAt(stack []Word, start int) []Word {
	return stack[start : start+tableHeader+rowWords*int(stack[start+tableRows])]
}

// findRow returns where in a table a key's row is, or belongs.
func findRow(table []Word, key Word) (at int, found bool) {
	rows := table[tableHeader:]
	i := sort.Search(len(rows)/rowWords, func(i int) bool { return rows[i*rowWords+rowKey] >= key })
	at = tableHeader + i*rowWords
	return at, at < len(table) && table[at+rowKey] == key
}

// EnterOnce begins a call of a resumable function that must not come back to itself. Pop ends it.
func (m *Machine) EnterOnce(key Word, site int) { m.enterOnce(&m.Stack, key, site) }

func (m *Machine) enterOnce(stack *[]Word, key Word, site int) {
	m.ticks -= len(*stack) / wordsMovedPerStep
	if slices.Contains(*stack, key) {
		m.fault(site, errReentered)
	}
	*stack = append(*stack, key)
}
