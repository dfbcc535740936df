package sample

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/stat/distuv"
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

// Uint64 returns the next word.
func (s *stream) Uint64() uint64 {
	*s += golden
	return mixed(uint64(*s))
}

// uniform is at least 0 and less than 1.
func (s *stream) uniform() float64 { return float64(s.Uint64()>>11) / (1 << 53) }

// below returns one of the numbers under n.
func (s *stream) below(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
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

// digits is how many binary digits of a chance are worth a random word each, for each word of a set.
const digits = 4

// fill sets each bit with a chance of at most one half, and clears the others. It gives the bits the first digits
// of that chance, a word at a time, and then scatters the few that are still wanted.
func (s *stream) fill(words []uint64, chance float64) {
	numerator := min(uint(chance*(1<<digits)), 1<<digits-1)
	if numerator == 0 {
		clear(words)
		s.scatter(words, chance)
		return
	}
	own := *s // a copy can stay in a register
	lowest := bits.TrailingZeros(numerator)
	for i := range words {
		words[i] = own.Uint64()
	}
	// From the lowest digit up, a 1 takes the chance halfway to certainty, and a 0 halfway to nothing.
	for digit := lowest + 1; digit < digits; digit++ {
		flip := -uint64(numerator >> digit & 1)
		for i := range words {
			words[i] = (words[i]^flip)&own.Uint64() ^ flip
		}
	}
	*s = own
	given := float64(numerator) / (1 << digits)
	s.scatter(words, (chance-given)/(1-given))
}

// scatter sets bits at random places. If the number of throws is Poisson, each bit is hit independently of the others.
func (s *stream) scatter(words []uint64, chance float64) {
	if chance == 0 {
		return
	}
	places := 64 * len(words)
	throws := distuv.Poisson{Lambda: -float64(places) * math.Log1p(-chance), Src: s}.Rand()
	own := *s // a copy can stay in a register
	var left uint64
	for throw := range int(throws) {
		if throw%2 == 0 {
			left = own.Uint64() // a place takes under 16 bits, so two leave no bias that could be measured
		}
		var at uint64
		at, left = bits.Mul64(left, uint64(places))
		words[at/64] |= 1 << (at % 64)
	}
	*s = own
}
