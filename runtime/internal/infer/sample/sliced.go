package sample

import (
	"errors"

	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// sliced draws by evaluating the form in a batch of worlds at once, with a bit for each.
type sliced struct {
	*job
	evaluator *symbolic.Evaluator
	algebra   bitSets
	pace
	// begun is set once the form has been evaluated.
	begun bool
	counter
}

// A pace has the most words that the next batch may have, and the most that any may.
type pace struct{ widest, ceiling int }

const (
	// maxWords is a width past which the evaluator's own work no longer matters, and sets fall out of the cache.
	maxWords = 160
	// leastWords is the width of a first batch whose worlds have to be walked one by one.
	leastWords = 8
	// roomyArena is the number of words that a batch aims to take.
	roomyArena = maxArena / 2
	// wordsPerStep is how many words can be joined in the time of a step.
	wordsPerStep = 64
	// stepsPerWord is the time that it takes to find the outcomes of 64 worlds.
	stepsPerWord = 8
	// choicesPerStep is how many choices can be steered in the time of a step.
	choicesPerStep = 3
	// stepsPerState is the time that it takes to explore a state of the evaluator's graph.
	stepsPerState = 5
)

// begin keeps the graph of the question's earlier forms, which mostly make the same calls.
func (s *sliced) begin() {
	s.evaluator.MaxStates, s.evaluator.MaxWidth = symbolic.UsualStates(), symbolic.UsualWidth
	s.evaluator.Add(s.form)
	s.pace = pace{maxWords, maxWords}
	s.begun = false
}

func (s *sliced) firstRound(full int) int { return full + full/8 } // a few that fail should not cost another batch

func (s *sliced) setUpSteps() int { return stepsPerState * s.evaluator.States() }

func (s *sliced) draw(n int) error {
	b := batch{
		seed:  uint64(fork(s.seed+uint64(s.deadEnds.size), uint64(s.tally.draws))),
		words: evenWidth((n+63)/64, s.widest),
		start: s.deadEnds.start(),
	}
	a := &s.algebra
	steered := a.reset(s.m, b)
	defer a.end()
	before := s.m.Steps() * value.Bit(s.begun) // the first evaluation begins the search
	s.begun = true
	// What walks cost is best found out in a few worlds.
	s.evaluator.MayWalk = s.tally.draws > 0 || b.words <= leastWords
	result, err := s.evaluator.Evaluate(s.ctx, a)
	cost := s.m.Steps() - before + a.operations*(wordsPerStep+b.words)/wordsPerStep
	cost += stepsPerWord*b.words + steered/choicesPerStep
	s.steps += cost
	switch {
	case errors.Is(err, symbolic.ErrMustWalk):
		s.widest = leastWords
		return nil
	case errors.Is(a.err, limit.States) && b.words > leastWords:
		// More worlds come to more states, so a batch may not fit although the last one had room to spare.
		s.ceiling = max(b.words/4, leastWords)
		s.widest = s.ceiling
		return nil
	case err != nil:
		return err
	}
	s.stepsPerDraw = float64(cost) / float64(64*b.words)
	affordable := b.words * (s.budget - s.steps) / cost
	s.widest = max(min(roomyArena/len(a.sets), affordable, s.ceiling), leastWords)
	s.drew = len(a.drawn) > 0 && !s.deadEnds.closed() || b.start != nil
	if s.trace.failure == "" {
		s.trace.failure = result.Failure
	}
	s.count(result)
	if s.isTraced() {
		s.trace.addBatch(b, a.drawn, s.outcomes())
	}
	return nil
}

// evenWidth shares some words equally among the fewest batches that can hold them, in whole blocks.
func evenWidth(words, widest int) int {
	batches := (words + widest - 1) / widest
	blocks := (words + batches*blockWords - 1) / (batches * blockWords)
	return blocks * blockWords
}
