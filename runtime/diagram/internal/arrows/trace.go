package arrows

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/plane"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
)

const (
	// A walker faces one of this many directions, and goes stride pixels in a step.
	directions = 32
	stride     = 4

	// A bend is a turn of one or two directions in a step. More, up to sharpest, is a corner.
	bendCost   = 0.12
	cornerCost = 2.2
	sharpest   = 11
	// leastToBend and leastToCorner are the probabilities of a shaft that a turn needs ahead of it.
	leastToBend   = 0.04
	leastToCorner = 0.3

	// A step costs the surprise of finding a shaft there. What is above patience adds to a debt, and what is below pays
	// it off. A walker with more than mostDebt has lost its arrow.
	patience = 1.1
	mostDebt = 14

	// Once a clear tail is reached, the search goes on only for paths that cost at most slack more.
	clearTail = 0.4
	slack     = 8
	// tailReach is how many pixels from a tail count as being there.
	tailReach = 5
	// mostSteps bounds the search from one head.
	mostSteps = 60_000
)

var headings = func() (all [directions]r2.Vec) {
	for d := range all {
		all[d] = plane.Heading(angleOf(d))
	}
	return all
}()

func angleOf(direction int) float64 { return 2 * math.Pi * float64(direction) / directions }

// path is a way from a head to a tail.
type path struct {
	points []r2.Vec
	// shafts has the probability of a shaft at each step.
	shafts []float64
	cost   float64
	// turning is the part of the cost that is for turns.
	turning float64
	corners int
	// hidden is how many pixels of it are behind something.
	hidden float64
}

// walker is the end of a partial path.
type walker struct {
	at                  r2.Vec
	cost, debt, turning float32
	shaft, hidden       float32
	parent              int32
	direction, corners  int8
	isFarEnoughForATail bool
}

// tracer has the memory for one search at a time.
type tracer struct {
	maps    *sight.Maps
	tails   []sight.Peak
	tailAt  []uint8
	walkers []walker
	queue   plane.Queue
	// visited has, for each cell, a bit for each direction in which it was left.
	visited []uint32
}

func newTracer(maps *sight.Maps, tails []sight.Peak, tailAt []uint8) *tracer {
	visited := make([]uint32, maps.Width*maps.Height)
	return &tracer{maps: maps, tails: tails, tailAt: tailAt, visited: visited, queue: plane.Queue{PerUnit: 20}}
}

// cellOf numbers the cell of a point, or returns -1 outside the picture.
func cellOf(maps *sight.Maps, p r2.Vec) int {
	if size := maps.Size(); p.X < 0 || p.Y < 0 || p.X >= size.X || p.Y >= size.Y {
		return -1
	}
	return int(p.Y/sight.Cell)*maps.Width + int(p.X/sight.Cell)
}

// indexTails gives each cell the number, from 1, of the nearest tail that is within reach.
func indexTails(maps *sight.Maps, tails []sight.Peak) []uint8 {
	tailAt := make([]uint8, maps.Width*maps.Height)
	const span = tailReach / sight.Cell * sight.Cell
	for i, tail := range tails {
		for y := -span; y <= span; y += sight.Cell {
			for x := -span; x <= span; x += sight.Cell {
				p := r2.Add(tail.At, r2.Vec{X: float64(x), Y: float64(y)})
				cell := cellOf(maps, p)
				if cell < 0 {
					continue
				}
				other := tailAt[cell]
				if other == 0 || plane.Distance(p, tail.At) < plane.Distance(p, tails[other-1].At) {
					tailAt[cell] = uint8(i + 1)
				}
			}
		}
	}
	return tailAt
}

// against is what it costs to face a direction at an arrow's end: nothing if that is against its flow.
func (t *tracer) against(end sight.Peak, direction int) float32 {
	flow := t.maps.Flow(end.At)
	return float32(2 * (r2.Norm(flow) + r2.Dot(flow, headings[direction])))
}

// trace returns the cheapest path from a head to each tail, or nil for one that is out of reach.
func (t *tracer) trace(head sight.Peak) []*path {
	t.start(head)
	arrivals := make([]int, len(t.tails))
	costs := slices.Repeat([]float32{math.MaxFloat32}, len(t.tails))
	limit := float32(math.MaxFloat32)
	for range mostSteps {
		i, ok := t.queue.Pop()
		if !ok || t.walkers[i].cost > limit {
			break
		}
		w := t.walkers[i]
		cell := cellOf(t.maps, w.at)
		if t.visited[cell]&(1<<w.direction) != 0 {
			continue
		}
		t.visited[cell] |= 1 << w.direction
		if tail := int(t.tailAt[cell]) - 1; tail >= 0 && w.isFarEnoughForATail {
			cost := w.cost + t.against(t.tails[tail], int(w.direction))
			if cost < costs[tail] {
				arrivals[tail], costs[tail] = i, cost
				t.tunnel(i)
			}
			if t.tails[tail].Score >= clearTail {
				limit = min(limit, cost+slack)
			}
		}
		t.advance(i, head)
	}
	paths := make([]*path, len(t.tails))
	for tail, cost := range costs {
		if cost < math.MaxFloat32 {
			paths[tail] = t.pathTo(arrivals[tail], t.tails[tail].At, float64(cost))
		}
	}
	return paths
}

func (t *tracer) start(head sight.Peak) {
	for _, w := range t.walkers {
		t.visited[cellOf(t.maps, w.at)] = 0
	}
	t.walkers = t.walkers[:0]
	t.queue.Clear()
	for d := range directions {
		t.push(walker{at: head.At, direction: int8(d), parent: -1, cost: t.against(head, d), shaft: 1})
	}
}

func (t *tracer) push(w walker) {
	t.queue.Push(len(t.walkers), float64(w.cost))
	t.walkers = append(t.walkers, w)
}

// advance takes each step that a walker can.
func (t *tracer) advance(parent int, head sight.Peak) {
	from := t.walkers[parent]
	for turn := -sharpest; turn <= sharpest; turn++ {
		d := (int(from.direction) + turn + directions) % directions
		w := from
		w.at, w.direction, w.parent = plane.Step(from.at, headings[d], stride), int8(d), int32(parent)
		shaft := t.maps.Shaft(w.at, angleOf(d))
		turning := float32(bendCost * float64(turn*turn))
		switch isCorner := turn*turn > 4; {
		case isCorner && (shaft < leastToCorner || from.parent < 0), turn != 0 && shaft < leastToBend:
			continue
		case isCorner:
			turning = cornerCost
			w.corners++
		}
		cell := cellOf(t.maps, w.at)
		if cell < 0 || t.visited[cell]&(1<<d) != 0 {
			continue
		}
		surprise := float32(max(-math.Log(shaft+0.02)-0.2, 0.005))
		w.shaft = float32(shaft)
		w.turning += turning
		w.cost += turning + surprise
		w.debt = max(w.debt+surprise-patience, 0)
		w.isFarEnoughForATail = plane.Distance(w.at, head.At) > 1.5*stride
		if w.debt <= mostDebt {
			t.push(w)
		}
	}
}

func (t *tracer) pathTo(last int, tail r2.Vec, cost float64) *path {
	w := t.walkers[last]
	p := &path{cost: cost, turning: float64(w.turning), corners: int(w.corners), hidden: float64(w.hidden)}
	for i := last; i >= 0; i = int(t.walkers[i].parent) {
		p.points = append(p.points, t.walkers[i].at)
		p.shafts = append(p.shafts, float64(t.walkers[i].shaft))
	}
	if plane.Distance(p.points[1], tail) > stride/2 {
		p.points[0] = tail
	}
	slices.Reverse(p.points)
	slices.Reverse(p.shafts)
	return p
}
