package beam

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// bestBySorting returns the indexes of the k highest scores, in order. Ties go to the earlier.
func bestBySorting(scores []float64, k int) []int32 {
	indexes := slices.Clone(new(pruner).all(len(scores)))
	slices.SortStableFunc(indexes, func(a, b int32) int { return cmp.Compare(scores[b], scores[a]) })
	slices.Sort(indexes[:k])
	return indexes[:k]
}

func TestACutKeepsWhatSortingWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rarely := func(rare, usual float64) float64 {
		if random.IntN(20) == 0 {
			return rare
		}
		return usual
	}
	nearOne := func() float64 { return 1 + float64(random.IntN(4))*0x1p-52 }
	draws := map[string]func() float64{
		"spread":          random.NormFloat64,
		"equal":           func() float64 { return -3 },
		"tied":            func() float64 { return float64(random.IntN(5)) },
		"huge":            func() float64 { return (2*random.Float64() - 1) * math.MaxFloat64 },
		"tiny":            func() float64 { return float64(random.IntN(9)) * math.SmallestNonzeroFloat64 },
		"close, outliers": func() float64 { return rarely(1e300*random.NormFloat64(), nearOne()) },
		"infinite":        func() float64 { return rarely(math.Inf(-1), random.NormFloat64()) },
	}
	var s selector
	for name, draw := range draws {
		for range 200 {
			scores := make([]float64, 1+random.IntN(300))
			for i := range scores {
				scores[i] = draw()
			}
			k := 1 + random.IntN(len(scores))
			got := s.cutAt(scores, k).apply(scores, nil)
			if want := bestBySorting(scores, k); !slices.Equal(got, want) {
				t.Fatalf("%s: the best %d of %v\ngot  %v\nwant %v", name, k, scores, got, want)
			}
		}
	}
}
