package foodweb

import (
	"math/rand/v2"
	"testing"
)

func bestTotal(candidates []Relation, usedFrom, usedTo uint) float64 {
	if len(candidates) == 0 {
		return 0
	}
	best := bestTotal(candidates[1:], usedFrom, usedTo)
	r := candidates[0]
	from, to := uint(1)<<r.From, uint(1)<<r.To
	if usedFrom&from == 0 && usedTo&to == 0 {
		best = max(best, r.Score+bestTotal(candidates[1:], usedFrom|from, usedTo|to))
	}
	return best
}

func TestMatchEqualsBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		candidates := make([]Relation, random.IntN(14))
		for i := range candidates {
			// Eighths add up exactly, and give ties.
			candidates[i] = Relation{From: random.IntN(5), To: random.IntN(6), Score: float64(random.IntN(9)) / 8}
		}
		total := 0.0
		from, to := map[int]bool{}, map[int]bool{}
		for _, r := range match(candidates, unlimited()) {
			if from[r.From] || to[r.To] {
				t.Fatalf("%v: an element is matched twice", candidates)
			}
			total += r.Score
			from[r.From] = true
			to[r.To] = true
		}
		want := bestTotal(candidates, 0, 0)
		if total != want {
			t.Fatalf("%v: total %v, want %v", candidates, total, want)
		}
	}
}
