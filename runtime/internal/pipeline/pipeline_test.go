package pipeline_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

// kitchen returns the pipeline of an untrained model with this lexicon.
func kitchen(lexicon string) (*pipeline.Pipeline, *world.Env) {
	theory, env := testbed.Kitchen()
	model := testbed.Must(params.New(theory, settings.Default(), []machine.Source{{Name: "lexicon", Text: lexicon}}))
	return pipeline.NewPool(model).Get(), env
}

const lexicon = `
six := Num : factorial(3)
many := Num/N : lambda f: count(f)
sofa := S : clean(entity('sofa'))
`

func TestAQuestionLeavesSomethingAtEachStage(t *testing.T) {
	p, env := kitchen(lexicon)
	r := testbed.Must(p.Ask(t.Context(), pipeline.Query{Env: env, Text: "is it six", Options: []string{"5", "6"}}))
	denotation, _ := r.Denotations.At(0)
	if !slices.Equal(r.Sentence.Words, []string{"is", "it", "six"}) || denotation.String() != "6" || !r.Exact() {
		t.Errorf("the words %q denote %v", r.Sentence.Words, denotation)
	}
	if !slices.Equal(r.Decision.Probabilities, []float64{0, 1}) || r.Reason != "" {
		t.Errorf("got %v, and the refusal %v", r.Decision.Probabilities, r.Refusal)
	}
}

// One pipeline takes all the questions, so nothing of one may show in the next.
func TestARefusalNamesItsStage(t *testing.T) {
	p, env := kitchen(lexicon)
	for _, c := range []struct {
		query  pipeline.Query
		cause  pipeline.Cause
		reason string
	}{
		{query: pipeline.Query{Env: env, Text: "six"}},
		{query: pipeline.Query{Text: "six"}, cause: pipeline.NoEnvironment, reason: "no environment"},
		{query: pipeline.Query{Env: env, Text: "?"}, cause: pipeline.UnknownWords, reason: "no words"},
		{query: pipeline.Query{Env: env, Text: "many zzz"}, cause: pipeline.NoParse, reason: "lexicon: zzz"},
		{query: pipeline.Query{Env: env, NeedsForm: true}, cause: pipeline.NoParse, reason: "no logical form"},
		{query: pipeline.Query{Env: env, Text: "sofa"}, cause: pipeline.Failed, reason: "every execution"},
		{
			query: pipeline.Query{Env: env, Text: "six", Options: []string{"1", "2"}},
			cause: pipeline.NoMatch, reason: "no one option fits",
		},
		{query: pipeline.Query{Env: env, Text: "six"}},
	} {
		r := testbed.Must(p.Ask(t.Context(), c.query))
		if r.Cause != c.cause || !strings.Contains(r.Reason, c.reason) {
			t.Errorf("%q: got %+v, want %s: %s", c.query.Text, r.Refusal, c.cause, c.reason)
		}
	}
}
