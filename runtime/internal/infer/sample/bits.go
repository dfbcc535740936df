package sample

import (
	"errors"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
)

// bitSets is the guard.Listed with a bit for each world of a batch. A guard numbers a bit set in the arena.
type bitSets struct {
	worlds
	arena []uint64
	// sets counts those in the arena, and operations all that were computed, kept or not.
	sets, operations int
	err              error

	// is has the guard of each value, by its place in the machine's Scores, or undrawn.
	is []guard.Guard
	// drawn lists the instances that have been asked for.
	drawn  []int32
	buffer []uint64
}

const (
	undrawn guard.Guard = -1
	// maxArena is the most words that the guards of one batch may take.
	maxArena = 1 << 23
)

var errTied = errors.New("global features tie the instances together")

// reset forgets all guards and turns to a batch.
func (b *bitSets) reset(m *vm.Machine, worlds batch) {
	steered := b.open(m, worlds)
	b.arena = reuse.Zeroed(b.arena, 2*b.words)
	for i := range b.words {
		b.of(guard.Always)[i] = ^uint64(0)
	}
	b.sets, b.operations, b.err = 2, steered/b.words, nil
	b.is = b.is[:0]
	b.drawn = b.drawn[:0]
}

func (b *bitSets) of(g guard.Guard) []uint64 { return b.arena[int(g)*b.words:][:b.words] }

// next returns room for a set, which keep may then make a guard.
func (b *bitSets) next() []uint64 {
	b.operations++
	end := (b.sets + 1) * b.words
	if end > cap(b.arena) {
		b.arena = slices.Grow(b.arena, end) // doubling spares most of the copies that append would make
	}
	b.arena = b.arena[:end]
	return b.arena[end-b.words:]
}

// keep returns the guard of the set that next made room for, given the union and the intersection of its words.
func (b *bitSets) keep(union, intersection uint64) guard.Guard {
	switch {
	case union == 0:
		return guard.Never
	case intersection == ^uint64(0):
		return guard.Always
	case len(b.arena) > maxArena:
		b.err = limit.States
		return guard.Never
	}
	b.sets++
	return guard.Guard(b.sets - 1)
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
	b.buffer = b.draw(instance, b.buffer)
	for i := range guards {
		guards[i] = b.FromBits(b.buffer[i*b.words:])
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
	return b.intersect(x, y, 0)
}

func (b *bitSets) Without(x, y guard.Guard) guard.Guard {
	if x == guard.Never || y == guard.Never {
		return x
	}
	return b.intersect(x, y, ^uint64(0))
}

// intersect is x and y, once flip has been applied to each word of y. Most results are x again, and take no room.
func (b *bitSets) intersect(x, y guard.Guard, flip uint64) guard.Guard {
	set := b.next()
	left, right := b.of(x)[:len(set)], b.of(y)[:len(set)]
	var union, removed uint64
	for i := range set {
		word := left[i] & (right[i] ^ flip)
		set[i] = word
		union |= word
		removed |= word ^ left[i]
	}
	if removed == 0 {
		return x
	}
	return b.keep(union, 0)
}

func (b *bitSets) Or(x, y guard.Guard) guard.Guard {
	switch {
	case x == guard.Always || y == guard.Never || x == y:
		return x
	case y == guard.Always || x == guard.Never:
		return y
	}
	set := b.next()
	left, right := b.of(x)[:len(set)], b.of(y)[:len(set)]
	intersection := ^uint64(0)
	for i := range set {
		word := left[i] | right[i]
		set[i] = word
		intersection &= word
	}
	return b.keep(1, intersection) // neither is empty
}

func (b *bitSets) Bits(g guard.Guard) []uint64 { return b.of(g) }

func (b *bitSets) FromBits(bits []uint64) guard.Guard {
	set := b.next()
	union, intersection := uint64(0), ^uint64(0)
	for i, word := range bits[:len(set)] {
		set[i] = word
		union |= word
		intersection &= word
	}
	return b.keep(union, intersection)
}

func (b *bitSets) Equal(x, y guard.Guard) bool { return x == y || slices.Equal(b.of(x), b.of(y)) }

func (b *bitSets) Err() error { return b.err }
