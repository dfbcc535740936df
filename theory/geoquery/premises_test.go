package geoquery_test

import (
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/testbed"
)

// Two states of one size, and a river that is named after one of them.
const namesakes = `state('orn','or','vik',900,30).
state('ulm','ul','ros',100,30).
border('orn','or',['ulm']).
river('orn',7,['orn']).`

func namesakesSet(t *testing.T, questions string) *data.Set {
	t.Helper()
	dir := testbed.Write(t, "geobase", namesakes, "np-list.lex", "the orn :- NP : orn_river:r", "a.ccg", questions)
	return testbed.Must(testbed.Must(geoquery.Import(dir)).Set(geoquery.Domain().Theory))
}

func TestAQuestionIsAnsweredOnlyIfItMakesSense(t *testing.T) {
	m := embedded()
	env := namesakesSet(t, "where is orn").Envs[0]
	for _, c := range []struct{ question, want, reason string }{
		{question: "how long is the orn", want: "7"},
		{question: "what is the population of the orn", want: "900"},
		{question: "what is the capital of the orn", want: "vik or"},
		{question: "how many rivers are in ulm", want: "0"},
		{question: "what is the population of the largest state", reason: "tie between orn and ulm"},
		{question: "how many states does the longest river in ulm cross"},
		{question: "how many cities are in the state that contains a lake"},
	} {
		a := testbed.Must(m.Ask(t.Context(), model.Query{Text: c.question, Env: env}))
		got := ""
		if a.Denotation != nil {
			got = a.Denotation.String()
		}
		if got != c.want || a.Form == nil || !strings.Contains(a.Reason, c.reason) {
			t.Errorf("%s: got %q, with the reason %q", c.question, got, a.Reason)
		}
	}
}

func TestALabelledFormGivesTheDenotationToScore(t *testing.T) {
	set := namesakesSet(t, "how big is ulm\n(area:<lo,i> ulm:s)\nhow big is orn\n(population:<lo,i> orn:s)")
	e := testbed.Must(embedded().Evaluate(t.Context(), set.Questions, model.Scoring{Metric: "denotation"}))
	if e.Correct != 1 || e.Total != 2 {
		t.Errorf("%d of %d are right", e.Correct, e.Total)
	}
}

func TestTrainingLearnsUnknownWordsAndDropsNoKnownOne(t *testing.T) {
	set := namesakesSet(t, `list the provinces
(lambda $0:e (state:<s,t> $0))
provinces
(lambda $0:e (state:<s,t> $0))
what is the major population of ulm
(population:<lo,i> ulm:s)`)
	theory := geoquery.Domain().Theory
	s := testbed.Must(settings.Preset(theory.Training, ""))
	m := testbed.Must(model.Train(t.Context(), theory, set, s, model.Job{}))
	a := testbed.Must(m.Ask(t.Context(), model.Query{Text: "how many provinces border ulm", Env: set.Envs[0]}))
	if a.Denotation == nil || !strings.Contains(*a.Form, "state(x)") {
		t.Errorf("got %v: %s", a.Denotation, a.Reason)
	}
	if m.Lexicon.Spare["major"] {
		t.Error("a declared word may be skipped")
	}
}
