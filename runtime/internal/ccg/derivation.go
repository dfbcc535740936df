package ccg

import "math"

// Derivation is a parse tree. A leaf covers the words of its entry; the words
// that no leaf covers were skipped.
type Derivation struct {
	Start    int    `json:"start"`
	End      int    `json:"end"`
	Category string `json:"category"`
	Form     string `json:"form"`
	// Rule is "entry", "name", "unary", or a combinator: >, <, >B or <B.
	Rule     string        `json:"rule"`
	Children []*Derivation `json:"children,omitempty"`
}

var ruleNames = [...]string{
	lexical:          "entry",
	unary:            "unary",
	forward:          ">",
	backward:         "<",
	forwardComposed:  ">B",
	backwardComposed: "<B",
}

// Derivation returns the likeliest parse of one of the last sentence's forms.
func (p *Parser) Derivation(form Form) *Derivation { return p.derive(form.item) }

func (p *Parser) derive(i int32) *Derivation {
	it := &p.items[i]
	a := p.bestArc(it)
	e := &p.steps[a.step]
	if e.kind == rooted {
		return p.derive(a.children.left)
	}
	d := &Derivation{Category: p.nodes[it.cell].category.String(), Form: it.term.String(), Rule: ruleNames[e.kind]}
	if e.kind == lexical {
		m := p.matches[e.left]
		d.Start, d.End = m.Start, m.End
		if m.Mention {
			d.Rule = "name"
		}
		return d
	}
	for _, child := range []int32{a.children.left, a.children.right} {
		if child != 0 {
			d.Children = append(d.Children, p.derive(child))
		}
	}
	d.Start = d.Children[0].Start
	d.End = d.Children[len(d.Children)-1].End
	return d
}

// bestArc returns the top of an item's best parse. Arcs are listed newest first, and a tie goes to the oldest.
func (f *forest) bestArc(it *item) *arc {
	var best *arc
	bestScore := math.Inf(-1)
	for at := it.firstArc; at != 0; at = f.arcs[at].next {
		a := &f.arcs[at]
		score := a.score + f.items[a.children.left].best + f.items[a.children.right].best
		if score >= bestScore {
			best = a
			bestScore = score
		}
	}
	return best
}

// Leaves lists the entries of the parse, in order.
func (d *Derivation) Leaves() (leaves []*Derivation) {
	if len(d.Children) == 0 {
		return []*Derivation{d}
	}
	for _, child := range d.Children {
		leaves = append(leaves, child.Leaves()...)
	}
	return leaves
}
