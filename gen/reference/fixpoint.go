package reference

// This file finds least fixed points the naive way. Every call that has been met is run again and again, on the
// values that the others have so far, until none changes.

import (
	"fmt"

	"github.com/p3-lang/p3/gen/ir"
)

// guess is a call, with its value so far. The zero val is both false and the empty set.
type guess struct {
	f     *ir.Func
	args  []val
	value val
}

// guesses holds the calls of one group of functions, in the order that they were met.
type guesses struct {
	ordered []*guess
	byKey   map[string]*guess
}

func callKey(f *ir.Func, args []val) string { return fmt.Sprintf("%p %v", f, args) }

func (g *guesses) find(f *ir.Func, args []val) *guess {
	key := callKey(f, args)
	if g.byKey[key] == nil {
		g.byKey[key] = &guess{f: f, args: args}
		g.ordered = append(g.ordered, g.byKey[key])
	}
	return g.byKey[key]
}

// fixedPoint gives a call's value so far if its group is being iterated, and otherwise iterates it.
func (in *interpreter) fixedPoint(f *ir.Func, args []val) val {
	if open := in.iterating[f.Leader]; open != nil {
		return open.find(f, args).value
	}
	in.iterated = true
	all := &guesses{byKey: map[string]*guess{}}
	in.iterating[f.Leader] = all
	defer delete(in.iterating, f.Leader)
	wanted := all.find(f, args)
	for changed := true; changed && !wanted.value.holds(); {
		changed = false
		for i := 0; i < len(all.ordered); i++ { // it grows on the way
			own := all.ordered[i]
			result := in.run(own.f, own.args)
			changed = changed || result.holds() != own.value.holds() || len(result.items) != len(own.value.items)
			own.value = result
		}
	}
	return wanted.value
}

// once runs a function that faults if it comes back to itself.
func (in *interpreter) once(f *ir.Func, args []val) val {
	key := callKey(f, args)
	require(!in.open[key])
	in.open[key] = true
	defer delete(in.open, key)
	return in.run(f, args)
}
