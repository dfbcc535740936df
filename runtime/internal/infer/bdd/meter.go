package bdd

import (
	"context"

	"github.com/p3-lang/p3/runtime/limit"
)

// meter counts a manager's work against its budget.
type meter struct {
	ctx           context.Context
	steps, budget int
	nextCheck     int
	err           error
	operations    int
	// nodeCost is the steps for finding or making a node. It rises as the tables outgrow the processor's caches.
	nodeCost int
}

const stepsPerCheck = 1 << 14

// Allow raises the budget.
func (m *meter) Allow(budget int) { m.budget = budget }

// Steps counts the work since Reset.
func (m *meter) Steps() int { return m.steps }

// Operations counts those that were begun within the budget. It tells how far some work got in this order.
func (m *meter) Operations() int { return m.operations }

// Err is limit.States once the budget is spent, or the error of a context that has ended.
func (m *meter) Err() error { return m.err }

// Spend counts steps against the budget, and reports whether the work may go on.
func (m *meter) Spend(steps int) bool {
	m.steps += steps
	return m.steps <= m.nextCheck || m.check()
}

func (m *meter) check() bool {
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.err == nil && m.steps > m.budget {
		m.err = limit.States
	}
	if m.err != nil {
		return false
	}
	m.nextCheck = min(m.steps+stepsPerCheck, m.budget)
	return true
}
