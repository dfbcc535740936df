package model_test

import (
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestAnEmptyAnswerSaysWhy(t *testing.T) {
	m, set := trained(t, settings.Default(), "")
	form := func(text string) model.Query { return model.Query{Form: testbed.Must(m.Theory.Signature.Parse(text))} }
	for _, c := range []struct {
		query  model.Query
		cause  model.Cause
		reason string
	}{
		{model.Query{Text: "zzz qqq"}, model.UnknownWords, "zzz, qqq"},
		{model.Query{Text: "many"}, model.NoParse, "no parse"},
		{form("clean(entity('sofa'))"), model.Failed, `no entity is called "sofa"`},
		{form("lambda x: clean(x) and not clean(x)"), "", ""},
	} {
		c.query.Env, c.query.Explain = set.Envs[0], true
		a := testbed.Must(m.Ask(t.Context(), c.query))
		if a.Cause != c.cause || !strings.Contains(a.Reason, c.reason) || (a.Denotation == nil) != (c.cause != "") || (a.Explanation.Advice == "") != (c.cause == "") {
			t.Errorf("%+v: cause %q, reason %q, denotation %v", c.query, a.Cause, a.Reason, a.Denotation)
		}
	}
}

func TestExplanationsAgreeWithTheAnswer(t *testing.T) {
	m, set := trained(t, settings.Default(), "")
	for _, q := range set.Questions {
		query := model.QueryOf(q, nil)
		plain := testbed.Must(m.Ask(t.Context(), query))
		query.Explain = true
		explained, total := testbed.Must(m.Ask(t.Context(), query)), 0.0
		for _, form := range explained.Explanation.Forms {
			total += form.Probability
		}
		if plain.Explanation != nil || *plain.Probability != *explained.Probability || explained.Explanation.Forms[0].Form != *plain.Form || math.Abs(total-1) > 1e-9 {
			t.Errorf("%s: the answer is %+v, and the explanation %+v", q.Text, plain.Prediction, explained.Explanation)
		}
	}
	a := testbed.Must(m.Ask(t.Context(), model.Query{Env: set.Envs[0], Form: testbed.Must(m.Theory.Signature.Parse("clean(entity('cup'))")), Explain: true}))
	if choices := a.Explanation.Choices; len(choices) != 1 || math.Abs(choices[0].Probability-*a.Probability) > 1e-9 || len(choices[0].Features) == 0 {
		t.Errorf("the answer has probability %g, and rests on %+v", *a.Probability, choices)
	}
}

func TestManyGoroutinesGetOneAnswer(t *testing.T) {
	m, set := trained(t, settings.Default(), "")
	var group sync.WaitGroup
	for _, q := range set.Questions {
		want := testbed.Must(m.Ask(t.Context(), model.QueryOf(q, nil)))
		for range 8 {
			group.Go(func() {
				if got := testbed.Must(m.Ask(t.Context(), model.QueryOf(q, nil))); *got.Probability != *want.Probability || *got.Form != *want.Form {
					t.Errorf("%s: %s at %g, and before %s at %g", q.Text, *got.Form, *got.Probability, *want.Form, *want.Probability)
				}
			})
		}
	}
	group.Wait()
}

func TestUnseenRenamesTheLabelsToo(t *testing.T) {
	m, set := trained(t, settings.Default(), "")
	q := testbed.Must(model.Unseen(m.Theory, set.Questions[1]))
	a := testbed.Must(m.Ask(t.Context(), model.QueryOf(q, []string{"environment", "logical-form"})))
	if q.Text != "hot things on the elbat" || a.Denotation == nil || a.Denotation.String() != "{elttek}" || !a.Denotation.Matches(*q.Denotation) {
		t.Errorf("%q, labelled %s and %v, gives %v", q.Text, q.Form, q.Denotation, a.Denotation)
	}
}
