package memory

// A branch of the tree has fanOut children, so each level takes fanBits of a chunk's number.
const (
	fanBits = 3
	fanOut  = 1 << fanBits
)

// Chunks holds the trees of all the memories in a search. It must be Reset before its first use.
//
// Nothing in a tree changes once it is made. Index 0 is empty among both branches and leaves,
// so a missing child needs no test.
type Chunks struct {
	branches []branch
	leaves   []chunk
}

// A branch spans fanOut^height chunks. Its children are leaves at height 1, and branches above that.
type branch struct {
	height   int32
	children [fanOut]int32
}

// A chunk is 64 bits of a memory.
type chunk struct{ decided, values uint64 }

// Reset forgets every tree.
func (c *Chunks) Reset() {
	c.branches = append(c.branches[:0], branch{height: 1})
	c.leaves = append(c.leaves[:0], chunk{})
}

// Get returns the value that m has at bit, if it has one. The mask selects the value's bits, from the lowest.
func (c *Chunks) Get(m *Memory, bit int32, mask uint64) (v uint64, ok bool) {
	if IsInline(bit) {
		return m.Inline(bit, mask)
	}
	leaf := c.find(m.Tree, uint32(bit)/64)
	shift := uint32(bit) % 64
	return leaf.values >> shift & mask, leaf.decided>>shift&1 != 0
}

// AppendValues appends the first words of m's values. A place that is not decided has zero.
func (c *Chunks) AppendValues(values []uint64, m *Memory, words int) []uint64 {
	for word := range words {
		if word < inlineWords {
			values = append(values, m.Values[word])
		} else {
			values = append(values, c.find(m.Tree, uint32(word)).values)
		}
	}
	return values
}

// Put stores v at bit, which m has not decided.
func (c *Chunks) Put(m *Memory, bit int32, v uint64) {
	if IsInline(bit) {
		m.PutInline(m, bit, v)
		return
	}
	number := uint32(bit) / 64
	shift := uint32(bit) % 64
	root := c.heighten(m.Tree, number)
	m.Tree = c.copyPath(root, c.branches[root].height, number, chunk{decided: 1 << shift, values: v << shift})
}

// spans reports whether a tree of this height has room for the chunk with this number.
func spans(height int32, number uint32) bool { return number>>(fanBits*uint32(height)) == 0 }

// childFor says which child of a branch at this height leads to the chunk with this number.
func childFor(height int32, number uint32) uint32 {
	return number >> (fanBits * uint32(height-1)) % fanOut
}

// find returns a tree's chunk with this number.
func (c *Chunks) find(tree int32, number uint32) chunk {
	height := c.branches[tree].height
	if !spans(height, number) {
		return chunk{}
	}
	for ; height > 0; height-- {
		tree = c.branches[tree].children[childFor(height, number)]
	}
	return c.leaves[tree]
}

// heighten returns a tree with the same chunks that has room for the one with this number.
func (c *Chunks) heighten(tree int32, number uint32) int32 {
	for height := c.branches[tree].height; !spans(height, number); height++ {
		c.branches = append(c.branches, branch{height: height + 1, children: [fanOut]int32{tree}})
		tree = int32(len(c.branches) - 1)
	}
	return tree
}

// copyPath returns a tree that also has the added bits in the chunk with this number, and shares all other chunks.
func (c *Chunks) copyPath(tree, height int32, number uint32, added chunk) int32 {
	if height == 0 {
		old := c.leaves[tree]
		c.leaves = append(c.leaves, chunk{decided: old.decided | added.decided, values: old.values | added.values})
		return int32(len(c.leaves) - 1)
	}
	copied := branch{height: height, children: c.branches[tree].children}
	child := &copied.children[childFor(height, number)]
	*child = c.copyPath(*child, height-1, number, added)
	c.branches = append(c.branches, copied)
	return int32(len(c.branches) - 1)
}
