package value

import (
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// Table numbers distinct sequences of words in the order that they first come.
// It allocates only to grow. The zero Table is empty.
type Table struct {
	words []Word // all the sequences, end to end
	rows  []row
	// slots is a hash table with open addressing, whose length is a power of two.
	slots []slot
}

// A slot has a row's number plus one, or 0 if it is empty. With the hash at hand, a probe seldom reads another row.
type slot struct {
	row  int32
	hash uint32
}

// row places a sequence in words.
type row struct{ start, end, hash uint32 }

// Mix combines two hashes. Their order matters, and the result is the same in every process.
func Mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9E3779B97F4A7C15, b^0xD1B54A32D192ED03)
	return hi ^ lo
}

func hashWords(words []Word) uint32 {
	h := uint64(len(words))
	for _, w := range words {
		h = (bits.RotateLeft64(h, 23) ^ uint64(w)) * 0x9E3779B97F4A7C15
	}
	return uint32(h >> 32)
}

// Len is the number of sequences.
func (t *Table) Len() int { return len(t.rows) }

// Size is the number of words held.
func (t *Table) Size() int { return len(t.words) }

// At returns sequence i, which the caller must not change.
func (t *Table) At(i int) []Word {
	r := t.rows[i]
	return t.words[r.start:r.end:r.end]
}

// Find returns the number that a sequence has, or -1.
func (t *Table) Find(words []Word) int { return t.find(words, hashWords(words)) }

func (t *Table) find(words []Word, hash uint32) int {
	if len(t.rows) == 0 {
		return -1
	}
	return int(t.probe(words, hash).row) - 1
}

// probe returns the slot that has a sequence, or else the empty one where it belongs.
func (t *Table) probe(words []Word, hash uint32) *slot {
	mask := uint32(len(t.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		s := &t.slots[i]
		if s.row == 0 || s.hash == hash && slices.Equal(t.At(int(s.row-1)), words) {
			return s
		}
	}
}

// Intern returns the number that a sequence has, and whether it is new. It keeps a copy of words.
func (t *Table) Intern(words []Word) (i int, added bool) { return t.intern(words, hashWords(words)) }

func (t *Table) intern(words []Word, hash uint32) (i int, added bool) {
	if 2*len(t.rows) >= len(t.slots) {
		t.grow()
	}
	s := t.probe(words, hash)
	if s.row != 0 {
		return int(s.row) - 1, false
	}
	start := len(t.words)
	t.words = append(reuse.Room(t.words, len(words)), words...)
	t.rows = append(reuse.Room(t.rows, 1), row{start: uint32(start), end: uint32(len(t.words)), hash: hash})
	*s = slot{int32(len(t.rows)), hash}
	return len(t.rows) - 1, true
}

// grow makes the index larger, and fills it again from the rows.
func (t *Table) grow() {
	size := max(64, 4*len(t.slots))
	t.slots = slices.Grow(t.slots[:0], size)[:size]
	clear(t.slots)
	mask := uint32(size - 1)
	for n, r := range t.rows {
		i := r.hash & mask
		for t.slots[i].row != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] = slot{int32(n + 1), r.hash}
	}
}

// Clone returns a copy that shares no memory.
func (t *Table) Clone() Table {
	return Table{slices.Clone(t.words), slices.Clone(t.rows), slices.Clone(t.slots)}
}

// Reset empties the table and keeps its memory. The index shrinks, so that one
// large use does not slow the small ones after it.
func (t *Table) Reset() {
	if len(t.rows) == 0 {
		return
	}
	const keptSlots = 512
	t.words = t.words[:0]
	t.rows = t.rows[:0]
	t.slots = t.slots[:min(len(t.slots), keptSlots)]
	clear(t.slots)
}
