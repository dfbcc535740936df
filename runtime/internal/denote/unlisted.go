package denote

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// verdict is what the theory's test for unlisted entities said of one.
type verdict uint8

const (
	untested verdict = iota
	listed
	unlisted
)

// leaveOutUnlisted finds what each denotation becomes without the entities that answers do not list.
// It comes after scoring, so that denotation features see what they saw in training.
func (r *Runner) leaveOutUnlisted(d *Distribution) error {
	m := r.Denotations.machine
	if m.Theory.Language.Unlisted == "" {
		return nil
	}
	test := m.Theory.Signature.Lookup(m.Theory.Language.Unlisted)
	r.verdicts = reuse.Zeroed(r.verdicts, len(m.Env.Names))
	isUnlisted := func(entity value.Word) bool { return r.passes(test, entity) }
	m.BeginSearch()
	return m.Guard(func() {
		for i := range d.Forms {
			c := &d.Forms[i]
			for j, whole := range c.Denotations {
				word, typ := r.Denotations.Word(whole)
				kept := without(m, word, typ, isUnlisted)
				if kept != word {
					c.Denotations[j] = r.Denotations.number(kept, c.Form.Compiled)
					d.shortened = append(d.shortened, shortening{form: i, outcome: j, whole: whole})
				}
			}
		}
	})
}

// shortening is an outcome of a form that lost some entities. Whole is the denotation that it had.
type shortening struct{ form, outcome, whole int }

// passes runs a certain test, once for each entity.
func (r *Runner) passes(test *logic.Const, entity value.Word) bool {
	if r.verdicts[entity] == untested {
		m := r.Denotations.machine
		m.Stack = append(m.Stack[:0], vm.StateHalt)
		m.Call(value.Word(test.Entry), entity)
		m.Run()
		r.verdicts[entity] = listed
		if m.Result.Bool() {
			r.verdicts[entity] = unlisted
		}
	}
	return r.verdicts[entity] == unlisted
}

// without drops entities from a set or list of them, and makes a lone one None. Deeper down they stay, since a
// record or a path would be false with a part missing.
func without(m *vm.Machine, word value.Word, typ *logic.Type, drop func(value.Word) bool) value.Word {
	switch {
	case word == value.None:
	case typ.Is(logic.KindOptional):
		return without(m, word, typ.Elem, drop)
	case typ.Is(logic.KindEntity) && drop(word):
		return value.None
	case typ.IsCollection() && typ.Elem.Is(logic.KindEntity) && slices.ContainsFunc(m.Items(word), drop):
		return m.Tuple(slices.DeleteFunc(slices.Clone(m.Items(word)), drop)...)
	}
	return word
}

// gone marks the denotations that were shortened. It is nil if none was.
func (d *Distribution) gone() []bool {
	if len(d.shortened) == 0 {
		return nil
	}
	gone := make([]bool, d.Table.Len())
	for _, s := range d.shortened {
		gone[s.whole] = true
	}
	return gone
}

// noteUnlisted sets Unlisted.
func (d *Distribution) noteUnlisted() {
	if len(d.shortened) == 0 {
		return
	}
	likeliest := d.ranked[0]
	share := 0.0
	for _, s := range d.shortened {
		c := &d.Forms[s.form]
		if c.Denotations[s.outcome] == likeliest {
			share += c.Masses.Outcomes[s.outcome]
		}
	}
	d.Unlisted = share >= d.probabilities[likeliest]/2
}
