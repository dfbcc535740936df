package check

// This file lists what logical forms may use.

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// pendingEntry stands for a constant's entry into the machine, which is not known until lowering.
// It only has to differ from 0, which marks an enum's value.
const pendingEntry = 1

// makeSignature must follow findEffects, since each constant carries its function's effect.
func (c *checker) makeSignature() {
	consts := slices.Concat(c.globalConsts(), c.enumConsts())
	domains := map[string]*logic.Const{}
	for spelling, f := range c.Domains {
		domain := &logic.Const{Effect: f.Effect, Entry: pendingEntry}
		domains[spelling] = domain
		c.Consts[domain] = f
	}
	c.Runtime.Signature = logic.NewSignature(consts, domains)
}

// globalConsts makes a constant for each global that has kept its name, and records the function behind it.
func (c *checker) globalConsts() []*logic.Const {
	var consts []*logic.Const
	for _, g := range c.ordered {
		if c.globals[g.Name] != g {
			continue // a standard definition whose name the theory took
		}
		constant := &logic.Const{
			Name:     g.Name,
			Type:     g.ownType(),
			Arity:    len(g.ownParams()),
			Effect:   g.Effect,
			Family:   g.family,
			Helper:   g.helper,
			Identity: g.Pos.File.Standard && g.Name == "defined",
			Entry:    pendingEntry,
		}
		consts = append(consts, constant)
		c.Consts[constant] = g.Func
	}
	return consts
}

// enumConsts names each value of each enum. One whose name could mean something else is spelled type.value.
func (c *checker) enumConsts() []*logic.Const {
	var consts []*logic.Const
	for _, t := range c.Types {
		for ordinal, name := range t.Values {
			ambiguous := len(c.enumsWith[name]) > 1 || c.globals[name] != nil || slices.Contains(reserved, name)
			if ambiguous {
				name = t.Name + "." + name
			}
			consts = append(consts, &logic.Const{Name: name, Type: t, Ordinal: ordinal})
		}
	}
	return consts
}
