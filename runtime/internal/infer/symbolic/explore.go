package symbolic

import (
	"context"
	"errors"
	"fmt"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// The machine runs calls in line, as a plain execution does, and only notes where each began. If it then stops within
// some, each of them becomes a goal, and its part of the stack becomes that goal's first node.

// A frame is a call that has not returned.
type frame struct {
	base int // the length of its caller's stack
	key  int // where its entry and arguments begin in graph.frameKeys
}

// errChooses is a limit, so that an engine falls back on plain executions.
var errChooses = fmt.Errorf("the form makes fresh choices, which would take %w", limit.States)

// start returns a goal's first node.
func (e *Evaluator) start(g int32) int32 {
	if e.goals[g].start == unexplored {
		e.prepare(g)
		first := e.explore(g)
		e.goals[g].start = first
	}
	return e.goals[g].start
}

// prepare sets the machine at the entry of a goal, on a stack of its own.
func (g *graph) prepare(id int32) {
	call := g.calls.At(int(id))
	g.m.Stack = append(g.m.Stack[:0], vm.StateHalt)
	g.m.Call(call[0], call[1:]...)
}

// follow returns the node that one of a goal's nodes leads to, when it is resumed with a value.
func (e *Evaluator) follow(g, from int32, resumed word) int32 {
	if isBit(resumed) {
		if e.nodes[from].next[resumed] == unexplored {
			to := e.resume(g, from, resumed)
			e.nodes[from].next[resumed] = to
		}
		return e.nodes[from].next[resumed]
	}
	edge, added := e.edges.Intern([]word{word(from), resumed})
	if added {
		e.targets = append(e.targets, unexplored)
	}
	if e.targets[edge] == unexplored {
		e.targets[edge] = e.resume(g, from, resumed)
	}
	return e.targets[edge]
}

func (e *Evaluator) resume(g, from int32, resumed word) int32 {
	e.m.Stack = e.appendStack(append(e.m.Stack[:0], vm.StateHalt), from)
	e.m.Result = resumed
	return e.explore(g)
}

// explore runs the machine to a goal's next node. If the evaluation has to end, that is unexplored.
func (e *Evaluator) explore(g int32) int32 {
	if len(e.nodes) > e.MaxStates {
		e.fail(limit.States)
	}
	if e.err != nil {
		return unexplored
	}
	status, arg := e.runToStop(e.enterFrame)
	switch {
	case e.err != nil:
		return unexplored
	case status == vm.Done || status == vm.Failed || status == vm.Faulted:
		return e.stopOf(g, nil, status, arg)
	}
	return e.split(g)
}

// runToStop runs the machine, and returns a node's status and arg. At each call, enter says whether to go on.
func (e *Evaluator) runToStop(enter func() bool) (vm.Status, word) {
	m := e.m
	err := m.Guard(func() { e.run(enter) })
	switch {
	case err != nil && isOfOneWorld(err):
		return vm.Faulted, e.faultOf(err)
	case err != nil:
		e.err = err
	case m.Status == vm.Choosing:
		e.err = errChooses
	}
	return m.Status, m.Result
}

// isOfOneWorld reports whether a fault belongs to the executions that meet it, and not to the question's budget.
func isOfOneWorld(err error) bool {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return false
	}
	return !limit.Exceeded(err) || errors.Is(err, limit.Recursion)
}

// run steps the machine until it stops, or enter stops it at a call.
func (e *Evaluator) run(enter func() bool) {
	m := e.m
	e.frames = e.frames[:0]
	e.frameKeys = e.frameKeys[:0]
	m.Status = vm.Running
	for {
		m.Called = false
		e.runner.Step()
		switch {
		case m.Status == vm.Choosing && m.Count(m.Result) == 1:
			m.Result = m.Items(m.Result)[0]
			m.Status = vm.Running
		case m.Status != vm.Running:
			return
		case !m.Called:
			e.leaveFrames()
		case !enter():
			return
		}
	}
}

// leaveFrames forgets the calls that have returned.
func (e *Evaluator) leaveFrames() {
	for last := len(e.frames) - 1; last >= 0 && e.frames[last].base >= len(e.m.Stack); last-- {
		e.frameKeys = e.frameKeys[:e.frames[last].key]
		e.frames = e.frames[:last]
	}
}

// enterFrame notes the call that is about to begin, and reports whether it is to run in line. If not, the
// machine's Result is its goal.
func (e *Evaluator) enterFrame() bool {
	m := e.m
	base := len(m.Stack) - 1
	entry := m.Stack[base]
	kind := e.kind(entry)
	if kind == reader {
		return true
	}
	key := len(e.frameKeys)
	e.frameKeys = append(e.frameKeys, entry)
	for _, arg := range m.Args { //nolint:staticcheck // for a word or two, this beats a call to copy them
		e.frameKeys = append(e.frameKeys, arg)
	}
	callee := int32(-1)
	switch kind {
	case recursive:
		callee = e.goalOf(e.frameKeys[key:])
	case tabled:
		callee = int32(e.calls.Find(e.frameKeys[key:]))
	}
	if callee >= 0 {
		m.Pop()
		m.Result = word(callee)
		e.frameKeys = e.frameKeys[:key]
		return false
	}
	e.frames = append(e.frames, frame{base: base, key: key})
	return true
}

// split makes a goal of each open call, from the innermost out, and returns the node at which g waits for them.
func (e *Evaluator) split(g int32) int32 {
	m := e.m
	stack, keys, frames := m.Stack, e.frameKeys, e.frames
	status, arg := m.Status, m.Result
	// A reader has one state, which follows its entry and saves nothing.
	if top := stack[len(stack)-1]; status == vm.Asking && top > vm.StateHalt && e.kind(top-1) == reader {
		stack = stack[:len(stack)-1]
	}
	for i := len(frames) - 1; i >= 0; i-- {
		f := frames[i]
		callee := e.goalOf(keys[f.key:])
		if e.goals[callee].start == unexplored {
			e.goals[callee].start = e.stopOf(callee, stack[f.base:], status, arg)
		}
		stack, keys = stack[:f.base], keys[:f.key]
		status, arg = calling, word(callee)
	}
	return e.stopOf(g, stack[1:], status, arg)
}
