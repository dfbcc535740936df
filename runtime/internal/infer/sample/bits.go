package sample

import (
	"errors"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// bitSets is the guard.Listed with a bit for each world of a batch. A guard numbers a bit set in the arena.
type bitSets struct {
	worlds
	arena
	// operations counts the passes over a set.
	operations int
	err        error

	// is has the guard of each value, by its place in the machine's Scores, or undrawn.
	is []guard.Guard
	// drawn lists the instances that have been asked for.
	drawn []int32
	rows  [][]uint64
}

const undrawn guard.Guard = -1

var errTied = errors.New("global features tie the instances together")

// reset forgets all guards and turns to a batch. It returns the number of choices that it had to steer.
func (b *bitSets) reset(m *vm.Machine, worlds batch) (steered int) {
	steered = b.open(m, worlds)
	b.begin(b.words)
	b.operations, b.err = 0, nil
	b.is = b.is[:0]
	b.drawn = b.drawn[:0]
	return steered
}

// next returns a guard whose bits have yet to be written, and then given to settle.
func (b *bitSets) next() (guard.Guard, []uint64) {
	if b.isFull() {
		b.err = limit.States
	}
	g := b.take()
	return g, b.sets[g]
}

// settle gives a set that is empty or full its usual name.
func (b *bitSets) settle(g guard.Guard) guard.Guard {
	set := b.sets[g]
	if set[0]+1 > 1 || !isUniform(set) {
		return g
	}
	return guard.Guard(set[0] & 1)
}

func (b *bitSets) Is(instance, v int) guard.Guard {
	in := &b.m.Instances[instance]
	for len(b.is) < int(in.First+in.Values) {
		b.is = append(b.is, undrawn)
	}
	guards := b.is[in.First:][:in.Values]
	if guards[v] != undrawn {
		return guards[v]
	}
	if isTied(in) {
		b.err = errTied
	}
	b.drawn = append(b.drawn, int32(instance))
	b.operations += len(guards)
	b.rows = b.rows[:0]
	for i := range guards {
		g, set := b.next()
		b.Keep(g)
		guards[i] = g
		b.rows = append(b.rows, set)
	}
	b.draw(instance, b.rows)
	for i, g := range guards {
		guards[i] = b.settle(g)
	}
	return guards[v]
}

func (b *bitSets) And(x, y guard.Guard) guard.Guard {
	switch {
	case x == guard.Never || y == guard.Always || x == y:
		return x
	case y == guard.Never || x == guard.Always:
		return y
	}
	b.operations++
	g, set := b.next()
	return b.unless(intersect(set, b.sets[x], b.sets[y]), g, guard.Never)
}

// unless returns g, or else the usual name for what it has turned out to be.
func (b *bitSets) unless(isUsual bool, g, usual guard.Guard) guard.Guard {
	if isUsual {
		b.drop(g)
		return usual
	}
	return g
}

// over is next for a guard that may be written over x.
func (b *bitSets) over(x guard.Guard) (guard.Guard, []uint64) {
	if b.isKept(x) {
		return b.next()
	}
	return x, b.sets[x]
}

func (b *bitSets) Without(x, y guard.Guard) guard.Guard {
	_, without := b.Split(x, y)
	return without
}

func (b *bitSets) Split(x, by guard.Guard) (within, without guard.Guard) {
	return b.splitOver(guard.Never, x, by)
}

func (b *bitSets) Divide(x, by guard.Guard) (within, without guard.Guard) {
	return b.splitOver(x, x, by)
}

func (b *bitSets) splitOver(spare, x, by guard.Guard) (within, without guard.Guard) {
	switch {
	case x == guard.Never || by == guard.Never:
		return guard.Never, x
	case by == guard.Always || x == by:
		return x, guard.Never
	}
	b.operations++
	within, inside := b.next()
	without, outside := b.over(spare)
	noneWithin, noneWithout := split(inside, outside, b.sets[x], b.sets[by])
	return b.unless(noneWithin, within, guard.Never), b.unless(noneWithout, without, guard.Never)
}

func (b *bitSets) Or(x, y guard.Guard) guard.Guard { return b.uniteOver(guard.Never, x, y) }

func (b *bitSets) Merge(x, y guard.Guard) guard.Guard {
	merged := b.uniteOver(x, x, y)
	if merged != y {
		b.drop(y)
	}
	return merged
}

func (b *bitSets) uniteOver(spare, x, y guard.Guard) guard.Guard {
	switch {
	case x == guard.Always || y == guard.Never || x == y:
		return x
	case y == guard.Always || x == guard.Never:
		return y
	}
	b.operations++
	g, set := b.over(spare)
	return b.unless(unite(set, b.sets[x], b.sets[y]), g, guard.Always)
}

func (b *bitSets) Bits(g guard.Guard) []uint64 { return b.sets[g] }

func (b *bitSets) FromBits(bits []uint64) guard.Guard {
	b.operations++
	g, set := b.next()
	copy(set, bits)
	return b.settle(g)
}

func (b *bitSets) Equal(x, y guard.Guard) bool { return x == y || slices.Equal(b.sets[x], b.sets[y]) }

func (b *bitSets) Err() error { return b.err }
