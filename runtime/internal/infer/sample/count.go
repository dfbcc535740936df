package sample

import (
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/value"
)

// counter is the working space for turning a batch's guards into each world's outcome.
type counter struct {
	// keys has a small number for each world of the batch, which stands for its value.
	keys []int32
	// worldsWith and outcomeOf are by key.
	worldsWith []int
	outcomeOf  []int32

	planes []uint64
	lists  []list
	// usual has a bit for each item that most worlds accept, and accepts is a copy of that for one set.
	usual, accepts []uint64
	items          []value.Word
}

// A list is the items so far on which some worlds differ from most. List 0 is the empty one.
type list struct {
	// before is the list without its last item, which is an index of the result's Items.
	before, item int32
	// longer is the latest list to have been made from this one.
	longer int32
}

// count adds each world of the batch to the tally.
func (s *sliced) count(result *symbolic.Result) {
	s.keys = reuse.Zeroed(s.keys, 64*s.algebra.words)
	var keys int
	switch s.form.Gather {
	case program.Returned:
		keys = s.keyByCase(result.Cases)
	case program.Tallied:
		keys = s.keyByCount(result.Items)
	case program.Collected:
		keys = s.keyByList(result.Items)
	}
	// One more key stands for failure.
	eachBit(s.algebra.Bits(result.Succeeds), allBits, func(world int) { s.keys[world] = int32(keys) })
	s.worldsWith = reuse.Zeroed(s.worldsWith, keys+1)
	for _, key := range s.keys {
		s.worldsWith[key]++
	}
	s.outcomeOf = reuse.Resized(s.outcomeOf, keys+1)
	for key, worlds := range s.worldsWith {
		s.outcomeOf[key] = failed
		if worlds > 0 && key < keys {
			s.outcomeOf[key] = s.tally.outcome(s.valueOf(int32(key), result))
		}
		s.tally.addEven(s.outcomeOf[key], worlds)
	}
}

// outcomes lists that of each world of the batch that was last counted.
func (c *counter) outcomes() []int32 {
	outcomes := make([]int32, len(c.keys))
	for world, key := range c.keys {
		outcomes[world] = c.outcomeOf[key]
	}
	return outcomes
}

func (s *sliced) keyByCase(cases []guard.Case) (keys int) {
	for i, c := range cases {
		eachBit(s.algebra.Bits(c.Guard), 0, func(world int) { s.keys[world] = int32(i) })
	}
	return len(cases)
}

// keyByCount adds up the items in 64 worlds at a time, with a word for each binary digit of their counts.
func (s *sliced) keyByCount(items []guard.Case) (keys int) {
	words, digits := s.algebra.words, bits.Len(uint(len(items)))
	s.planes = reuse.Zeroed(s.planes, digits*words)
	for _, item := range items {
		for i, carry := range s.algebra.Bits(item.Guard) {
			for at := i; carry != 0; at += words {
				s.planes[at], carry = s.planes[at]^carry, s.planes[at]&carry
			}
		}
	}
	for digit := range digits {
		eachBit(s.planes[digit*words:][:words], 0, func(world int) { s.keys[world] |= 1 << digit })
	}
	return len(items) + 1
}

// keyByList parts the worlds by one item after another. It sorts the items into the order of a set.
func (s *sliced) keyByList(items []guard.Case) (keys int) {
	slices.SortFunc(items, func(a, b guard.Case) int { return s.m.Compare(a.Value, b.Value) })
	s.lists = append(s.lists[:0], list{item: -1})
	s.usual = reuse.Zeroed(s.usual, (len(items)+63)/64)
	for i, item := range items {
		accepting := s.algebra.Bits(item.Guard)
		isUsual := uint64(value.Bit(2*countBits(accepting) > len(s.keys)))
		s.usual[i/64] |= isUsual << (i % 64)
		eachBit(accepting, allBits*isUsual, func(world int) {
			key := s.keys[world]
			if s.lists[s.lists[key].longer].item != int32(i) {
				s.lists[key].longer = int32(len(s.lists))
				s.lists = append(s.lists, list{before: key, item: int32(i)})
			}
			s.keys[world] = s.lists[key].longer
		})
	}
	return len(s.lists)
}

func (s *sliced) valueOf(key int32, result *symbolic.Result) value.Word {
	switch s.form.Gather {
	case program.Returned:
		return result.Cases[key].Value
	case program.Tallied:
		return value.Word(key)
	}
	s.accepts = append(s.accepts[:0], s.usual...)
	for ; key != 0; key = s.lists[key].before {
		item := uint(s.lists[key].item)
		s.accepts[item/64] ^= 1 << (item % 64)
	}
	s.items = s.items[:0]
	eachBit(s.accepts, 0, func(item int) { s.items = append(s.items, result.Items[item].Value) })
	return s.m.Tuple(s.items...)
}
