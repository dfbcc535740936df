package denote

import (
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Table numbers the distinct values of a question's forms, in the order that they first come.
// Most are never shown, so each stays a machine word until it is described.
type Table struct {
	machine *vm.Machine
	numbers value.Table
	entries []entry
	// items counts those in the large denotations.
	items int
	grouper
}

type entry struct {
	word value.Word
	typ  *logic.Type
	// datum is valid once described is set.
	datum     value.Datum
	described bool
}

// Len counts the denotations.
func (t *Table) Len() int { return len(t.entries) }

// Word returns a denotation as the machine has it.
func (t *Table) Word(denotation int) (value.Word, *logic.Type) {
	e := &t.entries[denotation]
	return e.word, e.typ
}

// Describe returns a denotation as a value that outlives the question.
func (t *Table) Describe(denotation int) value.Datum {
	e := &t.entries[denotation]
	if !e.described {
		e.datum = t.machine.Describe(e.word, e.typ)
		e.described = true
	}
	return e.datum
}

func (t *Table) reset() {
	t.numbers.Reset()
	t.entries = t.entries[:0]
	t.items = 0
}

// number tells equal words of different types apart.
func (t *Table) number(word value.Word, of *form.Compiled) int {
	denotation, added := t.numbers.Intern([]value.Word{value.Word(of.TypeName.Hash), word})
	if added {
		t.entries = append(t.entries, entry{word: word, typ: of.Program.Type})
	}
	return denotation
}

// smallItems is the size up to which denotations are bounded by their number alone.
const smallItems = 200

// reserve refuses values that would take too much memory to describe.
func (t *Table) reserve(outcomes []infer.Outcome, typ *logic.Type) error {
	total := t.items
	for _, outcome := range outcomes {
		items := t.machine.Weigh(outcome.Value, typ, limit.Items.Max)
		if items > smallItems {
			total += items
		}
		if total > limit.Items.Max {
			return limit.Items
		}
	}
	t.items = total
	return nil
}
