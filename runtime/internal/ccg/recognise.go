package ccg

import (
	"context"
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// recogniser is the CKY pass, which makes a sentence's chart. It sees categories, and no weights or forms.
type recogniser struct {
	chart
	pruner pruner
	*combiner
	sentence *Sentence
	composes bool

	// starts has the tokens at which some match begins, and then the sentence's end. A span runs from one
	// of them to another, so a word that can only be skipped adds nothing to the chart.
	starts []int
	// The matches that begin at starts[i] run from firstMatch[i] up to firstMatch[i+1].
	firstMatch []int32
	// skippable says, for a strict sentence, whether the tokens of each span may be skipped.
	skippable []bool

	spans []spanNodes
	// functions has the nodes with a slash, for each direction.
	functions [directions][]function
	// table finds a node by its category and span. It has a row for each category that this sentence
	// has met, and an entry is the node's index plus one, or 0 for none.
	table []int32
	// rows has, by a category's id, the offset of its row plus one, or 0 for none.
	rows []int32
	// met lists the categories that have rows.
	met []*Category
	// due has a bit for each rule whose input the present span has.
	due []uint64
}

// The directions in which a function looks for its argument.
const (
	rightward = iota
	leftward
	directions
)

// spanNodes are a span's nodes, which lie together because a span is finished before the next is begun.
// Its summaries rule out most pairs of spans at a glance.
type spanNodes struct {
	nodes     interval
	functions [directions]interval
	// offers sums up what can fill a function's argument: the nodes' categories, and by composition their results.
	// wants sums up the functions' arguments.
	offers, wants [directions]summary
}

// summary is a set of categories that may seem to have more than it has.
type summary [2]uint64

func (s *summary) add(c *Category)      { s[c.id>>6&1] |= 1 << (c.id & 63) }
func (s *summary) has(c *Category) bool { return s[c.id>>6&1]&(1<<(c.id&63)) != 0 }
func (s *summary) meets(t *summary) bool {
	return s[0]&t[0]|s[1]&t[1] != 0
}

// function is a node with a slash.
type function struct {
	node        int32
	result, arg *Category
}

// span numbers the pairs with start < end from 0.
func span(start, end int32) int32 { return end*(end-1)/2 + start }

// mostEdges bounds a chart's memory. Only a long question in which any word may be skipped has more.
var mostEdges = 1 << 19

// recognise makes the chart of a sentence, from the matches that the target allows.
func (r *recogniser) recognise(ctx context.Context, s *Sentence, target *atomBudget, composes bool) error {
	r.sentence = s
	r.composes = composes
	r.reset(target)
	for start, end := range r.eachSpan {
		if err := ctx.Err(); err != nil {
			return err
		}
		first := int32(len(r.nodes))
		r.listSpan(start, end)
		r.closeSpan(span(start, end), first)
		r.unlisted = r.unlisted || len(r.edges) > mostEdges
		if r.unlisted {
			r.edges = r.edges[:0]
		}
	}
	r.nodes = append(r.nodes, node{end: int32(len(r.starts) - 1)})
	if !r.unlisted {
		r.listRoot()
		r.pruner.prune(&r.chart)
	}
	return nil
}

// eachSpan yields the narrow spans first.
func (r *recogniser) eachSpan(yield func(start, end int32) bool) {
	last := int32(len(r.starts) - 1)
	for width := int32(1); width <= last; width++ {
		for start := int32(0); start+width <= last; start++ {
			if !yield(start, start+width) {
				return
			}
		}
	}
}

// relist gives an unlisted chart the edges of one node's span, in place of any others.
func (r *recogniser) relist(n node) {
	r.edges = r.edges[:0]
	if n.category == nil {
		r.listRoot()
	} else {
		r.listSpan(n.start, n.end)
	}
}

func (r *recogniser) reset(target *atomBudget) {
	for _, c := range r.met {
		r.rows[c.id] = 0
	}
	r.met = r.met[:0]
	r.table = r.table[:0]
	r.chart = chart{matches: r.matches[:0], nodes: r.nodes[:0], edges: r.edges[:0]}
	for direction := range directions {
		r.functions[direction] = r.functions[direction][:0]
	}
	r.due = reuse.Zeroed(r.due, len(r.rules)/64+1)
	r.findStarts(target)
	r.spans = reuse.Zeroed(r.spans, len(r.starts)*(len(r.starts)-1)/2)
	if r.sentence.Strict {
		r.findSkippable()
	}
}

// findStarts keeps the matches that the target allows, and notes where they start.
func (r *recogniser) findStarts(target *atomBudget) {
	r.starts = r.starts[:0]
	r.firstMatch = r.firstMatch[:0]
	for i := range r.sentence.Matches {
		m := &r.sentence.Matches[i]
		if target.active && !target.allows(m.meaning()) {
			continue
		}
		if len(r.starts) == 0 || r.starts[len(r.starts)-1] != m.Start {
			r.addStart(m.Start)
		}
		r.matches = append(r.matches, m)
	}
	r.addStart(len(r.sentence.Tokens))
}

func (r *recogniser) addStart(token int) {
	r.starts = append(r.starts, token)
	r.firstMatch = append(r.firstMatch, int32(len(r.matches)))
}

// maySkip reports whether a parse may skip all the tokens from start up to end.
func (r *recogniser) maySkip(start, end int) bool {
	return start == end || !r.sentence.Strict || r.skippable[span(int32(start), int32(end))]
}

// findSkippable marks each run of tokens that the sentence's skips cover exactly, end to end.
func (r *recogniser) findSkippable() {
	n := int32(len(r.sentence.Tokens))
	r.skippable = reuse.Zeroed(r.skippable, int(span(0, n+1)))
	for _, skip := range r.sentence.Skips { // in order of Start, so all that ends there is known
		for start := range skip.Start + 1 {
			if r.maySkip(start, skip.Start) {
				r.skippable[span(int32(start), int32(skip.End))] = true
			}
		}
	}
}

// listSpan adds the edges to a span's nodes, and the nodes that it lacks.
func (r *recogniser) listSpan(start, end int32) {
	first := len(r.edges)
	for i := r.firstMatch[start]; i < r.firstMatch[start+1]; i++ {
		m := r.matches[i]
		if m.End <= r.starts[end] && r.maySkip(m.End, r.starts[end]) {
			r.addEdge(edge{kind: lexical, left: i, right: int32(r.starts[end])}, m.Category, start, end)
		}
	}
	for middle := start + 1; middle < end; middle++ {
		left, right := &r.spans[span(start, middle)], &r.spans[span(middle, end)]
		if left.wants[rightward].meets(&right.offers[rightward]) {
			r.listBinary(rightward, start, middle, end)
		}
		if right.wants[leftward].meets(&left.offers[leftward]) {
			r.listBinary(leftward, start, middle, end)
		}
	}
	if len(r.edges) > first {
		r.listUnary(start, end)
	}
}

// listBinary adds the edges that join the spans on either side of middle, with a function in one direction.
func (r *recogniser) listBinary(direction int, start, middle, end int32) {
	applied, composed := forward, forwardComposed
	ofFunctions, ofArguments := span(start, middle), span(middle, end)
	if direction == leftward {
		applied, composed = backward, backwardComposed
		ofFunctions, ofArguments = ofArguments, ofFunctions
	}
	offers := &r.spans[ofArguments].offers[direction]
	inners := r.functionsOf(ofArguments, direction)
	for _, outer := range r.functionsOf(ofFunctions, direction) {
		if !offers.has(outer.arg) {
			continue
		}
		if argument := r.find(outer.arg, ofArguments); argument >= 0 {
			r.addEdge(binaryEdge(applied, outer.node, argument), outer.result, start, end)
		}
		if !r.composes {
			continue
		}
		for i := range inners {
			if inners[i].result == outer.arg {
				e := binaryEdge(composed, outer.node, inners[i].node)
				r.addEdge(e, r.composed(&r.chart, &e), start, end)
			}
		}
	}
}

func (r *recogniser) functionsOf(span int32, direction int) []function {
	own := r.spans[span].functions[direction]
	return r.functions[direction][own.first:own.end]
}

// listUnary adds the edges of the rules that are due, in order. One may make a later one due.
func (r *recogniser) listUnary(start, end int32) {
	for word := range r.due {
		for r.due[word] != 0 {
			bit := bits.TrailingZeros64(r.due[word])
			r.due[word] &^= 1 << bit
			i := 64*word + bit
			if rule := r.rules[i]; r.sentence.admitsRule(rule) {
				from := r.find(rule.input(), span(start, end))
				r.addEdge(edge{kind: unary, left: from, right: int32(i)}, rule.Category, start, end)
			}
		}
	}
}

// listRoot adds an edge from each whole parse. That is any span that reaches the end, if it may skip the words before.
func (r *recogniser) listRoot() {
	end := int32(len(r.starts) - 1)
	for start := range end {
		if !r.maySkip(0, r.starts[start]) {
			continue
		}
		own := r.spans[span(start, end)].nodes
		for child := own.first; child < own.end; child++ {
			if r.lexicon.isRoot(r.nodes[child].category) {
				e := edge{kind: rooted, left: child, right: int32(r.starts[start]), parent: r.root()}
				r.edges = append(r.edges, e)
			}
		}
	}
}

// addEdge adds an edge to a span's node of some category, and to its twin if no rule made the parse.
func (r *recogniser) addEdge(e edge, category *Category, start, end int32) {
	e.parent = r.find(category, span(start, end))
	if e.parent < 0 {
		e.parent = r.addNode(category, start, end)
		r.makeDue(category)
	} else if r.unlisted {
		r.makeDue(category) // when a span is listed again, none of its nodes is new
	}
	r.edges = append(r.edges, e)
	if category.unraised != nil && e.kind != unary {
		r.addEdge(e, category.unraised, start, end)
	}
}

func (r *recogniser) makeDue(input *Category) {
	if input.id < len(r.takers) {
		for _, rule := range r.takers[input.id] {
			r.due[rule/64] |= 1 << (rule % 64)
		}
	}
}

// find returns the node of a span with this category, or -1.
func (r *recogniser) find(c *Category, span int32) int32 {
	if c.id >= len(r.rows) || r.rows[c.id] == 0 {
		return -1
	}
	return r.table[r.rows[c.id]-1+span] - 1
}

func (r *recogniser) addNode(c *Category, start, end int32) int32 {
	r.nodes = append(r.nodes, node{category: c, start: start, end: end})
	row := r.row(c)
	r.table[row+span(start, end)] = int32(len(r.nodes))
	return int32(len(r.nodes) - 1)
}

// row returns the offset of a category's row in the table, and adds the row if it is new.
func (r *recogniser) row(c *Category) int32 {
	for c.id >= len(r.rows) {
		r.rows = append(r.rows, 0)
	}
	if r.rows[c.id] == 0 {
		offset := len(r.table)
		r.rows[c.id] = int32(offset) + 1
		r.met = append(r.met, c)
		r.table = slices.Grow(r.table, len(r.spans))[:offset+len(r.spans)]
		clear(r.table[offset:])
	}
	return r.rows[c.id] - 1
}

// closeSpan sums up a span, whose nodes are all those from first on.
func (r *recogniser) closeSpan(span, first int32) {
	s := &r.spans[span]
	s.nodes = interval{first: first, end: int32(len(r.nodes))}
	for direction := range directions {
		s.functions[direction].first = int32(len(r.functions[direction]))
	}
	for i := first; i < s.nodes.end; i++ {
		c := r.nodes[i].category
		s.offers[rightward].add(c)
		s.offers[leftward].add(c)
		if c.Slash == 0 {
			continue
		}
		direction := rightward
		if c.Slash == '\\' {
			direction = leftward
		}
		r.functions[direction] = append(r.functions[direction], function{node: i, result: c.Result, arg: c.Arg})
		s.wants[direction].add(c.Arg)
		if r.composes {
			s.offers[direction].add(c.Result)
		}
	}
	for direction := range directions {
		s.functions[direction].end = int32(len(r.functions[direction]))
	}
}
