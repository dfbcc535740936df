package answer

import (
	"slices"

	"github.com/p3-lang/p3/runtime/value"
)

// A path is a list of entities, each of which leads to the next. A denotation may hold several.

const (
	// A stretch of a path scores between these, below holds: it wins only where no option gives a whole one.
	leastStretch, mostStretch = 0.3, 0.6
	// headWorth favours a stretch that starts where its path does.
	headWorth = 0.05
	// leadInWorth is the score of a whole path with something before it that is on no path, such as its source.
	leadInWorth = 0.9
)

// holdsPaths reports whether d is a collection of lists of entities.
func holdsPaths(d value.Datum) bool {
	return slices.ContainsFunc(d.Items, func(item value.Datum) bool {
		return item.Sort == value.SortList && len(item.Items) > 0 && item.Items[0].Sort == value.SortEntity
	}) && d.IsCollection()
}

// pathScore is the chain's score against the one of d's paths that it follows best.
func (c chain) pathScore(d value.Datum) float64 {
	if len(c.links) == 0 {
		return 0
	}
	hasLeadIn := len(c.links) > 1 && !slices.ContainsFunc(d.Items, c.links[0].from.isOn)
	best := 0.0
	for _, path := range d.Items {
		best = max(best, follow(c.links, path))
		if hasLeadIn {
			if rest := follow(c.links[1:], path); rest > mostStretch+headWorth {
				best = max(best, rest*leadInWorth)
			}
		}
	}
	return best * c.namedShare()
}

func (m mention) isOn(path value.Datum) bool {
	return slices.ContainsFunc(path.Items, func(entity value.Datum) bool { return m.fit(int(entity.Number)) > 0 })
}

// follow is 1 if the links are all the steps of a path, less if they are some, and 0 if any link is not a step.
func follow(links []link, path value.Datum) float64 {
	var taken []int
	total := 0.0
	for _, l := range links {
		step, fit := l.stepOf(path)
		if fit == 0 {
			return 0
		}
		total += fit
		taken = append(taken, step)
	}
	slices.Sort(taken)
	taken = slices.Compact(taken)
	meanFit := total / float64(len(links))
	steps := len(path.Items) - 1
	if len(taken) == steps {
		return meanFit
	}
	worth := leastStretch + (mostStretch-leastStretch)*float64(len(taken))/float64(steps)
	if taken[0] == 0 {
		worth += headWorth
	}
	return meanFit * worth
}

// stepOf finds the step of a path that the link fits best.
func (l link) stepOf(path value.Datum) (step int, fit float64) {
	for i := 0; i+1 < len(path.Items) && !l.isDenied; i++ {
		own := l.fitEnds(int(path.Items[i].Number), int(path.Items[i+1].Number))
		if own > fit {
			step, fit = i, own
		}
	}
	return step, fit
}
