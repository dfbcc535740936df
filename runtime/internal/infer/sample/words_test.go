package sample

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSetsAreJoinedWordByWordEvenInPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		words := blockWords * (1 + random.IntN(4))
		// A set is empty, full or random, and may have one bit changed.
		some := func() []uint64 {
			set := make([]uint64, words)
			fill(set, []uint64{0, allBits, random.Uint64()}[random.IntN(3)])
			set[random.IntN(words)] ^= random.Uint64N(2) << random.IntN(64)
			return set
		}
		x, y := some(), some()
		var both, either, onlyX []uint64
		for i := range x {
			both = append(both, x[i]&y[i])
			either = append(either, x[i]|y[i])
			onlyX = append(onlyX, x[i]&^y[i])
		}
		got := slices.Clone(x)
		if intersect(got, got, y) != (countBits(both) == 0) || !slices.Equal(got, both) {
			t.Fatalf("intersecting %x and %x gave %x", x, y, got)
		}
		got = slices.Clone(x)
		if unite(got, got, y) != (countBits(either) == 64*words) || !slices.Equal(got, either) {
			t.Fatalf("uniting %x and %x gave %x", x, y, got)
		}
		rest := slices.Clone(x)
		noneWithin, noneWithout := split(got, rest, rest, y)
		if !slices.Equal(got, both) || !slices.Equal(rest, onlyX) {
			t.Fatalf("splitting %x by %x gave %x and %x", x, y, got, rest)
		}
		if noneWithin != (countBits(both) == 0) || noneWithout != (countBits(onlyX) == 0) {
			t.Fatalf("splitting %x by %x called the parts empty: %v and %v", x, y, noneWithin, noneWithout)
		}
	}
}

func TestBitsAreSetIndependentlyWithTheirChance(t *testing.T) {
	const words, rounds = 36, 500
	random, set := fork(1, 0), make([]uint64, words)
	for _, chance := range []float64{0, 0.001, 0.02, 0.0625, 0.1, 0.19, 0.25, 0.33, 0.4374, 0.5} {
		var sum, squares float64
		for range rounds {
			random.fill(set, chance)
			off := float64(countBits(set)) - 64*words*chance
			sum += off
			squares += off * off
		}
		variance := rounds * 64 * words * chance * (1 - chance)
		if math.Abs(sum) > 4*math.Sqrt(variance) || math.Abs(squares-variance) > variance/4 {
			t.Errorf("at %v the sum is off by %.0f, with the variance %.0f for %.0f", chance, sum, squares, variance)
		}
	}
}
