package bdd

import (
	"cmp"
	"slices"
)

// Path gives values to enough instances to make some gates hold.
type Path struct {
	// Choices index the machine's Scores.
	Choices []int
	// Goal indexes the goals that Best was given.
	Goal      int
	LogChance float64
}

// partial is the start of a path.
type partial struct {
	Path // its LogChance is that of its likeliest completion
	at   Gate
	rest []Gate
}

// Best returns the n likeliest paths, likeliest first. Each meets one goal: a list of gates that share no instance.
func (c *Circuit) Best(goals [][]Gate, n int) []Path {
	best := make([]float64, len(c.gates))
	for i, g := range c.gates[1:] {
		likeliest := c.likeliestWire(g, best)
		best[i+1] = likeliest.logChance + best[likeliest.to]
	}
	var waiting []partial
	for i, gates := range goals {
		start := partial{Path: Path{Goal: i}, rest: gates}
		for _, g := range gates {
			start.LogChance += best[g]
		}
		waiting = append(waiting, start)
	}
	var paths []Path
	for len(paths) < n && len(waiting) > 0 {
		slices.SortStableFunc(waiting, func(a, b partial) int { return cmp.Compare(b.LogChance, a.LogChance) })
		waiting = waiting[:min(len(waiting), n-len(paths))]
		path, detours := c.complete(waiting[0], best)
		paths = append(paths, path)
		waiting = append(waiting[1:], detours...)
	}
	return paths
}

func (c *Circuit) likeliestWire(g gate, best []float64) wire {
	return slices.MaxFunc(c.wires[g.first:g.end], func(a, b wire) int {
		return cmp.Compare(a.logChance+best[a.to], b.logChance+best[b.to])
	})
}

// complete ends a path in the likeliest way, and returns the turns that it did not take.
func (c *Circuit) complete(p partial, best []float64) (path Path, detours []partial) {
	for p.at != 0 || len(p.rest) > 0 {
		if p.at == 0 {
			p.at, p.rest = p.rest[0], p.rest[1:]
			continue
		}
		g := c.gates[p.at]
		taken := c.likeliestWire(g, best)
		for _, w := range c.wires[g.first:g.end] {
			if w != taken {
				detour := p
				detour.Choices = append(slices.Clip(p.Choices), int(w.choice))
				detour.LogChance += w.logChance + best[w.to] - best[p.at]
				detour.at = w.to
				detours = append(detours, detour)
			}
		}
		p.Choices = append(p.Choices, int(taken.choice))
		p.at = taken.to
	}
	return p.Path, detours
}
