// Package search finds the executions of a logical form by beam search.
//
// An execution is 64 bytes: a score, its memory, and a node of a graph of
// machine states that is built as the search goes. Executions wait in buckets.
// Each step takes a bucket, keeps its best, and forks them at their choice.
//
// At first a bucket holds the executions of one depth, as in the paper. If that
// overflows and merging is on, the search explores the graph, finds which
// instances can still be read from each node, and starts again with a bucket
// per level of the graph. Executions that agree on all that they can still read
// then become one. Each fork and merge leaves a link, along which Result pushes
// the final probabilities back to get one marginal per instance.
package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
)

// Options steer one search.
type Options struct {
	// Beam is how many executions a bucket keeps. With 0 it keeps all.
	Beam int
	// Merge is the largest graph to explore for merging. With 0 nothing merges.
	Merge int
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
	decided  int32 // an entry of globals.decisions
	memory   machine.Memory
}

// Searcher runs searches on one machine, and reuses its memory between them.
type Searcher struct {
	graph
	liveness
	globals
	Options
	program *machine.Program
	result  *Result

	merging, analysed bool
	buckets           [][]execution
	spare             []execution
	next              int32 // the bucket for the next depth, when not merging
	placed            []int32
	nextBit           int32
	gathered, seen    value.Table
	outcomes          value.Table
	gatheredOutcome   []int32
	scores            []float64
	items             []value.Word
	err               error
	deepFault         error
	deepest           float64
}

// New returns a searcher for m.
func New(m *machine.Machine) *Searcher { return &Searcher{graph: graph{m: m}} }

// Load begins work on a program. The searches that follow share its graph.
func (s *Searcher) Load(p *machine.Program) {
	s.program, s.merging, s.analysed = p, false, false
	s.forgetBits()
	s.start(p)
}

var errOverflow = errors.New("the beam overflowed")

// mergeAfter is the bucket size at which a search with no beam turns to merging.
const mergeAfter = 256

// Run searches the loaded program, and puts what it finds in result.
func (s *Searcher) Run(ctx context.Context, options Options, result *Result) error {
	s.Options, s.result = options, result
	err := s.m.Guard(func() { s.err = s.sweep(ctx) })
	if err == nil && errors.Is(s.err, errOverflow) {
		s.analysed, s.merging = true, s.analyse(s.Merge)
		return s.Run(ctx, options, result)
	}
	if err = errors.Join(err, s.err); err != nil {
		return err
	}
	result.total(s.m.Policy.Normalise, s.m.Doubt)
	// A recursion that goes on only by ever less likely choices is no fault of the theory.
	if s.deepFault != nil && !(s.m.Policy.Normalise && s.deepest < result.LogMass-40) {
		return s.deepFault
	}
	return nil
}

func (s *Searcher) sweep(ctx context.Context) error {
	s.reset()
	s.arrive(&execution{}, 0)
	for step, checked := 0, 0; s.err == nil; step++ {
		level := step
		if !s.merging {
			level, s.next = step%2, int32((step+1)%2)
		}
		if level >= len(s.buckets) || !s.merging && len(s.buckets[level]) == 0 {
			break
		}
		bucket := s.buckets[level]
		if len(bucket) == 0 {
			continue
		}
		s.buckets[level], s.spare = s.spare[:0], bucket
		if s.merging {
			bucket = s.merge(bucket)
		} else if s.Merge > 0 && !s.analysed && (len(bucket) > s.Beam && s.Beam > 0 || len(bucket) > mergeAfter) {
			return errOverflow
		}
		bucket = s.prune(bucket)
		for i := 0; i < len(bucket) && s.err == nil; i++ {
			s.fork(&bucket[i])
		}
		if states := len(s.result.links); states > checked+1024 {
			checked, s.err = states, errors.Join(s.err, ctx.Err())
		}
	}
	return s.err
}

func (s *Searcher) reset() {
	s.err, s.deepFault, s.deepest, s.next = nil, nil, math.Inf(-1), 0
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
			s.m.Instances[instance].Bit = machine.Open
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

// fork continues e with each value of the choice at which it waits.
func (s *Searcher) fork(e *execution) {
	if len(s.result.links) > limit.States.Max {
		s.err = limit.States
		return
	}
	m, n := s.m, s.nodes[e.node]
	if n.status == machine.Choosing {
		if m.Policy.Normalise {
			e.score -= math.Log(float64(n.n))
		}
		for branch := range n.n {
			child := *e
			child.link = s.result.addLink(e.link, plainChoice-branch)
			s.arrive(&child, s.follow(&child, n.edges, branch))
		}
		return
	}
	in := &m.Instances[n.arg]
	if in.Bit == machine.Open && !s.merging {
		s.placeBits(int32(n.arg))
	}
	first, bit, label, group := in.First, in.Bit, in.Label, in.Group
	for v := range n.n {
		score := m.Scores[first+v]
		if score < -math.MaxFloat64 || s.Oracle && label != v && label != machine.Open {
			continue
		}
		child := *e
		child.score += score
		child.link = s.result.addLink(e.link, first+v)
		if bit != machine.Open {
			m.Chunks.Put(&child.memory, bit, uint64(v))
		}
		if group != nil && len(group.Globals) > 0 {
			s.decide(&child, group, int32(n.arg), v)
		}
		s.arrive(&child, s.follow(&child, n.edges, v))
	}
}

// follow returns the node that an edge leads e to.
func (s *Searcher) follow(e *execution, edges, branch int32) int32 {
	if to := s.edges[edges+branch]; to != unexplored && !s.private {
		return to
	}
	return s.venture(e, branch)
}

func (s *Searcher) venture(e *execution, branch int32) int32 {
	if s.private = s.private || len(s.nodes) > sharedNodes && !s.merging; s.private {
		s.ownMemory = e.memory
		return s.explore(e.node, branch, &s.ownMemory)
	}
	return s.explore(e.node, branch, nil)
}

// arrive takes e from the node at, past all that it has decided, to its next choice or its end.
func (s *Searcher) arrive(e *execution, at int32) {
	for hops := 0; ; hops++ {
		e.node = at
		n, branch := &s.nodes[at], int32(0)
		switch n.status {
		case machine.Asking:
			in := &s.m.Instances[n.arg]
			if in.Bit == machine.Open {
				s.wait(e, n)
				return
			}
			v, decided := s.m.Chunks.Get(&e.memory, in.Bit, in.Mask)
			if !decided {
				s.wait(e, n)
				return
			}
			branch = int32(v)
			// A path longer than the graph is a loop, which the machine should meet and name.
			s.private = s.private || hops > len(s.nodes)
		case machine.Choosing:
			s.wait(e, n)
			return
		case machine.Accepted, machine.Rejected:
			if !s.gather(e, n) {
				return
			}
		default:
			s.end(e, n)
			return
		}
		at = s.follow(e, n.edges, branch)
	}
}

func (s *Searcher) wait(e *execution, n *node) {
	if n.n == 0 {
		s.end(e, n)
		return
	}
	level := s.next
	if s.merging {
		level = n.level
	}
	for int(level) >= len(s.buckets) {
		s.buckets = append(s.buckets, nil)
	}
	s.buckets[level] = append(s.buckets[level], *e)
}

// gather notes an item of the outermost filter, and says whether the oracle allows it.
func (s *Searcher) gather(e *execution, n *node) bool {
	accepted := n.status == machine.Accepted
	switch {
	case s.Wanted != nil && !s.Wanted(n.arg, accepted):
		return false
	case accepted && s.program.Gather == machine.Tallied:
		e.gathered++
	case accepted:
		i, _ := s.gathered.Intern([]value.Word{value.Word(e.gathered), n.arg})
		e.gathered = int32(i + 1)
	}
	return true
}

func (s *Searcher) end(e *execution, n *node) {
	switch n.status {
	case machine.Done:
		s.result.addLeaf(e, s.outcome(e, n))
	case machine.Faulted:
		if err := s.faults[n.arg]; errors.Is(err, limit.Recursion) {
			s.deepFault, s.deepest = err, max(s.deepest, e.score)
			s.result.addLeaf(e, lost)
		} else {
			s.err = err
		}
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
	if s.program.Gather == machine.Returned {
		return s.number(n.arg)
	}
	for int(e.gathered) >= len(s.gatheredOutcome) {
		s.gatheredOutcome = append(s.gatheredOutcome, -1)
	}
	known := &s.gatheredOutcome[e.gathered]
	if *known < 0 && s.program.Gather == machine.Tallied {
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
	m     *machine.Machine
	at    node
	score float64
}

// Failure says why executions failed, or is empty if none did.
func (r *Result) Failure() string {
	switch f := r.failure; {
	case f.m == nil:
		return ""
	case f.at.status == machine.Asking:
		return fmt.Sprintf("no entity is called %q", f.m.Text(f.m.Key(int(f.at.arg))[0]))
	default:
		return "there was nothing to choose at " + f.m.Site(int(f.at.arg))
	}
}
