package exact_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/puzzles"
	"github.com/p3-lang/p3/runtime/internal/infer/bdd"
	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

// randomNetwork has six nodes, with some links that are certain.
func randomNetwork(random *rand.Rand) (env puzzles.Environment) {
	const nodes = 6
	chance := func() float64 { return min(1.2*random.Float64(), 1) }
	for i := range nodes {
		env.Entities = append(env.Entities, puzzles.Entity{Name: fmt.Sprint("n", i), P: new(chance() / 2)})
	}
	for _, pair := range random.Perm(nodes * nodes)[:12] {
		from, to := env.Entities[pair/nodes].Name, env.Entities[pair%nodes].Name
		env.Pairs = append(env.Pairs, puzzles.Pair{From: from, To: to, P: chance()})
	}
	return env
}

// summary lists a result's guards, which are equal just if they hold in the same worlds.
func summary(r *symbolic.Result) string {
	guards := map[value.Word]guard.Guard{}
	for _, c := range append(r.Cases, r.Items...) {
		guards[c.Value] = c.Guard
	}
	return fmt.Sprint(guards, r.Succeeds, r.Failure)
}

func TestEquationsGiveTheGuardsThatIteratingDoes(t *testing.T) {
	forms := []string{
		"reaches(entity('n0'), entity('n5'))",
		"count(smokes) == 3",
		"lambda x: connected(entity('n1'), x) and not reaches(x, entity('n2'))",
		"count(lambda x: smokes(x) and heads(x))",
		"not reaches(entity('n0'), entity('n1')) or heads(entity('nobody'))",
		"connected(entity('n0'), entity('n1')) == connected(entity('n1'), entity('n0')) or heads(entity('nobody'))",
	}
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 30 {
		network := testbed.Must(randomNetwork(random).Build())
		m := open(t, puzzles.Theory(), network, vm.Policy{Weights: &weights.Table{}})
		evaluator, diagrams := symbolic.New(m), bdd.New(m)
		for _, form := range forms {
			evaluator.Load(testbed.Must(program.Compile(m.Theory, testbed.Must(m.Theory.Signature.Parse(form)), false)))
			diagrams.Reset(t.Context(), math.MaxInt)
			want := summary(testbed.Must(evaluator.Evaluate(t.Context(), diagrams)))
			got := summary(testbed.Must(evaluator.EvaluateByEquations(t.Context(), diagrams)))
			if got != want {
				t.Fatalf("trial %d, %s: got %s, want %s", trial, form, got, want)
			}
		}
	}
}
