package pal

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// chart runs inside-outside on one grammar. A leaf covers its word and the
// skipped words after it, and the root those before the first leaf, so each
// alignment has one tree. Scores are relative to skipping every word, so a
// skipped word multiplies in nothing.
type chart struct {
	*grammar
	n int // the number of words
	// inside and outside have a table for each symbol.
	inside, outside []float64
	// skip has the probability of skipping each word.
	skip []float64
	// odds has each emission's probability over that of skipping its word.
	odds []float64
}

// skipName is the fixed chance of skipping a word of a name, which has chance 1 as that name.
const skipName = 0.01

// table returns a symbol's scores for every span.
func (c *chart) table(scores []float64, symbol int32) []float64 {
	size := c.n * (c.n + 1)
	return scores[int(symbol)*size:][:size]
}

// at is a span's index in a table. The spans with one start lie together.
func (c *chart) at(start, end int) int { return start*(c.n+1) + end }

// row returns the scores of the spans from start to each end from firstEnd on.
func (c *chart) row(table []float64, start, firstEnd int) []float64 {
	return table[c.at(start, firstEnd) : c.at(start, c.n)+1]
}

func (c *chart) insideAt(symbol int32, start, end int) float64 {
	return c.table(c.inside, symbol)[c.at(start, end)]
}

// load sets a grammar's leaf scores from the chance of each emission. skips has the emission that skips each word.
func (c *chart) load(g *grammar, chances []float64, skips []int32) {
	c.grammar = g
	c.n = len(g.words)
	c.skip = c.skip[:0]
	for position, word := range g.words {
		chance := chances[skips[word]]
		if g.isName(position) {
			chance = skipName
		}
		c.skip = append(c.skip, chance)
	}
	c.odds = c.odds[:0]
	for row := range slices.Chunk(g.emissions, c.n) {
		for position, e := range row {
			c.odds = append(c.odds, chances[e]/c.skip[position])
		}
	}
}

// leaves visits the ways in which a symbol is a leaf: its words, their score, and the index
// in the grammar's emissions, which is none for a name.
func (c *chart) leaves(s *symbol, visit func(start, end int, score float64, emission int)) {
	if s.named && isPlaceholder(s.term) {
		for _, name := range c.anchors[s.term.Const.Ordinal] {
			length := name.end - name.start
			visit(name.start, name.end, math.Pow(skipName, float64(-length)), none)
		}
	}
	if s.emits() {
		for position := range c.n {
			emission := s.firstEmission + position
			visit(position, position+1, s.weights[emit]*c.odds[emission], emission)
		}
	}
}

// eachRoot visits each root with each position at which its first leaf may lie.
func (c *chart) eachRoot(visit func(r root, start int)) {
	for _, r := range c.roots {
		for start := range c.n {
			visit(r, start)
		}
	}
}

// scoring says what a chart's score stands for.
type scoring bool

const (
	allTrees scoring = false // the total weight of a span's trees
	bestTree scoring = true  // the weight of its best one
)

// join combines the scores of two alternatives.
func (mode scoring) join(a, b float64) float64 {
	if mode == bestTree {
		return max(a, b)
	}
	return a + b
}

// fill computes the inside scores, and returns the whole sentence's.
func (c *chart) fill(mode scoring) (total float64) {
	c.inside = reuse.Zeroed(c.inside, len(c.symbols)*c.n*(c.n+1))
	for i := range c.symbols {
		s := &c.symbols[i]
		parent := c.table(c.inside, int32(i))
		c.leaves(s, func(start, end int, score float64, _ int) {
			row := c.row(parent, start, end)
			for j := range row {
				row[j] = mode.join(row[j], score)
			}
		})
		for j := range s.rules {
			r := &s.rules[j]
			for kind := forward; kind <= backward; kind++ {
				c.pullUp(r, kind, s.weight(r, kind), parent, mode)
			}
		}
	}
	c.eachRoot(func(r root, start int) {
		total = mode.join(total, r.weight*c.insideAt(r.symbol, start, c.n))
	})
	return total
}

// pullUp joins into a parent's inside scores those of the trees that begin with one rule.
func (c *chart) pullUp(r *rule, kind ruleKind, weight float64, parent []float64, mode scoring) {
	leftSymbol, rightSymbol := r.children(kind)
	left, right := c.table(c.inside, leftSymbol), c.table(c.inside, rightSymbol)
	for middle := 1; middle < c.n; middle++ {
		rights := c.row(right, middle, middle+1)
		if isEmptyRow(rights) {
			continue
		}
		for start := range middle {
			factor := weight * left[c.at(start, middle)]
			if factor == 0 {
				continue
			}
			row := parent[c.at(start, middle+1):][:len(rights)]
			for j, score := range rights {
				row[j] = mode.join(row[j], factor*score)
			}
		}
	}
}

// isEmptyRow reports whether a row of inside scores is all zero. Its last span tells, since any
// tree can skip its way to the end.
func isEmptyRow(row []float64) bool { return row[len(row)-1] == 0 }

// expect leaves the expected uses of each rule and emission in the grammar, and
// returns the sentence's log likelihood: 0 if it has no tree.
func (c *chart) expect() float64 {
	total := c.fill(allTrees)
	if total == 0 || math.IsInf(total, 1) {
		c.roots = nil // the example drops out for good
	}
	c.outside = reuse.Zeroed(c.outside, len(c.inside))
	c.posterior = reuse.Zeroed(c.posterior, len(c.emissions)+c.n)
	c.eachRoot(func(r root, start int) {
		c.table(c.outside, r.symbol)[c.at(start, c.n)] += r.weight / total
	})
	// The last row of the posterior first counts the chance that a leaf takes each word.
	skipped := c.posterior[len(c.emissions):]
	for i := range slices.Backward(c.symbols) {
		c.countUses(int32(i), skipped)
	}
	if c.roots == nil {
		return 0
	}
	likelihood := math.Log(total)
	for position, taken := range skipped {
		likelihood += math.Log(c.skip[position])
		skipped[position] = max(1-taken, 0)
		if c.isName(position) {
			skipped[position] = 0 // the chance of that is not learned
		}
	}
	return likelihood
}

// countUses finds the expected uses of a symbol's leaves and rules, once its outside scores are
// complete. It adds the leaves' uses to taken, by position.
func (c *chart) countUses(symbol int32, taken []float64) {
	s := &c.symbols[symbol]
	outer := c.table(c.outside, symbol)
	s.used = byKind{}
	c.leaves(s, func(start, end int, score float64, emission int) {
		use := 0.0
		for _, above := range c.row(outer, start, end) {
			use += above * score
		}
		if emission != none {
			c.posterior[emission] = use
			s.used[emit] += use
		}
		for position := start; position < end; position++ {
			taken[position] += use
		}
	})
	for i := range s.rules {
		r := &s.rules[i]
		for kind := forward; kind <= backward; kind++ {
			r.used[kind] = c.pushDown(r, kind, s.weight(r, kind), outer)
			s.used[kind] += r.used[kind]
		}
	}
}

// pushDown passes a parent's outside scores to a rule's children, and returns the rule's expected uses.
func (c *chart) pushDown(r *rule, kind ruleKind, weight float64, outer []float64) (uses float64) {
	leftSymbol, rightSymbol := r.children(kind)
	left, right := c.table(c.inside, leftSymbol), c.table(c.inside, rightSymbol)
	leftOutside, rightOutside := c.table(c.outside, leftSymbol), c.table(c.outside, rightSymbol)
	for middle := 1; middle < c.n; middle++ {
		rights := c.row(right, middle, middle+1)
		if isEmptyRow(rights) {
			continue
		}
		rightsOutside := rightOutside[c.at(middle, middle+1):][:len(rights)]
		for start := range middle {
			factor := weight * left[c.at(start, middle)]
			if factor == 0 {
				continue
			}
			sum := 0.0
			for j, above := range outer[c.at(start, middle+1):][:len(rights)] {
				sum += above * rights[j]
				rightsOutside[j] += above * factor
			}
			leftOutside[c.at(start, middle)] += weight * sum
			uses += factor * sum
		}
	}
	return uses
}
