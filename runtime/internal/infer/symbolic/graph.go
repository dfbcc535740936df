package symbolic

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

type word = value.Word

// A node is a state at which one goal's machine stops.
type node struct {
	// arg is the machine's Result at the stop, a goal if it is calling, or an index of faults.
	arg    word
	status vm.Status
	// ends says that the goal goes no further.
	ends bool
	// place is where its place begins in graph.places, or unexplored until that is needed.
	place int32
	// next is where it leads when it is resumed with false or true, or with the same words. Most edges are such.
	next [2]int32
	// waiting holds the worlds that have come here and have yet to go on.
	waiting guard.Guard
}

// calling is the status of a node that waits for another goal. The machine itself would run on.
const calling = vm.Running

// unexplored stands for a node that the machine has yet to run to.
const unexplored = -1

// graph holds all that is known of some forms whatever the algebra.
type graph struct {
	m      *vm.Machine
	runner *program.Runner

	calls value.Table // each goal's entry and arguments
	goals []goal
	// kinds and prices are those of each entry, by its slot.
	kinds  []kind
	prices []price

	nodes []node
	states
	// places order a goal's nodes: an edge leads to a later place, when they are compared word by word.
	// Each has its length before it.
	places []word

	edges   value.Table // a node, and a value that resumes it, for the edges that node.next cannot hold
	targets []int32     // the node that each of those leads to
	faults  []error

	frames    []frame
	frameKeys []word
	key       []word
}

func (g *graph) resetGraph() {
	g.calls.Reset()
	g.states = states{g.saved[:0], g.stacks[:0], g.slots[:0]}
	g.edges.Reset()
	g.goals = g.goals[:0]
	g.nodes = g.nodes[:0]
	g.places = g.places[:0]
	g.targets = g.targets[:0]
	g.faults = g.faults[:0]
	clear(g.kinds)
	clear(g.prices)
	for entry := range g.m.Theory.Bottoms {
		g.mark(entry, recursive)
	}
	for _, predicate := range g.m.Theory.Schema.Predicates {
		if constant := g.m.Theory.Signature.Lookup(predicate.Name); constant != nil {
			g.mark(word(constant.Entry), reader)
		}
	}
}

// A kind says whether the calls of a function are worth looking up.
type kind uint8

const (
	untabled kind = iota
	// Some call of a tabled function is a goal.
	tabled
	// Every call of a recursive function is a goal, even if it reads nothing, since it may lead back to itself.
	recursive
	// A reader only returns the value of a predicate. Its caller can wait for that itself, and save a goal.
	reader
)

// slot numbers the entries of generated code and of the form in turn.
func slot(entry word) int { return int(max(2*entry, -2*entry-1)) }

func (g *graph) kind(entry word) kind {
	if slot(entry) >= len(g.kinds) {
		return untabled
	}
	return g.kinds[slot(entry)]
}

// mark makes an entry at least of a kind.
func (g *graph) mark(entry word, k kind) {
	for slot(entry) >= len(g.kinds) {
		g.kinds = append(g.kinds, untabled)
		g.prices = append(g.prices, price{})
	}
	g.kinds[slot(entry)] = max(g.kinds[slot(entry)], k)
}

// goalOf returns the goal for an entry followed by its arguments, and adds it if it is new.
func (g *graph) goalOf(call []word) int32 {
	i, added := g.calls.Intern(call)
	if !added {
		return int32(i)
	}
	g.goals = reuse.Room(g.goals, 1)[:i+1]
	fresh := &g.goals[i]
	*fresh = goal{endings: fresh.endings[:0], readers: fresh.readers[:0]}
	fresh.explored = explored{start: unexplored, returns: [2]int32{unexplored, unexplored}}
	fresh.counts = g.runner.Counts(call[0])
	g.mark(call[0], tabled)
	return int32(i)
}

// nodeOf returns a goal's node for a stop, and adds it if it is new. The stack leaves out the halt under it.
func (g *graph) nodeOf(owner int32, stack []word, status vm.Status, arg word) int32 {
	if status == vm.Done && isBit(arg) {
		end := &g.goals[owner].returns[arg]
		if *end == unexplored {
			*end = g.addNode(status, arg, saved{})
		}
		return *end
	}
	if g.isEnd(status, arg) {
		stack = nil
	}
	return g.intern(&g.goals[owner].states, stack, status, arg)
}

func isBit(w word) bool { return w>>1 == 0 }

func (g *graph) addNode(status vm.Status, arg word, stack saved) int32 {
	g.saved = append(reuse.Room(g.saved, 1), stack)
	g.nodes = append(reuse.Room(g.nodes, 1), node{
		arg: arg, status: status, ends: g.isEnd(status, arg),
		place: unexplored, next: [2]int32{unexplored, unexplored},
	})
	return int32(len(g.nodes) - 1)
}

// isEnd reports whether an execution goes no further from a stop. It fails at a name that no entity has.
func (g *graph) isEnd(status vm.Status, arg word) bool {
	if status == vm.Asking {
		return g.m.Instances[arg].Values == 0
	}
	return status == vm.Done || status == vm.Failed || status == vm.Faulted
}

// faultOf numbers a fault. Equal ones share a number, so that a recursion's endings can stop changing.
func (g *graph) faultOf(err error) word {
	i := slices.IndexFunc(g.faults, func(known error) bool { return known.Error() == err.Error() })
	if i < 0 {
		i = len(g.faults)
		g.faults = append(g.faults, err)
	}
	return word(i)
}
