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

var ruleNames = [...]string{lexical: "entry", unary: "unary", forward: ">", backward: "<", forwardComposed: ">B", backwardComposed: "<B"}

// Derivation returns the likeliest parse of one of the last sentence's forms.
func (p *Parser) Derivation(form Form) *Derivation { return p.derive(form.item) }

func (p *Parser) derive(i int32) *Derivation {
	it := &p.items[i]
	var a *arc
	for at, best := it.arcs, math.Inf(-1); at != 0; at = p.arcs[at].next {
		next := &p.arcs[at]
		if score := next.score + p.items[next.children[0]].best + p.items[next.children[1]].best; score >= best {
			a, best = next, score
		}
	}
	if a.kind == rooted {
		return p.derive(a.children[0])
	}
	d := &Derivation{Category: p.cells[it.cell].category.String(), Form: it.term.String(), Rule: ruleNames[a.kind]}
	if a.kind == lexical {
		m := p.matches[a.left]
		if d.Start, d.End = m.Start, m.End; m.Mention {
			d.Rule = "name"
		}
		return d
	}
	for _, child := range a.children {
		if child != 0 {
			d.Children = append(d.Children, p.derive(child))
		}
	}
	d.Start, d.End = d.Children[0].Start, d.Children[len(d.Children)-1].End
	return d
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
