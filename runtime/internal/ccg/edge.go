package ccg

import "github.com/p3-lang/p3/runtime/internal/weights"

// edge is one step of a parse: a way to make a cell from a match, or from one or two other cells.
// Edges are not stored. They are listed again for the few cells whose parses are wanted.
type edge struct {
	kind        edgeKind
	left, right int32
}

// edgeKind says what an edge's left and right are. From forward on, both are cells.
type edgeKind uint8

const (
	lexical          edgeKind = iota // left is a match, and right the end of the span
	rooted                           // left is a cell that is a whole parse
	unary                            // left is a cell, and right a rule
	forward                          // A/B B => A
	backward                         // B A\B => A
	forwardComposed                  // A/B B/C => A/C
	backwardComposed                 // B\C A\B => A\C
)

func (k edgeKind) isBinary() bool   { return k >= forward }
func (k edgeKind) isComposed() bool { return k >= forwardComposed }
func (k edgeKind) isBackward() bool { return k == backward || k == backwardComposed }

// children returns the n cells under an edge.
func (e *edge) children() (cells [2]int32, n int) {
	switch {
	case e.kind.isBinary():
		n = 2
	case e.kind != lexical:
		n = 1
	}
	return [2]int32{e.left, e.right}, n
}

// binaryEdge puts the cells of a function and its argument in the order of the sentence.
func binaryEdge(kind edgeKind, function, argument int32) edge {
	if kind.isBackward() {
		return edge{kind: kind, left: argument, right: function}
	}
	return edge{kind: kind, left: function, right: argument}
}

// edges visits the ways to build a span's cells, each with the category that it makes.
// If want is not nil, it visits only those that make want.
func (p *Parser) edges(start, end int32, want *Category, visit func(edge, *Category)) {
	rules := p.rules
	if want != nil && want.twinOf != nil {
		want = want.twinOf
		rules = nil
	}
	for i := p.firstMatch[start]; i < p.firstMatch[start+1]; i++ {
		m := &p.matches[i]
		if m.End <= p.starts[end] && (want == nil || want == m.Category) && p.maySkip(m.End, p.starts[end]) {
			visit(edge{kind: lexical, left: i, right: end}, m.Category)
		}
	}
	for middle := start + 1; middle < end; middle++ {
		left, right := span(start, middle), span(middle, end)
		p.binaryEdges('/', left, right, want, visit)
		p.binaryEdges('\\', right, left, want, visit)
	}
	if want == nil && p.spans[span(start, end)].first == int32(len(p.cells)) {
		return
	}
	// Rules come last, since they read this span's own cells.
	for i, rule := range rules {
		if want != nil && want != rule.Category {
			continue
		}
		input := rule.From
		if !rule.chains {
			input = input.unraised
		}
		if from := p.find(input, span(start, end)); from >= 0 {
			visit(edge{kind: unary, left: from, right: int32(i)}, rule.Category)
		}
	}
}

// binaryEdges visits the edges whose function has this slash and lies in one span, and whose
// argument lies in the other.
func (p *Parser) binaryEdges(slash byte, functions, arguments int32, want *Category, visit func(edge, *Category)) {
	applied, composed := forward, forwardComposed
	if slash == '\\' {
		applied, composed = backward, backwardComposed
	}
	for f := p.spans[functions].first; f < p.spans[functions].end; f++ {
		outer := p.cells[f].category
		if outer.Slash != slash {
			continue
		}
		argument := p.find(outer.Arg, arguments)
		if argument >= 0 && (want == nil || want == outer.Result) {
			visit(binaryEdge(applied, f, argument), outer.Result)
		}
		if !p.Composition {
			continue
		}
		if want != nil && (want.Slash != slash || want.Result != outer.Result) {
			continue
		}
		for a := p.spans[arguments].first; a < p.spans[arguments].end; a++ {
			inner := p.cells[a].category
			if inner.Slash == slash && inner.Result == outer.Arg && (want == nil || want.Arg == inner.Arg) {
				e := binaryEdge(composed, f, a)
				visit(e, p.composition(&e).result)
			}
		}
	}
}

// composition is what two categories compose into, with the feature for doing so.
type composition struct {
	result *Category
	name   *weights.Name
}

// categoryPair has the ids of two categories. It fits one word, which a map hashes fastest.
type categoryPair struct{ left, right int32 }

// composition describes a composed edge. The parser's own cache spares it the lexicon's lock.
func (p *Parser) composition(e *edge) composition {
	left, right := p.cells[e.left].category, p.cells[e.right].category
	key := categoryPair{left: int32(left.id), right: int32(right.id)}
	if known, ok := p.compositions[key]; ok {
		return known
	}
	outer, inner := left, right
	if e.kind.isBackward() {
		outer, inner = right, left
	}
	result := p.lexicon.categories.function(outer.Result, outer.Slash, inner.Arg)
	c := composition{result: result, name: combinatorName(left, right, result)}
	p.compositions[key] = c
	return c
}
