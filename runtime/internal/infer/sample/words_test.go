package sample

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheFastLoopsAgreeWithThePlainOnes(t *testing.T) {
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
		got, want := slices.Clone(x), some()
		if intersect(got, got, y) != intersectPlain(want, x, y) || !slices.Equal(got, want) {
			t.Fatalf("intersecting %x and %x gave %x", x, y, got)
		}
		got = slices.Clone(x)
		if unite(got, got, y) != unitePlain(want, x, y) || !slices.Equal(got, want) {
			t.Fatalf("uniting %x and %x gave %x", x, y, got)
		}
		rest, wantedRest := slices.Clone(x), some()
		a, b := split(got, rest, rest, y)
		c, d := splitPlain(want, wantedRest, x, y)
		if a != c || b != d || !slices.Equal(got, want) || !slices.Equal(rest, wantedRest) {
			t.Fatalf("splitting %x by %x gave %x and %x", x, y, got, rest)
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
