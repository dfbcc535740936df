package ccg

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// Form is a logical form of a sentence.
type Form struct {
	Term *logic.Term
	// Score is the log of the total weight of its parses in the beam.
	Score float64
	// Mass is set by the caller, for Backward to share among them.
	Mass float64
	item int32
}

// item packs the parses of a cell that have the same form and head.
type item struct {
	term         *logic.Term
	head         head
	cell, arcs   int32
	best         float64
	inside, mass float64
	summed       bool
}

// arc is one way to build an item. Index 0 of items and arcs stands for none.
type arc struct {
	edge
	children [2]int32
	next     int32
	score    float64 // of its own features
}

// candidate is an edge over the children's items of the given ranks.
type candidate struct {
	edge
	ranks    [2]int32
	own      float64 // a guess at the score of its own features
	priority float64
}

type forest struct {
	items   []item
	arcs    []arc
	order   []int32 // children before parents
	forms   []Form
	reduced map[[2]uint64]*logic.Term
}

// Parse returns a sentence's forms, best first. They are valid until the next call.
func (p *Parser) Parse(ctx context.Context, s *Sentence, options Options) ([]Form, error) {
	p.Options = options
	p.prepare(s)
	if err := p.fill(ctx); err != nil {
		return nil, err
	}
	p.items, p.arcs, p.order, p.forms = append(p.items[:0], item{summed: true}), append(p.arcs[:0], arc{}), p.order[:0], p.forms[:0]
	root := p.addCell(nil, 0, int32(len(p.starts)-1))
	for drawn := 0; drawn < p.Beam && p.advance(root); drawn++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	for _, i := range p.cells[root].items {
		if term := p.items[i].term; p.Target == nil || p.Target.Equal(term) {
			p.forms = append(p.forms, Form{Term: term, Score: p.sum(i), item: i})
		}
	}
	slices.SortStableFunc(p.forms, func(a, b Form) int { return cmp.Compare(b.Score, a.Score) })
	return p.forms, nil
}

// children lists the cells under an edge.
func (e *edge) children() (cells [2]int32, n int) {
	switch {
	case e.kind >= forward:
		n = 2
	case e.kind > lexical:
		n = 1
	}
	return [2]int32{e.left, e.right}, n
}

func (p *Parser) openCell(i int32) {
	c := &p.cells[i]
	c.opened = true
	offer := func(e edge, _ *Category) {
		score, _ := p.estimate(&e)
		own := score
		cells, n := e.children()
		for _, child := range cells[:n] {
			own -= p.cells[child].best
		}
		c.push(candidate{edge: e, own: own, priority: score})
	}
	if c.category != nil {
		p.edges(c.start, c.end, c.category, offer)
		return
	}
	for start := range c.end {
		for child := p.spans[span(start, c.end)][0]; child < p.spans[span(start, c.end)][1]; child++ {
			if p.lexicon.isRoot(p.cells[child].category) {
				offer(edge{kind: rooted, left: child}, nil)
			}
		}
	}
}

// advance tries a cell's next best parse, and reports whether it had one. The
// work is one path down the chart, whether or not a new item comes of it.
func (p *Parser) advance(i int32) bool {
	c := &p.cells[i]
	if !c.opened {
		p.openCell(i)
	}
	if len(c.queue) == 0 {
		return false
	}
	next := c.pop()
	a := arc{edge: next.edge}
	cells, n := next.children()
	for side, child := range cells[:n] {
		rank := int(next.ranks[side])
		if rank == len(p.cells[child].items) {
			p.advance(child)
		}
		if rank == len(p.cells[child].items) {
			p.offer(c, next)
			return true
		}
		a.children[side] = p.cells[child].items[rank]
	}
	next.own = p.build(i, a)
	for side := n - 1; side >= 0; side-- {
		after := next
		after.ranks[side]++
		if p.offer(c, after); next.ranks[side] > 0 {
			break // each pair of ranks is reached from one other only
		}
	}
	return true
}

// offer queues a candidate, unless a child has no parse of the rank that it needs.
func (p *Parser) offer(c *cell, next candidate) {
	next.priority = next.own
	cells, n := next.children()
	for side, i := range cells[:n] {
		switch child := &p.cells[i]; {
		case int(next.ranks[side]) < len(child.items):
			next.priority += p.items[child.items[next.ranks[side]]].best
		case !child.opened:
			next.priority += child.best
		case len(child.queue) > 0:
			next.priority += child.queue[0].priority
		default:
			return
		}
	}
	c.push(next)
}

// build adds an arc to the item that it makes, and returns the score of its own features.
func (p *Parser) build(cell int32, a arc) float64 {
	left, right := p.items[a.children[0]], p.items[a.children[1]]
	t := tally{weights: p.Weights}
	h := p.combine(&t, &a.edge, left.head, right.head)
	a.score = t.score
	term := p.term(&a.edge, left.term, right.term)
	if term == nil || a.kind > rooted && !p.target.allows(term) {
		return a.score
	}
	c := &p.cells[cell]
	at := slices.IndexFunc(c.items, func(i int32) bool { return p.items[i].term.Hash == term.Hash && p.items[i].head == h })
	if at < 0 {
		at, c.items = len(c.items), append(c.items, int32(len(p.items)))
		p.items = append(p.items, item{term: term, head: h, cell: cell, best: math.Inf(-1)})
	}
	made := &p.items[c.items[at]]
	a.next, made.arcs, made.best = made.arcs, int32(len(p.arcs)), max(made.best, a.score+left.best+right.best)
	p.arcs = append(p.arcs, a)
	return a.score
}

// maxReduced keeps a long-lived parser's memory flat.
const maxReduced = 1 << 16

func (p *Parser) term(e *edge, function, argument *logic.Term) *logic.Term {
	switch e.kind {
	case lexical:
		return p.matches[e.left].Meaning
	case rooted:
		return function
	case unary:
		function, argument = p.lexicon.rules[e.right].Form, function
	case backward, backwardComposed:
		function, argument = argument, function
	}
	key := [2]uint64{function.Hash, argument.Hash}
	if e.kind >= forwardComposed {
		key[0] = ^key[0]
	}
	term, known := p.reduced[key]
	if known {
		return term
	}
	if e.kind >= forwardComposed {
		term = logic.Compose(function, argument)
	} else {
		term = logic.Apply(function, argument)
	}
	if len(p.reduced) > maxReduced {
		clear(p.reduced)
	}
	p.reduced[key] = term
	return term
}

// sum returns an item's inside score.
func (p *Parser) sum(i int32) float64 {
	it := &p.items[i]
	if !it.summed {
		it.summed, it.inside = true, math.Inf(-1)
		for a := it.arcs; a != 0; a = p.arcs[a].next {
			it.inside = weights.LogAdd(it.inside, p.arcs[a].score+p.sum(p.arcs[a].children[0])+p.sum(p.arcs[a].children[1]))
		}
		p.order = append(p.order, i)
	}
	return it.inside
}

// Backward adds to g the features of each form's parses, in proportion to its Mass.
func (p *Parser) Backward(g *weights.Gradient) {
	for _, form := range p.forms {
		p.items[form.item].mass = form.Mass
	}
	for _, i := range slices.Backward(p.order) {
		it := &p.items[i]
		for at := it.arcs; at != 0 && math.Abs(it.mass) > 1e-12; at = p.arcs[at].next {
			a := &p.arcs[at]
			left, right := &p.items[a.children[0]], &p.items[a.children[1]]
			t := tally{gradient: g, mass: it.mass * math.Exp(a.score+left.inside+right.inside-it.inside)}
			p.combine(&t, &a.edge, left.head, right.head)
			left.mass += t.mass
			right.mass += t.mass
		}
		it.mass = 0
	}
}

// A cell's queue is a binary heap, written out because container/heap would box each candidate.

func (c *cell) push(next candidate) {
	c.queue = append(c.queue, next)
	i := len(c.queue) - 1
	for ; i > 0 && c.queue[(i-1)/2].priority < next.priority; i = (i - 1) / 2 {
		c.queue[i] = c.queue[(i-1)/2]
	}
	c.queue[i] = next
}

func (c *cell) pop() candidate {
	n := len(c.queue) - 1
	top, last := c.queue[0], c.queue[n]
	i := 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && c.queue[child+1].priority > c.queue[child].priority {
			child++
		}
		if c.queue[child].priority < last.priority {
			break
		}
		c.queue[i] = c.queue[child]
	}
	c.queue[i] = last
	c.queue = c.queue[:n]
	return top
}
