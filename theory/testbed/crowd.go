package testbed

import (
	"fmt"
	"math/rand/v2"

	"github.com/p3-lang/p3/generated/testbed/puzzles"
)

// Crowd is n things of the puzzles theory, each of which may be real, and may be near any other.
func Crowd(n int, seed uint64) puzzles.Environment {
	random := rand.New(rand.NewPCG(seed, 0))
	var env puzzles.Environment
	for i := range n {
		thing := puzzles.Entity{Name: fmt.Sprint("thing", i), P: new(0.05 + 0.9*random.Float64())}
		thing.Size, thing.Legs = 1+9*random.Float64(), 2*random.IntN(5)
		env.Entities = append(env.Entities, thing)
	}
	for _, x := range env.Entities {
		for _, y := range env.Entities {
			// A thing is likely to be near about two others, and unlikely to be near the rest.
			chance := 0.01 * random.Float64()
			if random.IntN(n) < 2 {
				chance = 0.3 + 0.65*random.Float64()
			}
			if x.Name != y.Name {
				env.Pairs = append(env.Pairs, puzzles.Pair{From: x.Name, To: y.Name, P: chance})
			}
		}
	}
	return env
}

// CrowdQuestion is a count, a sum or a superlative with a relation inside.
type CrowdQuestion struct {
	Name string
	// Forms say the same: first in a form, and then in a function of the theory.
	Forms []string
}

// CrowdQuestions can be asked of a Crowd.
func CrowdQuestions() []CrowdQuestion {
	const (
		accompanied = "lambda x: real(x) and exists(lambda y: near(x, y) and real(y))"
		neighbours  = "lambda x: count(lambda y: near(x, y) and real(y))"
	)
	return []CrowdQuestion{
		{"a count", []string{"count(" + accompanied + ")", "how_many_accompanied"}},
		{"a count of pairs", []string{"sum_of(real, " + neighbours + ")", "how_many_pairs"}},
		{"a sum of ints", []string{"sum_of(" + accompanied + ", legs)", "legs_accompanied"}},
		{"a sum of floats, compared", []string{"sum_of(" + accompanied + ", size) > 90"}},
		{"the largest", []string{"argmax(" + accompanied + ", size)", "largest_accompanied"}},
		{"all the largest", []string{"with_most(" + accompanied + ", size)"}},
		{"the one with most neighbours", []string{"argmax(real, " + neighbours + ")", "best_accompanied"}},
		{"all with most neighbours", []string{"with_most(real, " + neighbours + ")"}},
	}
}
