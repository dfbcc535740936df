package symbolic

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// The queue is a binary heap for each goal that is being evaluated, one after another. Only the last one changes.
// The order affects only the cost: worlds that come to a node after it has been left make it wait again.

// precedes reports whether a node should be left before another.
func (g *graph) precedes(a, b int32) bool {
	if order := slices.Compare(g.placeOf(a), g.placeOf(b)); order != 0 {
		return order < 0
	}
	if gains := g.nodes[a].status == gaining; gains != (g.nodes[b].status == gaining) {
		return gains
	}
	return a < b // a while loop has no counter, but its earlier rounds were found first
}

var lastPlace = []word{math.MaxInt64}

// placeOf says how far through its goal a node is.
func (g *graph) placeOf(at int32) []word {
	n := &g.nodes[at]
	switch {
	case n.status == gaining:
		return g.placeOf(n.next[0])
	case n.ends:
		return lastPlace
	case n.place == unexplored:
		n.place = int32(len(g.places) + 1)
		g.key = g.appendStack(g.key[:0], at)
		g.places = g.runner.Progress(append(reuse.Room(g.places, 1), 0), g.key)
		g.places[n.place-1] = word(len(g.places)) - word(n.place)
	}
	return g.places[n.place:][:g.places[n.place-1]]
}

func (e *Evaluator) enqueue(base int, at int32) {
	e.queue = append(e.queue, at)
	heap := e.queue[base:]
	for i := len(heap) - 1; i > 0; {
		parent := (i - 1) / 2
		if !e.precedes(heap[i], heap[parent]) {
			return
		}
		heap[i], heap[parent] = heap[parent], heap[i]
		i = parent
	}
}

func (e *Evaluator) dequeue(base int) int32 {
	first, last := e.queue[base], len(e.queue)-1
	e.queue[base] = e.queue[last]
	e.queue = e.queue[:last]
	heap := e.queue[base:]
	for i, child := 0, 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && e.precedes(heap[child+1], heap[child]) {
			child++
		}
		if !e.precedes(heap[child], heap[i]) {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return first
}
