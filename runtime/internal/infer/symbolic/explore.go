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
		call := e.calls.At(int(g))
		e.m.Stack = append(e.m.Stack[:0], vm.StateHalt)
		e.m.Call(call[0], call[1:]...)
		first := e.explore(g)
		e.goals[g].start = first
	}
	return e.goals[g].start
}

// follow returns the node that one of a goal's nodes leads to, when it is resumed with a value.
func (e *Evaluator) follow(g, from int32, resumed word) int32 {
	edge, added := e.edges.Intern([]word{word(from), resumed})
	if added {
		e.targets = append(e.targets, unexplored)
	}
	if e.targets[edge] == unexplored {
		state := e.states.At(int(from))
		e.m.Stack = append(append(e.m.Stack[:0], vm.StateHalt), state[:len(state)-stateTrailer]...)
		e.m.Result = resumed
		e.targets[edge] = e.explore(g)
	}
	return e.targets[edge]
}

// explore runs the machine to a goal's next node. If the evaluation has to end, that is unexplored.
func (e *Evaluator) explore(g int32) int32 {
	m := e.m
	if e.err == nil && len(e.nodes) > e.MaxStates {
		e.err = limit.States
	}
	if e.err != nil {
		return unexplored
	}
	err := m.Guard(e.run)
	switch {
	case err != nil && !isOfOneWorld(err):
		e.err = err
		return unexplored
	case err != nil:
		return e.nodeOf(g, nil, vm.Faulted, e.faultOf(err))
	case m.Status == vm.Choosing:
		e.err = errChooses
		return unexplored
	case m.Status == vm.Failed:
		return e.nodeOf(g, nil, vm.Failed, m.Result)
	}
	return e.split(g)
}

// isOfOneWorld reports whether a fault belongs to the executions that meet it, and not to the question's budget.
func isOfOneWorld(err error) bool {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return false
	}
	return !limit.Exceeded(err) || errors.Is(err, limit.Recursion)
}

// run steps the machine until it stops, or calls what must be a goal. Its status is then calling, and its Result
// the goal.
func (e *Evaluator) run() {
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
		case !e.enterFrame():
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

// enterFrame notes the call that is about to begin, and reports whether it is to run in line.
func (e *Evaluator) enterFrame() bool {
	m := e.m
	base := len(m.Stack) - 1
	entry := m.Stack[base]
	key := len(e.frameKeys)
	e.frameKeys = append(e.frameKeys, entry)
	for _, arg := range m.Args { //nolint:staticcheck // for a word or two, this beats a call to copy them
		e.frameKeys = append(e.frameKeys, arg)
	}
	call := e.frameKeys[key:]
	if slot(entry) < len(e.tabled) && e.tabled[slot(entry)] && e.isGoal(call) {
		m.Pop()
		m.Result = word(e.goalOf(call))
		e.frameKeys = e.frameKeys[:key]
		return false
	}
	e.frames = append(e.frames, frame{base: base, key: key})
	return true
}

// isGoal reports whether a call is known to stop, or may lead back to itself.
func (e *Evaluator) isGoal(call []word) bool {
	_, recursive := e.m.Theory.Bottoms[call[0]]
	return recursive || e.calls.Find(call) >= 0
}

// split makes a goal of each open call, from the innermost out, and returns the node at which g waits for them.
func (e *Evaluator) split(g int32) int32 {
	m := e.m
	stack, keys, frames := m.Stack, e.frameKeys, e.frames
	status, arg := m.Status, m.Result
	if status == vm.Done {
		return e.nodeOf(g, nil, status, arg)
	}
	for i := len(frames) - 1; i >= 0; i-- {
		f := frames[i]
		callee := e.goalOf(keys[f.key:])
		if e.goals[callee].start == unexplored {
			e.goals[callee].start = e.nodeOf(callee, stack[f.base:], status, arg)
		}
		stack, keys = stack[:f.base], keys[:f.key]
		status, arg = calling, word(callee)
	}
	return e.nodeOf(g, stack[1:], status, arg)
}
