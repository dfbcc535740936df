package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Status says why a machine stopped, and what its Result then is.
type Status uint8

// The statuses.
const (
	Running Status = iota
	// Done has the execution's value.
	Done
	// Failed has the site of the empty choice.
	Failed
	// Asking has the instance whose value it needs.
	Asking
	// Choosing has the list to choose from.
	Choosing
	// Accepted and Rejected have a value that a form's outermost filter has tested.
	Accepted
	Rejected
	// Faulted has no result; Err says what went wrong.
	Faulted
)

// States below 1 are the runtime's own.
const (
	StateHalt      Word = 0
	stateApplyRest Word = -1
	StateForm      Word = -2
)

const (
	ticksPerCheck = 1 << 14
	// maxHeapWords bounds the values that one question builds, relative to limit.States.
	maxHeapWords = 2
)

// Machine runs executions over one environment. It is not safe for concurrent use.
type Machine struct {
	value.Heap
	Theory *Theory
	Env    *world.Env
	Stack  []Word
	// Args holds a function's arguments as it is entered.
	Args    []Word
	scratch []Word
	Result  Word
	Status  Status
	Err     error
	// Memory, if set, is the running execution's own, and answers its repeated reads.
	Memory *memory.Memory
	Chunks memory.Chunks
	instances

	ctx          context.Context
	results      [][]Word
	ticks, spent int
	depth        int
}

// New returns a machine for a theory.
func New(theory *Theory) *Machine {
	m := &Machine{Theory: theory}
	m.prepareFeatures()
	return m
}

// Open turns the machine to an environment, and forgets all values and instances.
func (m *Machine) Open(ctx context.Context, env *world.Env, policy *Policy) {
	for i, field := range env.Schema.Entity {
		if field.Type == logic.Bool && policy.Off("", "entity", field.Name) {
			env = env.Without(i)
		}
	}
	m.ctx, m.Env, m.Memory = ctx, env, nil
	m.Extend(env.Heap)
	m.resetInstances(policy)
	for i := range m.results {
		m.results[i] = m.results[i][:0]
	}
	m.ticks, m.spent = ticksPerCheck, 0
}

// BeginSearch starts the count of steps, and of what is read, for another program.
func (m *Machine) BeginSearch() {
	m.Memory = nil
	m.ticks, m.spent = ticksPerCheck, 0
	m.newSearch()
	m.Args = m.Args[:0]
}

// A fault unwinds generated code, which has no error results, to Guard.
type fault struct{ error }

// Guard runs generated code and returns its fault, if any.
func (m *Machine) Guard(generated func()) (err error) {
	m.depth = 0
	defer func() {
		if r := recover(); r != nil {
			f, ok := r.(fault)
			if !ok {
				panic(r)
			}
			err = f.error
		}
	}()
	generated()
	return nil
}

// Run runs generated code until the execution stops, or returns to its logical form.
func (m *Machine) Run() {
	for m.Status = Running; m.Status == Running; {
		switch state := m.Pop(); {
		case state > StateHalt:
			m.Theory.Step(m, state)
		case state <= StateForm:
			m.Save(state)
			return
		case state == StateHalt:
			m.Status = Done
		default:
			m.Apply(m.Result, m.Items(m.Pop())...)
		}
	}
}

// Pop takes the top word off the stack.
func (m *Machine) Pop() Word {
	top := m.Stack[len(m.Stack)-1]
	m.Stack = m.Stack[:len(m.Stack)-1]
	return top
}

// Save pushes words. A function pushes its live variables, the state that
// resumes it, and to call another, that one's entry.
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

// Closure is a function value: an entry, the number of arguments that it
// takes, and the first of them.
func (m *Machine) Closure(entry, arity Word, first ...Word) Word {
	m.scratch = append(append(m.scratch[:0], entry, arity), first...)
	return m.Tuple(m.scratch...)
}

// Apply enters a function value, with any number of arguments, once the caller has returned.
func (m *Machine) Apply(closure Word, args ...Word) {
	parts := m.Items(closure)
	missing := int(parts[1]) + 2 - len(parts)
	if len(args) < missing {
		m.Args = append(append(m.Args[:0], parts...), args...)
		m.Result = m.Tuple(m.Args...)
		return
	}
	m.Args = append(append(m.Args[:0], parts[2:]...), args[:missing]...)
	if len(args) > missing {
		m.Save(m.Tuple(args[missing:]...), stateApplyRest)
	}
	m.Save(parts[0])
}

// Evaluate runs a resumable function that makes no choice to its end.
func (m *Machine) Evaluate(entry Word, args ...Word) Word {
	status := m.Status
	m.Args = append(m.Args[:0], args...)
	m.Save(StateHalt, entry)
	m.Run()
	m.Status = status
	return m.Result
}

// Unknown is what Memo holds at first. It is no value.
const Unknown = value.None + 1

// Memo is the place for a plain function's result on an entity, until the machine is next opened.
func (m *Machine) Memo(function int, entity Word) *Word {
	for function >= len(m.results) {
		m.results = append(m.results, nil)
	}
	for len(m.results[function]) < len(m.Env.IDs) {
		m.results[function] = append(m.results[function], Unknown)
	}
	return &m.results[function][entity]
}

// Choose suspends the execution at a choice from list, or fails it if there is none.
func (m *Machine) Choose(list Word, site int) {
	if list == value.Empty {
		m.Fail(site)
	} else {
		m.Status, m.Result = Choosing, list
	}
}

// Fail ends the execution with no value.
func (m *Machine) Fail(site int) { m.Status, m.Result, m.Stack = Failed, Word(site), m.Stack[:0] }

// Site names a place in the theory. Site 0 is the logical form itself.
func (m *Machine) Site(site int) string {
	if site == 0 {
		return "the logical form"
	}
	return m.Theory.Sites[site-1]
}

func (m *Machine) fault(site int, cause error) {
	panic(fault{fmt.Errorf("%s: %w", m.Site(site), cause)})
}

// Tick counts a step of a loop or a recursion.
func (m *Machine) Tick(site int) {
	if m.ticks--; m.ticks < 0 {
		m.checkBudget(site)
	}
}

func (m *Machine) checkBudget(site int) {
	m.spent, m.ticks = m.spent+ticksPerCheck-m.ticks, ticksPerCheck
	if err := errors.Join(m.ctx.Err(), limit.Steps.Check(m.Policy.Spent.Steps+m.spent)); err != nil {
		m.ticks = 0
		m.fault(site, err)
	}
	m.reserve(0, site)
}

// Steps counts the steps since the program was started.
func (m *Machine) Steps() int { return m.spent + ticksPerCheck - m.ticks }

// Switch reports whether one of the theory's switches is on.
func (m *Machine) Switch(i int) bool { return !slices.Contains(m.Policy.Without, m.Theory.Switches[i]) }

// reserve counts n words about to be built against the budgets.
func (m *Machine) reserve(n, site int) {
	m.ticks -= n / 8
	if (m.Size()+n)/maxHeapWords > limit.States.Max {
		m.fault(site, limit.States)
	}
}

// Descend begins a call of a plain recursive function, and Ascend ends it.
func (m *Machine) Descend(site int) {
	m.Tick(site)
	if m.depth++; m.depth > limit.Recursion.Max {
		m.fault(site, limit.Recursion)
	}
}

// Ascend passes a recursive function's result through.
func (m *Machine) Ascend(result Word) Word {
	m.depth--
	return result
}

// wordsPerCall is a generous size for a suspended call.
const wordsPerCall = 6

// Deepen is Descend for a resumable function, whose depth shows in the stack.
func (m *Machine) Deepen(site int) {
	m.Tick(site)
	if len(m.Stack) > wordsPerCall*limit.Recursion.Max {
		m.fault(site, limit.Recursion)
	}
}
