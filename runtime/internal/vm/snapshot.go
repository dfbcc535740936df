package vm

import (
	"context"

	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Snapshot is what other threads need to make machines that number the instances as one does. It never changes.
type Snapshot struct {
	ctx    context.Context
	theory *Theory
	env    *world.Env
	policy Policy
	heap   *value.Heap
	keys   value.Table
}

// Snapshot describes the machine as it is now.
func (m *Machine) Snapshot() *Snapshot {
	return &Snapshot{m.ctx, m.Theory, m.opened, *m.Policy, m.Clone(), m.keys.Clone()}
}

// Machine returns a new one, which is open in the same environment and has the same instances.
func (s *Snapshot) Machine() (*Machine, error) {
	m := New(s.theory)
	policy := s.policy
	policy.Spent = Work{}
	m.Open(s.ctx, s.env, &policy)
	_, err := m.adopt(&s.keys, s.heap)
	return m, err
}

// Adopt makes all the instances that another machine has, and returns their numbers here.
func (m *Machine) Adopt(other *Machine) ([]int, error) { return m.adopt(&other.keys, &other.Heap) }

func (m *Machine) adopt(keys *value.Table, heap *value.Heap) ([]int, error) {
	numbers := make([]int, keys.Len())
	var key []Word
	err := m.Guard(func() {
		for i := range numbers {
			key = key[:0]
			for _, w := range keys.At(i) {
				key = append(key, m.Import(w, heap))
			}
			numbers[i] = m.instanceWith(key)
		}
	})
	return numbers, err
}

func (m *Machine) instanceWith(key []Word) int {
	if key[0] >= 0 {
		return m.Instance(key[0], key[1:]...)
	}
	m.pending.key = append(m.pending.key[:0], key...)
	return m.findPlain()
}
