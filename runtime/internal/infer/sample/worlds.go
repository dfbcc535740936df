package sample

import (
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// A batch is some worlds. It holds only what they are drawn from, so a trace can draw them again.
type batch struct {
	seed uint64
	// words is the length of a bit set over them.
	words int
	// start is the first junction of the dead ends that they avoid, if any.
	start *junction
}

// worlds draws the values that instances have in a batch. They do not depend on the order in which they are asked for.
type worlds struct {
	batch
	m *vm.Machine
	// steered holds, for each instance, the values that worlds took on their way past the dead ends.
	steered map[int][]steer
}

type steer struct{ world, value int32 }

// open turns to a batch, and returns the number of choices that it had to steer.
func (w *worlds) open(m *vm.Machine, b batch) (choices int) {
	w.batch, w.m = b, m
	for instance, steers := range w.steered {
		w.steered[instance] = steers[:0] // each batch would otherwise grow them all again
	}
	if b.start == nil {
		return 0
	}
	if w.steered == nil {
		w.steered = map[int][]steer{}
	}
	random := fork(b.seed, 0)
	for world := range int32(64 * b.words) {
		for at := b.start; at != nil; choices++ {
			v := random.pick(at.chances)
			w.steered[at.instance] = append(w.steered[at.instance], steer{world, int32(v)})
			at = at.next[v]
		}
	}
	return choices
}

// draw returns a bit set for each of an instance's values, one after another, in buffer if they fit.
func (w *worlds) draw(instance int, buffer []uint64) []uint64 {
	chances := w.m.Chances(&w.m.Instances[instance])
	sets := reuse.Resized(buffer, len(chances)*w.words)
	random := fork(w.seed, w.identity(instance))
	// The last value has the worlds that the others leave.
	left := sets[len(sets)-w.words:]
	for i := range left {
		left[i] = ^uint64(0)
	}
	chanceLeft := 1.0
	for v, chance := range chances[:len(chances)-1] {
		set := sets[v*w.words:][:len(left)]
		random.fill(set, chance/max(chanceLeft, chance, leastWeight))
		chanceLeft -= chance
		for i := range set {
			set[i] &= left[i]
			left[i] &^= set[i]
		}
	}
	for _, s := range w.steered[instance] {
		word, bit := int(s.world/64), uint64(1)<<(s.world%64)
		for v := range chances {
			sets[v*w.words+word] &^= bit
		}
		sets[int(s.value)*w.words+word] |= bit
	}
	return sets
}

// identity hashes what an instance is. Its number, and the words of strings, depend on what the machine ran before.
func (w *worlds) identity(instance int) uint64 {
	m := w.m
	key, group := m.Key(instance), m.Instances[instance].Group
	if group == nil {
		return weights.Hash(m.Text(key[0]))
	}
	hash := mixed(uint64(group.Predicate) + golden)
	args := m.ArgsOf(instance)
	if len(key) > len(args) {
		hash ^= weights.Hash(m.Text(key[0]))
	}
	for _, arg := range args {
		hash = mixed(hash + golden + uint64(arg))
	}
	return hash
}
