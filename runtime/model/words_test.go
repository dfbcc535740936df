package model_test

import (
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func askTheWood(t *testing.T, text string, options ...string) *model.Answer {
	const label = `"score": 1, "picture": false, "caption": false, "pictured": 0, "linked": 0`
	theory := foodweb.Theory()
	env := testbed.Must(theory.Schema.Parse("wood.json", `{
		"entities": [{"name": "oak", `+label+`}, {"name": "squirrel", `+label+`}],
		"labels": {"organism": ["oak", "squirrel"], "eats": [["squirrel", "oak"]]}}`))
	m := testbed.Must(model.New(theory, settings.Default()))
	return testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: text, Options: options, Labelled: true}))
}

func TestTheReadingShowsARepair(t *testing.T) {
	a := askTheWood(t, "what does the squirel eat", "oak", "squirrel")
	if want := `What does the squirrel eat? ("squirel" read as "squirrel")`; *a.Reading != want {
		t.Errorf("got %q, want %q", *a.Reading, want)
	}
	if *a.Sentence != "The squirrel eats the oak." || a.Guess || *a.Answer != 0 {
		t.Errorf("got %q in %+v", *a.Sentence, a.Prediction)
	}
}

func TestADeclinedQuestionHasOnlyItsReason(t *testing.T) {
	a := askTheWood(t, "what does the moose eat")
	if a.Sentence != nil || a.Reading != nil || a.Guess || !strings.Contains(a.Reason, "moose") {
		t.Errorf("got %+v", a.Prediction)
	}
}

func TestAGuessSaysSoAndShowsNoLooseParse(t *testing.T) {
	a := askTheWood(t, "what does the squirrel eat in winter", "oak", "squirrel")
	if !a.Guess || *a.Sentence != "This is only a guess: oak." || *a.Answer != 0 || a.Probability == nil {
		t.Errorf("got %+v", a.Prediction)
	}
	if a.Reading != nil || a.Form != nil || a.Denotation != nil || len(a.Denotations) > 0 {
		t.Errorf("the loose parse shows in %+v", a)
	}
}
