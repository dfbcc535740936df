package beam

import (
	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// node is a machine state at which executions stop. It leaves out their
// memory, so many share it, and the machine runs once for each of its edges.
type node struct {
	status vm.Status
	deep   bool
	// edges places the node's n successors in graph.edges.
	edges, n int32
	level    int32
	arg      value.Word // the machine's result at the stop
}

const (
	unexplored = -1
	// Only recursion makes a stack this long.
	deepWords = 256
	// Past this many nodes executions are evidently not sharing them, and it is
	// cheaper to let the machine answer repeated reads from each one's memory.
	sharedNodes = 1 << 16
	// maxStateWords bounds the graph's memory, relative to limit.States.
	maxStateWords = 4
)

type graph struct {
	m      *vm.Machine
	runner *program.Runner
	states value.Table // a node's stack, status and argument
	nodes  []node
	edges  []int32
	faults []error
	// private is set while the machine reads executions' own memory.
	private   bool
	ownMemory memory.Memory
}

func (g *graph) start(p *program.Program) {
	g.states.Reset()
	g.nodes, g.edges, g.faults, g.private = g.nodes[:0], g.edges[:0], g.faults[:0], false
	g.runner.Start(p)
	g.record()
}

// record returns the node at which the machine has stopped.
func (g *graph) record() int32 {
	m := g.m
	if m.Status != vm.Faulted && g.states.Size()/maxStateWords > limit.States.Max {
		m.Status, m.Err = vm.Faulted, limit.States
	}
	if m.Status == vm.Faulted {
		m.Stack, m.Result, g.faults = m.Stack[:0], value.Word(len(g.faults)), append(g.faults, m.Err)
	}
	m.Save(value.Word(m.Status), m.Result)
	i, added := g.states.Intern(m.Stack)
	if added {
		n := node{status: m.Status, deep: len(m.Stack) > deepWords, arg: m.Result, edges: int32(len(g.edges))}
		switch m.Status {
		case vm.Asking:
			n.n = m.Instances[n.arg].Values
		case vm.Choosing:
			n.n = int32(m.Len(n.arg))
		case vm.Accepted, vm.Rejected:
			n.n = 1
		}
		for range n.n {
			g.edges = append(g.edges, unexplored)
		}
		g.nodes = append(g.nodes, n)
	}
	return int32(i)
}

// explore runs the machine along an edge. With a memory, the result holds for that execution alone.
func (g *graph) explore(from, branch int32, own *memory.Memory) int32 {
	m, n := g.m, g.nodes[from]
	var chosen value.Word
	switch n.status {
	case vm.Asking:
		chosen = m.Meaning(&m.Instances[n.arg], int(branch))
	case vm.Choosing:
		chosen = m.Items(n.arg)[branch]
	}
	state := g.states.At(int(from))
	m.Memory = own
	g.runner.Resume(state[:len(state)-2], chosen)
	to := g.record()
	if own == nil {
		g.edges[n.edges+branch] = to
	}
	return to
}
