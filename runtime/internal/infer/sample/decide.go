package sample

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// This file makes the choices of a plain execution.

// decide gives an instance a value, and reports whether that is one to try.
func (p *plain) decide(instance int) (v int, tried bool) {
	m := p.m
	in := &m.Instances[instance]
	scores := m.Scores[in.First:][:in.Values]
	switch {
	case p.request.AgreeWithLabels && in.Label != vm.Open:
		v = int(in.Label)
		p.logWeight += scores[v]
	case isTied(in) && p.at == nil && !p.greedy && !math.IsInf(floats.Min(scores), -1):
		v = p.tilter.draw(m, instance, &p.random)
		p.turns = append(p.turns, turn{instance, v, len(scores)})
	default:
		v = p.take(instance, len(scores), m.Chances(in))
	}
	if math.IsInf(scores[v], -1) {
		return v, false
	}
	p.score += scores[v]
	if isTied(in) {
		p.scoreGlobals(instance, v != 0)
	}
	in.Fixed = int32(v)
	p.decided = append(p.decided, int32(instance))
	p.choices = append(p.choices, in.First+int32(v))
	return v, true
}

func (p *plain) choose(items []value.Word) value.Word {
	branch := p.take(fresh, len(items), nil)
	p.score -= math.Log(float64(len(items)))
	p.choices = append(p.choices, int32(-1-branch))
	return items[branch]
}

// take draws a branch. With no chances, all are as likely.
func (p *plain) take(instance, branches int, chances []float64) (branch int) {
	if p.at != nil {
		chances = p.at.Chances
	}
	switch {
	case chances == nil:
		branch = p.random.below(branches)
	case p.greedy:
		branch = floats.MaxIdx(chances)
	default:
		branch = p.random.pick(chances)
	}
	if p.at != nil {
		p.at = p.at.Next[branch]
	}
	p.turns = append(p.turns, turn{instance, branch, branches})
	return branch
}
