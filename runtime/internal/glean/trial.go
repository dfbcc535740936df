package glean

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
)

// trial races the meanings of one suspect over a sample of its sentences.
type trial struct {
	*suspect
	sample []*sentence
	// runners are the meanings that are still in the race.
	runners []*runner
	// usual is the share of sentences that known words get right.
	usual float64
	// winner is nil unless a meaning is proven.
	winner *runner
	parses int
}

// runner is a meaning, and how it has done so far.
type runner struct {
	meaning
	// outcomes has one for each sentence of the sample that has been tried.
	outcomes []outcome
	evidence float64
}

func (r *runner) score() float64 { return r.evidence - r.doubt }

func newTrial(s *suspect, meanings []meaning, usual float64) *trial {
	t := &trial{suspect: s, sample: sampleOf(s), usual: usual}
	for _, m := range meanings {
		t.runners = append(t.runners, &runner{meaning: m})
	}
	return t
}

// surplus is the evidence that the winner has to spare.
func (t *trial) surplus() float64 {
	if t.winner == nil {
		return 0
	}
	return t.winner.score() - t.doubt()
}

const (
	// A meaning leaves the race when it is farBehind the best, or its evidence is below hopeless.
	farBehind = 12.0
	hopeless  = -6.0
	// So does one that has no evidence for it after patience sentences.
	patience = 8
)

func (t *trial) run(ctx context.Context, r *reader) error {
	for i, s := range t.sample {
		if err := t.try(ctx, r, s); err != nil {
			return fmt.Errorf("%s: %w", s.askings[0].Place, err)
		}
		best := t.best().score()
		t.runners = slices.DeleteFunc(t.runners, func(r *runner) bool {
			return r.score() < best-farBehind || r.evidence < hopeless || i+1 >= patience && r.evidence <= 0
		})
		if len(t.runners) == 0 {
			return nil
		}
	}
	if best := t.best(); t.isProven(best) {
		t.winner = best
	}
	return nil
}

// best returns the runner with the highest score, and the first if they tie.
func (t *trial) best() *runner {
	return slices.MaxFunc(t.runners, func(a, b *runner) int { return cmp.Compare(a.score(), b.score()) })
}

// try adds one sentence's outcome to each runner.
func (t *trial) try(ctx context.Context, r *reader, s *sentence) error {
	found, err := r.lookUp(ctx, s)
	if err != nil {
		return err
	}
	parses := make([]readings, len(t.runners))
	// Most meanings have the wrong categories for the sentence, and one parse shows that for all that share them.
	misfits := map[string]bool{}
	for i, runner := range t.runners {
		standIns := runner.standIns(found.Tokens)
		shape := shapeOf(standIns)
		if misfits[shape] && !runner.isFiller() {
			continue
		}
		supposed, err := r.supposer.Suppose(found, standIns)
		if err != nil {
			return err
		}
		if runner.isFiller() {
			supposed.Skips = t.skipsWithout(found)
		}
		t.parses++
		if parses[i], err = r.parse(ctx, supposed); err != nil {
			return err
		}
		misfits[shape] = len(parses[i]) == 0
	}
	for i, o := range r.judge(ctx, s, parses) {
		t.runners[i].outcomes = append(t.runners[i].outcomes, o)
		t.runners[i].evidence += s.gain(o)
	}
	return ctx.Err()
}

// shapeOf spells the places and categories of some stand-ins.
func shapeOf(standIns []ccg.StandIn) string {
	var shape []byte
	for _, in := range standIns {
		category, _, _ := strings.Cut(in.Sense, ":")
		shape = binary.AppendUvarint(shape, uint64(in.Start))
		shape = binary.AppendUvarint(shape, uint64(in.End))
		shape = append(append(shape, category...), ':')
	}
	return string(shape)
}

// skipsWithout returns what a sentence may skip if the suspect is filler.
func (t *trial) skipsWithout(s *ccg.Sentence) []ccg.Span {
	skips := slices.Clone(s.Skips)
	for i, token := range s.Tokens {
		if slices.Contains(t.spellings, token) {
			skips = append(skips, ccg.Span{Start: i, End: i + 1})
		}
	}
	slices.SortStableFunc(skips, func(a, b ccg.Span) int { return a.Start - b.Start })
	return skips
}

const (
	// A meaning must be right at least nearlyUsual times as often as known words are. Filler must do better, since
	// leaving out a word that matters is often harmless. Neither may be right less often than leastAccuracy.
	nearlyUsual       = 0.85
	fillerNearlyUsual = 0.95
	leastAccuracy     = 0.6
	// leastForFiller is the sentences that must be right without a word.
	leastForFiller = 4
	// clearLead is how far a meaning must be ahead of a different one.
	clearLead = 2.0
	// interchangeable is the evidence after which two meanings that have done just alike are taken to be the same.
	interchangeable = 24.0
)

func (t *trial) isProven(best *runner) bool {
	isRival := func(other *runner) bool { return best.score()-other.score() < clearLead && !isAlike(best, other) }
	return best.score() >= t.doubt() && t.isAccurate(best) && !slices.ContainsFunc(t.runners, isRival)
}

// isAccurate guards against a meaning that is only near the true one. That beats luck too, but is often wrong.
func (t *trial) isAccurate(r *runner) bool {
	var right, changed float64
	for i, o := range r.outcomes {
		now := t.sample[i].now
		isSame := now != nil && o.form == now.form && o.isRight == now.isRight
		if !o.isParsed || isSame {
			continue
		}
		changed++
		if o.isRight {
			right++
		}
	}
	if r.isFiller() {
		return right >= leastForFiller && right >= changed*max(fillerNearlyUsual*t.usual, leastAccuracy)
	}
	return right > 0 && right >= changed*max(nearlyUsual*t.usual, leastAccuracy)
}

// isAlike reports whether two meanings come to the same in the sentences that both can parse.
func isAlike(a, b *runner) bool {
	sameForms, shared := true, 0.0
	for i, first := range a.outcomes {
		second := b.outcomes[i]
		if !first.isParsed || !second.isParsed {
			continue
		}
		if first.isRight != second.isRight {
			return false
		}
		sameForms = sameForms && first.form == second.form
		shared += math.Min(first.evidence, second.evidence)
	}
	return sameForms || shared >= interchangeable
}
