package model_test

import (
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func trained(t testing.TB, s settings.Settings, questions string) (*model.Model, *data.Set) {
	t.Helper()
	theory, set := testbed.KitchenSet(t, questions)
	return testbed.Must(model.Train(t.Context(), theory, set, s, model.Job{})), set
}

func ask(t testing.TB, m *model.Model, q *data.Question) *model.Answer {
	return testbed.Must(m.Ask(t.Context(), model.QueryOf(q, nil)))
}

func TestAnEmptyAnswerSaysWhy(t *testing.T) {
	m, set := trained(t, settings.Default(), "")
	form := func(text string) model.Query { return model.Query{Form: testbed.Must(m.Theory.Signature.Parse(text))} }
	for _, c := range []struct {
		query  model.Query
		cause  model.Cause
		reason string
	}{
		{query: model.Query{Text: "zzz qqq"}, cause: model.UnknownWords, reason: `"zzz" and "qqq"`},
		{query: model.Query{Text: "many"}, cause: model.NoParse, reason: "could not make a question"},
		{query: form("clean(entity('sofa'))"), cause: model.Failed, reason: `no entity is called "sofa"`},
		{query: form("lambda x: clean(x) and not clean(x)")},
	} {
		c.query.Env = set.Envs[0]
		c.query.Explain = true
		a := testbed.Must(m.Ask(t.Context(), c.query))
		if a.Cause != c.cause || !strings.Contains(a.Reason, c.reason) {
			t.Errorf("%+v: cause %q, reason %q", c.query, a.Cause, a.Reason)
		}
		answered := c.cause == ""
		if (a.Denotation != nil) != answered || (a.Explanation.Advice == "") != answered {
			t.Errorf("%+v: denotation %v, advice %q", c.query, a.Denotation, a.Explanation.Advice)
		}
	}
}

func TestManyGoroutinesGetOneAnswer(t *testing.T) {
	m, set := trained(t, settings.Default(), "")
	var group sync.WaitGroup
	for _, q := range set.Questions {
		want := ask(t, m, q)
		for range 8 {
			group.Go(func() {
				got := ask(t, m, q)
				if *got.Probability != *want.Probability || *got.Form != *want.Form {
					t.Errorf("%s: %s at %g, and before %s at %g",
						q.Text, *got.Form, *got.Probability, *want.Form, *want.Probability)
				}
			})
		}
	}
	group.Wait()
}

func TestPredictionReadsNoLabel(t *testing.T) {
	m, set := trained(t, settings.Default(), "")
	unlabelled, _, _ := strings.Cut(testbed.Table, `"labels"`)
	bare := testbed.Must(m.Theory.Schema.Parse("table.json", unlabelled+`"labels": null}`))
	for _, q := range set.Questions {
		with := ask(t, m, q)
		without := testbed.Must(m.Ask(t.Context(), model.Query{Text: q.Text, Env: bare}))
		if *with.Probability != *without.Probability || !with.Denotation.Matches(*q.Denotation) {
			t.Errorf("%s: %v at %g with labels, and %v at %g without",
				q.Text, with.Denotation, *with.Probability, without.Denotation, *without.Probability)
		}
	}
}

func TestSettingsCanChangeBeforeTheFirstQuestion(t *testing.T) {
	theory, env := testbed.Kitchen()
	m := testbed.Must(model.New(theory, settings.Default()))
	m.SetWeight("clean | n", 3)
	m.Settings.Without = []string{"clean.n"}
	a := testbed.Must(m.Run(t.Context(), env, "clean(entity('cup'))"))
	if math.Abs(*a.Probability-0.5) > 1e-12 {
		t.Errorf("a feature that is off gives probability %g", *a.Probability)
	}
}
