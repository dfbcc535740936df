// Package memory holds what one execution has decided.
package memory

// InlineBits is how many bits of memory an execution carries with it.
const InlineBits = 128

// Memory is what one execution has decided. An instance gets its bits when a
// search first touches it. The first InlineBits are copied at a fork; the rest
// lie in a tree of shared chunks, of which a choice copies one path.
type Memory struct {
	Decided, Values [InlineBits / 64]uint64
	Tree            int32
}

const fanBits = 3

// Chunks holds the trees of a search. Index 0 is the empty tree.
type Chunks struct {
	branches []branch
	leaves   [][2]uint64
}

type branch struct {
	height   int32
	children [1 << fanBits]int32
}

// Reset forgets every tree.
func (c *Chunks) Reset() {
	c.branches, c.leaves = append(c.branches[:0], branch{height: 1}), append(c.leaves[:0], [2]uint64{})
}

// Get returns the value stored at bit, if there is one.
func (c *Chunks) Get(m *Memory, bit int32, mask uint64) (v uint64, ok bool) {
	if bit < InlineBits {
		return m.Inline(bit, mask)
	}
	leaf := c.leaf(m.Tree, uint32(bit)/64)
	return leaf[1] >> (bit & 63) & mask, leaf[0]>>(bit&63)&1 != 0
}

// Inline is Get for a bit below InlineBits. Unlike Get, it is small enough to be inlined.
func (m *Memory) Inline(bit int32, mask uint64) (v uint64, ok bool) {
	word := bit >> 6 & 1
	return m.Values[word] >> (bit & 63) & mask, m.Decided[word]>>(bit&63)&1 != 0
}

func (c *Chunks) leaf(tree int32, word uint32) [2]uint64 {
	height := c.branches[tree].height
	if word>>(fanBits*height) != 0 {
		return [2]uint64{}
	}
	for ; height > 0; height-- {
		tree = c.branches[tree].children[word>>(fanBits*(height-1))%(1<<fanBits)]
	}
	return c.leaves[tree]
}

// Put stores v at bit.
func (c *Chunks) Put(m *Memory, bit int32, v uint64) {
	if bit < InlineBits {
		m.PutInline(m, bit, v)
	} else {
		m.Tree = c.grow(m.Tree, uint32(bit)/64, [2]uint64{1 << (bit & 63), v << (bit & 63)})
	}
}

// PutInline is Put for a bit below InlineBits, in a copy of parent. It reads
// the parent, because reading back what was just copied stalls the processor.
func (m *Memory) PutInline(parent *Memory, bit int32, v uint64) {
	word := bit >> 6 & 1
	m.Decided[word], m.Values[word] = parent.Decided[word]|1<<(bit&63), parent.Values[word]|v<<(bit&63)
}

func (c *Chunks) grow(tree int32, word uint32, bits [2]uint64) int32 {
	for height := c.branches[tree].height; word>>(fanBits*height) != 0; height++ {
		c.branches = append(c.branches, branch{height + 1, [1 << fanBits]int32{tree}})
		tree = int32(len(c.branches) - 1)
	}
	return c.copyPath(tree, c.branches[tree].height, word, bits)
}

func (c *Chunks) copyPath(tree, height int32, word uint32, bits [2]uint64) int32 {
	if height == 0 {
		c.leaves = append(c.leaves, [2]uint64{c.leaves[tree][0] | bits[0], c.leaves[tree][1] | bits[1]})
		return int32(len(c.leaves) - 1)
	}
	b := branch{height, c.branches[tree].children}
	child := &b.children[word>>(fanBits*(height-1))%(1<<fanBits)]
	*child = c.copyPath(*child, height-1, word, bits)
	c.branches = append(c.branches, b)
	return int32(len(c.branches) - 1)
}
