package vm_test

import (
	"os"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/harbour"
	"github.com/p3-lang/p3/generated/testbed/loops"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

// Steps decide how much is sampled. A feature may have made a call first, or not if it was cached.
func TestStepsDoNotDependOnWhichCallsAreRemembered(t *testing.T) {
	boats := string(testbed.Must(os.ReadFile("../../../theory/testbed/harbour/harbour.json")))
	chain := network(9, `, "p": 1`, func(i int) []int { return []int{i + 1}[:min(1, 8-i)] })
	for _, c := range []struct {
		theory *vm.Theory
		env    *world.Env
		form   string
	}{
		{harbour.Theory(), testbed.Must(harbour.Theory().Schema.Parse("", boats)), "count(lambda x: x in fleet(x))"},
		{loops.Theory(), ring(9, `, "p": 1`), "count(lambda x: leads(x, entity('n3')))"},
		{loops.Theory(), chain, "count(lambda x: wins(x))"},
	} {
		m := vm.New(c.theory)
		m.Open(t.Context(), c.env, &vm.Policy{Weights: &weights.Table{}, Normalise: true})
		compiled := testbed.Must(program.Compile(c.theory, testbed.Must(c.theory.Signature.Parse(c.form)), false))
		steps := func() int {
			searcher := beam.New(m)
			searcher.Load(compiled)
			if err := searcher.Run(t.Context(), beam.Options{}, &beam.Result{}); err != nil {
				t.Fatal(err)
			}
			return m.Steps()
		}
		if first, second := steps(), steps(); first != second || first == 0 {
			t.Errorf("%s took %d steps, and then %d", c.form, first, second)
		}
	}
}
