package beam

import "github.com/p3-lang/p3/runtime/value"

// cycleCounter finds the shortest cycle through each edge of a small graph. Its
// work depends on the number of edges, not of entities.
type cycleCounter struct {
	edges    []edge
	vertices []vertex
	visited  []int32
	byLength []int
}

// Indexes and distances in an edge or a vertex are one too high, so that zero means none.
type edge struct{ from, to, nextOut, nextIn int32 }

type vertex struct{ out, in, distance int32 }

func (c *cycleCounter) reset(entities int) {
	for _, e := range c.edges {
		c.vertices[e.from].out, c.vertices[e.to].in = 0, 0
	}
	c.edges = c.edges[:0]
	for len(c.vertices) < entities {
		c.vertices = append(c.vertices, vertex{})
	}
}

func (c *cycleCounter) add(ends []value.Word) {
	from, to := int32(ends[0]), int32(ends[1])
	if from != to {
		c.edges = append(c.edges, edge{from, to, c.vertices[from].out, c.vertices[to].in})
		c.vertices[from].out, c.vertices[to].in = int32(len(c.edges)), int32(len(c.edges))
	}
}

// distances searches breadth first from source.
func (c *cycleCounter) distances(source int32) {
	for _, v := range c.visited {
		c.vertices[v].distance = 0
	}
	c.visited, c.vertices[source].distance = append(c.visited[:0], source), 1
	for i := 0; i < len(c.visited); i++ {
		at := c.vertices[c.visited[i]]
		for e := at.out; e != 0; e = c.edges[e-1].nextOut {
			if to := c.edges[e-1].to; c.vertices[to].distance == 0 {
				c.vertices[to].distance, c.visited = at.distance+1, append(c.visited, to)
			}
		}
	}
}

func (c *cycleCounter) distance(to int32) int { return int(c.vertices[to].distance) - 1 }

// count adds sign to byLength for each edge's shortest cycle.
func (c *cycleCounter) count(sign int) {
	for i, last := range c.edges {
		head := c.vertices[last.to]
		if int(head.in) != i+1 || head.out == 0 {
			continue // each vertex once, at the last edge into it
		}
		c.distances(last.to)
		for e := head.in; e != 0; e = c.edges[e-1].nextIn {
			if back := c.distance(c.edges[e-1].from); back >= 0 {
				c.byLength[back+1] += sign
			}
		}
	}
}
