package vm

import (
	"math/bits"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// Open stands for no value in an Instance.
const Open = -1

// Instance is a remembered choice: a predicate with its arguments, or which entity a name refers to.
type Instance struct {
	// Group is nil for an instance of no predicate.
	Group *Group
	// First places the instance's Values values in Scores and Counts.
	First, Values int32
	// Fixed is the value in every execution, and Label the one that the oracle wants.
	Fixed, Label int32
	// Agreed is the value in all the executions that are left of the search that is running.
	Agreed int32
	// Bit places it in a Memory for the present search, under Mask.
	Bit  int32
	Mask uint64
	// Given says that its scores start from probabilities that the theory gives.
	Given bool

	// args is the end of its key, if it has a Group.
	args []Word
	// meanings lists what its values stand for, if it has no Group or picks one of its own classes.
	meanings Word
	// offered places those classes in the machine's offers.
	offered int
	// dropped is the probability of the values that are too unlikely to try.
	dropped float64
	// search is the number of the last search that read it.
	search int
	// scored says that its scores come from features.
	scored bool
}

// instances holds all that one question has touched.
type instances struct {
	Instances []Instance
	// Scores holds each value's log weight; a value that is not tried has -Inf.
	Scores []float64
	// Counts gathers each value's coefficient in a gradient.
	Counts []float64
	// SetAside bounds the probability that this search set aside as all but impossible, and Dropped that which
	// any search since Open did.
	SetAside, Dropped float64
	// Settled lists the instances with a Fixed value that this search has read.
	Settled []int

	// keys numbers the instances. A key is a predicate, a family's word, and the arguments.
	keys value.Table
	// index spares a small environment's instances the hashing. It holds their numbers plus one.
	index   []int32
	chances []float64
	offers  []offer
	search  int
	// skipsKnown is set if what is known needs no features, and what is known to be false no instance of its own.
	skipsKnown bool
	pending    Pending
	slopes     Slopes

	groupKeys value.Table
	groups    []*Group
	layouts   []layout
	vectors   []boundVector
}

// These begin the keys of instances that belong to no predicate.
const (
	// nameInstance chooses among the entities that have a name.
	nameInstance = -1
	// falseInstance stands for every bool that is absent, or that a large environment knows to be false.
	falseInstance = -2
	// noneInstance stands for every other that is absent.
	noneInstance = -3
)

// smallEnvironment is the most entities for which a table over all pairs is worth its memory.
const smallEnvironment = 64

func (m *Machine) isLarge() bool { return len(m.Env.IDs) > smallEnvironment }

func (m *Machine) resetInstances() {
	m.skipsKnown = m.maySkipKnown()
	if !m.isLarge() {
		entities := len(m.Env.IDs)
		m.index = reuse.Zeroed(m.index, len(m.Theory.Predicates)*entities*entities)
	}
	m.keys.Reset()
	m.groupKeys.Reset()
	m.Instances = m.Instances[:0]
	m.Scores = m.Scores[:0]
	m.Counts = m.Counts[:0]
	m.chances = m.chances[:0]
	m.offers = m.offers[:0]
	m.vectors = nil
	m.Dropped = 0
}

// Instance returns the number of a predicate's instance, scoring it if it is new. A family's key starts with its word.
func (m *Machine) Instance(predicate Word, key ...Word) int {
	return m.Code.Instance(int(predicate), key)
}

// Find returns the number of an instance. A new one is instead returned as pending, for generated code to score.
func (m *Machine) Find(predicate int, key ...Word) (instance int, pending *Pending) {
	p := &m.pending
	p.key = append(append(p.key[:0], Word(predicate)), key...)
	p.indexEntry = nil
	if m.skipsKnown && m.knownFalse(p.key) {
		p.key = append(p.key[:0], falseInstance)
		return m.findPlain(), nil
	}
	instance = m.keys.Find(p.key)
	if instance >= 0 {
		return instance, nil
	}
	p.begin(m)
	if m.skipsKnown && p.isKnown() && !p.group.isOpen {
		// The features of what is known serve only explanations, and may take time for each entity.
		return p.addUnscored(), nil
	}
	return 0, p
}

// FindSingle is Find for a predicate of one entity.
func (m *Machine) FindSingle(predicate int, x Word) (instance int, pending *Pending) {
	return m.findIndexed(predicate, x, 0, 1)
}

// FindPair is Find for a predicate of two entities.
func (m *Machine) FindPair(predicate int, x, y Word) (instance int, pending *Pending) {
	return m.findIndexed(predicate, x, y, 2)
}

func (m *Machine) findIndexed(predicate int, x, y Word, arity int) (instance int, pending *Pending) {
	if m.isLarge() {
		return m.Find(predicate, []Word{x, y}[:arity]...)
	}
	entities := len(m.Env.IDs)
	entry := &m.index[(predicate*entities+int(y))*entities+int(x)]
	if *entry != 0 {
		return int(*entry - 1), nil
	}
	instance, pending = m.Find(predicate, []Word{x, y}[:arity]...)
	m.pending.indexEntry = entry
	if pending == nil {
		*entry = int32(instance + 1)
	}
	return instance, pending
}

// Reference is the instance that chooses among the entities called name.
func (m *Machine) Reference(name Word) int {
	m.pending.key = append(m.pending.key[:0], nameInstance, name)
	return m.findPlain()
}

// findPlain finds or adds the pending instance, which has no predicate and so no features.
func (m *Machine) findPlain() int {
	key := m.pending.key
	instance := m.keys.Find(key)
	if instance >= 0 {
		return instance
	}
	meanings := []Word{value.False}
	switch key[0] {
	case nameInstance:
		meanings = m.Env.Called(m.Text(key[1]))
	case noneInstance:
		meanings[0] = value.None
	}
	in := m.add(key, len(meanings))
	in.meanings = m.Tuple(meanings...)
	if in.Values > 0 {
		m.normalise(in)
	}
	if in.Values == 1 {
		in.Fixed = 0
	}
	return len(m.Instances) - 1
}

// add makes an instance whose values all score zero.
func (m *Machine) add(key []Word, values int) *Instance {
	if len(m.Instances) > limit.Instances.Max {
		m.fault(SiteForm, limit.Instances)
	}
	m.keys.Intern(key)
	m.Instances = append(m.Instances, Instance{
		First:  int32(len(m.Scores)),
		Values: int32(values),
		Fixed:  Open,
		Label:  Open,
		Agreed: Open,
		Bit:    Open,
		Mask:   1<<bits.Len(uint(max(values-1, 1))) - 1,
	})
	for range values {
		m.Scores = append(m.Scores, 0)
		m.Counts = append(m.Counts, 0)
		m.chances = append(m.chances, 0)
	}
	return &m.Instances[len(m.Instances)-1]
}

// Key returns an instance's arguments, after its word if it has one.
func (m *Machine) Key(instance int) []Word { return m.keys.At(instance)[1:] }

// ArgsOf returns a predicate instance's arguments.
func (m *Machine) ArgsOf(instance int) []Word { return m.Instances[instance].args }

// Chances are the probabilities of an instance's values, on its own features.
func (m *Machine) Chances(in *Instance) []float64 { return m.chances[in.First : in.First+in.Values] }

// Recall puts an instance's value in Result and returns true, if the execution has no choice about it.
func (m *Machine) Recall(instance int) bool {
	in := &m.Instances[instance]
	if in.search != m.search {
		m.noteFirstRead(instance)
	}
	if in.Fixed != Open {
		m.Result = m.Meaning(in, int(in.Fixed))
		return true
	}
	if in.Agreed != Open {
		m.Result = m.Meaning(in, int(in.Agreed))
		return true
	}
	if m.Memory == nil || in.Bit == Open {
		return false
	}
	v, decided := m.Chunks.Get(m.Memory, in.Bit, in.Mask)
	m.Result = m.Meaning(in, int(v))
	return decided
}

func (m *Machine) noteFirstRead(instance int) {
	in := &m.Instances[instance]
	in.search = m.search
	in.Bit = Open
	if m.Suppose != nil {
		in.Fixed = m.Suppose(instance)
	}
	m.SetAside += in.dropped
	if in.Fixed != Open {
		m.Settled = append(m.Settled, instance)
	}
}

// Ask suspends the execution until the search gives the instance a value.
func (m *Machine) Ask(instance int) {
	m.Status = Asking
	m.Result = Word(instance)
}

// Meaning is the word for an instance's value number v.
func (m *Machine) Meaning(in *Instance, v int) Word {
	if in.Group == nil || in.Group.isOpen {
		return m.Items(in.meanings)[v]
	}
	return Word(v)
}
