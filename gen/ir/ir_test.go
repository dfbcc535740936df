package ir

import (
	"testing"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/logic"
)

func TestEnds(t *testing.T) {
	returns := []*Stmt{{Kind: Return}}
	broken := &Stmt{Kind: Loop}
	broken.Body = []*Stmt{{Kind: Branch, Body: []*Stmt{{Kind: Break, Target: broken}}}}
	inner := &Stmt{Kind: Loop}
	inner.Body = []*Stmt{{Kind: Break, Target: inner}}
	for name, c := range map[string]struct {
		stmt *Stmt
		want bool
	}{
		"both arms return":        {&Stmt{Kind: Branch, Body: returns, Else: returns}, true},
		"one arm returns":         {&Stmt{Kind: Branch, Body: returns}, false},
		"a for may have no items": {&Stmt{Kind: For, Body: returns}, false},
		"a loop is left":          {broken, false},
		"only an inner one is":    {&Stmt{Kind: Loop, Body: []*Stmt{inner}}, true},
	} {
		if got := Ends([]*Stmt{c.stmt}); got != c.want {
			t.Errorf("%s: Ends is %t", name, got)
		}
	}
}

func TestEffects(t *testing.T) {
	var at diag.Pos
	nothing := New(Choose, logic.Bool, at, New(Tuple, logic.List(logic.Bool), at))
	if nothing.Effect() != logic.Fails {
		t.Errorf("a choice among nothing has the effect %v", nothing.Effect())
	}
	negated := New(Not, logic.Bool, at, New(Read, logic.Bool, at))
	if negated.Suspends() || negated.Effect() != 0 || !negated.Uncertain() {
		t.Error("only Uncertain should look at an operand")
	}
	if !Use(&Var{Type: logic.Func(logic.Entity, logic.Bool)}).Uncertain() || Use(&Var{Type: logic.Int}).Uncertain() {
		t.Error("a variable is uncertain if, and only if, it may hold a function")
	}
}
