package sample

import (
	"math"
	"math/bits"
)

// A stream is a sequence of random words: a counter, scrambled. Unlike the standard library's, it costs nothing to
// seed, so that each instance can have its own.
type stream uint64

// golden is odd, and its multiples are spread evenly.
const golden = 0x9e3779b97f4a7c15

// mixed scrambles a word, so that each bit depends on all of them. The constants are those of SplitMix64.
func mixed(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// fork returns a stream for one of a seed's many uses.
func fork(seed, use uint64) stream { return stream(mixed(mixed(seed+golden) + use*golden)) }

func (s *stream) word() uint64 {
	*s += golden
	return mixed(uint64(*s))
}

// uniform is at least 0 and less than 1.
func (s *stream) uniform() float64 { return float64(s.word()>>11) / (1 << 53) }

// below returns one of the numbers under n.
func (s *stream) below(n int) int {
	high, _ := bits.Mul64(s.word(), uint64(n))
	return int(high)
}

// pick returns an index of chances, which sum to 1.
func (s *stream) pick(chances []float64) int {
	left := s.uniform()
	last := 0
	for i, chance := range chances {
		if chance == 0 {
			continue
		}
		if left < chance {
			return i
		}
		left -= chance
		last = i
	}
	return last // they fell short by rounding
}

// sparse is the chance under which it is faster to jump from one set bit to the next.
const sparse = 1.0 / 128

// fill sets each bit with a chance, and clears the others.
func (s *stream) fill(words []uint64, chance float64) {
	switch {
	case chance > 0.5:
		s.fill(words, 1-chance)
		for i := range words {
			words[i] = ^words[i]
		}
	case chance >= sparse:
		threshold := uint64(chance * (1 << 64))
		for i := range words {
			words[i] = s.under(threshold)
		}
	default:
		clear(words)
		if chance > 0 {
			s.scatter(words, chance)
		}
	}
}

// under compares 64 random numbers with a threshold, a binary digit at a time, until each has differed from it.
func (s *stream) under(threshold uint64) (less uint64) {
	for equal := ^uint64(0); equal != 0 && threshold != 0; threshold <<= 1 {
		differs := s.word() & equal
		less |= differs & -(threshold >> 63)
		equal &^= differs
	}
	return less
}

// scatter sets bits whose gaps are geometric.
func (s *stream) scatter(words []uint64, chance float64) {
	logMiss := math.Log1p(-chance)
	for at := 0.0; ; at++ {
		at += math.Floor(math.Log(1-s.uniform()) / logMiss)
		if at >= float64(64*len(words)) {
			return
		}
		words[int(at)/64] |= 1 << (uint(at) % 64)
	}
}

// eachBit visits the places of the set bits, in order.
func eachBit(words []uint64, visit func(at int)) {
	for i, word := range words {
		for ; word != 0; word &= word - 1 {
			visit(64*i + bits.TrailingZeros64(word))
		}
	}
}
