package model_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestACostlyFormSinksAQuestionOnlyIfItIsTheLikelier(t *testing.T) {
	defer func(old int) { limit.Steps.Max = old }(limit.Steps.Max)
	limit.Steps.Max = 100_000
	theory, env := testbed.Kitchen()
	ask := func(costlyWeight float64) *model.Answer {
		lexicon := fmt.Sprintf("it := Num : factorial(3)\nit := Num : spin(entity('cup')) @ %g", costlyWeight)
		theory.Language.Lexicon = []machine.Source{{Name: "lexicon", Text: lexicon}}
		m := testbed.Must(model.New(theory, settings.Default()))
		return testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: "it"}))
	}
	// The form that cannot run keeps its quarter of the probability.
	a := ask(-math.Log(3))
	if a.Denotation.String() != "6" || a.Exact || math.Abs(*a.Probability-0.75)+math.Abs(a.Pruned-0.25) > 1e-9 {
		t.Errorf("with a less likely costly form: %v at %g, pruned %g", a.Denotation, *a.Probability, a.Pruned)
	}
	if a := ask(1); a.Denotation != nil || !strings.Contains(a.Reason, "P3_MAX_STEPS") {
		t.Errorf("with a likelier costly form: %v, since %q", a.Denotation, a.Reason)
	}
}

func TestAHugeDenotationIsRefusedBeforeItIsBuilt(t *testing.T) {
	theory, env := testbed.Kitchen()
	m := testbed.Must(model.New(theory, settings.Default()))
	form := "(lambda f: " + strings.Repeat("f(", 11) + "entities" + strings.Repeat(")", 11) + ")(lambda x: [x, x])"
	defer func(old int) { limit.Items.Max = old }(limit.Items.Max)
	limit.Items.Max = 1000
	if _, err := m.Run(t.Context(), env, form); err == nil || !strings.Contains(err.Error(), "P3_MAX_ITEMS") {
		t.Errorf("got %v", err)
	}
}
