package sketch

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// route is the way that an arrow takes.
type route struct {
	from, to *node
	path     []r2.Vec
	// isTwoWay gives it a head at each end.
	isTwoWay bool
}

// routeAll gives each link the best of some random routes, unless even that is hard to follow.
func (s *sketcher) routeAll(links [][2]int) {
	const tries, worst = 24, 14
	for _, link := range links {
		from, to := s.nodes[link[0]], s.nodes[link[1]]
		if from == nil || to == nil || !s.chance(s.style.linked) {
			continue
		}
		best, least := route{}, math.Inf(1)
		for try := 0; try < tries && least > float64(try)/6; try++ {
			r := route{from: from, to: to, isTwoWay: s.Family == plain && s.chance(0.01)}
			r.path = s.trimmed(r, paced(s.corners(from, to, float64(try)/tries)))
			if cost := s.routeCost(r); cost < least {
				best, least = r, cost
			}
		}
		if least < worst {
			s.routes = append(s.routes, best)
		}
	}
}

// aim picks a point within a node.
func (s *sketcher) aim(n *node) r2.Vec {
	target := n.body
	if n.art == nil || !n.plate.Empty() && s.chance(s.style.toLabels) {
		target = n.plate
	}
	for range 20 {
		p := r2.Add(target.Center(), vec(target.Size().X*s.between(-0.4, 0.4), target.Size().Y*s.between(-0.35, 0.35)))
		if n.covers(p, 0) {
			return p
		}
	}
	return target.Center()
}

// corners invents a line from within one node to within another. The bolder it is, the wider it may swing.
func (s *sketcher) corners(from, to *node, boldness float64) []r2.Vec {
	style := &s.style.arrow
	a, d := s.aim(from), s.aim(to)
	sibling := slices.IndexFunc(s.routes, func(r route) bool { return r.from == from })
	if style.forks && sibling >= 0 && boldness < 0.4 {
		return s.fork(s.routes[sibling].path, d)
	}
	aside, length := across(direction(a, d)), distance(a, d)
	swing := length * s.between(-1, 1) * (0.25 + 0.6*boldness)
	switch {
	case s.chance(style.squared):
		middle := mix(a, d, s.between(0.3, 0.7))
		return pick(s,
			[]r2.Vec{a, vec(a.X, d.Y), d},
			[]r2.Vec{a, vec(d.X, a.Y), d},
			[]r2.Vec{a, vec(a.X, middle.Y), vec(d.X, middle.Y), d},
			[]r2.Vec{a, vec(middle.X, a.Y), vec(middle.X, d.Y), d},
		)
	case s.chance(style.bent):
		return []r2.Vec{a, step(mix(a, d, s.between(0.2, 0.8)), aside, swing/2), d}
	case s.chance(style.curved), boldness > 0.6 && style.curved > 0:
		second := swing * pick(s, 1, s.between(0.3, 1.5), s.between(-0.7, 1))
		b := step(mix(a, d, s.between(0, 0.4)), aside, swing)
		c := step(mix(a, d, s.between(0.6, 1)), aside, second)
		return bezier(a, b, c, d)
	}
	return []r2.Vec{a, d}
}

// fork follows the start of another route, and then turns to a goal.
func (s *sketcher) fork(stem []r2.Vec, goal r2.Vec) []r2.Vec {
	shared := slices.Clone(stem[:1+s.IntN(len(stem)/2)])
	if len(shared) < 3 || s.style.arrow.curved == 0 {
		return append(shared, goal)
	}
	at := shared[len(shared)-1]
	onward := step(at, direction(shared[len(shared)-2], at), distance(at, goal)/3)
	return append(shared, bezier(at, onward, mix(onward, goal, 0.5), goal)...)
}

// trimmed cuts off what lies within a route's own nodes.
func (s *sketcher) trimmed(r route, path []r2.Vec) []r2.Vec {
	gap := func() float64 { return s.style.arrow.gap * s.between(0.5, 1.4) }
	tailGap, headGap := gap(), gap()
	// overlap is how many points go on into a node, if the gap is below zero. They hardly enter a label.
	overlap := func(n *node, at int, gap float64) int {
		if n.inPlate(path[at]) {
			gap = max(gap, -4)
		}
		return int(max(-gap, 0) / pace)
	}
	if end := slices.IndexFunc(path, func(p r2.Vec) bool { return r.to.covers(p, max(headGap, 0)) }); end >= 0 {
		path = path[:min(end+overlap(r.to, end, headGap), len(path))]
	}
	for start, p := range slices.Backward(path) {
		if r.from.covers(p, max(tailGap, 0)) {
			return path[max(start-overlap(r.from, start, tailGap), 0):]
		}
	}
	return path
}

// routeCost counts what makes a route hard to follow.
func (s *sketcher) routeCost(r route) (cost float64) {
	style := &s.style.arrow
	if float64(pace*len(r.path)) < 1.4*style.headLength+4 {
		return math.Inf(1)
	}
	for i := 0; i < len(r.path); i += 3 {
		p := r.path[i]
		if !grown(r2.Box{Max: s.size}, -3).Contains(p) {
			return math.Inf(1)
		}
		for _, n := range s.nodes {
			switch {
			case n == nil, n == r.from, n == r.to:
			case s.style.isCareless && n.covers(p, 0):
				cost += 0.4
			case n.inPlate(p):
				cost += 5
			case n.covers(p, 3):
				cost++
			}
		}
	}
	for _, other := range s.routes {
		cost += s.clash(r, other)
	}
	return cost
}

// clash is what it costs for two routes to run together, or for one to hide the other's end. A crossing is cheap.
func (s *sketcher) clash(r, other route) (cost float64) {
	style := &s.style.arrow
	isNear := func(p r2.Vec, path []r2.Vec, within float64) bool {
		return slices.ContainsFunc(path, func(q r2.Vec) bool { return r2.Norm2(r2.Sub(p, q)) < within*within })
	}
	room := style.headWidth * 0.8
	if isNear(r.path[len(r.path)-1], other.path, room) || isNear(other.path[len(other.path)-1], r.path, room) {
		cost += 8
	}
	if style.forks && r.from == other.from {
		return cost
	}
	if isNear(r.path[0], other.path, style.width+3) {
		cost += 2
	}
	together := 0.0
	for i := 0; i < len(r.path); i += 4 {
		if isNear(r.path[i], other.path, style.width+3) {
			together++
		}
	}
	return cost + min(together, 1) + 2*max(together-3-style.width/3, 0)
}
