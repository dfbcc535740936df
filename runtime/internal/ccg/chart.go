package ccg

import (
	"context"
	"math"
	"slices"
)

// chart has a cell for each span and category that some parse gives it.
type chart struct {
	cells []cell
	// spans has each span's cells, which lie together because a span is finished before the next is begun.
	spans []cellRange
	// table finds a cell by its category and span. It has a row for each category that this sentence
	// has met, and an entry is the cell's index plus one, or 0 for none.
	table []int32
	// rows has, by a category's id, the offset of its row plus one, or 0 for none.
	rows []int32
	// met lists the categories that have rows.
	met []*Category
}

// cellRange is the cells from first up to end.
type cellRange struct{ first, end int32 }

// cell holds the parses of one span with one category.
type cell struct {
	category   *Category // nil for the root
	start, end int32     // indexes in Parser.starts

	// The CKY pass finds the best parse's score and head.
	best float64
	head head

	// A cell is opened when a parse is first asked of it. Parses then move from its queue to its items.
	opened bool
	queue  queue
	items  []int32
}

// span numbers the pairs with start < end from 0.
func span(start, end int32) int32 { return end*(end-1)/2 + start }

// reset empties the chart for a sentence with this many starts.
func (ch *chart) reset(starts int) {
	for _, c := range ch.met {
		ch.rows[c.id] = 0
	}
	ch.met = ch.met[:0]
	ch.cells = ch.cells[:0]
	ch.table = ch.table[:0]
	spans := starts * (starts - 1) / 2
	ch.spans = slices.Grow(ch.spans[:0], spans)[:spans]
}

// find returns the cell of a span with this category, or -1.
func (ch *chart) find(c *Category, span int32) int32 {
	if c.id >= len(ch.rows) || ch.rows[c.id] == 0 {
		return -1
	}
	return ch.table[ch.rows[c.id]-1+span] - 1
}

// addCell adds an empty cell, and returns its index.
func (ch *chart) addCell(c *Category, start, end int32) int32 {
	i := int32(len(ch.cells))
	ch.cells = slices.Grow(ch.cells, 1)[:i+1]
	added := &ch.cells[i]
	*added = cell{
		category: c,
		start:    start,
		end:      end,
		best:     math.Inf(-1),
		// The cell that an earlier sentence left here gives up its buffers.
		queue: added.queue[:0],
		items: added.items[:0],
	}
	if c != nil {
		row := ch.row(c)
		ch.table[row+span(start, end)] = i + 1
	}
	return i
}

// row returns the offset of a category's row in the table, and adds the row if it is new.
func (ch *chart) row(c *Category) int32 {
	for c.id >= len(ch.rows) {
		ch.rows = append(ch.rows, 0)
	}
	if ch.rows[c.id] == 0 {
		ch.rows[c.id] = int32(len(ch.table)) + 1
		ch.met = append(ch.met, c)
		ch.table = append(ch.table, make([]int32, len(ch.spans))...)
	}
	return ch.rows[c.id] - 1
}

// improve notes a parse of a span, and keeps its score and head if it is the best of its category.
func (ch *chart) improve(category *Category, start, end int32, score float64, h head) {
	i := ch.find(category, span(start, end))
	if i < 0 {
		i = ch.addCell(category, start, end)
	}
	c := &ch.cells[i]
	if score > c.best {
		c.best = score
		c.head = h
	}
}

// fill is the CKY pass. It keeps only each cell's best score and head.
func (p *Parser) fill(ctx context.Context) error {
	last := int32(len(p.starts) - 1)
	for width := int32(1); width <= last; width++ {
		for start := int32(0); start+width <= last; start++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			p.fillSpan(start, start+width)
		}
	}
	return nil
}

func (p *Parser) fillSpan(start, end int32) {
	cells := &p.spans[span(start, end)]
	cells.first = int32(len(p.cells))
	p.edges(start, end, nil, func(e edge, parent *Category) {
		score, h := p.estimate(&e)
		p.improve(parent, start, end, score, h)
		if parent.unraised != nil && e.kind != unary {
			p.improve(parent.unraised, start, end, score, h)
		}
	})
	cells.end = int32(len(p.cells))
}

// estimate scores an edge over its children's best parses, and returns the head that it makes of them.
func (p *Parser) estimate(e *edge) (float64, head) {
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
	return t.score, h
}
