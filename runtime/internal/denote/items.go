package denote

import (
	"iter"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// A sampled set has thousands of values, all made of the same few items. So what is asked of a set is asked of each
// item once, and the sets themselves stay machine words.

// itemMemo remembers a result for each item of one type.
type itemMemo[T any] struct {
	machine *vm.Machine
	typ     *logic.Type
	find    func(item value.Datum) T
	results vm.Memo[T]
}

func (m *itemMemo[T]) reset(machine *vm.Machine, typ *logic.Type, find func(item value.Datum) T) {
	m.machine, m.typ, m.find = machine, typ, find
	m.results.Reset()
}

// isNumbered reports whether a type's words have small indexes, as those that an itemMemo takes must.
func isNumbered(t *logic.Type) bool {
	return t.Is(logic.KindEntity, logic.KindEnum, logic.KindFunc, logic.KindRecord)
}

func (m *itemMemo[T]) of(item value.Word) T {
	index := value.Word(item.Index())
	result, known := m.results.Get(index)
	if !known {
		result = m.find(m.machine.Describe(item, m.typ))
		m.results.Put(index, result)
	}
	return result
}

// Grouped is Likely for a reader to whom only some items of a set matter, and whether it is empty. Sets that agree in
// that come as one of them, with the sum of their probabilities.
func (d *Distribution) Grouped(matters func(item value.Datum) bool) iter.Seq2[value.Datum, float64] {
	return func(yield func(value.Datum, float64) bool) {
		for _, g := range d.Table.group(d.probabilities, matters) {
			if g.probability >= leastLikely && !yield(d.Table.Describe(g.member), g.probability) {
				return
			}
		}
	}
}

// A group is some denotations, of which member is the smallest.
type group struct {
	member, size int
	probability  float64
}

// grouper is the working space of Grouped.
type grouper struct {
	groups    []group
	keys      value.Table
	key       []value.Word
	mattering itemMemo[bool]
}

func (t *Table) group(probabilities []float64, matters func(item value.Datum) bool) []group {
	if len(probabilities) == 0 {
		return nil // there may be no table
	}
	t.groups = t.groups[:0]
	t.keys.Reset()
	t.mattering.typ = nil
	for denotation, probability := range probabilities {
		size := t.makeKey(denotation, matters)
		i, added := t.keys.Intern(t.key)
		if added {
			t.groups = append(t.groups, group{member: denotation, size: size})
		}
		g := &t.groups[i]
		g.probability += probability
		if size < g.size {
			g.member, g.size = denotation, size
		}
	}
	return t.groups
}

// makeKey tells a denotation's group: its type and the items that matter, or else its own number.
func (t *Table) makeKey(denotation int, matters func(item value.Datum) bool) (size int) {
	e := &t.entries[denotation]
	if !e.typ.Is(logic.KindSet) || !isNumbered(e.typ.Elem) || e.word == value.None || e.word == value.Empty {
		t.key = append(t.key[:0], value.None, value.Word(denotation))
		return 0
	}
	if t.mattering.typ != e.typ.Elem {
		t.mattering.reset(t.machine, e.typ.Elem, matters)
	}
	t.key = append(t.key[:0], t.numbers.At(denotation)[0])
	items := t.machine.Items(e.word)
	for _, item := range items {
		if t.mattering.of(item) {
			t.key = append(t.key, item)
		}
	}
	return len(items)
}
