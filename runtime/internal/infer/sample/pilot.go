package sample

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/value"
)

// Some tasks take a few plain executions, whichever way the form is drawn. All can do without those that run long.

const (
	// briefSteps is the most that one of these executions may take.
	briefSteps = 1 << 14
	// firstChoices are those that a glance follows.
	firstChoices = 4
	// pilotShare is the part of the budget that a pilot may spend.
	pilotShare = 4
	// pilotRound is the number of executions from which it judges whether enough survive.
	pilotRound = 32
	// maxBranches bounds the memory of the dead ends.
	maxBranches = 1 << 17
)

// glance is a pilot that follows only the first choices. It costs next to nothing, and finds the commonest reason for
// most draws to fail: a name that seldom refers to anything.
func (p *plain) glance() error {
	p.mostChoices = firstChoices
	err := p.findDeadEnds()
	p.mostChoices = 0
	if math.Exp(p.deadEnds.logLeft()) > 1-rareShare {
		*p.deadEnds = deadEnds{} // so few fail that it would not pay to steer
	}
	return err
}

// pilot looks for dead ends, until most executions avoid failure.
func (p *plain) pilot() error {
	p.deadEnds.sought = true
	return p.findDeadEnds()
}

func (p *plain) findDeadEnds() error {
	d := p.deadEnds
	end := p.steps + (p.budget-p.steps)/pilotShare
	p.begin()
	for failures := pilotRound; failures > pilotRound/4; {
		failures = 0
		for range pilotRound {
			if p.steps > end || d.size > maxBranches || d.closed() {
				return nil
			}
			_, ok, err := p.execute(briefSteps)
			if err != nil && !isSpent(err) {
				return err
			}
			if err == nil && !ok && !p.isCut() {
				failures++
				d.add(p.m, p.turns)
				p.steps += len(p.turns)
			}
		}
	}
	return nil
}

// isCut reports whether the execution has made more choices than a glance follows.
func (p *plain) isCut() bool { return p.mostChoices > 0 && len(p.choices) > p.mostChoices }

const (
	// bestOf is the number of executions among which the heaviest are sought, in at most bestSteps.
	bestOf    = 256
	bestSteps = 1 << 17
	// leastBestShare is the part of those that a form gets however little it matters.
	leastBestShare = 1.0 / 8
)

// findBest gives the trace some heavy executions: the one that takes the likeliest value each time, and a few more.
func (p *plain) findBest() {
	share := max(1-p.request.Saving, leastBestShare)
	end := p.steps + max(int(share*bestSteps), briefSteps)
	p.budget = end
	p.begin()
	var paths []infer.Path
	for i := 0; i < int(share*bestOf) && p.steps < end; i++ {
		p.greedy = i == 0
		result, ok, err := p.execute(briefSteps)
		p.greedy = false
		path := infer.Path{Outcome: failed, Score: p.score}
		if ok {
			path.Outcome = p.tally.values.Find([]value.Word{result})
		}
		if err != nil || ok && path.Outcome < 0 { // no draw had its value
			continue
		}
		for _, choice := range p.choices {
			path.Choices = append(path.Choices, int(choice))
		}
		paths = append(paths, path)
	}
	p.trace.settled = slices.Clone(p.m.Settled)
	slices.SortFunc(paths, func(a, b infer.Path) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), slices.Compare(a.Choices, b.Choices))
	})
	p.trace.best = slices.CompactFunc(paths, func(a, b infer.Path) bool { return slices.Equal(a.Choices, b.Choices) })
}
