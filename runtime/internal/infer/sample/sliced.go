package sample

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// sliced draws by evaluating the form in a batch of worlds at once, with a bit for each.
type sliced struct {
	*job
	evaluator *symbolic.Evaluator
	algebra   bitSets
	// widest is the most words that the next batch may have, and ceiling the most that any may.
	widest, ceiling int

	// keys has a small number for each world of the batch, which stands for its value.
	keys []int32
	// outcomeOf has each key's outcome, or failed until some world has it.
	outcomeOf []int32
	outcomes  []int32
	planes    []uint64
	lists     []list
	items     []value.Word
}

// A list is the items that some worlds have accepted so far. List 0 is the empty one.
type list struct {
	// before is the list without its last item, which is an index of the result's Items.
	before, item int32
	// longer is the latest list to have been made from this one.
	longer int32
}

const (
	// maxWords is a width past which the evaluator's own work no longer matters.
	maxWords = 288
	// leastWords is the width of the first batch.
	leastWords = firstRound / 64
	// roomyArena is the number of words that a batch aims to take.
	roomyArena = maxArena / 2
	// wordsPerStep is how many words can be joined in the time of a step.
	wordsPerStep = 32
)

func (s *sliced) begin() {
	s.evaluator.Load(s.form)
	s.widest, s.ceiling = leastWords, maxWords
}

func (s *sliced) draw(n int) error {
	b := batch{
		seed:  uint64(fork(s.seed+uint64(s.deadEnds.size), uint64(s.tally.draws))),
		words: min((n+63)/64, s.widest),
		start: s.deadEnds.start(),
	}
	a := &s.algebra
	a.reset(s.m, b)
	before := s.m.Steps() * value.Bit(s.tally.draws > 0) // the first batch begins the search
	result, err := s.evaluator.Evaluate(s.ctx, a)
	cost := s.m.Steps() - before + a.operations*(wordsPerStep+b.words)/wordsPerStep + 8*b.words
	s.steps += cost
	if errors.Is(a.err, limit.States) && b.words > leastWords {
		// More worlds come to more states, so a batch may not fit although the last one had room to spare.
		s.ceiling = max(b.words/2, leastWords)
		s.widest = s.ceiling
		return nil
	}
	if err != nil {
		return err
	}
	affordable := b.words * (s.budget - s.steps) / cost
	s.widest = max(min(roomyArena/a.sets, affordable, s.ceiling), leastWords)
	s.drew = len(a.drawn) > 0 && !s.deadEnds.closed() || b.start != nil
	if s.trace.failure == "" {
		s.trace.failure = result.Failure
	}
	s.count(result)
	if s.request.Purpose == infer.ForExplanation || s.request.Purpose == infer.ForGradient {
		s.trace.addBatch(b, a.drawn, s.outcomes)
	}
	return nil
}

// count finds each world's outcome, and adds it to the tally.
func (s *sliced) count(result *symbolic.Result) {
	s.keys = reuse.Zeroed(s.keys, 64*s.algebra.words)
	var keys int
	switch s.form.Gather {
	case program.Returned:
		keys = s.keyByCase(result.Cases)
	case program.Tallied:
		keys = s.keyByCount(result.Items)
	case program.Collected:
		keys = s.keyByList(result.Items)
	}
	s.outcomeOf = reuse.Resized(s.outcomeOf, keys)
	for key := range s.outcomeOf {
		s.outcomeOf[key] = failed
	}
	succeeds := s.algebra.of(result.Succeeds)
	s.outcomes = reuse.Resized(s.outcomes, len(s.keys))
	for world, key := range s.keys {
		outcome := int32(failed)
		if succeeds[world/64]>>(uint(world)%64)&1 != 0 {
			if s.outcomeOf[key] == failed {
				s.outcomeOf[key] = s.tally.outcome(s.valueOf(key, result))
			}
			outcome = s.outcomeOf[key]
		}
		s.outcomes[world] = outcome
		s.tally.add(outcome, 0)
	}
}

func (s *sliced) keyByCase(cases []guard.Case) (keys int) {
	for i, c := range cases {
		eachBit(s.algebra.of(c.Guard), func(world int) { s.keys[world] = int32(i) })
	}
	return len(cases)
}

// keyByCount adds up the items in 64 worlds at a time, with a word for each binary digit of their counts.
func (s *sliced) keyByCount(items []guard.Case) (keys int) {
	words, digits := s.algebra.words, bits.Len(uint(len(items)))
	s.planes = reuse.Zeroed(s.planes, digits*words)
	for _, item := range items {
		for i, carry := range s.algebra.of(item.Guard) {
			for at := i; carry != 0; at += words {
				s.planes[at], carry = s.planes[at]^carry, s.planes[at]&carry
			}
		}
	}
	for digit := range digits {
		eachBit(s.planes[digit*words:][:words], func(world int) { s.keys[world] |= 1 << digit })
	}
	return len(items) + 1
}

// keyByList parts the worlds by one item after another. It sorts the items, so that each list is a set as it stands.
func (s *sliced) keyByList(items []guard.Case) (keys int) {
	slices.SortFunc(items, func(a, b guard.Case) int { return s.m.Compare(a.Value, b.Value) })
	s.lists = append(s.lists[:0], list{item: -1})
	for i, item := range items {
		eachBit(s.algebra.of(item.Guard), func(world int) {
			key := s.keys[world]
			if s.lists[s.lists[key].longer].item != int32(i) {
				s.lists[key].longer = int32(len(s.lists))
				s.lists = append(s.lists, list{before: key, item: int32(i)})
			}
			s.keys[world] = s.lists[key].longer
		})
	}
	return len(s.lists)
}

func (s *sliced) valueOf(key int32, result *symbolic.Result) value.Word {
	switch s.form.Gather {
	case program.Returned:
		return result.Cases[key].Value
	case program.Tallied:
		return value.Word(key)
	}
	s.items = s.items[:0]
	for ; key != 0; key = s.lists[key].before {
		s.items = append(s.items, result.Items[s.lists[key].item].Value)
	}
	slices.Reverse(s.items)
	return s.m.Set(s.m.Tuple(s.items...))
}
