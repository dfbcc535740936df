package vm

import (
	"iter"

	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// CycleCounter finds the shortest cycle through each edge of a small graph of entities, by a
// breadth-first search from each vertex. Its work depends on the number of edges, not of entities.
type CycleCounter struct {
	edges    []edge
	vertices []vertex
	visited  []int32
	byLength []int
	// added counts the calls of Add, and leads marks the vertices from which Between has found a way.
	added int32
	leads []bool
	queue []int32
}

// The edges out of a vertex, and those into it, are each a linked list. Links and distances are
// one too high, so that zero means none.
type edge struct{ from, to, nextOut, nextIn, number int32 }

type vertex struct{ out, in, distance int32 }

// Reset empties the graph.
func (c *CycleCounter) Reset() {
	for _, e := range c.edges {
		c.vertices[e.from].out = 0
		c.vertices[e.to].in = 0
	}
	c.edges = c.edges[:0]
	c.added = 0
}

func (c *CycleCounter) makeRoom(a, b Word) {
	for len(c.vertices) <= int(max(a, b)) {
		c.vertices = append(c.vertices, vertex{})
	}
}

// Add adds an edge. One from an entity to itself makes no cycle.
func (c *CycleCounter) Add(from, to Word) {
	c.added++
	if from == to {
		return
	}
	c.makeRoom(from, to)
	tail, head := &c.vertices[from], &c.vertices[to]
	c.edges = append(c.edges, edge{from: int32(from), to: int32(to), nextOut: tail.out, nextIn: head.in, number: c.added - 1})
	tail.out = int32(len(c.edges))
	head.in = int32(len(c.edges))
}

// Close adds a last edge. For each length, it returns the change in how many edges have a shortest cycle that long.
func (c *CycleCounter) Close(from, to Word) []int {
	c.makeRoom(from, to)
	c.findDistances(int32(to))
	if from == to || c.distance(int32(from)) < 0 {
		return nil // only an edge that lies on a cycle can change any edge's shortest cycle
	}
	longest := len(c.edges) + 1
	c.byLength = reuse.Zeroed(c.byLength, longest+1)
	c.count(-1)
	c.Add(from, to)
	c.count(1)
	return c.byLength
}

// Between yields the edges that lie on some way from one entity to another, numbered in the order that they were added.
func (c *CycleCounter) Between(start, end Word) iter.Seq[int] {
	return func(yield func(int) bool) {
		c.makeRoom(start, end)
		c.findDistances(int32(start))
		if start == end || c.distance(int32(end)) < 0 {
			return
		}
		c.leads = reuse.Zeroed(c.leads, len(c.vertices))
		c.leads[end] = true
		c.queue = append(c.queue[:0], int32(end))
		for i := 0; i < len(c.queue); i++ {
			for e := c.vertices[c.queue[i]].in; e != 0; e = c.edges[e-1].nextIn {
				before := c.edges[e-1].from
				if c.distance(before) < 0 {
					continue
				}
				if !yield(int(c.edges[e-1].number)) {
					return
				}
				if !c.leads[before] {
					c.leads[before] = true
					c.queue = append(c.queue, before)
				}
			}
		}
	}
}

func (c *CycleCounter) findDistances(source int32) {
	for _, v := range c.visited {
		c.vertices[v].distance = 0
	}
	c.visited = append(c.visited[:0], source)
	c.vertices[source].distance = 1
	for i := 0; i < len(c.visited); i++ {
		at := c.vertices[c.visited[i]]
		for e := at.out; e != 0; e = c.edges[e-1].nextOut {
			to := c.edges[e-1].to
			if c.vertices[to].distance == 0 {
				c.vertices[to].distance = at.distance + 1
				c.visited = append(c.visited, to)
			}
		}
	}
}

// distance is that from the last source, or -1 if there is no path.
func (c *CycleCounter) distance(to int32) int { return int(c.vertices[to].distance) - 1 }

// count adds sign to byLength for each edge's shortest cycle.
func (c *CycleCounter) count(sign int) {
	for i, last := range c.edges {
		head := c.vertices[last.to]
		if int(head.in) != i+1 || head.out == 0 {
			continue // each vertex once, at the last edge into it
		}
		c.findDistances(last.to)
		for e := head.in; e != 0; e = c.edges[e-1].nextIn {
			back := c.distance(c.edges[e-1].from)
			if back >= 0 {
				c.byLength[back+1] += sign
			}
		}
	}
}
