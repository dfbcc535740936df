package vm

import (
	"iter"

	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// CycleCounter finds how a new edge changes the shortest cycle through each edge of a small graph of entities.
// Its work depends on the number of edges, not of entities.
type CycleCounter struct {
	edges []edge
	// latest has, by direction and vertex, the first link of a list of edges.
	latest [2][]int32
	// added counts the calls of Add.
	added int32

	// These are searches from and toward the two ends of a new edge, and from the head of another.
	fromHead, toHead, fromTail, toTail, fromOther distances
	byLength                                      []int
}

// The directions in which a search can follow edges. They also index an edge's ends, as the one that it starts from.
const (
	forward = iota
	backward
)

// The edges out of a vertex, and those into it, are each a linked list. Links are one too high, so zero means none.
type edge struct {
	ends, next [2]int32
	number     int32
}

// Reset empties the graph.
func (c *CycleCounter) Reset() {
	for _, e := range c.edges {
		c.latest[forward][e.ends[forward]] = 0
		c.latest[backward][e.ends[backward]] = 0
	}
	c.edges = c.edges[:0]
	c.added = 0
}

func (c *CycleCounter) makeRoom(a, b Word) {
	for len(c.latest[forward]) <= int(max(a, b)) {
		c.latest[forward] = append(c.latest[forward], 0)
		c.latest[backward] = append(c.latest[backward], 0)
	}
}

// Add adds an edge. One from an entity to itself makes no cycle.
func (c *CycleCounter) Add(from, to Word) {
	c.added++
	if from == to {
		return
	}
	c.makeRoom(from, to)
	out, in := &c.latest[forward][from], &c.latest[backward][to]
	c.edges = append(c.edges, edge{})
	e := &c.edges[len(c.edges)-1]
	e.ends[forward], e.ends[backward] = int32(from), int32(to)
	e.next[forward], e.next[backward] = *out, *in
	e.number = c.added - 1
	*out = int32(len(c.edges))
	*in = int32(len(c.edges))
}

// closes reports whether a new edge would lie on a cycle. If so, it fills fromHead and toTail.
func (c *CycleCounter) closes(from, to Word) bool {
	if from == to {
		return false
	}
	c.makeRoom(from, to)
	c.fromHead.search(c, int32(to), forward)
	if c.fromHead.of(int32(from)) == unreached {
		return false
	}
	c.toTail.search(c, int32(from), backward)
	return true
}

// Close takes a last edge. For each length, it returns the change in how many edges have a shortest cycle that long.
func (c *CycleCounter) Close(from, to Word) []int {
	if !c.closes(from, to) {
		return nil // only an edge that lies on a cycle can change any edge's shortest cycle
	}
	longest := len(c.edges) + 1
	c.byLength = reuse.Zeroed(c.byLength, longest+1)
	c.byLength[c.fromHead.of(int32(from))+1]++
	c.toHead.search(c, int32(to), backward)
	c.fromTail.search(c, int32(from), forward)
	for _, v := range c.toTail.visited {
		if c.toTail.of(v)+1 < c.toHead.of(v) { // or else no shorter way from v takes the new edge
			c.shortenInto(v)
		}
	}
	return c.byLength
}

// shortenInto moves each edge into v whose shortest cycle the new edge shortens.
func (c *CycleCounter) shortenInto(v int32) {
	searched := false
	for link := c.latest[backward][v]; link != 0; link = c.edges[link-1].next[backward] {
		u := c.edges[link-1].ends[forward]
		onward := c.fromHead.of(u)
		if onward == unreached || onward+1 >= c.fromTail.of(u) {
			continue // no shorter way to u takes the new edge
		}
		if !searched {
			c.fromOther.search(c, v, forward)
			searched = true
		}
		before, after := c.fromOther.of(u), c.toTail.of(v)+1+onward
		if after >= before {
			continue
		}
		c.byLength[after+1]++
		if before != unreached {
			c.byLength[before+1]--
		}
	}
}

// Around yields the edges that a new one would join to itself by cycles, numbered in the order that they were added.
func (c *CycleCounter) Around(from, to Word) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !c.closes(from, to) {
			return
		}
		for _, e := range c.edges {
			isBetween := c.fromHead.of(e.ends[forward]) != unreached && c.toTail.of(e.ends[backward]) != unreached
			if isBetween && !yield(int(e.number)) {
				return
			}
		}
	}
}

// unreached is further than any vertex.
const unreached = 1<<31 - 1

// distances is the result of a breadth-first search.
type distances struct {
	byVertex []int32
	visited  []int32
}

func (d *distances) of(vertex int32) int32 { return d.byVertex[vertex] }

func (d *distances) search(c *CycleCounter, source int32, direction int) {
	latest := c.latest[direction]
	for len(d.byVertex) < len(latest) {
		d.byVertex = append(d.byVertex, unreached)
	}
	byVertex := d.byVertex
	for _, v := range d.visited {
		byVertex[v] = unreached
	}
	visited := append(d.visited[:0], source)
	byVertex[source] = 0
	for i := 0; i < len(visited); i++ {
		further := byVertex[visited[i]] + 1
		for link := latest[visited[i]]; link != 0; {
			e := &c.edges[link-1]
			if next := e.ends[1-direction]; byVertex[next] == unreached {
				byVertex[next] = further
				visited = append(visited, next)
			}
			link = e.next[direction]
		}
	}
	d.visited = visited
}
