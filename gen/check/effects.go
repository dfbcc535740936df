package check

// This file finds what each function can do besides return a value, which decides how it is compiled.

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/recursion"
	"github.com/p3-lang/p3/runtime/logic"
)

// findEffects sets Effect, Resumable, Recursive and Reentry on every function.
// It visits callees before their callers, and repeats a group of recursive functions until none changes.
func (c *checker) findEffects() {
	faulty := c.diags.Failed() // faulty code has lost some of its calls and types
	for _, group := range c.callGroups() {
		recursive := len(group) > 1 || namesItself(group[0])
		for _, f := range group {
			f.Recursive = recursive
		}
		for {
			changed := absorbEffects(group)
			if !changed || !recursive {
				break
			}
		}
		if recursive && !faulty {
			recursion.Classify(group, c.diags)
		}
	}
}

// callGroups returns the strongly connected components of the call graph, callees first.
// To name a function as a value counts as a call: its effect is charged to whoever can pass it on.
func (c *checker) callGroups() [][]*ir.Func {
	calls := simple.NewDirectedGraph()
	nodes := map[*ir.Func]simple.Node{}
	for i, f := range c.Funcs {
		nodes[f] = simple.Node(i)
		calls.AddNode(nodes[f])
	}
	for _, f := range c.Funcs {
		ir.WalkExprs(f.Body, func(e *ir.Expr) {
			// A simple graph allows no edge from a node to itself.
			if e.Func != nil && e.Func != f {
				calls.SetEdge(calls.NewEdge(nodes[f], nodes[e.Func]))
			}
		})
	}
	var groups [][]*ir.Func
	for _, component := range topo.TarjanSCC(calls) {
		// The order shows in errors and in generated code, so it must not be that of the graph's maps.
		slices.SortFunc(component, func(a, b graph.Node) int { return cmp.Compare(a.ID(), b.ID()) })
		var group []*ir.Func
		for _, node := range component {
			group = append(group, c.Funcs[node.ID()])
		}
		groups = append(groups, group)
	}
	return groups
}

// namesItself reports whether f calls itself directly, or uses itself as a value.
func namesItself(f *ir.Func) bool {
	found := false
	ir.WalkExprs(f.Body, func(e *ir.Expr) { found = found || e.Func == f })
	return found
}

// absorbEffects gives each function the effects of what its body does and calls, as far as those are known.
// It reports whether any gained one.
func absorbEffects(group []*ir.Func) (changed bool) {
	for _, f := range group {
		effect := f.Effect
		resumable := f.Resumable
		if ir.Holds(f.Body, func(s *ir.Stmt) bool { return s.Kind == ir.Fail }) {
			effect |= logic.Fails
			resumable = true
		}
		ir.WalkExprs(f.Body, func(e *ir.Expr) {
			effect |= e.Effect()
			resumable = resumable || e.Suspends()
		})
		changed = changed || effect != f.Effect || resumable != f.Resumable
		f.Effect = effect
		f.Resumable = resumable
	}
	return changed
}

// checkPurity refuses any effect in a function that runs outside an execution, where nothing can fork or fail.
func (c *checker) checkPurity() {
	for _, f := range c.Funcs {
		if !f.Pure {
			continue
		}
		// With no effect, even a function value that it applies runs to its end at once.
		f.Resumable = false
		ir.WalkExprs(f.Body, func(e *ir.Expr) {
			if e.Effect() != 0 {
				c.diags.Errorf(e.Pos, "this can make a choice or fail, but %s may use only what is certain", f.Origin)
			}
		})
	}
}
