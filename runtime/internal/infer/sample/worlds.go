package sample

import (
	"math"

	"gonum.org/v1/gonum/floats"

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
	m      *vm.Machine
	random stream
	// steered holds, by instance, the values that worlds took on their way past the dead ends.
	steered [][]steer
}

// everyWorld stands for them all, at a junction that has only one way on.
const everyWorld = -1

type steer struct{ world, value int32 }

// open turns to a batch, and returns the number of choices that it had to steer.
func (w *worlds) open(m *vm.Machine, b batch) (choices int) {
	w.batch, w.m = b, m
	if b.start == nil {
		return 0
	}
	for instance, steers := range w.steered {
		w.steered[instance] = steers[:0] // each batch would otherwise grow them all again
	}
	for len(w.steered) < len(m.Instances) {
		w.steered = append(w.steered, nil)
	}
	first := b.start
	for first != nil && floats.Max(first.Chances) == 1 {
		v := floats.MaxIdx(first.Chances)
		w.steered[first.Instance] = append(w.steered[first.Instance], steer{everyWorld, int32(v)})
		first = first.Next[v]
	}
	random := fork(b.seed, 0)
	for world := int32(0); first != nil && world < int32(64*b.words); world++ {
		for at := first; at != nil; choices++ {
			v := random.pick(at.Chances)
			w.steered[at.Instance] = append(w.steered[at.Instance], steer{world, int32(v)})
			at = at.Next[v]
		}
	}
	return choices
}

// draw fills a bit set for each of an instance's values. The likeliest has the worlds that the others leave, and so
// those of any value that is not tried.
func (w *worlds) draw(instance int, sets [][]uint64) {
	in := &w.m.Instances[instance]
	chances := w.m.Chances(in)
	isTried := func(v int) bool { return !math.IsInf(w.m.Scores[int(in.First)+v], -1) }
	w.random = fork(w.seed, w.identity(instance))
	likeliest := floats.MaxIdx(chances)
	left, chanceLeft := sets[likeliest], 1.0
	fill(left, allBits)
	for v, chance := range chances {
		switch {
		case v == likeliest:
		case isTried(v):
			w.random.fill(sets[v], chance/chanceLeft)
			chanceLeft -= chance
			split(sets[v], left, left, sets[v])
		default:
			clear(sets[v])
		}
	}
	if w.start == nil || instance >= len(w.steered) {
		return
	}
	for _, s := range w.steered[instance] {
		if isTried(int(s.value)) {
			s.apply(sets)
		}
	}
}

// apply moves the world to its value's set.
func (s steer) apply(sets [][]uint64) {
	if s.world == everyWorld {
		for _, set := range sets {
			clear(set)
		}
		fill(sets[s.value], allBits)
		return
	}
	word, bit := s.world/64, uint64(1)<<(s.world%64)
	for _, set := range sets {
		set[word] &^= bit
	}
	sets[s.value][word] |= bit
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
