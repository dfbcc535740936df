package ccg

import (
	"context"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Options steer one parse.
type Options struct {
	Weights *weights.Table
	// Beam is how many parses to draw.
	Beam        int
	Composition bool
	SkipCost    float64
	// Share adds features for an entry's lexeme and template.
	Share bool
	// Target, if set, keeps only what could be part of this form.
	Target *logic.Term
}

// Parser parses with one lexicon. It is not safe for concurrent use.
type Parser struct {
	Options
	forest
	lexicon  *Lexicon
	sentence *Sentence

	matches []scoredMatch
	// Spans run between starts: the tokens at which some entry begins, and the end.
	starts       []int
	firstMatch   []int32   // by start
	skipped      []float64 // the score of skipping the tokens before each
	cells        []cell
	spans        [][2]int32 // the range of cells of each span
	rows         []int32    // a category's offset in table, plus one, by its id
	seen         []*Category
	table        []int32 // a cell's index plus one, by category and span
	waiting      []waiting
	derivedKeys  value.Table
	derivedLists []int32
	compositions map[[2]*Category]composition
	target       census
}

type scoredMatch struct {
	*Match
	head  head
	score float64
}

type cell struct {
	category   *Category
	start, end int32
	best       float64
	head       head
	opened     bool
	queue      []candidate
	items      []int32
}

type edgeKind uint8

const (
	lexical edgeKind = iota // left is a match, and right the end of the span
	rooted                  // left is a cell
	unary                   // left is a cell, and right a rule
	forward
	backward
	forwardComposed
	backwardComposed
)

type edge struct {
	kind        edgeKind
	left, right int32
}

type composition struct {
	result *Category
	name   *weights.Name
}

// NewParser returns a parser for l.
func NewParser(l *Lexicon) *Parser {
	return &Parser{lexicon: l, compositions: map[[2]*Category]composition{}, forest: forest{reduced: map[[2]uint64]*logic.Term{}}}
}

func (p *Parser) composition(left, right *Category) composition {
	c, ok := p.compositions[[2]*Category{left, right}]
	if !ok {
		outer, inner := left, right
		if left.Slash == '\\' {
			outer, inner = right, left
		}
		c.result = p.lexicon.categories.function(outer.Result, outer.Slash, inner.Arg)
		c.name = combinatorName(left, right, c.result)
		p.compositions[[2]*Category{left, right}] = c
	}
	return c
}

func (p *Parser) prepare(s *Sentence) {
	p.sentence, p.skipped = s, append(p.skipped[:0], 0)
	for i, word := range s.names {
		p.skipped = append(p.skipped, p.skipped[i]-p.SkipCost+p.Weights.Weight(weights.Feature{Group: skipGroup, Item: word}))
	}
	p.waiting, p.derivedLists = append(p.waiting[:0], waiting{}), p.derivedLists[:0]
	p.derivedKeys.Reset()
	p.matches, p.starts, p.firstMatch = p.matches[:0], p.starts[:0], p.firstMatch[:0]
	p.target.take(p.Target)
	for i := range s.Matches {
		m := &s.Matches[i]
		if !p.target.allows(m.Meaning) {
			continue
		}
		if n := len(p.starts); n == 0 || p.starts[n-1] != m.Start {
			p.starts, p.firstMatch = append(p.starts, m.Start), append(p.firstMatch, int32(len(p.matches)))
		}
		word := int32(m.End - 1)
		p.matches = append(p.matches, scoredMatch{m, head{m.predicate, word, p.open(m.Sense, word)}, m.Score(p.Weights, p.Share)})
	}
	p.starts, p.firstMatch = append(p.starts, len(s.Tokens)), append(p.firstMatch, int32(len(p.matches)))
	for _, c := range p.seen {
		p.rows[c.id] = 0
	}
	p.cells, p.seen, p.table = p.cells[:0], p.seen[:0], p.table[:0]
	p.spans = slices.Grow(p.spans[:0], p.spanCount())[:p.spanCount()]
}

func (p *Parser) spanCount() int { return len(p.starts) * (len(p.starts) - 1) / 2 }

func span(start, end int32) int32 { return end*(end-1)/2 + start }

// find returns the cell of a span with this category, or -1.
func (p *Parser) find(c *Category, span int32) int32 {
	if c.id >= len(p.rows) || p.rows[c.id] == 0 {
		return -1
	}
	return p.table[p.rows[c.id]-1+span] - 1
}

func (p *Parser) addCell(c *Category, start, end int32) int32 {
	i := int32(len(p.cells))
	p.cells = slices.Grow(p.cells, 1)[:i+1]
	added := &p.cells[i]
	*added = cell{category: c, start: start, end: end, best: math.Inf(-1), queue: added.queue[:0], items: added.items[:0]}
	if c == nil {
		return i
	}
	for c.id >= len(p.rows) {
		p.rows = append(p.rows, 0)
	}
	if p.rows[c.id] == 0 {
		p.rows[c.id], p.seen = int32(len(p.table))+1, append(p.seen, c)
		p.table = append(p.table, make([]int32, p.spanCount())...)
	}
	p.table[p.rows[c.id]-1+span(start, end)] = i + 1
	return i
}

// fill is the CKY pass. It keeps only each cell's best score and head.
func (p *Parser) fill(ctx context.Context) error {
	last := int32(len(p.starts) - 1)
	for width := int32(1); width <= last; width++ {
		for start := int32(0); start+width <= last; start++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			end, first := start+width, int32(len(p.cells))
			p.edges(start, end, nil, func(e edge, parent *Category) {
				score, h := p.estimate(&e)
				if p.improve(parent, start, end, score, h); parent.unraised != nil && e.kind != unary {
					p.improve(parent.unraised, start, end, score, h)
				}
			})
			p.spans[span(start, end)] = [2]int32{first, int32(len(p.cells))}
		}
	}
	return nil
}

func (p *Parser) improve(category *Category, start, end int32, score float64, h head) {
	i := p.find(category, span(start, end))
	if i < 0 {
		i = p.addCell(category, start, end)
	}
	if c := &p.cells[i]; score > c.best {
		c.best, c.head = score, h
	}
}

// estimate scores an edge over its children's best parses.
func (p *Parser) estimate(e *edge) (float64, head) {
	t := tally{weights: p.Weights}
	var left, right head
	if e.kind > lexical {
		t.score, left = p.cells[e.left].best, p.cells[e.left].head
	}
	if e.kind >= forward {
		t.score, right = t.score+p.cells[e.right].best, p.cells[e.right].head
	}
	h := p.combine(&t, e, left, right)
	return t.score, h
}

// edges visits the ways to build a span's cells, or only the one of category want.
func (p *Parser) edges(start, end int32, want *Category, visit func(edge, *Category)) {
	rules := p.lexicon.rules
	if want != nil && want.raised != nil {
		want, rules = want.raised, nil
	}
	for i := p.firstMatch[start]; i < p.firstMatch[start+1]; i++ {
		if m := &p.matches[i]; m.End <= p.starts[end] && (want == nil || want == m.Category) {
			visit(edge{lexical, i, end}, m.Category)
		}
	}
	for middle := start + 1; middle < end; middle++ {
		p.combinations(forward, span(start, middle), span(middle, end), want, visit)
		p.combinations(backward, span(middle, end), span(start, middle), want, visit)
	}
	for i, rule := range rules {
		if from := p.find(rule.From.unraised, span(start, end)); from >= 0 && (want == nil || want == rule.Category) {
			visit(edge{unary, from, int32(i)}, rule.Category)
		}
	}
}

// combinations visits the edges whose function lies in one span and whose argument lies in the other.
func (p *Parser) combinations(kind edgeKind, functions, arguments int32, want *Category, visit func(edge, *Category)) {
	slash := byte('/')
	if kind == backward {
		slash = '\\'
	}
	order := func(kind edgeKind, function, argument int32) edge {
		if slash == '/' {
			return edge{kind, function, argument}
		}
		return edge{kind, argument, function}
	}
	for f := p.spans[functions][0]; f < p.spans[functions][1]; f++ {
		c := p.cells[f].category
		if c.Slash != slash {
			continue
		}
		if a := p.find(c.Arg, arguments); a >= 0 && (want == nil || want == c.Result) {
			visit(order(kind, f, a), c.Result)
		}
		if !p.Composition || want != nil && (want.Slash != slash || want.Result != c.Result) {
			continue
		}
		for a := p.spans[arguments][0]; a < p.spans[arguments][1]; a++ {
			if inner := p.cells[a].category; inner.Slash == slash && inner.Result == c.Arg && (want == nil || want.Arg == inner.Arg) {
				e := order(kind+forwardComposed-forward, f, a)
				visit(e, p.composition(p.cells[e.left].category, p.cells[e.right].category).result)
			}
		}
	}
}

// census counts a target's constants and literals. A term with more of one cannot be part of it.
type census struct {
	counts, left []tallied
	active       bool
}

type tallied struct {
	term *logic.Term
	n    int
}

func findAtom(counts []tallied, t *logic.Term) int {
	return slices.IndexFunc(counts, func(c tallied) bool {
		return c.term.Const == t.Const && c.term.Text == t.Text && c.term.Number == t.Number
	})
}

// True is no atom: it vanishes from a conjunction.
func isAtom(t *logic.Term) bool {
	return t.Shape == logic.ShapeCall || t.Shape == logic.ShapeLiteral && t.Literal != logic.Bool
}

func (c *census) take(target *logic.Term) {
	if c.counts, c.active = c.counts[:0], target != nil; !c.active {
		return
	}
	target.Walk(func(t *logic.Term) bool {
		if i := findAtom(c.counts, t); isAtom(t) && i >= 0 {
			c.counts[i].n++
		} else if isAtom(t) {
			c.counts = append(c.counts, tallied{t, 1})
		}
		return true
	})
}

func (c *census) allows(part *logic.Term) bool {
	if !c.active {
		return true
	}
	c.left = append(c.left[:0], c.counts...)
	fits := true
	part.Walk(func(t *logic.Term) bool {
		if fits && isAtom(t) {
			i := findAtom(c.left, t)
			if fits = i >= 0 && c.left[i].n > 0; fits {
				c.left[i].n--
			}
		}
		return fits
	})
	return fits
}
