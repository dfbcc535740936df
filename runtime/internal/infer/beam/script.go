package beam

import (
	"context"
	"slices"
	"weak"

	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// A script is the whole graph of a form whose executions go in lockstep: they all decide the same bool instances in
// the same order, and none fails. A form that evaluates every operand often has one. It depends on no weight, so it
// serves every epoch.
type script struct {
	reads []scriptedRead // the instances, in the order that they are decided
	keys  []int32        // their keys, end to end, as indexes in words
	items []int32        // what the outermost filter goes through, likewise
	lines []line         // the nodes, each after its successors
	ends  []ending
	words []value.Word // of the library's heap; they are distinct, so that a search translates each once
	steps int          // what the machine spent on it
}

// A scriptedRead names an instance on any machine.
type scriptedRead struct{ predicate, firstKey, endKey int32 }

// word returns the index of one of the script's words, and adds it if it is new.
func (sc *script) word(w value.Word) int32 {
	i := slices.Index(sc.words, w)
	if i < 0 {
		i = len(sc.words)
		sc.words = append(sc.words, w)
	}
	return int32(i)
}

// A line is a node of a script. All are followed alike, so the processor has no branch to predict.
type line struct {
	// next is by the value of read. An end leads to itself.
	next [2]int32
	// read and accepted are one more than an index in reads or items, or 0 for none.
	read, accepted uint8
}

// An ending is a line at which executions return one of the script's words.
type ending struct{ line, word int32 }

const (
	// maxScriptNodes bounds the work that is wasted on a form that turns out to have no script.
	maxScriptNodes = 2048
	// maxScriptItems lets one word say which items were accepted.
	maxScriptItems = 64
	// maxLibrarySize bounds the memory of one thread's scripts, in words.
	maxLibrarySize = 1 << 20
	// scriptOverhead is a generous size in words for a script and its key, without their lists.
	scriptOverhead = 64
)

// size is roughly the script's memory, in words. It may be nil.
func (sc *script) size() int {
	if sc == nil {
		return scriptOverhead
	}
	const wordsPerEntry = 2 // at most
	entries := len(sc.reads) + len(sc.keys) + len(sc.items) + len(sc.lines) + len(sc.ends) + len(sc.words)
	return scriptOverhead + wordsPerEntry*entries
}

// A library writes scripts and keeps them. It runs forms on a machine of its own, with no weights,
// so that a search is the same to the last bit whether or not its script was kept.
type library struct {
	writer  scriptWriter
	policy  vm.Policy
	scripts map[scriptKey]*script // nil for a form that has none
	heap    *value.Heap           // gives their words their meanings
	size    int
}

// A scriptKey does not keep its environment alive.
type scriptKey struct {
	form *program.Program
	env  weak.Pointer[world.Env]
}

// find returns the script of a form in m's environment, or nil.
func (l *library) find(ctx context.Context, m *vm.Machine, form *program.Program) *script {
	policy := m.Policy
	if policy.Normalise || policy.Given || len(policy.Forced) > 0 || m.Suppose != nil {
		return nil // these fix instances, by their weights or for one question
	}
	sameCode := policy.EagerBodies == l.policy.EagerBodies && slices.Equal(policy.Without, l.policy.Without)
	if l.scripts == nil || !sameCode || l.size+l.heap.Size() > maxLibrarySize {
		l.reset(m)
	}
	key := scriptKey{form, weak.Make(m.Env)}
	if sc, known := l.scripts[key]; known {
		return sc
	}
	l.writer.m.Open(ctx, m.Env, &l.policy)
	sc := l.writer.write(form, l.heap)
	if ctx.Err() == nil {
		l.scripts[key] = sc
		l.size += sc.size()
	}
	return sc
}

// reset forgets every script, and turns to m's policy.
func (l *library) reset(m *vm.Machine) {
	own := vm.New(m.Theory)
	*l = library{
		writer:  scriptWriter{graph: graph{m: own, runner: program.NewRunner(own)}},
		policy:  vm.Policy{Weights: &weights.Table{}, EagerBodies: m.Policy.EagerBodies, Without: m.Policy.Without},
		scripts: map[scriptKey]*script{},
		heap:    value.NewHeap(nil),
	}
}

// A scriptWriter explores a graph depth first, and stops at the first sign that it has no script.
type scriptWriter struct {
	graph
	reads    []value.Word // instances of the writer's machine
	items    []value.Word
	lines    []line
	visits   []visit // by node
	endNodes []int32
	end      progress // that at each of endNodes
}

// progress counts the instances that an execution has decided, and the items that it has reported.
type progress struct{ reads, items int }

type visit struct {
	at           progress
	line         int32
	begun, ended bool
}

// write returns a form's script in the open environment, or nil. Its words go to heap.
func (w *scriptWriter) write(form *program.Program, heap *value.Heap) *script {
	w.reads = w.reads[:0]
	w.items = w.items[:0]
	w.lines = w.lines[:0]
	w.visits = w.visits[:0]
	w.endNodes = w.endNodes[:0]
	w.start(form)
	m := w.m
	if !w.visit(root, progress{}) || slices.ContainsFunc(m.Settled, w.hasGlobals) {
		return nil
	}
	sc := &script{lines: slices.Clone(w.lines), steps: m.Steps()}
	for _, instance := range w.reads {
		read := scriptedRead{predicate: int32(m.Instances[instance].Group.Predicate), firstKey: int32(len(sc.keys))}
		for _, part := range m.Key(int(instance)) {
			sc.keys = append(sc.keys, sc.word(part))
		}
		read.endKey = int32(len(sc.keys))
		sc.reads = append(sc.reads, read)
	}
	for _, item := range w.items {
		sc.items = append(sc.items, sc.word(item))
	}
	for _, at := range w.endNodes {
		sc.ends = append(sc.ends, ending{line: w.visits[at].line, word: sc.word(w.nodes[at].arg)})
	}
	for i, own := range sc.words {
		sc.words[i] = heap.Import(own, &m.Heap)
	}
	return sc
}

func (w *scriptWriter) hasGlobals(instance int) bool {
	group := w.m.Instances[instance].Group
	return group != nil && (group.Sized || group.Related)
}

// visit writes the lines of a node and of all that follow it. It reports whether they are in lockstep.
func (w *scriptWriter) visit(at int32, before progress) bool {
	for len(w.visits) < len(w.nodes) {
		w.visits = append(w.visits, visit{})
	}
	if earlier := w.visits[at]; earlier.begun {
		return earlier.ended && earlier.at == before // one that has not ended is on a cycle
	}
	w.visits[at] = visit{at: before, begun: true}
	n := w.nodes[at] // a copy, since exploring moves the nodes
	written, after, ok := w.place(&n, before)
	if !ok || len(w.nodes) > maxScriptNodes {
		return false
	}
	for branch := range n.branches {
		to := w.explore(at, branch, nil)
		if !w.visit(to, after) {
			return false
		}
		written.next[branch] = w.visits[to].line
	}
	own := int32(len(w.lines))
	if n.status == vm.Done {
		written.next[0] = own
		w.endNodes = append(w.endNodes, at)
	}
	w.visits[at].line = own
	w.visits[at].ended = true
	w.lines = append(w.lines, written)
	return true
}

// place begins a node's line, and finds the progress after it. It fails if the node is out of step.
func (w *scriptWriter) place(n *node, before progress) (begun line, after progress, ok bool) {
	after = before
	switch n.status {
	case vm.Asking:
		if !w.isPlainBool(&w.m.Instances[n.arg]) {
			return begun, after, false
		}
		if again := slices.Index(w.reads[:before.reads], n.arg); again >= 0 {
			return line{read: uint8(again + 1)}, after, true
		}
		after.reads++
		w.reads, ok = continues(w.reads, before.reads, n.arg)
		return line{read: uint8(after.reads)}, after, ok && after.reads <= maxScriptReads
	case vm.Accepted, vm.Rejected:
		after.items++
		if n.status == vm.Accepted {
			begun.accepted = uint8(after.items)
		}
		w.items, ok = continues(w.items, before.items, n.arg)
		return begun, after, ok && after.items <= maxScriptItems
	case vm.Done:
		if len(w.endNodes) == 0 {
			w.end = before
		}
		return begun, after, before == w.end
	}
	return begun, after, false
}

// isPlainBool reports whether an instance is a bool, with no global features but those of size.
func (w *scriptWriter) isPlainBool(in *vm.Instance) bool {
	return in.Group != nil && !in.Group.Related && w.m.Theory.Schema.Predicates[in.Group.Predicate].Result == logic.Bool
}

// continues reports whether next is at place i of a sequence, which it extends if that ends there.
func continues(sequence []value.Word, i int, next value.Word) ([]value.Word, bool) {
	if i == len(sequence) {
		sequence = append(sequence, next)
	}
	return sequence, sequence[i] == next
}
