package weights

import "math/bits"

// Table holds all weights in one slice. Reading is safe from many goroutines
// while nothing is added. The zero Table gives every feature weight zero.
type Table struct {
	Values []float64
	// Blocks has the features in the order that they were added.
	Blocks []Block
	// slots is a hash table with open addressing. Its length is a power of two, and it is at most a third full.
	slots []slot
}

// Block places a feature in Values: one weight, or one per column.
type Block struct {
	Feature
	Offset  int
	Columns *Columns
}

// Len is the number of weights in the block.
func (b Block) Len() int {
	if b.Columns == nil {
		return 1
	}
	return len(b.Columns.Names)
}

// slot finds a block's weights. It is empty if its hash is 0.
type slot struct {
	hash   uint64
	offset int
}

// home is the first slot to try for a hash, whose lowest bit is always set and so tells nothing.
func home(hash, mask uint64) uint64 { return hash >> 1 & mask }

// Find returns the offset of the feature with this hash, or -1.
func (t *Table) Find(hash uint64) int {
	if len(t.slots) == 0 {
		return -1
	}
	mask := uint64(len(t.slots) - 1)
	for i := home(hash, mask); ; i = (i + 1) & mask {
		s := &t.slots[i]
		switch s.hash {
		case hash:
			return s.offset
		case 0:
			return -1
		}
	}
}

// Weight returns a scalar feature's weight.
func (t *Table) Weight(f Feature) float64 {
	offset := t.Find(f.Hash())
	if offset < 0 {
		return 0
	}
	return t.Values[offset]
}

// Score returns a firing's contribution to a score.
func (t *Table) Score(f Firing) float64 {
	offset := t.Find(f.Hash())
	switch {
	case offset < 0:
		return 0
	case f.Vector != nil:
		return f.Value * f.Vector.Dot(t.Values[offset:])
	}
	return f.Value * t.Values[offset]
}

// Place returns a feature's offset, and adds it with zero weights if it is new.
func (t *Table) Place(f Feature, columns *Columns) int {
	hash := f.Hash()
	offset := t.Find(hash)
	if offset >= 0 {
		return offset
	}
	t.reserve(len(t.Blocks) + 1)
	block := Block{Feature: f, Offset: len(t.Values), Columns: columns}
	t.Blocks = append(t.Blocks, block)
	t.Values = append(t.Values, make([]float64, block.Len())...)
	t.insert(slot{hash: hash, offset: block.Offset})
	return block.Offset
}

// reserve makes enough slots for this many blocks.
func (t *Table) reserve(blocks int) {
	const fewestSlots = 256
	if 3*blocks <= len(t.slots) {
		return
	}
	old := t.slots
	t.slots = make([]slot, max(fewestSlots, 1<<bits.Len(uint(3*blocks))))
	for _, s := range old {
		if s.hash != 0 {
			t.insert(s)
		}
	}
}

func (t *Table) insert(s slot) {
	mask := uint64(len(t.slots) - 1)
	i := home(s.hash, mask)
	for t.slots[i].hash != 0 {
		i = (i + 1) & mask
	}
	t.slots[i] = s
}

// Set gives a scalar feature a weight.
func (t *Table) Set(f Feature, weight float64) {
	offset := t.Place(f, nil) // first, since it may move Values
	t.Values[offset] = weight
}
