package lower

import (
	"maps"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
)

type varSet map[*ir.Var]bool

// liveness holds what is live at the head of each loop, and after it. A head's
// set only grows, so an inner loop that is visited again starts from its last answer.
type liveness struct {
	heads, exits map[*ir.Stmt]varSet
	order        map[*ir.Var]int
}

func findLive(f *Func) {
	l := liveness{map[*ir.Stmt]varSet{}, map[*ir.Stmt]varSet{}, map[*ir.Var]int{}}
	ir.WalkExprs(f.Body, func(e *ir.Expr) {
		if _, seen := l.order[e.Var]; e.Op == ir.Variable && !seen {
			l.order[e.Var], f.Locals = len(f.Locals), append(f.Locals, e.Var)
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
		case ir.Assign, ir.Suspend:
			if delete(live, s.Var); s.Kind == ir.Suspend {
				s.Live = slices.SortedFunc(maps.Keys(live), func(a, b *ir.Var) int { return l.order[a] - l.order[b] })
			}
		}
		for _, e := range []*ir.Expr{s.Expr, s.Key} {
			e.Walk(func(e *ir.Expr) {
				if e.Op == ir.Variable {
					live[e.Var] = true
				}
			})
		}
	}
	return live
}

func (l *liveness) loop(s *ir.Stmt, after varSet) varSet {
	if l.exits[s] = after; l.heads[s] == nil {
		l.heads[s] = varSet{}
	}
	head := l.heads[s]
	if s.Kind == ir.For {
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
