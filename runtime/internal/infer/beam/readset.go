package beam

import "math/bits"

// maxScriptReads is the most instances that a readSet can hold.
const maxScriptReads = 128

// A readSet is some of a script's reads. It is no array, since the compiler keeps only a struct in registers.
type readSet struct{ low, high uint64 }

// only is the set of one read. A shift past the end of a word gives zero.
func only(read int) readSet { return readSet{1 << uint(read), 1 << uint(read-64)} }

func (s readSet) or(t readSet) readSet  { return readSet{s.low | t.low, s.high | t.high} }
func (s readSet) and(t readSet) readSet { return readSet{s.low & t.low, s.high & t.high} }
func (s readSet) xor(t readSet) readSet { return readSet{s.low ^ t.low, s.high ^ t.high} }

func (s readSet) has(read int) bool { return s.and(only(read)) != readSet{} }

func (s readSet) size() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// all yields the reads in order.
func (s readSet) all(yield func(read int) bool) {
	for rest := s.low; rest != 0; rest &= rest - 1 {
		if !yield(bits.TrailingZeros64(rest)) {
			return
		}
	}
	for rest := s.high; rest != 0; rest &= rest - 1 {
		if !yield(64 + bits.TrailingZeros64(rest)) {
			return
		}
	}
}
