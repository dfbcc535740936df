package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/limit"
)

// budget counts a question's work. It is checked only now and then, so that a step costs one decrement.
type budget struct {
	ctx context.Context
	// ticks counts down to the next check, and spent holds the steps before the last one.
	ticks, spent int
	// apart counts the steps that went into features, and into the remembered calls that features may make. Whether
	// a feature is cached depends on earlier questions, so these must not steer a search or end it.
	apart int
	// depth counts the open calls of plain recursive functions.
	depth int
}

const (
	ticksPerCheck = 1 << 14
	// heapWordsPerState bounds the values that one question builds, relative to limit.States.
	heapWordsPerState = 2
	// wordsPerStep is how many words can be copied in the time of a step.
	wordsPerStep = 8
	// wordsPerCall is a generous size for a suspended call.
	wordsPerCall = 6
	// callsPerEntity is a generous number of nested calls for one step along a path.
	callsPerEntity = 8
)

// SiteForm is the site of the logical form itself. The others are places in the theory.
const SiteForm = 0

// Site names a place that a fault or a failure comes from.
func (m *Machine) Site(site int) string {
	if site == SiteForm {
		return "the logical form"
	}
	return m.Theory.Sites[site]
}

// A fault unwinds generated code to Guard.
type fault struct{ error }

func (m *Machine) fault(site int, cause error) {
	panic(fault{fmt.Errorf("%s: %w", m.Site(site), m.pending.blame(cause))})
}

// Guard runs generated code and returns its fault, if any.
func (m *Machine) Guard(generated func()) (err error) {
	m.depth = 0
	m.plain.open = m.plain.open[:0]
	defer func() {
		cause := recover()
		if f, ok := cause.(fault); ok {
			err = f.error
		} else if cause != nil {
			panic(cause)
		}
	}()
	generated()
	return nil
}

// Tick counts a step of a loop or a recursion.
func (m *Machine) Tick(site int) {
	m.ticks--
	if m.ticks < 0 {
		m.checkBudget(site)
	}
}

// Steps counts the steps since the search began.
func (m *Machine) Steps() int { return m.spent + ticksPerCheck - m.ticks }

// A Mark is a search's count of steps at some moment.
type Mark struct{ ticks, spent int }

// Mark returns the present count.
func (m *Machine) Mark() Mark { return Mark{ticks: m.ticks, spent: m.spent} }

// CountApart takes the steps since a mark out of the search's count. They have a limit of their own.
func (m *Machine) CountApart(since Mark) {
	m.apart += m.spent - since.spent + since.ticks - m.ticks
	m.ticks, m.spent = since.ticks, since.spent
	err := errors.Join(m.ctx.Err(), limit.Steps.Check(m.apart))
	if err != nil {
		m.fault(SiteForm, err)
	}
}

func (m *Machine) checkBudget(site int) {
	m.spent = m.Steps()
	m.ticks = ticksPerCheck
	err := errors.Join(m.ctx.Err(), limit.Steps.Check(m.Policy.Spent.Steps+m.spent))
	if err != nil {
		m.ticks = 0 // so that the next step faults too
		m.fault(site, err)
	}
	m.reserve(0, site)
}

// reserve counts n words that are about to be built against the budgets.
func (m *Machine) reserve(n, site int) {
	m.ticks -= n / wordsPerStep
	if (m.Size()+n)/heapWordsPerState > limit.States.Max {
		m.fault(site, limit.States)
	}
}

// Descend begins a call of a plain recursive function.
func (m *Machine) Descend(site int) {
	m.Tick(site)
	m.depth++
	if m.depth > limit.Recursion.Max && m.depth > m.deepest(m.plain.open) {
		m.fault(site, limit.Recursion)
	}
}

// Ascend ends the call that Descend began.
func (m *Machine) Ascend() { m.depth-- }

// CheckDepth is Descend for a resumable function, whose depth shows in the stack.
func (m *Machine) CheckDepth(site int) {
	m.Tick(site)
	if len(m.Stack) > wordsPerCall*limit.Recursion.Max && len(m.Stack) > wordsPerCall*m.deepest(m.Stack) {
		m.fault(site, limit.Recursion)
	}
}

// deepest is the most calls that may nest on a stack. A fixed point may need a path through all the entities,
// and room for its table.
func (m *Machine) deepest(stack []Word) int {
	start := slices.Index(stack, marker)
	if start < 0 {
		return limit.Recursion.Max
	}
	return limit.Recursion.Max + callsPerEntity*len(m.Env.IDs) + len(tableAt(stack, start))/wordsPerCall
}
