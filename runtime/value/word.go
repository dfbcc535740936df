// Package value represents every value of the theory language as one machine word.
//
// A [Word] has no type of its own: the theory's static types say how to read it.
// Lists, sets, records, function values and strings are interned in a [Heap], so
// equal values are equal words and a suspended execution is flat data. A set is a
// list sorted by its elements' structure, so nothing depends on the order in which
// values were made.
//
// A [Datum] is the form in which a value leaves the machine. It describes itself,
// needs no heap, and can be printed or compared with a label.
package value

import "math"

// Word is a value. Its static type says how to read it: a bool, an int, the
// index of an entity, enum value or vector, an encoded float, or a reference.
// Ints and floats compare as words in their numeric order.
type Word int64

// References use bit patterns that no finite float and no permitted int has. The low
// 32 bits are an index in the heap.
const (
	tupleTag  Word = 0x7FFC_0001 << 32
	stringTag Word = 0x7FFC_0002 << 32
	tagMask   Word = -1 << 32
)

// Values that every heap shares.
const (
	False Word = 0
	True  Word = 1
	// None is an absent optional value.
	None Word = 0x7FFC_0003 << 32
	// Empty is the empty list or set.
	Empty = tupleTag
	// FirstString is "". Strings interned next follow it in order.
	FirstString = stringTag
	// MaxInt bounds ints, so that JSON and floats hold them exactly.
	MaxInt = 1 << 53
)

// Bool encodes b.
func Bool(b bool) Word {
	if b {
		return True
	}
	return False
}

// Float encodes f, which must be finite.
func Float(f float64) Word {
	if f == 0 {
		return 0 // one word for both zeros
	}
	return flipIfNegative(Word(math.Float64bits(f)))
}

// flipIfNegative inverts all but the sign of a negative word, and so undoes itself. The bits of
// negative floats rise as the floats fall, and this puts them in order.
func flipIfNegative(w Word) Word { return w ^ (w >> 63 & math.MaxInt64) }

// Float decodes a float.
func (w Word) Float() float64 {
	return math.Float64frombits(uint64(flipIfNegative(w)))
}

// Index is a reference's position among its heap's tuples or strings.
func (w Word) Index() int { return int(uint32(w)) }
