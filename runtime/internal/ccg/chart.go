package ccg

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// chart is all the ways to parse a sentence. It depends on no weights.
type chart struct {
	// matches are those that lexical edges refer to.
	matches []*Match
	// nodes has one for each span and category, and the root last.
	nodes []node
	// edges are in an order that has all the edges to a node before any that takes it as a child.
	edges []edge
	// unlisted says that the edges were too many to hold, so a span's are listed again whenever they are wanted.
	unlisted bool
}

// node is a span with a category.
type node struct {
	category   *Category // nil for the root
	start, end int32     // indexes in recogniser.starts
	// The edges to it lie among these.
	edges interval
}

// interval is the indexes from first up to end.
type interval struct{ first, end int32 }

func (ch *chart) root() int32 { return int32(len(ch.nodes) - 1) }

func (ch *chart) clone() *chart {
	return &chart{matches: slices.Clone(ch.matches), nodes: slices.Clone(ch.nodes), edges: slices.Clone(ch.edges)}
}

// pruner drops what no whole parse has. In a strict sentence, that is most of the chart.
type pruner struct {
	// These have each node's and each match's new index, or dropped.
	nodes, matches []int32
}

// Until they are numbered, the parts of a chart are marked with these.
const dropped, kept = 0, 1

// prune keeps the order of all that it keeps.
func (pr *pruner) prune(ch *chart) {
	pr.nodes = reuse.Zeroed(pr.nodes, len(ch.nodes))
	pr.matches = reuse.Zeroed(pr.matches, len(ch.matches))
	first := pr.keepEdges(ch)
	ch.nodes = renumber(ch.nodes, pr.nodes)
	ch.matches = renumber(ch.matches, pr.matches)
	edges := ch.edges[:0]
	for _, e := range ch.edges[first:] {
		e.parent = pr.nodes[e.parent]
		if e.kind == lexical {
			e.left = pr.matches[e.left]
		} else {
			e.left = pr.nodes[e.left]
		}
		if e.kind.isBinary() {
			e.right = pr.nodes[e.right]
		}
		own := &ch.nodes[e.parent].edges
		if own.end == 0 {
			own.first = int32(len(edges))
		}
		edges = append(edges, e)
		own.end = int32(len(edges))
	}
	ch.edges = edges
}

// keepEdges marks all that the root leads to. It moves those edges to the end, and returns where they start.
func (pr *pruner) keepEdges(ch *chart) (first int) {
	pr.nodes[ch.root()] = kept
	first = len(ch.edges)
	for i := len(ch.edges) - 1; i >= 0; i-- {
		e := &ch.edges[i]
		if pr.nodes[e.parent] == dropped {
			continue
		}
		if e.kind == lexical {
			pr.matches[e.left] = kept
		} else {
			pr.nodes[e.left] = kept
		}
		if e.kind.isBinary() {
			pr.nodes[e.right] = kept
		}
		first--
		ch.edges[first] = *e
	}
	return first
}

// renumber returns the parts that are marked as kept, and replaces each of their marks by its new index.
func renumber[T any](parts []T, marks []int32) []T {
	left := parts[:0]
	for i, mark := range marks {
		if mark == kept {
			marks[i] = int32(len(left))
			left = append(left, parts[i])
		}
	}
	return left
}
