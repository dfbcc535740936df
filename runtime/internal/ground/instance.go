package ground

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Instance is a remembered choice: a predicate with its arguments, or which entity a name means. Its slices have an
// item per value, and are the machine's own, so they last only until another instance is first read.
type Instance struct {
	machine *vm.Machine
	number  int
}

// Len counts the instances that have been read since the environment was opened.
func (g *Grounding) Len() int { return len(g.Machine.Instances) }

// Instance returns the instance with a number below Len.
func (g *Grounding) Instance(number int) Instance {
	return Instance{machine: g.Machine, number: number}
}

// record is looked up each time, since the machine's list moves as it grows.
func (in Instance) record() *vm.Instance { return &in.machine.Instances[in.number] }

// own is the instance's part of a table that has an item per value.
func (in Instance) own(table []float64) []float64 {
	record := in.record()
	return table[record.First : record.First+record.Values]
}

// IsPredicate is false for a name, and for an instance that stands for all that are absent or known to be false.
func (in Instance) IsPredicate() bool { return in.record().Group != nil }

// Scores are the values' log weights.
func (in Instance) Scores() []float64 { return in.own(in.machine.Scores) }

// Chances are the values' probabilities, on the instance's own features.
func (in Instance) Chances() []float64 { return in.machine.Chances(in.record()) }

// Counts are the masses that have been pushed back to the values. The caller may add to them.
func (in Instance) Counts() []float64 { return in.own(in.machine.Counts) }

// Fixed returns the value that the instance has in every execution, if there is one.
func (in Instance) Fixed() (v int, ok bool) {
	fixed := in.record().Fixed
	return int(fixed), fixed != vm.Open
}

// Given reports whether its probabilities start from those that the theory gives.
func (in Instance) Given() bool { return in.record().Given }

// Label returns the value that the environment's labels give it, if they may be seen and have one.
func (in Instance) Label() (v int, ok bool) {
	label := in.record().Label
	return int(label), label != vm.Open
}

// Meaning is the word for value v.
func (in Instance) Meaning(v int) value.Word { return in.machine.Meaning(in.record(), v) }

// TopClass is the likeliest value of a pick-one predicate that is not None, if it has any such.
func (in Instance) TopClass() (top int) {
	for v, chance := range in.Chances() {
		if in.Meaning(v) != value.None && (in.Meaning(top) == value.None || chance > in.Chances()[top]) {
			top = v
		}
	}
	return top
}

// Fact names the instance with value v.
func (in Instance) Fact(v int) vm.Fact { return in.machine.Fact(in.number, v) }

// Features lists what counts for value v. For a bool that is false, it is what counts against.
func (in Instance) Features(v int) weights.Gradient { return in.machine.Features(in.number, v) }

// Countable reports whether a relation's arguments can be enumerated.
func Countable(relation world.Relation) bool {
	for _, arg := range relation.Args {
		if !arg.Type.Is(logic.KindEntity, logic.KindBool, logic.KindEnum) {
			return false
		}
	}
	return true
}

// EachInstance visits the instances of a countable predicate, or of one word of a family. If there are more than most,
// it visits about that many, at even steps. An error is a fault in one of their features.
func (g *Grounding) EachInstance(predicate int, word string, most int, visit func(Instance)) error {
	m := g.Machine
	relation := m.Theory.Schema.Predicates[predicate]
	total := 1
	for _, arg := range relation.Args {
		total = min(total*m.DomainSize(arg.Type), math.MaxInt32)
	}
	step := total/most | 1 // odd, so that it does not always meet the same value of a bool
	return m.Guard(func() {
		var key []value.Word
		for n := 0; n < total; n += step {
			key = key[:0]
			if relation.Family {
				key = append(key, m.String(word))
			}
			key = g.appendArgs(key, relation.Args, n)
			visit(g.Instance(m.Instance(value.Word(predicate), key...)))
		}
	})
}

// appendArgs appends the nth tuple of arguments, counting with the first argument fastest.
func (g *Grounding) appendArgs(key []value.Word, params []logic.Field, n int) []value.Word {
	m := g.Machine
	for _, param := range params {
		size := m.DomainSize(param.Type)
		arg := value.Word(n % size)
		if param.Type.Kind == logic.KindEntity {
			arg = m.Items(m.Env.Entities)[arg]
		}
		key = append(key, arg)
		n /= size
	}
	return key
}
