package pal

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// chart runs inside-outside on one grammar. A leaf covers its word and the
// skipped words after it, and the root those before the first leaf, so each
// alignment has one tree. Scores are relative to skipping every word.
type chart struct {
	*grammar
	n               int
	inside, outside []float64
	// odds has each emission's probability over that of skipping the word.
	odds []float64
	skip []float64
}

func zeroed(buffer []float64, n int) []float64 {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// table returns a symbol's scores, indexed by start*(n+1) + end.
func (c *chart) table(scores []float64, symbol int32) []float64 {
	size := c.n * (c.n + 1)
	return scores[int(symbol)*size:][:size]
}

// load sets a grammar's leaf scores from the probability of each emission and of skipping each word.
func (c *chart) load(g *grammar, emission, skip func(int32) float64) {
	c.grammar, c.n = g, len(g.words)
	c.odds, c.skip = c.odds[:0], c.skip[:0]
	for i, word := range g.words {
		if c.skip = append(c.skip, skip(word)); g.isName(i) {
			c.skip[i] = skipName
		}
	}
	for i, e := range g.emissions {
		c.odds = append(c.odds, emission(e)/c.skip[i%c.n])
	}
}

// skipName is the fixed chance of skipping a word of a name, which has chance 1 as that name.
const skipName = 0.01

func (g *grammar) isName(position int) bool {
	return slices.ContainsFunc(slices.Concat(g.anchors...), func(span [2]int) bool { return span[0] <= position && position < span[1] })
}

// leaves visits the ways in which a symbol is a leaf: its words, their score, and the emission or -1.
func (c *chart) leaves(s *symbol, visit func(start, end int, score float64, emission int)) {
	if s.anchor > 0 {
		for _, span := range c.anchors[s.anchor-1] {
			visit(span[0], span[1], math.Pow(skipName, float64(span[0]-span[1])), -1)
		}
	}
	for i := 0; i < c.n && s.emissions >= 0; i++ {
		visit(i, i+1, s.kinds[emit]*c.odds[s.emissions+i], s.emissions+i)
	}
}

func (r *rule) children(kind int) (left, right int32) {
	if kind == forward {
		return r.function, r.argument
	}
	return r.argument, r.function
}

// fill computes inside scores, or with best the Viterbi scores, and returns the whole sentence's.
func (c *chart) fill(best bool) (total float64) {
	n, width := c.n, c.n+1
	c.inside = zeroed(c.inside, len(c.symbols)*n*width)
	join := func(a, b float64) float64 {
		if best {
			return max(a, b)
		}
		return a + b
	}
	for i := range c.symbols {
		s, parent := &c.symbols[i], c.table(c.inside, int32(i))
		c.leaves(s, func(start, end int, score float64, _ int) {
			for ; end <= n; end++ {
				parent[start*width+end] = join(parent[start*width+end], score)
			}
		})
		for r := range s.rules {
			for kind := forward; kind <= backward; kind++ {
				l, rt := s.rules[r].children(kind)
				left, right, weight := c.table(c.inside, l), c.table(c.inside, rt), s.kinds[kind]*s.rules[r].weights[kind]
				for middle := 1; middle < n; middle++ {
					ends := right[middle*width+middle+1 : (middle+1)*width]
					for start := 0; start < middle && ends[len(ends)-1] != 0; start++ {
						if factor := weight * left[start*width+middle]; factor != 0 {
							row := parent[start*width+middle+1:][:len(ends)]
							for j, score := range ends {
								row[j] = join(row[j], factor*score)
							}
						}
					}
				}
			}
		}
	}
	c.eachRoot(func(r root, start int) { total = join(total, r.weight*c.table(c.inside, r.symbol)[start*width+n]) })
	return total
}

func (c *chart) eachRoot(visit func(r root, start int)) {
	for _, r := range c.roots {
		for start := range c.n {
			visit(r, start)
		}
	}
}

// expect leaves the expected uses of each rule and emission in the grammar, and
// returns the sentence's log likelihood: 0 if it has no tree.
func (c *chart) expect() float64 {
	n, width, total := c.n, c.n+1, c.fill(false)
	c.outside, c.posterior = zeroed(c.outside, len(c.inside)), zeroed(c.posterior, len(c.emissions)+n)
	if total == 0 || math.IsInf(total, 1) {
		c.roots = nil
	}
	skipped, likelihood := c.posterior[len(c.emissions):], math.Log(total)
	c.eachRoot(func(r root, start int) { c.table(c.outside, r.symbol)[start*width+n] += r.weight / total })
	for i := len(c.symbols) - 1; i >= 0; i-- {
		s, outer := &c.symbols[i], c.table(c.outside, int32(i))
		s.used = [3]float64{}
		c.leaves(s, func(start, end int, score float64, emission int) {
			use := 0.0
			for _, weight := range outer[start*width+end : (start+1)*width] {
				use += weight * score
			}
			if emission >= 0 {
				c.posterior[emission], s.used[emit] = use, s.used[emit]+use
			}
			for position := start; position < end; position++ {
				skipped[position] -= use
			}
		})
		for r := range s.rules {
			for kind := forward; kind <= backward; kind++ {
				s.rules[r].used[kind] = c.pushDown(&s.rules[r], kind, s.kinds[kind]*s.rules[r].weights[kind], outer)
				s.used[kind] += s.rules[r].used[kind]
			}
		}
	}
	if c.roots == nil {
		return 0
	}
	for i := range skipped {
		if skipped[i], likelihood = max(1+skipped[i], 0), likelihood+math.Log(c.skip[i]); c.isName(i) {
			skipped[i] = 0
		}
	}
	return likelihood
}

// pushDown passes a parent's outside scores to a rule's children, and returns the rule's expected uses.
func (c *chart) pushDown(r *rule, kind int, weight float64, outer []float64) (uses float64) {
	n, width := c.n, c.n+1
	l, rt := r.children(kind)
	left, right, leftOut, rightOut := c.table(c.inside, l), c.table(c.inside, rt), c.table(c.outside, l), c.table(c.outside, rt)
	for middle := 1; middle < n; middle++ {
		ends := right[middle*width+middle+1 : (middle+1)*width]
		endsOut := rightOut[middle*width+middle+1:][:len(ends)]
		for start := 0; start < middle && ends[len(ends)-1] != 0; start++ {
			factor := weight * left[start*width+middle]
			if factor == 0 {
				continue
			}
			sum := 0.0
			for j, above := range outer[start*width+middle+1:][:len(ends)] {
				sum += above * ends[j]
				endsOut[j] += above * factor
			}
			leftOut[start*width+middle] += weight * sum
			uses += factor * sum
		}
	}
	return uses
}

// leaf is a word of the best tree, with the applications in which it is the function, outermost first.
type leaf struct {
	position int
	*piece
	result *logic.Type
	spine  []application
}

type application struct {
	kind     int
	argument *logic.Type
}

// bestLeaves reads the best tree.
func (c *chart) bestLeaves() (leaves []leaf) {
	best, width := c.fill(true), c.n+1
	c.eachRoot(func(r root, start int) {
		if best > 0 && r.weight*c.table(c.inside, r.symbol)[start*width+c.n] == best {
			best, leaves = 0, c.descend(r.symbol, start, c.n, leaf{result: c.symbols[r.symbol].typ})
		}
	})
	return leaves
}

func (c *chart) descend(symbol int32, start, end int, above leaf) (leaves []leaf) {
	s, width := &c.symbols[symbol], c.n+1
	score, isLeaf := c.table(c.inside, symbol)[start*width+end]*(1-1e-12), false
	c.leaves(s, func(from, to int, own float64, emission int) {
		if from == start && to <= end && own >= score && !isLeaf {
			if isLeaf = true; emission >= 0 {
				leaves = []leaf{{start, s.piece, above.result, above.spine}}
			}
		}
	})
	for i := 0; i < len(s.rules) && !isLeaf; i++ {
		r := &s.rules[i]
		for kind := forward; kind <= backward; kind++ {
			left, right := r.children(kind)
			for middle := start + 1; middle < end; middle++ {
				if s.kinds[kind]*r.weights[kind]*c.table(c.inside, left)[start*width+middle]*c.table(c.inside, right)[middle*width+end] < score {
					continue
				}
				argument := r.split.argument.typ
				sides := [2]leaf{{result: above.result, spine: append(slices.Clone(above.spine), application{kind, argument})}, {result: argument}}
				if kind == backward {
					slices.Reverse(sides[:])
				}
				return append(c.descend(left, start, middle, sides[0]), c.descend(right, middle, end, sides[1])...)
			}
		}
	}
	return leaves
}
