package ccg

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// forest holds the parses drawn so far. Index 0 of items and of arcs stands for none. Item 0
// scores zero, so an arc with fewer than two children needs no special case.
type forest struct {
	items []item
	arcs  []arc
	// summed lists the items that have inside scores, children before parents.
	summed []int32
}

// item packs the parses of a cell that have the same form and head.
type item struct {
	term     *logic.Term
	hash     uint64 // the term's, at hand
	head     head
	cell     int32
	firstArc int32
	best     float64 // the score of its best parse

	inside    float64 // the log of the total weight of its parses
	mass      float64 // its share of the gradient
	hasInside bool
}

// arc is one way to build an item.
type arc struct {
	edge
	children [2]int32 // items
	next     int32    // the same item's next arc
	score    float64  // of its own features
}

func (f *forest) reset() {
	f.items = append(f.items[:0], item{hasInside: true})
	f.arcs = append(f.arcs[:0], arc{})
	f.summed = f.summed[:0]
}

// open queues, for each of a cell's edges, the parse over its children's best.
func (p *Parser) open(i int32) {
	c := &p.cells[i]
	c.opened = true
	among := p.edgesTo(i)
	for at := among.first; at < among.end; at++ {
		e := &p.edges[at]
		if e.parent != i {
			continue
		}
		own := p.estimates[at]
		cells, n := e.children()
		for _, child := range cells[:n] {
			own -= p.cells[child].best
		}
		c.queue.push(candidate{edge: *e, own: own, priority: p.estimates[at]})
	}
}

// advance tries a cell's next best parse, and reports whether it had one. The
// work is one path down the chart, whether or not a new item comes of it.
func (p *Parser) advance(i int32) bool {
	c := &p.cells[i]
	if !c.opened {
		p.open(i)
	}
	if len(c.queue) == 0 {
		return false
	}
	next := c.queue.pop()
	a := arc{edge: next.edge}
	cells, n := next.children()
	for side, child := range cells[:n] {
		rank := int(next.ranks[side])
		if rank == len(p.cells[child].items) {
			p.advance(child)
		}
		if rank == len(p.cells[child].items) {
			// The child's parse failed or joined an old item, so this one waits for another turn.
			p.offer(c, next)
			return true
		}
		a.children[side] = p.cells[child].items[rank]
	}
	next.own = p.build(i, a)

	// Queue the neighbours. The left rank rises only while the right one is 0, so that each
	// pair of ranks is reached from one other only.
	for side := n - 1; side >= 0; side-- {
		neighbour := next
		neighbour.ranks[side]++
		p.offer(c, neighbour)
		if next.ranks[side] > 0 {
			break
		}
	}
	return true
}

// offer queues a candidate, unless a child has no parse of the rank that it needs.
// For an item that a child has yet to build, the child's most promising candidate stands in.
func (p *Parser) offer(c *cell, next candidate) {
	next.priority = next.own
	cells, n := next.children()
	for side, i := range cells[:n] {
		child := &p.cells[i]
		rank := int(next.ranks[side])
		switch {
		case rank < len(child.items):
			next.priority += p.items[child.items[rank]].best
		case !child.opened:
			next.priority += child.best
		case len(child.queue) > 0:
			next.priority += child.queue[0].priority
		default:
			return
		}
	}
	c.queue.push(next)
}

// build adds an arc to the item that it makes, and returns the score of its own features.
// It drops an arc that has no form, or one that cannot be part of the target.
func (p *Parser) build(cell int32, a arc) float64 {
	left, right := &p.items[a.children[0]], &p.items[a.children[1]]
	t := tally{weights: p.Weights}
	h := p.combine(&t, &a.edge, left.head, right.head)
	a.score = t.score
	term := p.term(&a.edge, left.term, right.term)
	alreadyAllowed := a.kind == lexical || a.kind == rooted
	if term == nil || !alreadyAllowed && !p.target.allows(term) {
		return a.score
	}
	score := a.score + left.best + right.best
	made := p.itemFor(cell, term, h)
	made.best = max(made.best, score)
	a.next = made.firstArc
	made.firstArc = int32(len(p.arcs))
	p.arcs = append(p.arcs, a)
	return a.score
}

// itemFor returns a cell's item with this form and head, and adds it if it is new.
func (p *Parser) itemFor(cell int32, term *logic.Term, h head) *item {
	c := &p.cells[cell]
	rank := slices.IndexFunc(c.items, func(i int32) bool {
		return p.items[i].hash == term.Hash && p.items[i].head == h
	})
	if rank < 0 {
		rank = len(c.items)
		c.items = append(c.items, int32(len(p.items)))
		p.items = append(p.items, item{term: term, hash: term.Hash, head: h, cell: cell, best: math.Inf(-1)})
	}
	return &p.items[c.items[rank]]
}

// term returns the form that an edge makes of its children's, or nil if they do not fit together.
func (p *Parser) term(e *edge, left, right *logic.Term) *logic.Term {
	switch e.kind {
	case lexical:
		return p.matches[e.left].meaning()
	case rooted:
		return p.finish(left)
	case unary:
		return p.reduce(p.rules[e.right].form(), left, false)
	case backward, backwardComposed:
		return p.reduce(right, left, e.kind.isComposed())
	}
	return p.reduce(left, right, e.kind.isComposed())
}

// finish gives the grammar the last word on a whole parse's form, and remembers the result.
func (p *Parser) finish(whole *logic.Term) *logic.Term {
	if !p.sentence.byGrammar {
		return whole
	}
	key := whole.Hash | 1
	term, known := p.recall(key)
	if !known {
		term = p.lexicon.grammar.Finish(whole)
		p.remember(key, term)
	}
	if term == nil || p.sentence.mentions(term) {
		return nil // a name is no answer to itself
	}
	return term
}

// reduce applies function to argument, or composes them, and remembers the result.
func (p *Parser) reduce(function, argument *logic.Term, compose bool) *logic.Term {
	if function == nil {
		return nil
	}
	key := value.Mix(function.Hash, argument.Hash)
	if compose {
		key = ^key // unlike the key for applying the same pair
	}
	key |= 1
	term, known := p.recall(key)
	if known {
		return term
	}
	if compose {
		term = logic.Compose(function, argument)
	} else {
		term = logic.Apply(function, argument)
	}
	p.remember(key, term)
	return term
}
