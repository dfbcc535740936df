// Package memory holds what one execution has decided.
//
// A search gives each instance a place, a few bits long, when it first touches it. A memory has two bit strings with
// those places: one marks what is decided, and the other holds the values. The first InlineBits lie in the Memory
// itself, so that most forks are a small copy. The rest lie in a tree that executions share, of which a choice copies
// one path.
//
// A place that is decided is not written again, and no place spans two 64-bit words.
// The zero Memory has decided nothing.
package memory

// InlineBits is how many bits of memory an execution carries with it.
const InlineBits = 128

const inlineWords = InlineBits / 64

// Memory is what one execution has decided. A copy is independent of its original.
type Memory struct {
	// Decided has the first bit of each decided place set, and Values has the value there.
	Decided, Values [inlineWords]uint64
	// Tree is the root, in the search's Chunks, of the places from InlineBits on.
	Tree int32
}

// IsInline reports whether bit is a place in the Memory itself. A negative bit is not.
func IsInline(bit int32) bool { return uint32(bit) < InlineBits }

// locate splits an inline place. Its masks let the compiler drop the checks on indexes and shifts.
func locate(bit int32) (word, shift uint32) { return uint32(bit) / 64 % inlineWords, uint32(bit) % 64 }

// HasInline reports whether an inline place is decided.
func (m *Memory) HasInline(bit int32) bool {
	word, shift := locate(bit)
	return m.Decided[word]>>shift&1 != 0
}

// Inline is Chunks.Get for an inline place. Unlike Get, it costs no call.
func (m *Memory) Inline(bit int32, mask uint64) (v uint64, ok bool) {
	word, shift := locate(bit)
	return m.Values[word] >> shift & mask, m.Decided[word]>>shift&1 != 0
}

// PutInline is Chunks.Put for an inline place, where m is a copy of parent.
// It reads the parent, because reading back what was just copied stalls the processor.
func (m *Memory) PutInline(parent *Memory, bit int32, v uint64) {
	// Unlike an index, a branch lets the processor go on before it knows bit.
	word, shift := locate(bit)
	if word == 0 {
		m.Decided[0] = parent.Decided[0] | 1<<shift
		m.Values[0] = parent.Values[0] | v<<shift
	} else {
		m.Decided[1] = parent.Decided[1] | 1<<shift
		m.Values[1] = parent.Values[1] | v<<shift
	}
}
