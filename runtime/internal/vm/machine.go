// Package vm is the machine on which generated code runs.
//
// A Machine runs one execution until it ends or needs a choice. Its whole state is then a short stack of
// words: for each open call, the variables that are still live and the state to resume. So a search forks
// an execution by copying that stack. Generated functions and compiled logical forms share it.
//
// A predicate with its arguments is an instance. The machine numbers each instance when a question first
// touches it, and keeps the scores that generated code gives its values. What happens at a choice is the
// business of the inference engine.
//
// Generated code has no error results. A fault, such as a division by zero, panics, and Guard catches it.
package vm

import (
	"context"
	"fmt"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Word is a value: see package value.
type Word = value.Word

// Code is a theory's generated code, on one machine.
type Code interface {
	// Open turns to the machine's new environment.
	Open()
	// Step runs one function from a state, until it returns, calls another or needs a choice.
	Step(state Word)
	// Instance returns the number of an instance, scoring it if it is new. A family's key starts with its word.
	Instance(predicate int, key []Word) int
	// Gradient adds the features of the instance with these arguments to slopes.
	Gradient(predicate int, args []Word, slopes *Slopes)
	// Decide adds what one choice changes in its predicate's global features.
	Decide(decision *Decision)
	// Mention returns the string by which a question may name an entity, or None.
	Mention(mention int, entity Word) Word
}

// Status says why a machine stopped, and what its Result then is.
type Status uint8

// The statuses.
const (
	// Running is the status of a machine that has not stopped.
	Running Status = iota
	// Done has the execution's value.
	Done
	// Failed has the site of the empty choice.
	Failed
	// Asking has the instance whose value it needs.
	Asking
	// Choosing has the list to choose from.
	Choosing
	// Accepted has a value that passed a form's outermost filter.
	Accepted
	// Rejected has a value that did not.
	Rejected
	// Faulted has no result; Err says what went wrong.
	Faulted
)

// Generated code has the states from 1 up. These are the runtime's own.
const (
	// StateHalt lies under the outermost call.
	StateHalt Word = 0
	// stateApplyRest applies a call's result to the arguments that were left over.
	stateApplyRest Word = -1
	// StateForm is the first instruction of the logical form. The others count down from it.
	StateForm Word = -2
)

// Machine runs executions over one environment. It is not safe for concurrent use.
type Machine struct {
	// Heap holds the lists, records and strings that one question builds.
	value.Heap
	Theory *Theory
	Code   Code
	Env    *world.Env
	Policy *Policy
	// Openings counts the calls of Open. What is known of the machine's values and instances holds until it changes.
	Openings int
	// opened is Env before any entities were hidden.
	opened *world.Env

	Stack []Word
	// Args holds a function's arguments as it is entered, and Result its value as it returns.
	Args   []Word
	Result Word
	Status Status
	Err    error
	// Called is set by each call. Whoever clears it before a step can tell a call from a return.
	Called bool

	// Memory, if set, is the running execution's own, and answers its repeated reads.
	Memory *memory.Memory
	Chunks memory.Chunks
	// Suppose, if set, fixes each instance as a search first reads it.
	Suppose func(instance int) int32
	// Cycles is working space for the global features that count cycles.
	Cycles CycleCounter

	instances
	budget
	texts
	enabled enabled
	plain   plainCalls
	scratch []Word
}

// New returns a machine for a theory.
func New(theory *Theory) *Machine {
	m := &Machine{Theory: theory}
	m.plain.solved = map[Word]Word{}
	m.names = map[string]*weights.Name{}
	for i := range theory.Predicates {
		m.layouts = append(m.layouts, newLayout(theory, i))
	}
	m.Code = theory.NewCode(m)
	return m
}

// Open turns the machine to an environment, and forgets all values and instances.
func (m *Machine) Open(ctx context.Context, env *world.Env, policy *Policy) {
	m.Openings++
	m.opened = env
	m.enabled.resolve(m.Theory, m.layouts, policy.Without)
	for _, field := range m.enabled.hidingFields {
		env = env.Without(field)
	}
	m.Env = env
	m.Policy = policy
	m.Memory = nil
	m.budget = budget{ctx: ctx, ticks: ticksPerCheck}
	m.Extend(env.Heap)
	clear(m.plain.solved)
	m.resetTexts()
	m.resetInstances()
	m.Code.Open()
}

// BeginSearch starts the count of steps, and the record of what is read, for another logical form.
func (m *Machine) BeginSearch() {
	m.Memory = nil
	m.Args = m.Args[:0]
	m.ticks = ticksPerCheck
	m.spent = 0
	m.search++
	m.SetAside = 0
	m.Settled = m.Settled[:0]
}

// Run runs generated code until the execution stops, or returns to its logical form.
func (m *Machine) Run() {
	m.Status = Running
	for m.Status == Running {
		state := m.NextState()
		switch {
		case state > StateHalt:
			m.Code.Step(state)
		case state == StateHalt:
			m.Status = Done
		default:
			m.Save(state)
			return
		}
	}
}

// Advance is Run for one state. It is false, and does nothing, if that state is the logical form's.
func (m *Machine) Advance() bool {
	switch state := m.Pop(); {
	case state > StateHalt:
		m.Code.Step(state)
	case state == StateHalt:
		m.Status = Done
	case state == stateApplyRest:
		m.Apply(m.Result, m.Items(m.Pop())...)
	default:
		m.Save(state)
		return false
	}
	return true
}

// NextState pops the state at which to go on.
func (m *Machine) NextState() Word {
	state := m.Pop()
	for state == stateApplyRest {
		m.Apply(m.Result, m.Items(m.Pop())...)
		state = m.Pop()
	}
	return state
}

// Pop takes the top word off the stack.
func (m *Machine) Pop() Word {
	top := m.Stack[len(m.Stack)-1]
	m.Stack = m.Stack[:len(m.Stack)-1]
	return top
}

// Save pushes words. Before it calls or stops, a function saves its live variables and the state that resumes it.
func (m *Machine) Save(words ...Word) {
	for _, w := range words { //nolint:staticcheck // for a word or two, this beats a call to copy them
		m.Stack = append(m.Stack, w)
	}
}

// Restore pops the n variables that Save pushed.
func (m *Machine) Restore(n int) []Word {
	top := len(m.Stack) - n
	saved := m.Stack[top:]
	m.Stack = m.Stack[:top]
	return saved
}

// Call enters the function that starts at a state, once the caller has returned.
func (m *Machine) Call(entry Word, args ...Word) {
	m.Args = m.Args[:0]
	for _, arg := range args { //nolint:staticcheck // as in Save
		m.Args = append(m.Args, arg)
	}
	m.Stack = append(m.Stack, entry)
	m.Called = true
}

// A function value is a tuple: its entry, the number of arguments that it takes, and the first of them.
const (
	closureEntry = iota
	closureArity
	closureArgs
)

// Closure makes a function value that has its first arguments already.
func (m *Machine) Closure(entry Word, arity int, first ...Word) Word {
	m.scratch = append(m.scratch[:0], entry, Word(arity))
	m.scratch = append(m.scratch, first...)
	return m.Tuple(m.scratch...)
}

// Apply is Call for a function value. Too few arguments give another function value, and any that are
// left over go to its result.
func (m *Machine) Apply(closure Word, args ...Word) {
	parts := m.Items(closure)
	held := parts[closureArgs:]
	missing := int(parts[closureArity]) - len(held)
	if len(args) < missing {
		m.Args = append(append(m.Args[:0], parts...), args...)
		m.Result = m.Tuple(m.Args...)
		return
	}
	m.Args = append(append(m.Args[:0], held...), args[:missing]...)
	if len(args) > missing {
		m.Save(m.Tuple(args[missing:]...), stateApplyRest)
	}
	m.Save(parts[closureEntry])
	m.Called = true
}

// WithoutLeftovers takes from the top of a stack the arguments that Apply has kept for a call's result.
func WithoutLeftovers(stack []Word) []Word {
	for len(stack) > 0 && stack[len(stack)-1] == stateApplyRest {
		stack = stack[:len(stack)-2]
	}
	return stack
}

// Choose suspends the execution at a choice from list, or fails it if there is none.
func (m *Machine) Choose(list Word, site int) {
	if list == value.Empty {
		m.Fail(site)
		return
	}
	m.Status = Choosing
	m.Result = list
}

// Fail ends the execution with no value.
func (m *Machine) Fail(site int) {
	m.Status = Failed
	m.Result = Word(site)
	m.Stack = m.Stack[:0]
}

// WhyFailed says why an execution has no value, given the Status and Result at which it ended.
func (m *Machine) WhyFailed(status Status, result Word) string {
	if status == Asking {
		return fmt.Sprintf("no entity is called %q", m.Text(m.Key(int(result))[0]))
	}
	return "there was nothing to choose at " + m.Site(int(result))
}

// Mention returns the string by which a question may name an entity under one of the theory's mentions, or None.
func (m *Machine) Mention(mention int, entity Word) Word { return m.Code.Mention(mention, entity) }
