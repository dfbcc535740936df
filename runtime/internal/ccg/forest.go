package ccg

import (
	"math"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// forest holds the parses drawn so far. Index 0 of items and of arcs stands for none. Item 0
// scores zero, so an arc with fewer than two children needs no special case.
type forest struct {
	// steps has the edges of the cells that have been opened.
	steps []edge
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

// pair has something for each child of an edge.
type pair struct{ left, right int32 }

// arc is one way to build an item.
type arc struct {
	step     int32
	next     int32   // the same item's next arc
	children pair    // items
	score    float64 // of its own features
}

func (f *forest) reset() {
	f.steps = f.steps[:0]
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
		if e.kind != lexical {
			own -= p.cells[e.left].best
		}
		if e.kind.isBinary() {
			own -= p.cells[e.right].best
		}
		c.queue.push(candidate{step: int32(len(p.steps)), own: own, priority: p.estimates[at]})
		p.steps = append(p.steps, *e)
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
	e := &p.steps[next.step] // which keeps its value, though steps may move
	var children pair
	isReady := true
	if e.kind != lexical {
		children.left, isReady = p.itemAt(e.left, next.ranks.left)
	}
	if isReady && e.kind.isBinary() {
		children.right, isReady = p.itemAt(e.right, next.ranks.right)
	}
	if !isReady {
		// The child's parse failed or joined an old item, so this one waits for another turn.
		p.offer(c, next.step, next.ranks, next.own)
		return true
	}
	own := p.build(next.step, children)

	// Queue the neighbours. The left rank rises only while the right one is 0, so that each
	// pair of ranks is reached from one other only.
	if e.kind.isBinary() {
		p.offer(c, next.step, pair{left: next.ranks.left, right: next.ranks.right + 1}, own)
	}
	if e.kind != lexical && next.ranks.right == 0 {
		p.offer(c, next.step, pair{left: next.ranks.left + 1}, own)
	}
	return true
}

// itemAt returns a cell's item of some rank. If that is the next to come, the cell has one try at it.
func (p *Parser) itemAt(cell, rank int32) (item int32, ok bool) {
	c := &p.cells[cell]
	if int(rank) == len(c.items) {
		p.advance(cell)
	}
	if int(rank) == len(c.items) {
		return 0, false
	}
	return c.items[rank], true
}

// offer queues a candidate for a step that has children, unless one has no parse of the rank that it needs.
func (p *Parser) offer(c *cell, step int32, ranks pair, own float64) {
	e := &p.steps[step]
	score, ok := p.promise(e.left, ranks.left)
	priority := own + score
	if ok && e.kind.isBinary() {
		score, ok = p.promise(e.right, ranks.right)
		priority += score
	}
	if ok {
		c.queue.push(candidate{step: step, ranks: ranks, own: own, priority: priority})
	}
}

// promise is the score of a cell's item of some rank. For one that is yet to be built, the best candidate stands in.
func (p *Parser) promise(cell, rank int32) (score float64, ok bool) {
	c := &p.cells[cell]
	switch {
	case int(rank) < len(c.items):
		return p.items[c.items[rank]].best, true
	case !c.opened:
		return c.best, true
	case len(c.queue) > 0:
		return c.queue[0].priority, true
	}
	return 0, false
}

// build adds an arc to the item that it makes, and returns the score of its own features.
// It drops an arc that has no form, or one that cannot be part of the target.
func (p *Parser) build(step int32, children pair) float64 {
	e := &p.steps[step]
	left, right := &p.items[children.left], &p.items[children.right]
	t := tally{weights: p.Weights}
	h := p.combine(&t, e, left.head, right.head)
	term := p.term(e, left.term, right.term)
	alreadyAllowed := e.kind == lexical || e.kind == rooted
	if term == nil || !alreadyAllowed && !p.target.allows(term) {
		return t.score
	}
	score := t.score + left.best + right.best
	made := p.itemFor(e.parent, term, h)
	made.best = max(made.best, score)
	p.arcs = append(p.arcs, arc{step: step, children: children, next: made.firstArc, score: t.score})
	made.firstArc = int32(len(p.arcs) - 1)
	return t.score
}

// itemFor returns a cell's item with this form and head, and adds it if it is new.
func (p *Parser) itemFor(cell int32, term *logic.Term, h head) *item {
	c := &p.cells[cell]
	bit := uint64(1) << (term.Hash & 63)
	if c.hashes&bit != 0 {
		for _, i := range c.items {
			if it := &p.items[i]; it.hash == term.Hash && it.head == h {
				return it
			}
		}
	}
	c.hashes |= bit
	c.items = append(c.items, int32(len(p.items)))
	p.items = append(p.items, item{})
	it := &p.items[len(p.items)-1]
	it.term, it.hash, it.head, it.cell, it.best = term, term.Hash, h, cell, math.Inf(-1)
	return it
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
