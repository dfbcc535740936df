package sample

import "math/bits"

// These are the loops over bit sets, where most of the time goes. All the sets of a call are as long.

// A block is the words that a loop takes at once. A set has a whole number of them.
type block = [blockWords]uint64

const (
	blockWords = 4
	allBits    = ^uint64(0)
)

func blockAt(set []uint64, i int) *block { return (*block)(set[i : i+blockWords : i+blockWords]) }

// Each of these three may write over the sets that it reads.

func intersect(into, x, y []uint64) (isEmpty bool) {
	var some uint64
	for i := 0; i < len(into); i += blockWords {
		c, a, b := blockAt(into, i), blockAt(x, i), blockAt(y, i)
		c[0], c[1], c[2], c[3] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3]
		some |= c[0] | c[1] | c[2] | c[3]
	}
	return some == 0
}

func unite(into, x, y []uint64) (isFull bool) {
	every := allBits
	for i := 0; i < len(into); i += blockWords {
		c, a, b := blockAt(into, i), blockAt(x, i), blockAt(y, i)
		c[0], c[1], c[2], c[3] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3]
		every &= c[0] & c[1] & c[2] & c[3]
	}
	return every == allBits
}

// split parts x by another set.
func split(within, without, x, by []uint64) (noneWithin, noneWithout bool) {
	for i := 0; i < len(within); i += blockWords {
		in, out, a, b := blockAt(within, i), blockAt(without, i), blockAt(x, i), blockAt(by, i)
		in[0], out[0] = a[0]&b[0], a[0]&^b[0]
		in[1], out[1] = a[1]&b[1], a[1]&^b[1]
		in[2], out[2] = a[2]&b[2], a[2]&^b[2]
		in[3], out[3] = a[3]&b[3], a[3]&^b[3]
	}
	return within[0] == 0 && isUniform(within), without[0] == 0 && isUniform(without)
}

func fill(set []uint64, word uint64) {
	for i := 0; i < len(set); i += blockWords {
		*blockAt(set, i) = block{word, word, word, word}
	}
}

// isUniform reports whether all of a set's words are the same.
func isUniform(set []uint64) bool {
	first := set[0]
	for i := 0; i < len(set); i += blockWords {
		a := blockAt(set, i)
		if (a[0]^first)|(a[1]^first)|(a[2]^first)|(a[3]^first) != 0 {
			return false
		}
	}
	return true
}

func countBits(set []uint64) (count int) {
	for _, word := range set {
		count += bits.OnesCount64(word)
	}
	return count
}

// eachBit visits, in order, the places at which a set's words differ from a background.
func eachBit(set []uint64, background uint64, visit func(at int)) {
	for i, word := range set {
		for word ^= background; word != 0; word &= word - 1 {
			visit(64*i + bits.TrailingZeros64(word))
		}
	}
}
