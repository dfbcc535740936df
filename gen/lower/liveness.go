package lower

import (
	"maps"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
)

// A variable is live at a point if some path from there reads it before writing it. Blocks are walked
// backward, and each loop is repeated until what is live at its head stops growing.

type varSet map[*ir.Var]bool

func (set varSet) addReads(e *ir.Expr) {
	e.Walk(func(part *ir.Expr) {
		if part.Op == ir.Variable {
			set[part.Var] = true
		}
	})
}

type liveness struct {
	// heads holds what is live at the head of each loop. It only grows, so an inner
	// loop that is visited again starts from its last answer.
	heads map[*ir.Stmt]varSet
	// exits holds what is live after each loop.
	exits map[*ir.Stmt]varSet
	// order numbers the variables by first use, so that the output does not depend on a map's order.
	order map[*ir.Var]int
}

// findLive fills in f.Locals, and the Live of each of its states.
func findLive(f *Func) {
	l := liveness{heads: map[*ir.Stmt]varSet{}, exits: map[*ir.Stmt]varSet{}, order: map[*ir.Var]int{}}
	ir.WalkExprs(f.Body, func(e *ir.Expr) {
		_, seen := l.order[e.Var]
		if e.Op == ir.Variable && !seen {
			l.order[e.Var] = len(f.Locals)
			f.Locals = append(f.Locals, e.Var)
		}
	})
	l.block(f.Body, varSet{})
}

// block returns what is live before a block, given what is live after it.
func (l *liveness) block(block []*ir.Stmt, after varSet) varSet {
	live := maps.Clone(after)
	for _, s := range slices.Backward(block) {
		switch s.Kind {
		case ir.Return, ir.Fail:
			clear(live)
		case ir.Break:
			live = maps.Clone(l.exits[s.Target])
		case ir.Continue:
			live = maps.Clone(l.heads[s.Target])
		case ir.Branch:
			otherwise := l.block(s.Else, live)
			live = l.block(s.Body, live)
			maps.Copy(live, otherwise)
		case ir.For, ir.Loop:
			live = l.loop(s, live)
		case ir.Assign:
			delete(live, s.Var)
		case ir.Suspend:
			delete(live, s.Var)
			s.Live = l.sorted(live)
		}
		live.addReads(s.Expr)
		live.addReads(s.Key)
	}
	return live
}

func (l *liveness) sorted(set varSet) []*ir.Var {
	return slices.SortedFunc(maps.Keys(set), func(a, b *ir.Var) int { return l.order[a] - l.order[b] })
}

// loop returns what is live before a loop, given what is live after it.
func (l *liveness) loop(s *ir.Stmt, after varSet) varSet {
	l.exits[s] = after
	if l.heads[s] == nil {
		l.heads[s] = varSet{}
	}
	head := l.heads[s]
	if s.Kind == ir.For { // it may end at its head, while a Loop ends only by a Break
		maps.Copy(head, after)
	}
	for size := -1; size != len(head); {
		size = len(head)
		before := l.block(s.Body, head)
		delete(before, s.Var)
		maps.Copy(head, before)
	}
	return maps.Clone(head)
}
