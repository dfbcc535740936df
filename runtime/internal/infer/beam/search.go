// Package beam finds the executions of a logical form by beam search.
//
// An execution is a score, a memory of its choices, and a node in a graph of machine states. The graph is built as
// the search goes, so the machine runs once for each edge, however many executions cross it. Each step of the search
// has three parts:
//
//   - fork scores each value of the choice at which each execution waits;
//   - prune picks the best of those forks;
//   - advance makes an execution of each survivor, and takes it to its next choice or its end.
//
// At first a step takes the executions of one depth, as in the paper. If they overflow the beam and merging is on,
// the search explores the whole graph, finds which instances can still be read from each node, and starts again with
// a step for each level of the graph. Executions that agree on all that they can still read then become one.
//
// A beam's executions differ in few instances, which saves work on the rest: see consensus.go and survey.go.
//
// Each fork and merge leaves a link. Result.Backward pushes the final probabilities back along the links, to get one
// marginal for each value of each instance.
//
// A search with no beam and no merging is an enumeration. It goes depth first, to save memory: see enumerate.go.
// In training, a form whose executions all decide the same instances keeps its graph, and has a cheaper way to the
// same beam: see script.go and lockstep.go.
//
// Executions always stay in the order that the program's structure gives them. That order breaks ties and orders
// every floating-point sum, so one input has one result, to the last bit. A Searcher keeps its buffers, and allocates
// only to grow them.
package beam

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/p3-lang/p3/runtime/internal/memory"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// Options steer one search.
type Options struct {
	// Beam is how many executions a step keeps. With 0 it keeps all.
	Beam int
	// Merge is the largest graph to explore for merging. With 0 nothing merges.
	Merge int
	// Eagerly merges from the start, and not only once the beam overflows.
	Eagerly bool
	// Saving is the share of the beam to give up if the search cannot be exact.
	Saving float64
	// Oracle keeps only the choices that agree with the environment's labels.
	Oracle bool
	// Wanted, if set, says whether the form's outermost filter may accept or reject an item.
	Wanted func(item value.Word, accepted bool) bool
	// EstimatePruned asks for Result.Pruned even if scores are raw, where it takes time.
	EstimatePruned bool
	// Untraced promises that the caller will use neither Result.Backward nor Result.Best,
	// so the search keeps no record of its choices. An enumeration is then several times as fast, but
	// its sums may differ in their last bits, and a wide one may come to its outcomes in another order.
	Untraced bool
}

// enumerates reports whether the search visits every execution, one by one.
func (o *Options) enumerates() bool { return o.Beam == 0 && o.Merge == 0 }

// An execution is one sequence of choices, up to the node at which it waits. It fills one cache line.
type execution struct {
	score    float64 // the log of its weight
	node     int32   // an index in graph.nodes
	link     int32   // its latest entry in the result's trace
	gathered int32   // what the outermost filter has accepted: see gatherer
	truths   int32   // its list in globals.truths
	memory   memory.Memory
}

// isOpenAt reports whether n reads an instance with an inline place, which e has not decided.
func (e *execution) isOpenAt(n *node) bool {
	return memory.IsInline(n.bit) && !e.memory.HasInline(n.bit)
}

// Searcher runs searches on one machine, and reuses its memory between them.
type Searcher struct {
	graph
	liveness
	consensus
	shedder
	globals
	gatherer
	forker
	pruner
	walker

	ctx     context.Context
	options Options
	program *program.Program
	result  *Result
	err     error

	// analysed is set once the search has tried to prepare the graph for merging, and merging if that worked.
	analysed, merging bool

	beam      []execution   // the executions that the last step brought to a choice
	nextBeam  []execution   // where advance builds the beam that follows
	taken     []int32       // the edge that each of those has chosen
	postponed []execution   // in an enumeration, the executions outside the present block
	levels    [][]execution // while merging, the executions that wait at each level of the graph

	mergeKeys value.Table // numbers the distinct executions of one level
	outcomes  value.Table // numbers values as Result.Outcomes does
	heaviest  float64     // the best score of an execution that has returned a value
	maxStates int         // what earlier searches have left of limit.States
	nextPoll  int         // the number of states after which to check the context
}

// New returns a searcher for m.
func New(m *vm.Machine) *Searcher {
	return &Searcher{graph: graph{m: m, runner: program.NewRunner(m)}}
}

// Load begins work on a program. The searches that follow share its graph.
func (s *Searcher) Load(p *program.Program) {
	s.program = p
	s.analysed = false
	s.merging = false
	s.start(p)
}

// Run searches the loaded program, and puts what it finds in result.
func (s *Searcher) Run(ctx context.Context, options Options, result *Result) error {
	s.ctx = ctx
	s.options = options
	s.result = result
	fault := s.m.Guard(func() {
		if !s.merging {
			s.searchByDepth()
		}
		if s.merging { // searchByDepth may have given way
			s.searchByLevel()
		}
	})
	s.dissolve()
	s.endWalks()
	if err := errors.Join(fault, s.err); err != nil {
		return err
	}
	result.total(s.m.Policy.Normalise, s.m.SetAside)
	return nil
}

// begin forgets the last search, and takes the one execution that has chosen nothing to its first choice.
func (s *Searcher) begin() {
	s.err = nil
	s.heaviest = math.Inf(-1)
	s.nextPoll = statesPerPoll
	s.maxStates = limit.States.Max - s.m.Policy.Spent.States
	s.result.reset(&s.options)
	s.outcomes.Reset()
	s.m.Chunks.Reset()
	s.resetGatherer()
	s.resetGlobals()

	s.beam = append(s.beam[:0], execution{})
	if !s.arrive(&s.beam[0], root) {
		s.beam = s.beam[:0]
	}
}

// searchByDepth is a plain beam search. It stops early, with s.merging set, if it finds that it should merge.
func (s *Searcher) searchByDepth() {
	s.begin()
	s.postponed = s.postponed[:0]
	for s.err == nil {
		if s.options.enumerates() {
			s.takeBlock()
		}
		if len(s.beam) == 0 || s.err != nil {
			return
		}
		s.canvassIfDue()
		s.shedIfDue()
		s.fork(s.beam)
		if s.wantsMerging() {
			s.analysed = true
			s.merging = s.analyse()
			if s.merging {
				return
			}
		}
		s.advance(s.beam, s.prune(s.forkScores))
		s.poll()
	}
}

// ownsGraph reports whether the graph need only serve the beam, for the rest of a search by depth.
// An enumeration has executions outside the beam, and merging needs edges that hold for all.
func (s *Searcher) ownsGraph() bool {
	mayMerge := s.options.Merge > 0 && !s.analysed
	return !s.options.enumerates() && !mayMerge
}

// mergeAfter is the number of forks in one step at which even a wider beam turns to merging.
const mergeAfter = 256

// wantsMerging reports whether it is time to pay for exploring the whole graph.
func (s *Searcher) wantsMerging() bool {
	if s.options.Merge == 0 || s.analysed {
		return false
	}
	width := cmp.Or(s.options.Beam, mergeAfter)
	return s.options.Eagerly || len(s.forks) > min(width, mergeAfter)
}

// searchByLevel is a beam search that merges. Every choice leads to a higher level,
// so all the executions that can meet at a node are there before any of them leaves it.
func (s *Searcher) searchByLevel() {
	s.begin()
	for level := range s.levels {
		s.levels[level] = s.levels[level][:0]
	}
	s.fileByLevel()
	for level := 0; level < len(s.levels) && s.err == nil; level++ {
		if len(s.levels[level]) == 0 {
			continue
		}
		parents := s.pruneMerged(s.merge(s.levels[level]))
		s.fork(parents)
		s.advance(parents, s.all(len(s.forks)))
		s.fileByLevel()
		s.poll()
	}
}

// fileByLevel adds each execution of the beam to those that wait at its node's level.
func (s *Searcher) fileByLevel() {
	for i := range s.beam {
		level := s.levelOf[s.beam[i].node]
		for int(level) >= len(s.levels) {
			s.levels = append(s.levels, nil)
		}
		s.levels[level] = append(s.levels[level], s.beam[i])
	}
}

// statesPerPoll spaces the checks of the context, which may take a lock.
const statesPerPoll = 1024

// poll stops the search if its context has ended.
func (s *Searcher) poll() {
	if s.result.states > s.nextPoll && s.err == nil {
		s.nextPoll = s.result.states + statesPerPoll
		s.err = s.ctx.Err()
	}
}

// room is the number of states that the search may still make.
func (s *Searcher) room() int { return s.maxStates - s.result.states }
