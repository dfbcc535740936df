package denote

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// A margin must allow for values that no search has seen, so each template bounds what it could give one.

// mostBonus bounds the score that denotation features give any value of a form.
func (r *Runner) mostBonus(f *form.Compiled) (bonus float64) {
	for _, t := range r.model.Features.templates {
		bonus += t.most(r, f)
	}
	return bonus
}

func (t *sizeTemplate) most(r *Runner, f *form.Compiled) (most float64) {
	for _, size := range t.bins {
		feature := weights.Feature{Group: t.group, Item: f.TypeName, Key: weights.Bin(t.bins, size)}
		most = max(most, r.model.Weights.Weight(feature))
	}
	return most
}

func (t *countTemplate) most(r *Runner, f *form.Compiled) (most float64) {
	if f.Program.Type.Kind != logic.KindInt {
		return 0
	}
	for _, count := range t.bins {
		most = max(most, r.model.Weights.Weight(weights.Feature{Group: t.group, Item: weights.Bin(t.bins, count)}))
	}
	return most
}

func (t *symbolTemplate) most(r *Runner, f *form.Compiled) float64 {
	m := r.Denotations.machine
	element := elementType(f)
	var names []string
	switch {
	case element.Is(logic.KindEnum):
		names = element.ValueNames()
	case element.Is(logic.KindFunc):
		for _, c := range m.Theory.Signature.Consts {
			names = append(names, c.Name)
		}
	}
	best := bestOf{f: f}
	for _, name := range names {
		best.add(r.model.Weights.Weight(weights.Feature{Group: t.group, Item: m.Name(name)}))
	}
	return best.score
}

func (t *Pairing) most(r *Runner, f *form.Compiled) (most float64) {
	m := r.Denotations.machine
	for _, half := range f.Pairings {
		best := bestOf{f: f}
		if elementType(f).Is(logic.KindFunc) {
			for _, function := range t.Functions {
				best.add(r.model.Weights.Weight(weights.Feature{Group: t.group, Item: m.Name(function), Key: half}))
			}
		} else if slices.Contains(t.Functions, half.Text) {
			for entity := range m.Env.Names {
				best.add(r.model.Weights.Weight(t.Feature(half, m.Env, entity)))
			}
		}
		most += best.score
	}
	return most
}

// elementType is the type of a form's value, or of the items in it.
func elementType(f *form.Compiled) *logic.Type {
	if typ := f.Program.Type; typ.IsCollection() {
		return typ.Elem
	}
	return f.Program.Type
}

// bestOf finds the score of a form's best value, from those of the elements. A collection may hold all the good ones.
type bestOf struct {
	f     *form.Compiled
	score float64
}

func (b *bestOf) add(score float64) {
	if b.f.Program.Type.IsCollection() {
		b.score += max(score, 0)
	} else {
		b.score = max(b.score, score)
	}
}
