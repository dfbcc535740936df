package sketch

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// scatter places each node near those that it is linked with: anywhere, in tiers or on a ring. s.nodes gets nil for one
// that finds no room.
func (s *sketcher) scatter(g Graph) {
	const tries = 100
	area := 0.0
	for _, name := range g.Names {
		n := s.newNode(name)
		s.nodes = append(s.nodes, n)
		area += (n.bounds().Size().X + 45) * (n.bounds().Size().Y + 45)
	}
	roominess := s.between(1.4, 2.4)
	if s.Family == scene {
		roominess = s.between(1, 1.6)
	}
	area = min(area*roominess, 560_000)
	aspect := s.spread(0.8, 1.7)
	s.size = vec(math.Round(max(math.Sqrt(area*aspect), 320)), math.Round(max(math.Sqrt(area/aspect), 320)))
	propose := s.proposer(g)
	room := s.between(12, 34)
	if s.Family == scene {
		room = s.between(2, 22)
	}
	for i, n := range s.nodes {
		best, least := r2.Vec{}, math.Inf(1)
		for range tries {
			by := r2.Sub(propose(i), n.bounds().Center())
			if cost := s.placeCost(g, i, by, room); cost < least {
				best, least = by, cost
			}
		}
		n.move(best)
		if math.IsInf(least, 1) {
			s.nodes[i] = nil
		}
	}
}

// proposer returns what suggests a place for a node.
func (s *sketcher) proposer(g Graph) func(node int) r2.Vec {
	tiers := make([]float64, len(g.Names))
	for range 4 {
		for _, link := range g.Links {
			tiers[link[1]] = min(max(tiers[link[1]], tiers[link[0]]+1), 4)
		}
	}
	top, jitter, isUpward := slices.Max(tiers), pick(s, 0, 0.02, 0.06), s.chance(0.75)
	inTiers := func(node int) r2.Vec {
		height := (tiers[node]+0.5)/(top+1) + jitter*s.NormFloat64()
		if isUpward {
			height = 1 - height
		}
		return vec(s.anywhere().X, height*s.size.Y)
	}
	onARing := func(int) r2.Vec {
		toward := s.anyDirection()
		return vec(s.size.X*(0.5+0.37*toward.X), s.size.Y*(0.5+0.37*toward.Y))
	}
	freely := func(int) r2.Vec { return s.anywhere() }
	if s.Family == scene {
		return freely
	}
	return pick(s, inTiers, inTiers, inTiers, freely, freely, onARing)
}

// placeCost judges moving node i, given those before it. It is infinite if that leaves no room.
func (s *sketcher) placeCost(g Graph, i int, by r2.Vec, room float64) float64 {
	n := *s.nodes[i]
	n.move(by)
	picture := r2.Box{Max: s.size}
	if !picture.Contains(n.bounds().Min) || !picture.Contains(n.bounds().Max) {
		return math.Inf(1)
	}
	cost := s.between(0, 200)
	for j, other := range s.nodes[:i] {
		if other == nil {
			continue
		}
		isLinked := slices.Contains(g.Links, [2]int{i, j}) || slices.Contains(g.Links, [2]int{j, i})
		if isLinked {
			cost += 0.6 * math.Abs(distance(n.core(), other.core())-200)
		}
		if n.meets(other, room) || isLinked && n.meets(other, 30) {
			return math.Inf(1)
		}
	}
	return cost
}

func (n *node) meets(other *node, within float64) bool {
	for _, own := range []r2.Box{n.body, n.plate} {
		if !own.Empty() && (overlap(grown(own, within), other.body) || overlap(grown(own, within), other.plate)) {
			return true
		}
	}
	return false
}

// layOutInARow draws one chain of the graph, from left to right or any other way.
func (s *sketcher) layOutInARow(g Graph) {
	along := pick(s, vec(1, 0), vec(1, 0), vec(1, 0), vec(1, 0), vec(-1, 0), vec(0, 1), vec(0, -1))
	a := &s.style.arrow
	length := a.headLength * s.spread(1.5, 5)
	for _, name := range chainOf(g) {
		n := s.newNode(name)
		if len(s.nodes) > 0 {
			last := s.nodes[len(s.nodes)-1]
			start := step(last.core(), along, last.reach(along)+a.gap)
			end := step(start, along, length)
			n.move(r2.Sub(step(end, along, a.gap+n.reach(r2.Scale(-1, along))), n.core()))
			s.routes = append(s.routes, route{from: last, to: n, path: paced([]r2.Vec{start, end})})
		}
		s.nodes = append(s.nodes, n)
	}
	s.fit(pick(s, 1, 1, s.between(2, 40)))
}

// chainOf follows links from the tail of the first.
func chainOf(g Graph) (names []string) {
	const longest = 5
	for at := g.Links[0][0]; len(names) < longest; {
		names = append(names, g.Names[at])
		next := slices.IndexFunc(g.Links, func(link [2]int) bool { return link[0] == at })
		if next < 0 {
			break
		}
		at = g.Links[next][1]
	}
	return names
}

// core is the middle of a node's drawing, or else of its label.
func (n *node) core() r2.Vec {
	if n.art != nil {
		return n.body.Center()
	}
	return n.plate.Center()
}

// reach is how far a node extends from its core in an upright direction.
func (n *node) reach(along r2.Vec) float64 {
	return max(r2.Dot(r2.Sub(n.bounds().Min, n.core()), along), r2.Dot(r2.Sub(n.bounds().Max, n.core()), along))
}

// fit sizes the picture to hold all that is laid out, with a margin.
func (s *sketcher) fit(margin float64) {
	var all r2.Box
	for _, n := range s.nodes {
		all = all.Union(n.bounds())
	}
	for _, r := range s.routes {
		for _, p := range r.path {
			all = all.Union(boxAround(p, vec(4, 4)))
		}
	}
	all = grown(all, margin)
	by := r2.Scale(-1, all.Min)
	for _, n := range s.nodes {
		n.move(by)
	}
	for _, r := range s.routes {
		for i := range r.path {
			r.path[i] = r2.Add(r.path[i], by)
		}
	}
	s.size = vec(math.Ceil(all.Size().X), math.Ceil(all.Size().Y))
}

// dropUnlinked removes the nodes that found no room, and most of those that no arrow reached.
func (s *sketcher) dropUnlinked() {
	s.nodes = slices.DeleteFunc(s.nodes, func(n *node) bool {
		isLinked := slices.ContainsFunc(s.routes, func(r route) bool { return r.from == n || r.to == n })
		return n == nil || !isLinked && s.chance(0.93)
	})
}
