package beam

import (
	"math"
	"math/bits"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// A node is a machine state at which executions stop. It leaves out their memory, so many of them share it.
// It repeats what a step needs to know of its instance, to save the step a look-up.
type node struct {
	arg value.Word // the machine's Result at the stop, whose meaning depends on status

	firstEdge int32 // where its successors begin in graph.edges
	branches  int32 // how many it has; with none, executions end here
	// firstChoice plus a branch is the choice that a link records.
	firstChoice int32
	// bit is the instance's place in an execution's memory, or else unplaced or unremembered.
	bit int32
	// outcome guesses where arg is in Result.Outcomes. It may be negative, or left from an earlier search.
	outcome int32

	status vm.Status
	width  uint8 // the number of bits that the instance's value takes
	deep   bool  // the stack is so long that the machine must be in a recursion
	global bool  // the instance has a global feature that is switched on
}

// mask selects the bits of the instance's value, from the lowest.
func (n *node) mask() uint64 { return 1<<(n.width%64) - 1 }

// Values of node.bit that are no place.
const (
	// unremembered marks a node that reads no instance, or one that no execution reads twice.
	unremembered = vm.Open
	// unplaced marks a node that reads an instance, until an execution first arrives there.
	unplaced = -2
)

const (
	// root is the node of the program's first stop.
	root = 0
	// unexplored is an edge that the machine has not run along.
	unexplored = -1
	// plainChoice is the firstChoice of a choose, whose branches have no place in the machine's Scores.
	plainChoice = math.MinInt32

	// deepWords is a length of stack that only recursion reaches.
	deepWords = 256
	// maxStateWords bounds the graph's memory, relative to limit.States.
	maxStateWords = 4
)

// graph holds the states of one program that executions have come to.
type graph struct {
	m      *vm.Machine
	runner *program.Runner

	states value.Table // each node's stack, then its status and arg
	nodes  []node
	edges  []int32 // the node that each branch of each node leads to
	faults []error // indexed by the arg of a node that has faulted

	// unshared is set once edges are no longer worth keeping. The machine then runs for each execution in turn,
	// and answers its repeated reads from runningMemory without stopping.
	unshared      bool
	runningMemory memory.Memory

	// assuming is set once some instance has an Agreed value, and assumed lists the edges that were found since.
	assuming bool
	assumed  []int32

	placed   []int32 // the instances that have a place in memory
	placedAt []int32 // for each bit, the instance whose place has it
	nextBit  int32   // the first place that is free
}

// start empties the graph, and runs p to its first stop, which becomes the root.
func (g *graph) start(p *program.Program) {
	g.states.Reset()
	g.nodes = g.nodes[:0]
	g.edges = g.edges[:0]
	g.faults = g.faults[:0]
	g.unshared = false
	g.forgetBits()
	g.runner.Start(p)
	g.record()
}

// record returns the node at which the machine has stopped.
func (g *graph) record() int32 {
	m := g.m
	if m.Status != vm.Faulted && g.states.Size()/maxStateWords > limit.States.Max {
		m.Status = vm.Faulted
		m.Err = limit.States
	}
	if m.Status == vm.Faulted {
		// A fault is a node like any other: it counts only if an execution comes to it.
		m.Stack = m.Stack[:0]
		m.Result = value.Word(len(g.faults))
		g.faults = append(g.faults, m.Err)
	}
	m.Save(value.Word(m.Status), m.Result)
	i, added := g.states.Intern(m.Stack)
	if added {
		g.addNode()
	}
	return int32(i)
}

// addNode describes the machine's present stop.
func (g *graph) addNode() {
	m := g.m
	g.nodes = append(g.nodes, node{})
	n := &g.nodes[len(g.nodes)-1]
	n.arg = m.Result
	n.status = m.Status
	n.deep = len(m.Stack) > deepWords
	n.firstChoice = plainChoice
	n.bit = unremembered
	n.outcome = -1
	switch m.Status {
	case vm.Asking:
		in := &m.Instances[n.arg]
		n.branches = in.Values
		n.firstChoice = in.First
		n.bit = unplaced
		n.width = uint8(bits.Len64(in.Mask))
		n.global = in.Group != nil && (in.Group.Related || in.Group.Sized)
	case vm.Choosing:
		n.branches = int32(m.Count(n.arg))
	case vm.Accepted, vm.Rejected:
		n.branches = 1
	}
	g.addEdges(n)
}

// addEdges gives a new node its edges, all unexplored.
func (g *graph) addEdges(n *node) {
	n.firstEdge = int32(len(g.edges))
	for range n.branches {
		g.edges = append(g.edges, unexplored)
	}
}

// successors returns the node that each branch of n leads to, or unexplored.
func (g *graph) successors(n *node) []int32 { return g.edges[n.firstEdge : n.firstEdge+n.branches] }

// explore runs the machine along an edge, and returns the node at its end.
// Given an execution's memory, the result holds for that execution alone, and is not kept.
func (g *graph) explore(from, branch int32, own *memory.Memory) int32 {
	m := g.m
	n := &g.nodes[from]
	edge := n.firstEdge + branch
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
		g.edges[edge] = to
		if g.assuming {
			g.assumed = append(g.assumed, edge)
		}
	}
	return to
}

// placeBits gives an instance its place in every execution's memory, unless it has one. No place spans two words.
func (g *graph) placeBits(instance int32) {
	in := &g.m.Instances[instance]
	if in.Bit != vm.Open {
		return
	}
	width := int32(bits.Len64(in.Mask))
	if g.nextBit%64+width > 64 {
		g.nextBit += 64 - g.nextBit%64
	}
	in.Bit = g.nextBit
	g.nextBit += width
	g.placed = append(g.placed, instance)
	for len(g.placedAt) < int(g.nextBit) {
		g.placedAt = append(g.placedAt, instance)
	}
}

// forgetBits takes back every instance's place.
func (g *graph) forgetBits() {
	for _, instance := range g.placed {
		if int(instance) < len(g.m.Instances) { // the machine may have been opened again since
			g.m.Instances[instance].Bit = vm.Open
		}
	}
	g.placed = g.placed[:0]
	g.placedAt = g.placedAt[:0]
	g.nextBit = 0
	for i := range g.nodes {
		if g.nodes[i].status == vm.Asking {
			g.nodes[i].bit = unplaced
		}
	}
}
