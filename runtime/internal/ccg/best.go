package ccg

import (
	"context"
	"math"

	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// cell holds the parses of a node under the present weights.
type cell struct {
	// The score and the head of the best parse.
	best float64
	head head

	// A cell is opened when a parse is first asked of it. Parses then move from its queue to its items.
	opened bool
	queue  queue
	items  []int32
	// hashes has a bit for the hash of each item's form, which shows most new forms to be new.
	hashes uint64
}

// findBest gives each cell its best score and head, and builds no form.
func (p *Parser) findBest(ctx context.Context) error {
	p.cells = reuse.Resized(p.cells[:0], len(p.nodes))
	for i := range p.cells {
		c := &p.cells[i]
		// The cell that an earlier sentence left here gives up its buffers.
		c.best, c.opened, c.queue, c.items = math.Inf(-1), false, c.queue[:0], c.items[:0]
		c.head, c.hashes = head{}, 0
	}
	if !p.unlisted {
		p.estimateEdges()
		return nil
	}
	for i, n := range p.nodes {
		if i > 0 && n.start == p.nodes[i-1].start && n.end == p.nodes[i-1].end {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		p.edgesTo(int32(i))
	}
	return nil
}

// edgesTo returns where the edges to a node lie, among others, in edges and estimates.
func (p *Parser) edgesTo(node int32) interval {
	if !p.unlisted {
		return p.nodes[node].edges
	}
	p.recogniser.relist(p.nodes[node])
	p.estimateEdges()
	return interval{end: int32(len(p.edges))}
}

// estimateEdges scores each edge over its children's best parses, and keeps the best for each parent.
func (p *Parser) estimateEdges() {
	p.estimates = reuse.Resized(p.estimates[:0], len(p.edges))
	for i := range p.edges {
		e := &p.edges[i]
		t := tally{weights: p.Weights}
		var left, right head
		if e.kind != lexical {
			t.score = p.cells[e.left].best
			left = p.cells[e.left].head
		}
		if e.kind.isBinary() {
			t.score += p.cells[e.right].best
			right = p.cells[e.right].head
		}
		h := p.combine(&t, e, left, right)
		p.estimates[i] = t.score
		if parent := &p.cells[e.parent]; t.score > parent.best {
			parent.best = t.score
			parent.head = h
		}
	}
}
