package pipeline_test

import (
	"math"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/theory/testbed"
)

func parseAll(p *pipeline.Pipeline, forms ...string) (terms []*logic.Term) {
	for _, form := range forms {
		terms = append(terms, testbed.Must(p.Params.Theory.Signature.Parse(form)))
	}
	return terms
}

// Untrained, each of the three things is clean with probability 1/2. One pipeline takes all the questions, so that a
// form compiled with one piece of evidence must not serve for another.
func TestEvidenceConditionsEveryKindOfForm(t *testing.T) {
	p, env := kitchen(lexicon)
	const cup = "clean(entity('cup'))"
	for _, c := range []struct {
		form     string
		evidence []string
		want     string
		chance   float64
	}{
		{form: cup, evidence: []string{"count(clean) >= 2"}, want: "true", chance: 0.75},
		{form: cup, evidence: []string{"count(clean) <= 1"}, want: "false", chance: 0.75},
		{form: "count(clean) == 3", want: "false", chance: 0.875},
		{form: "count(clean)", evidence: []string{"count(clean) >= 2", cup}, want: "2", chance: 2.0 / 3},
		{form: "lambda x: clean(x)", evidence: []string{"count(clean) == 1", cup}, want: "{cup}", chance: 1},
		{form: "count(clean) == 3", evidence: []string{cup, "coin()"}, want: "false", chance: 0.75},
		{form: "count(clean) == 3", want: "false", chance: 0.875},
	} {
		q := pipeline.Query{Env: env, Form: parseAll(p, c.form)[0], Observe: parseAll(p, c.evidence...)}
		r := testbed.Must(p.Ask(t.Context(), q))
		got, chance := r.Denotations.At(0)
		if !strings.EqualFold(got.String(), c.want) || math.Abs(chance-c.chance) > r.Margin+1e-9 || r.Margin > 0.02 {
			t.Errorf("%s given %q: got %s with %g ± %g", c.form, c.evidence, got, chance, r.Margin)
		}
	}
}

func TestUnlikelyEvidenceIsNoFalsePremise(t *testing.T) {
	p, env := kitchen(lexicon)
	evidence := parseAll(p, "count(clean) == 3", "count(is_hot) == 2") // 1 in 36
	r := testbed.Must(p.Ask(t.Context(), pipeline.Query{Env: env, Text: "six", Observe: evidence}))
	if r.Reason != "" || r.Denotations.Len() != 1 {
		t.Errorf("got the refusal %+v", r.Refusal)
	}
}

func TestBadEvidenceIsAnError(t *testing.T) {
	p, env := kitchen(lexicon)
	for evidence, want := range map[string]string{
		"count(clean) == 4":     "the evidence is impossible",
		"clean(entity('sofa'))": "the evidence is impossible",
		"count(clean)":          "must be true or false, but its type is int",
		"lambda x: clean(x)":    "must be true or false",
	} {
		_, err := p.Ask(t.Context(), pipeline.Query{Env: env, Text: "six", Observe: parseAll(p, evidence)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", evidence, err, want)
		}
	}
}
