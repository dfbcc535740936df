// Package guard names sets of worlds, for evaluating a form in all of them at once.
//
// A world gives a value to every predicate instance. A form that is evaluated symbolically has several values, each
// with a guard: the worlds in which it is the value. An [Algebra] represents guards. With decision diagrams they cover
// all worlds, and the result is exact. With a bit for each of some sampled worlds, they cost the same however tangled
// the form is. The evaluator is the same for both.
package guard

import "github.com/p3-lang/p3/runtime/value"

// Guard is a set of worlds. It means something only to the Algebra that made it.
type Guard int32

// Every algebra has these two. An empty set is always Never, so that it can be told with ==.
const (
	Never  Guard = 0
	Always Guard = 1
)

// Algebra makes and joins guards.
type Algebra interface {
	// Is holds where the machine's instance with this number takes its value number v.
	Is(instance, v int) Guard
	And(a, b Guard) Guard
	Or(a, b Guard) Guard
	// Without holds where a does and b does not.
	Without(a, b Guard) Guard
	// Split gives And(a, by) and Without(a, by).
	Split(a, by Guard) (within, without Guard)
	Equal(a, b Guard) bool
	// Err is the limit that the algebra has passed, if any. From then on its guards mean nothing.
	Err() error
}

// Listed is an algebra of so few worlds that they can be taken one at a time. World i is bit i%64 of word i/64.
type Listed interface {
	Algebra
	// Bits returns a guard's worlds, which the caller must not change. All guards have as many words.
	Bits(g Guard) []uint64
	// FromBits makes a guard. It does not keep bits.
	FromBits(bits []uint64) Guard

	// Most guards are needed only for a moment, and reusing their memory keeps the work in the processor's cache.
	// Release forgets those that were made since a Mark, except any that Is made or that Keep was given.
	Mark() int
	Keep(g Guard)
	Release(mark int)
	// Divide is Split, and Merge is Or, but they use up a and b, unless those are kept.
	Divide(a, by Guard) (within, without Guard)
	Merge(a, b Guard) Guard
}

// Ordered is an algebra that tests the instances in an order. It is cheapest to add to a guard what comes before it.
type Ordered interface {
	Algebra
	// Level is the place in that order of the first thing that a guard tests.
	Level(g Guard) int32
}

// Case is a value with the worlds that have it.
type Case struct {
	Value value.Word
	Guard Guard
}
