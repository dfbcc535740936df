package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/clevr"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/nlvr"
	"github.com/p3-lang/p3/theory/scene"
)

func TestSuggestionsCanBeAnswered(t *testing.T) {
	for _, c := range []struct {
		domain cli.Domain
		env    string
	}{
		{foodweb.Domain(), ""}, {foodweb.Domain(), layeredWeb(60)}, {foodweb.Domain(), layeredWeb(2000)},
		{scene.Domain(), ""}, {geoquery.Domain(), ""}, {clevr.Domain(), ""}, {nlvr.Domain(), ""},
	} {
		m, env := opened(t, c.domain, c.env)
		questions, err := m.Suggest(t.Context(), env, nil, 6)
		again, _ := m.Suggest(t.Context(), env, nil, 6)
		distinct := slices.Compact(slices.Sorted(slices.Values(questions)))
		if err != nil || len(distinct) != 6 || !slices.Equal(questions, again) {
			t.Errorf("%s: %q, then %q: %v", m.Theory.Name, questions, again, err)
		}
		for _, question := range questions {
			a := asked(t, m, model.Query{Env: env, Text: question})
			if a.Denotation == nil || len(a.Denotation.Elements()) == 0 {
				t.Errorf("%s has no answer: %s", question, a.Reason)
			}
		}
	}
}

func TestSuggestionsFollowForcedFacts(t *testing.T) {
	m, env := opened(t, foodweb.Domain(), "owl eats vole")
	reversed := []machine.Fact{
		{Predicate: "eats", Args: []string{"owl", "vole"}, Value: "false"},
		{Predicate: "eats", Args: []string{"vole", "owl"}, Value: "true"},
	}
	questions, err := m.Suggest(t.Context(), env, reversed, 1)
	if err != nil || strings.Join(questions, "") != "What eats the owl?" {
		t.Errorf("%q: %v", questions, err)
	}
}
