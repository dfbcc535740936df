package choose_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/puzzles"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// A gathering is one world of a crowd, drawn by code that shares nothing with p3's.
type gathering struct {
	things     []puzzles.Entity
	real       []bool
	neighbours []int
}

func gather(crowd puzzles.Environment, real []bool, random *rand.Rand) gathering {
	n := len(crowd.Entities)
	g := gathering{crowd.Entities, real, make([]int, n)}
	for i, pair := range crowd.Pairs { // each thing's, in order, but for itself
		x, y := i/(n-1), i%(n-1)
		if y >= x {
			y++
		}
		if real[x] && real[y] && random.Float64() < pair.P {
			g.neighbours[x]++
		}
	}
	return g
}

// answers has the world's answer to each of testbed.CrowdQuestions.
func (g gathering) answers() []string {
	var count, pairs, legs int
	var total, largestSize float64
	var largest string
	var best []string
	for x, thing := range g.things {
		if g.real[x] && g.neighbours[x] == slices.Max(g.neighbours) {
			best = append(best, thing.Name)
		}
		if g.neighbours[x] > 0 {
			count, pairs, legs, total = count+1, pairs+g.neighbours[x], legs+thing.Legs, total+thing.Size
		}
		if g.neighbours[x] > 0 && thing.Size > largestSize {
			largest, largestSize = thing.Name, thing.Size
		}
	}
	return []string{
		fmt.Sprint(count), fmt.Sprint(pairs), fmt.Sprint(legs), fmt.Sprint(total > 90),
		largest, "{" + largest + "}", best[0], "{" + strings.Join(best, ", ") + "}",
	}
}

// crowdWorlds are enough for an error of at most truthMargin, 99 times in 100.
const crowdWorlds, truthMargin = 30_000, 0.0075

func checkCrowdAnswer(t *testing.T, form string, a *model.Answer, shares map[string]float64) {
	if a.Margin > 0.02 {
		t.Errorf("%s has the margin %g", form, a.Margin)
	}
	for _, d := range a.Denotations {
		if want := shares[d.Value.String()]; math.Abs(d.Probability-want) > math.Hypot(a.Margin, truthMargin) {
			t.Errorf("%s is %s with %g ± %g, want %g", form, d.Value, d.Probability, a.Margin, want)
		}
	}
}

func TestSixtyThingsAreWithinTheirMargins(t *testing.T) {
	crowd, questions := testbed.Crowd(60, 2), testbed.CrowdQuestions()
	random := rand.New(rand.NewPCG(1, 2))
	shares := make([]map[string]float64, len(questions))
	for i := range shares {
		shares[i] = map[string]float64{}
	}
	for range crowdWorlds {
		var real []bool
		for _, thing := range crowd.Entities {
			real = append(real, random.Float64() < *thing.P)
		}
		for i, answer := range gather(crowd, real, random).answers() {
			shares[i][answer] += 1.0 / crowdWorlds
		}
	}
	m, env := testbed.Must(model.New(puzzles.Theory(), settings.Default())), testbed.Must(crowd.Build())
	for i, q := range questions {
		for _, form := range q.Forms {
			checkCrowdAnswer(t, form, testbed.Must(m.Run(t.Context(), env, form)), shares[i])
		}
	}
}

func TestSamplesFollowTheDiagramOfUnlikelyEvidence(t *testing.T) {
	// Given that exactly 55 of 60 like things are real, any 55 are as likely.
	crowd := testbed.Crowd(60, 3)
	real := make([]bool, 60)
	for i := range crowd.Entities {
		crowd.Entities[i].P = new(0.4)
		real[i] = i < 55
	}
	random := rand.New(rand.NewPCG(1, 2))
	shares := map[string]float64{}
	for range crowdWorlds {
		random.Shuffle(len(real), func(i, j int) { real[i], real[j] = real[j], real[i] })
		shares[gather(crowd, real, random).answers()[0]] += 1.0 / crowdWorlds
	}
	m, env := testbed.Must(model.New(puzzles.Theory(), settings.Default())), testbed.Must(crowd.Build())
	const form = "how_many_accompanied"
	checkCrowdAnswer(t, form, testbed.Must(m.Run(t.Context(), env, form, "count(real) == 55")), shares)
}
