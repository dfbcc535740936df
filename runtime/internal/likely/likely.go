// Package likely runs logical forms in one definite world.
//
// Every instance has one value there: at first the one that is fixed, or else its likeliest. So a run never forks over
// facts, and costs what it would if all were known. The machine asks for each value as a run first reads it, which lets
// a trial change a few facts, even known ones, and leave the rest alone. All runs share one allowance of steps.
package likely

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// World gives each instance of the open environment a value. Nothing else may use its machine until Close.
type World struct {
	// Left is the steps that runs may still take. Once it is spent, no run has a value.
	Left int

	machine *vm.Machine
	runner  *program.Runner
	spent   vm.Work
	// states is by instance.
	states []state
	change Change
}

type state struct {
	seen bool
	// fixed is what the machine had, and value what the world has.
	fixed, value int32
}

// A Change gives the value that an instance has in one trial, from the one that it has in the world.
type Change func(instance, value int) int

// Open returns the likeliest world of the environment that is open on m.
func Open(m *vm.Machine, steps int) *World {
	w := &World{Left: steps, machine: m, runner: program.NewRunner(m), spent: m.Policy.Spent}
	m.Suppose = func(instance int) int32 {
		v := w.Value(instance)
		if w.change != nil && v != vm.Open {
			v = w.change(instance, v)
		}
		return int32(v)
	}
	return w
}

// Close leaves the machine's instances as they were.
func (w *World) Close() {
	w.machine.Suppose = nil
	w.machine.Policy.Spent = w.spent
	for instance, s := range w.states {
		if s.seen {
			w.machine.Instances[instance].Fixed = s.fixed
		}
	}
}

func (w *World) state(instance int) *state {
	if missing := instance + 1 - len(w.states); missing > 0 {
		w.states = append(w.states, make([]state, missing)...)
	}
	s := &w.states[instance]
	if !s.seen {
		in := &w.machine.Instances[instance]
		*s = state{seen: true, fixed: in.Fixed, value: in.Fixed}
		if in.Fixed == vm.Open && in.Values > 0 {
			s.value = int32(floats.MaxIdx(w.machine.Chances(in)))
		}
	}
	return s
}

// Value returns an instance's value, or vm.Open if it can have none.
func (w *World) Value(instance int) int { return int(w.state(instance).value) }

// Set changes an instance's value.
func (w *World) Set(instance, v int) { w.state(instance).value = int32(v) }

// IsFixed reports whether an instance has the same value in every possible world.
func (w *World) IsFixed(instance int) bool { return w.state(instance).fixed != vm.Open }

// Chance is the probability of the value that an instance has, on its own features.
func (w *World) Chance(instance int) float64 {
	if w.IsFixed(instance) {
		return 1
	}
	return w.machine.Chances(&w.machine.Instances[instance])[w.Value(instance)]
}

// Read lists the instances that the last run read, in order.
func (w *World) Read() []int { return slices.Clone(w.machine.Settled) }

// Trial is one run.
type Trial struct {
	Program *program.Program
	// Only, if set, has the items that the form's outermost filter goes through.
	Only   []value.Word
	Change Change
	// Wants, if set, picks among the outcomes of a form that chooses. Otherwise the first will do.
	Wants func(Outcome) bool
}

// Outcome is a form's value, with the items that passed its outermost filter.
type Outcome struct {
	Value    value.Word
	Accepted []value.Word
}

// stepsPerRun is about what it costs to begin one.
const stepsPerRun = 20

// Run reports whether the form has an outcome that is wanted. A fault in the theory's code gives none.
func (w *World) Run(t Trial) (Outcome, bool) {
	if !w.begin(t.Change) {
		return Outcome{}, false
	}
	defer w.end()
	w.runner.Only = t.Only
	w.runner.Start(t.Program)
	return w.finish(t, nil)
}

// Call is Run for one of the theory's functions. A family's arguments start with its word.
func (w *World) Call(entry value.Word, args []value.Word, change Change) (value.Word, bool) {
	if !w.begin(change) {
		return value.None, false
	}
	defer w.end()
	m := w.machine
	m.BeginSearch()
	err := m.Guard(func() {
		m.Stack = append(m.Stack[:0], vm.StateHalt)
		m.Call(entry, args...)
		m.Run()
	})
	return m.Result, err == nil && m.Status == vm.Done
}

func (w *World) begin(change Change) bool {
	w.change = change
	w.machine.Policy.Spent.Steps = max(limit.Steps.Max-w.Left, 0)
	return w.Left > 0
}

func (w *World) end() { w.Left -= stepsPerRun + w.machine.Steps() + len(w.machine.Settled) }

// finish answers the machine's stops until the execution ends.
func (w *World) finish(t Trial, accepted []value.Word) (Outcome, bool) {
	m := w.machine
	for m.Status == vm.Accepted || m.Status == vm.Rejected {
		if m.Status == vm.Accepted {
			accepted = append(accepted, m.Result)
		}
		w.runner.Resume(m.Stack, value.None)
	}
	if m.Status == vm.Choosing {
		return w.choose(t, slices.Clip(accepted))
	}
	if m.Status != vm.Done {
		return Outcome{}, false
	}
	outcome := Outcome{Value: m.Result, Accepted: accepted}
	switch t.Program.Gather {
	case program.Collected:
		outcome.Value = m.Set(m.Tuple(accepted...))
	case program.Tallied:
		outcome.Value = value.Word(len(accepted))
	}
	return outcome, t.Wants == nil || t.Wants(outcome)
}

// choose tries each branch of a plain choice in turn.
func (w *World) choose(t Trial, accepted []value.Word) (Outcome, bool) {
	m := w.machine
	stack := slices.Clone(m.Stack)
	for _, item := range slices.Clone(m.Items(m.Result)) {
		if w.Left -= stepsPerRun; w.Left <= m.Steps() {
			break
		}
		w.runner.Resume(stack, item)
		if outcome, ok := w.finish(t, accepted); ok {
			return outcome, true
		}
	}
	return Outcome{}, false
}
