package synth_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/synth"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

func questions(t *testing.T, theory *machine.Theory, o synth.Options, envs ...*world.Env) []*data.Question {
	t.Helper()
	return testbed.Must(testbed.Must(synth.New(theory, nil)).Questions(t.Context(), envs, o))
}

func spell(questions []*data.Question) (lines []string) {
	for _, q := range questions {
		lines = append(lines, fmt.Sprint(q.ID, q.Env.ID, q.Text, q.Form, q.Denotation))
	}
	return lines
}

// unlabelled returns the market with no labels, where what is rotten is in doubt.
func unlabelled() (*machine.Theory, *world.Env) {
	theory, env := testbed.Market()
	input, _, _ := strings.Cut(env.JSON, `,
  "labels"`)
	return theory, testbed.Must(theory.Schema.Parse("yard.json", strings.Replace(input, "square", "yard", 1)+"}"))
}

func TestASeedGivesTheSameQuestionsOnAnyThreads(t *testing.T) {
	theory, square := testbed.Market()
	_, yard := unlabelled()
	write := func(seed, threads int) []string {
		o := synth.Options{Count: 300, Seed: seed, Threads: threads, Unanswerable: 0.05}
		return spell(questions(t, theory, o, square, yard))
	}
	first := write(1, 1)
	if len(first) != 300 || !slices.Equal(first, write(1, 5)) {
		t.Errorf("the %d questions depend on the threads", len(first))
	}
	if slices.Equal(first, write(2, 1)) {
		t.Error("another seed gave the same questions")
	}
}

func TestQuestionsAreVariedAndTheirAnswersTrue(t *testing.T) {
	theory, env := testbed.Market()
	m := testbed.Must(model.New(theory, settings.Default()))
	written := questions(t, theory, synth.Options{Count: 1500, Seed: 1, Unanswerable: 0.05}, env)
	counts := map[string]int{}
	var forms strings.Builder
	for _, q := range written {
		if counts[q.Text]++; counts[q.Text] > 1 {
			t.Errorf("%q is asked twice", q.Text)
		}
		if q.Declined {
			counts["declined"]++
			if a := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: q.Text})); a.Denotation != nil {
				t.Errorf("%q can be answered, as %s", q.Text, *a.Form)
			}
			continue
		}
		a := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Form: q.Form, Labelled: true}))
		if q.Denotation == nil || a.Denotation == nil || !a.Denotation.Matches(*q.Denotation) {
			t.Fatalf("%s is labelled %v, and denotes %v", q.Form, q.Denotation, a.Denotation)
		}
		counts[q.Denotation.String()]++
		fmt.Fprintln(&forms, q.Form)
	}
	for what, bounds := range map[string][2]int{"declined": {40, 90}, "{}": {5, 100}, "true": {100, 250}} {
		if counts[what] < bounds[0] || counts[what] > bounds[1] {
			t.Errorf("%d of %d answers are %s", counts[what], len(written), what)
		}
	}
	if lead := counts["true"] - counts["false"]; max(lead, -lead) > 25 {
		t.Errorf("%d answers are yes, and %d no", counts["true"], counts["false"])
	}
	for _, part := range []string{
		"count(", "not ", " or ", "all_of(", "with_most(", "with_least(", "sum_of(", "mean_of(", "values_of(", "owner(",
		"weight(x) > ", "colour(x) == colour(", "origin(x) == '", "exists(lambda z", "rotten(", ">= 2",
		"on(x, entity(", "supplies(entity(",
	} {
		if !strings.Contains(forms.String(), part) {
			t.Errorf("no form has %q", part)
		}
	}
}

func TestWordsGetOnlyArgumentsThatSuitThem(t *testing.T) {
	theory, env := testbed.Market()
	traders := []string{"Ada", "Bruno", "Chen", "Dalia", "Emeka"}
	for _, q := range questions(t, theory, synth.Options{Count: 1000, Seed: 1}, env) {
		q.Form.Walk(func(part *logic.Term) bool {
			if part.Shape != logic.ShapeCall || len(part.Args) != 1 || part.Args[0].Const != logic.Named {
				return true
			}
			isTrader := slices.Contains(traders, part.Args[0].Args[0].Text)
			if part.Const.Name == "age" && !isTrader || part.Const.Name == "weight" && isTrader {
				t.Errorf("%q asks for %s", q.Text, part)
			}
			return true
		})
	}
}

func TestNoLabelIsInvented(t *testing.T) {
	theory, env := unlabelled()
	// The labels of the same market are one way that things may be.
	_, labelled := testbed.Market()
	m := testbed.Must(model.New(theory, settings.Default()))
	doubtful := 0
	for _, q := range questions(t, theory, synth.Options{Count: 400, Seed: 1}, env) {
		if q.Denotation == nil {
			doubtful++
			if !strings.Contains(q.Form.String(), "rotten") {
				t.Errorf("%s is certain, and has no denotation", q.Form)
			}
			continue
		}
		if strings.Contains(q.Form.String(), "rotten") {
			a := testbed.Must(m.Ask(t.Context(), model.Query{Env: labelled, Form: q.Form, Labelled: true}))
			if a.Denotation == nil || !a.Denotation.Matches(*q.Denotation) {
				t.Errorf("%s is labelled %s, and may denote %v", q.Form, q.Denotation, a.Denotation)
			}
		}
	}
	if doubtful < 10 {
		t.Errorf("only %d questions are about what is in doubt", doubtful)
	}
}

func TestNamesakesAreLabelledByID(t *testing.T) {
	theory, _ := testbed.Market()
	env := testbed.Must(theory.Schema.Parse("twins.json", `{"entities": [
		{"id": "c1", "name": "tea", "kind": "crate", "colour": "red"},
		{"id": "c2", "name": "tea", "kind": "crate", "colour": "blue"},
		{"id": "b1", "name": "figs", "kind": "basket", "colour": "red"}], "labels": {"mouldy": []}}`))
	byID := false
	for _, q := range questions(t, theory, synth.Options{Count: 100, Seed: 1}, env) {
		if strings.Contains(q.Form.String(), "'tea'") || q.Denotation.HasNamesake() {
			t.Errorf("%s, with the answer %s, does not say which tea", q.Form, q.Denotation)
		}
		byID = byID || slices.ContainsFunc(q.Denotation.Items, func(d value.Datum) bool { return d.Text == "c1" })
	}
	if !byID {
		t.Error("no answer has the first crate")
	}
}

func TestASmallEnvironmentRunsOut(t *testing.T) {
	theory, _ := testbed.Market()
	one := testbed.Must(theory.Schema.Parse("one.json", `{"entities": [{"name": "Ada", "kind": "trader", "age": 3}]}`))
	if n := len(questions(t, theory, synth.Options{Count: 500, Seed: 1, Unanswerable: 0.05}, one)); n > 50 {
		t.Errorf("one trader gave %d questions", n)
	}
	s := testbed.Must(synth.New(theory, nil))
	_, err := s.Questions(t.Context(), nil, synth.Options{Count: 5})
	if err == nil || errors.Is(err, synth.ErrNothing) {
		t.Errorf("no environments gave %v", err)
	}
}
