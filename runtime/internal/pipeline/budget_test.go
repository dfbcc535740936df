package pipeline_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/theory/testbed"
)

func lower(t *testing.T, l *limit.Limit, to int) {
	old := l.Max
	t.Cleanup(func() { l.Max = old })
	l.Max = to
}

func TestACostlyFormSinksAQuestionOnlyIfItIsTheLikelier(t *testing.T) {
	lower(t, limit.Steps, 100_000)
	ask := func(costlyWeight float64) *pipeline.Result {
		p, env := kitchen(fmt.Sprintf("it := Num : factorial(3)\nit := Num : spin(entity('cup')) @ %g", costlyWeight))
		return testbed.Must(p.Ask(t.Context(), pipeline.Query{Env: env, Text: "it"}))
	}
	// The form that cannot run keeps its quarter of the probability.
	r := ask(-math.Log(3))
	denotation, probability := r.Denotations.At(0)
	pruned := r.Denotations.Pruned
	off := math.Abs(probability-0.75) + math.Abs(pruned-0.25) + math.Abs(r.Margin-0.25)
	if denotation.String() != "6" || r.Exact() || off > 1e-9 {
		t.Errorf("with a less likely costly form: %v at %g, pruned %g", denotation, probability, pruned)
	}
	r = ask(1)
	if r.Denotations.Len() > 0 || r.Cause != pipeline.OverBudget || !strings.Contains(r.Reason, "P3_MAX_STEPS") {
		t.Errorf("with a likelier costly form: %d denotations, since %q", r.Denotations.Len(), r.Reason)
	}
}

func TestAHugeDenotationIsRefusedBeforeItIsBuilt(t *testing.T) {
	lower(t, limit.Items, 1000)
	p, env := kitchen("")
	form := "(lambda f: " + strings.Repeat("f(", 11) + "entities" + strings.Repeat(")", 11) + ")(lambda x: [x, x])"
	_, err := p.Ask(t.Context(), pipeline.Query{Env: env, Form: testbed.Must(p.Params.Theory.Signature.Parse(form))})
	if err == nil || !strings.Contains(err.Error(), "P3_MAX_ITEMS") {
		t.Errorf("got %v", err)
	}
}
