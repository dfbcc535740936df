package vm

import (
	"sync/atomic"

	"github.com/p3-lang/p3/runtime/world"
)

// Memo holds a function's result for each entity, during one question. The zero Memo is empty.
type Memo[T any] struct{ entries []memoEntry[T] }

type memoEntry[T any] struct {
	result T
	known  bool
}

// Reset forgets every result.
func (m *Memo[T]) Reset() { m.entries = m.entries[:0] }

// Get returns the result for x, if it has been put.
func (m *Memo[T]) Get(x Word) (result T, known bool) {
	if int(x) >= len(m.entries) {
		return result, false
	}
	return m.entries[x].result, m.entries[x].known
}

// Put stores the result for x.
func (m *Memo[T]) Put(x Word, result T) {
	for int(x) >= len(m.entries) {
		m.entries = append(m.entries, memoEntry[T]{})
	}
	m.entries[x] = memoEntry[T]{result: result, known: true}
}

// Cache holds the feature values of a predicate of one or two entities, for as long as their environment
// lives. They depend on no weight, so every epoch and every thread shares them.
type Cache[T any] struct {
	entries  []atomic.Pointer[T]
	entities int
}

// Prepare makes room for the instances of a predicate of this many entities. The pairs of a large
// environment are too many, and are not kept.
func (c *Cache[T]) Prepare(env *world.Env, arity int) {
	c.entities = len(env.IDs)
	switch {
	case arity == 1:
		c.entries = make([]atomic.Pointer[T], c.entities)
	case c.entities <= smallEnvironment:
		c.entries = make([]atomic.Pointer[T], c.entities*c.entities)
	}
}

// Get returns an instance's values, or nil.
func (c *Cache[T]) Get(args ...Word) *T {
	if c.entries == nil {
		return nil
	}
	return c.entry(args).Load()
}

// Put stores an instance's values. Two threads may do so at once, and then store the same.
func (c *Cache[T]) Put(values T, args ...Word) {
	if c.entries != nil {
		c.entry(args).Store(new(values))
	}
}

func (c *Cache[T]) entry(args []Word) *atomic.Pointer[T] {
	index := 0
	for _, entity := range args {
		index = index*c.entities + int(entity)
	}
	return &c.entries[index]
}

// Bind returns the typed form of the machine's environment, which read makes only once. It holds cached
// features, which may depend on switches and on Go functions, so each setting of those has its own.
func Bind[T any](m *Machine, read func(*world.Env) *T) *T {
	type key struct {
		theory      *Theory
		switchesOff string
	}
	return world.Derived(m.Env, key{m.Theory, m.enabled.switchesOff}, func() *T { return read(m.Env) })
}
