package foodweb_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

func typedWeb(t *testing.T, m *model.Model, lines string) *world.Env {
	return testbed.Must(foodweb.ReadFile(t.Context(), m.Theory, "web.txt", []byte(lines)))
}

func TestDecomposersMakeNoPredatorAndNoPrey(t *testing.T) {
	m := untrained("")
	env := typedWeb(t, m, `sun -> grass -> vole -> owl -> mushroom
		owl -> earthworm
		grass -> dead leaves -> woodlouse -> shrew
		owl -> dead leaves`)
	for form, want := range map[string]string{
		"producer":                        "{grass}",
		"decomposer":                      "{mushroom, earthworm, woodlouse}",
		"consumer":                        "{vole, owl, mushroom, earthworm, woodlouse, shrew}",
		"animal":                          "{vole, owl, earthworm, woodlouse, shrew}",
		"predator":                        "{owl, shrew}",
		"top_predator":                    "{owl, shrew}",
		"prey":                            "{vole, woodlouse}",
		"tertiary_consumer":               "{}",
		"levels":                          "3",
		"trophic_level(the('mushroom'))":  "{}",
		"shortest_chains":                 "{[dead leaves, woodlouse, shrew]}",
		"why_decomposer(the('mushroom'))": "[(mushroom, owl)]",
	} {
		if got := testbed.Must(m.Run(t.Context(), env, form)).Denotation.String(); got != want {
			t.Errorf("%s is %s, want %s", form, got, want)
		}
	}
}

// On webs with cycles, above must agree with Floyd and Warshall's distances, and its reason must be a shortest chain.
func TestMatterPassesAlongChainsOfAnyLength(t *testing.T) {
	const n, far = 8, 99
	m := untrained("")
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		var lines strings.Builder
		var distance [n][n]int
		for from := range n {
			fmt.Fprintf(&lines, "s%d eats nothing\n", from)
		}
		for from := range n {
			for to := range n {
				distance[from][to] = far
				if from != to && (to == from+1 && random.IntN(8) > 0 || random.IntN(12) == 0) {
					distance[from][to] = 1
					fmt.Fprintf(&lines, "s%d -> s%d\n", from, to)
				}
			}
		}
		for via := range n {
			for from := range n {
				for to := range n {
					distance[from][to] = min(distance[from][to], distance[from][via]+distance[via][to])
				}
			}
		}
		env := typedWeb(t, m, lines.String())
		for from := range n {
			for to := range n {
				want := distance[from][to] % far
				if from == to {
					want = 0
				}
				args := fmt.Sprintf("(the('s%d'), the('s%d'))", to, from)
				form := fmt.Sprintf("above%s == (%d > 0) and count(why_above%s) == %d", args, want, args, want)
				if testbed.Must(m.Run(t.Context(), env, form)).Denotation.Number == 0 {
					t.Fatalf("%s is false in\n%s", form, &lines)
				}
			}
		}
	}
}

func TestTooManyChainsPassALimit(t *testing.T) {
	var lines strings.Builder
	for i := range 60 {
		fmt.Fprintf(&lines, "s%d eats s%d, s%d\n", i+2, i+1, i)
	}
	m := untrained("")
	if _, err := m.Run(t.Context(), typedWeb(t, m, lines.String()), "chains"); !limit.Exceeded(err) {
		t.Errorf("got %v", err)
	}
}
