// Package beam finds the executions of a logical form by beam search.
//
// An execution is a score, its memory, and a node of a graph of
// machine states that is built as the search goes. Executions wait in buckets.
// Each step takes a bucket, keeps its best, and forks them at their choice.
//
// At first a bucket holds the executions of one depth, as in the paper. If that
// overflows and merging is on, the search explores the graph, finds which
// instances can still be read from each node, and starts again with a bucket
// per level of the graph. Executions that agree on all that they can still read
// then become one. Each fork and merge leaves a link, along which Result pushes
// the final probabilities back to get one marginal per instance.
package beam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// Options steer one search.
type Options struct {
	// Beam is how many executions a bucket keeps. With 0 it keeps all.
	Beam int
	// Merge is the largest graph to explore for merging. With 0 nothing merges.
	Merge int
	// Eagerly merges from the start, and not only once the beam overflows.
	Eagerly bool
	// Spare is the share of the beam to give up if the search cannot be exact.
	Spare float64
	// Oracle keeps only the choices that agree with the environment's labels.
	Oracle bool
	// Wanted, if set, says whether the form's outermost filter may accept or reject an item.
	Wanted func(item value.Word, accepted bool) bool
}

type execution struct {
	score    float64
	node     int32
	link     int32
	gathered int32 // a count, or an entry of Searcher.gathered
	truths   int32 // an entry of globals.truths
	branch   int32 // the value just chosen
	memory   memory.Memory
}

// Searcher runs searches on one machine, and reuses its memory between them.
type Searcher struct {
	graph
	liveness
	globals
	Options
	program *program.Program
	result  *Result

	merging, analysed  bool
	buckets            [][]execution
	beam, forks, later []execution
	placed             []int32
	nextBit            int32
	gathered, seen     value.Table
	outcomes           value.Table
	gatheredOutcome    []int32
	lastOutcome        int32
	scores             []float64
	items              []value.Word
	err                error
	heaviest           float64 // the best score of an execution that has ended
}

// New returns a searcher for m.
func New(m *vm.Machine) *Searcher { return &Searcher{graph: graph{m: m, runner: program.NewRunner(m)}} }

// Load begins work on a program. The searches that follow share its graph.
func (s *Searcher) Load(p *program.Program) {
	s.program, s.merging, s.analysed = p, false, false
	s.forgetBits()
	s.start(p)
}

var errMerge = errors.New("start again, merging")

// mergeAfter is the bucket size at which a search with no beam turns to merging.
const mergeAfter = 256

// Run searches the loaded program, and puts what it finds in result.
func (s *Searcher) Run(ctx context.Context, options Options, result *Result) error {
	s.Options, s.result = options, result
	err := s.m.Guard(func() { s.err = s.sweep(ctx) })
	if err == nil && errors.Is(s.err, errMerge) {
		s.merging = true
		return s.Run(ctx, options, result)
	}
	if err = errors.Join(err, s.err); err != nil {
		return err
	}
	result.total(s.m.Policy.Normalise, s.m.Doubt)
	return nil
}

func (s *Searcher) sweep(ctx context.Context) error {
	s.reset()
	s.beam, s.later = s.beam[:0], s.later[:0]
	if start := (execution{}); s.arrive(&start, 0) {
		s.beam = append(s.beam, start)
	}
	for level, checked := 0, 0; s.err == nil; {
		if s.merging {
			s.file(s.beam)
			for level < len(s.buckets) && len(s.buckets[level]) == 0 {
				level++
			}
			if level == len(s.buckets) {
				break
			}
			s.fork(s.prune(s.merge(s.buckets[level])))
			s.buckets[level] = s.buckets[level][:0]
		} else {
			if s.Beam == 0 && s.Merge == 0 {
				s.takeBlock()
			}
			if len(s.beam) == 0 {
				break
			}
			s.fork(s.beam)
			if s.Merge > 0 && !s.analysed && (s.Eagerly || len(s.forks) > min(cmp.Or(s.Beam, mergeAfter), mergeAfter)) {
				if s.analysed = true; s.analyse() {
					return errMerge
				}
			}
			s.forks = s.prune(s.forks)
		}
		s.advance()
		if states := len(s.result.links); states > checked+1024 {
			checked, s.err = states, cmp.Or(s.err, ctx.Err())
		}
	}
	return s.err
}

// block is how many executions fit the processor's nearest cache, with their forks.
const block = 128

// takeBlock makes a search that neither prunes nor merges go depth first, a
// block at a time, so that it never holds a whole depth's executions.
func (s *Searcher) takeBlock() {
	if len(s.beam) > block {
		s.beam, s.later = s.beam[:block], append(s.later, s.beam[block:]...)
	} else if len(s.beam) == 0 {
		rest := max(len(s.later)-block, 0)
		s.beam, s.later = append(s.beam, s.later[rest:]...), s.later[:rest]
	}
}

// file puts executions in the buckets of their levels.
func (s *Searcher) file(executions []execution) {
	for i := range executions {
		level := s.nodes[executions[i].node].level
		for int(level) >= len(s.buckets) {
			s.buckets = append(s.buckets, nil)
		}
		s.buckets[level] = append(s.buckets[level], executions[i])
	}
}

// advance runs each fork to its next choice, and makes those that have one the beam.
func (s *Searcher) advance() {
	forks, kept := s.forks, 0
	for i := 0; i < len(forks) && s.err == nil; i++ {
		e := &forks[i]
		at := s.edges[s.nodes[e.node].edges+e.branch]
		if at == unexplored || s.private {
			at = s.venture(e, e.branch)
		}
		if s.arrive(e, at) {
			if kept < i {
				forks[kept] = *e
			}
			kept++
		}
	}
	s.beam, s.forks = forks[:kept], s.beam
}

func (s *Searcher) reset() {
	s.err, s.heaviest = nil, math.Inf(-1)
	for i := range s.buckets {
		s.buckets[i] = s.buckets[i][:0]
	}
	s.result.reset()
	s.gathered.Reset()
	s.outcomes.Reset()
	s.gatheredOutcome = s.gatheredOutcome[:0]
	s.m.Chunks.Reset()
	s.resetGlobals()
}

func (s *Searcher) forgetBits() {
	for _, instance := range s.placed {
		if int(instance) < len(s.m.Instances) {
			s.m.Instances[instance].Bit = vm.Open
		}
	}
	s.placed, s.nextBit = s.placed[:0], 0
}

// placeBits gives an instance its place in every Memory, within one word.
func (s *Searcher) placeBits(instance int32) {
	in := &s.m.Instances[instance]
	width := int32(bits.Len64(in.Mask))
	if s.nextBit%64+width > 64 {
		s.nextBit += 64 - s.nextBit%64
	}
	in.Bit, s.nextBit, s.placed = s.nextBit, s.nextBit+width, append(s.placed, instance)
}

// A recursion that goes on only by ever less likely choices is no fault of the
// theory. It is dropped once it is deep, and this far below an execution that has ended.
const hopeless = 40

// fork copies each execution once for each value of the choice at which it waits.
func (s *Searcher) fork(executions []execution) {
	m, forks := s.m, s.forks[:0]
	for i := range executions {
		parent := &executions[i]
		n := &s.nodes[parent.node]
		if m.Policy.Spent.States+len(s.result.links)+int(n.n) > limit.States.Max {
			s.err = limit.States
			break
		}
		if n.deep && m.Policy.Normalise && parent.score < s.heaviest-hopeless {
			s.result.addLeaf(parent, lost)
			continue
		}
		if n.status == vm.Choosing {
			forks = s.choose(forks, parent, n.n)
			continue
		}
		instance := int32(n.arg)
		in := &m.Instances[instance]
		if in.Bit == vm.Open && !s.merging {
			s.placeBits(instance)
		}
		for v, score := range m.Scores[in.First : in.First+in.Values] {
			v := int32(v)
			if score < -math.MaxFloat64 || s.Oracle && in.Label != v && in.Label != vm.Open {
				continue
			}
			forks = append(forks, *parent)
			child := &forks[len(forks)-1]
			child.score, child.branch, child.link = parent.score+score, v, s.result.addLink(parent.link, in.First+v)
			if uint32(in.Bit) < memory.InlineBits {
				child.memory.PutInline(&parent.memory, in.Bit, uint64(v))
			} else if in.Bit != vm.Open {
				m.Chunks.Put(&child.memory, in.Bit, uint64(v))
			}
			if in.Group != nil && in.Group.Changes(v) {
				s.decide(child, in.Group, instance, v)
			}
		}
	}
	s.forks = forks
}

func (s *Searcher) choose(forks []execution, parent *execution, n int32) []execution {
	child := *parent
	if s.m.Policy.Normalise {
		child.score -= math.Log(float64(n))
	}
	for child.branch = range n {
		child.link = s.result.addLink(parent.link, plainChoice-child.branch)
		forks = append(forks, child)
	}
	return forks
}

// venture runs the machine to find where a branch leads e.
func (s *Searcher) venture(e *execution, branch int32) int32 {
	if s.private = s.private || len(s.nodes) > sharedNodes && !s.merging; s.private {
		s.ownMemory = e.memory
		return s.explore(e.node, branch, &s.ownMemory)
	}
	return s.explore(e.node, branch, nil)
}

// arrive takes e from the node at, past all that it has decided. It reports
// whether e has come to a choice, and not to its end.
func (s *Searcher) arrive(e *execution, at int32) bool {
	for hops := 0; ; hops++ {
		e.node = at
		n, branch := &s.nodes[at], int32(0)
		switch {
		case n.n == 0:
			s.end(e, n)
			return false
		case n.status == vm.Asking:
			in := &s.m.Instances[n.arg]
			if in.Bit == vm.Open {
				return true
			}
			v, decided := e.memory.Inline(in.Bit, in.Mask)
			if in.Bit >= memory.InlineBits {
				v, decided = s.m.Chunks.Get(&e.memory, in.Bit, in.Mask)
			}
			if !decided {
				return true
			}
			if branch = int32(v); hops > len(s.nodes) {
				s.private = true // this is a loop, which the machine should meet and name
			}
		case n.status == vm.Choosing:
			return true
		case !s.gather(e, n):
			return false
		}
		if at = s.edges[n.edges+branch]; at == unexplored || s.private {
			at = s.venture(e, branch)
		}
	}
}

// gather notes an item of the outermost filter, and says whether the oracle allows it.
func (s *Searcher) gather(e *execution, n *node) bool {
	accepted := n.status == vm.Accepted
	switch {
	case s.Wanted != nil && !s.Wanted(n.arg, accepted):
		return false
	case accepted && s.program.Gather == program.Tallied:
		e.gathered++
	case accepted:
		i, _ := s.gathered.Intern([]value.Word{value.Word(e.gathered), n.arg})
		e.gathered = int32(i + 1)
	}
	return true
}

func (s *Searcher) end(e *execution, n *node) {
	switch n.status {
	case vm.Done:
		s.result.addLeaf(e, s.outcome(e, n))
		if e.score > s.heaviest {
			s.heaviest = e.score
		}
	case vm.Faulted:
		s.err = s.faults[n.arg]
	default:
		if s.result.addLeaf(e, failed); s.result.failure.m == nil || e.score > s.result.failure.score {
			s.result.failure = failure{s.m, *n, e.score}
		}
	}
}

func isBudget(err error) bool {
	return limit.Exceeded(err) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// outcome numbers the value with which e ends.
func (s *Searcher) outcome(e *execution, n *node) int32 {
	if s.program.Gather == program.Returned {
		// Executions that end in a row mostly end alike.
		if i := s.lastOutcome; int(i) >= len(s.result.Outcomes) || s.result.Outcomes[i].Value != n.arg {
			s.lastOutcome = s.number(n.arg)
		}
		return s.lastOutcome
	}
	for int(e.gathered) >= len(s.gatheredOutcome) {
		s.gatheredOutcome = append(s.gatheredOutcome, -1)
	}
	known := &s.gatheredOutcome[e.gathered]
	if *known < 0 && s.program.Gather == program.Tallied {
		*known = s.number(value.Word(e.gathered))
	} else if *known < 0 {
		s.items = s.items[:0]
		for i := int(e.gathered); i > 0; i = int(s.gathered.At(i - 1)[0]) {
			s.items = append(s.items, s.gathered.At(i - 1)[1])
		}
		*known = s.number(s.m.Set(s.m.Tuple(s.items...)))
	}
	return *known
}

func (s *Searcher) number(w value.Word) int32 {
	i, added := s.outcomes.Intern([]value.Word{w})
	if added {
		s.result.Outcomes = append(s.result.Outcomes, Outcome{Value: w})
	}
	return int32(i)
}

// failure is the likeliest place at which an execution failed.
type failure struct {
	m     *vm.Machine
	at    node
	score float64
}

// Failure says why executions failed, or is empty if none did.
func (r *Result) Failure() string {
	switch f := r.failure; {
	case f.m == nil:
		return ""
	case f.at.status == vm.Asking:
		return fmt.Sprintf("no entity is called %q", f.m.Text(f.m.Key(int(f.at.arg))[0]))
	default:
		return "there was nothing to choose at " + f.m.Site(int(f.at.arg))
	}
}
