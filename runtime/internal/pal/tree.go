package pal

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// leaf is a word of the best tree, with the piece that it stands for.
type leaf struct {
	position int
	*piece
	role
}

// role is what a node of a tree does there, which gives a leaf its category.
type role struct {
	// spine has the applications in which the node is the function, outermost first.
	spine []application
	// result is the type that they make.
	result *logic.Type
}

type application struct {
	kind     ruleKind
	argument *logic.Type
}

// bestLeaves reads the best tree. Names are left out, since they need no entries.
func (c *chart) bestLeaves() []leaf {
	best := c.fill(bestTree)
	for _, r := range c.roots {
		for start := range c.n {
			if best > 0 && r.weight*c.insideAt(r.symbol, start, c.n) == best {
				return c.descend(r.symbol, start, c.n, role{result: c.symbols[r.symbol].typ})
			}
		}
	}
	return nil
}

// descend returns the leaves of a symbol's best tree over a span. The chart keeps no back
// pointers, so it looks for the first leaf or rule that reaches the span's score.
func (c *chart) descend(symbol int32, start, end int, own role) []leaf {
	const rounding = 1e-12
	s := &c.symbols[symbol]
	enough := c.insideAt(symbol, start, end) * (1 - rounding)

	isLeaf := false
	c.leaves(s, func(from, to int, score float64, _ int) {
		if from == start && to <= end && score >= enough {
			isLeaf = true
		}
	})
	if isLeaf && s.named {
		return nil
	}
	if isLeaf {
		return []leaf{{position: start, piece: s.piece, role: own}}
	}

	for i := range s.rules {
		r := &s.rules[i]
		for kind := forward; kind <= backward; kind++ {
			left, right := r.children(kind)
			for middle := start + 1; middle < end; middle++ {
				score := s.weight(r, kind) * c.insideAt(left, start, middle) * c.insideAt(right, middle, end)
				if score < enough {
					continue
				}
				leftRole, rightRole := own.children(r, kind)
				return append(c.descend(left, start, middle, leftRole), c.descend(right, middle, end, rightRole)...)
			}
		}
	}
	return nil
}

// children returns the roles under a rule. The function carries on its parent's spine, and the
// argument starts one of its own.
func (parent role) children(r *rule, kind ruleKind) (left, right role) {
	argument := role{result: r.split.argument.typ}
	function := role{
		spine:  append(slices.Clone(parent.spine), application{kind: kind, argument: argument.result}),
		result: parent.result,
	}
	if kind == forward {
		return function, argument
	}
	return argument, function
}
