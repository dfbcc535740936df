package form_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// kitchen returns a ranker with these weights, and a parse for each form, with score 0.
func kitchen(table *weights.Table, forms ...string) (*form.Ranker, []ccg.Form) {
	theory, _ := testbed.Kitchen()
	var parses []ccg.Form
	for _, written := range forms {
		parses = append(parses, ccg.Form{Term: testbed.Must(theory.Signature.Parse(written))})
	}
	return form.NewRanker(theory, form.Options{Weights: table, Structure: true, Name: weights.NewName}), parses
}

func sentence(t *testing.T, text string) *ccg.Sentence {
	theory, env := testbed.Kitchen()
	stages := pipeline.NewPool(testbed.Must(params.New(theory, settings.Default(), nil))).Get()
	stages.Grounding.Open(t.Context(), env, ground.Assumptions{})
	return testbed.Must(stages.Sentence(text, false))
}

func TestStructureReordersParses(t *testing.T) {
	table := &weights.Table{}
	table.Set(weights.Named("form shares", "clean 1", "on 2"), 2)
	ranker, parses := kitchen(table,
		"lambda x: clean(x) and on(x, entity('cup'))",
		"lambda x: clean(x) and on(entity('cup'), x)")
	second := parses[1].Term
	list := ranker.Rank(parses, sentence(t, "which"))
	if list.Parses[0].Term != second || list.Parses[0].Score != 2 || list.Parses[1].Score != 0 {
		t.Errorf("got %+v", list.Parses)
	}
}

func TestBackwardGivesEachFeatureTheParsesMass(t *testing.T) {
	ranker, parses := kitchen(&weights.Table{}, "clean(entity('cup'))")
	parses[0].Mass = 0.5
	var gradient weights.Gradient
	ranker.Backward(&parses[0], sentence(t, "is it clean"), &gradient)
	var got []string
	for _, f := range gradient {
		got = append(got, fmt.Sprint(f.Feature, ": ", f.Value))
	}
	want := []string{
		"question opens | clean: 0.5",
		"form has | clean: 0.5",
		"form has | entity: 0.5",
		"form fills | clean 1 | entity: 0.5",
		"question opens | clean | is: 0.5",
		"question opens | clean | it: 0.5",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAFormIsCompiledOnceOrRefused(t *testing.T) {
	ranker, parses := kitchen(&weights.Table{}, "count(clean)", "count(clean)", "clean(3)")
	list := ranker.Rank(parses, nil)
	first := testbed.Must(list.Form(0))
	second := testbed.Must(list.Form(1))
	if first.Compiled != second.Compiled || first.Parse == second.Parse || first.Program.Type.Kind != logic.KindInt {
		t.Errorf("got %+v and %+v", first, second)
	}
	_, err := list.Form(2)
	if err == nil {
		t.Error("an ill-typed form compiles")
	}
}

func TestPairingsAreWhatAFormFixes(t *testing.T) {
	for written, want := range map[string][]string{
		"lambda x: clean(x) and is_hot(x) and on(x, x)": {"clean", "is_hot"},
		"lambda f: f(entity('Tea Cups'))":               {"tea cup"},
		"count(clean)":                                  nil,
	} {
		ranker, parses := kitchen(&weights.Table{}, written)
		var got []string
		for _, half := range testbed.Must(ranker.Compile(&parses[0])).Pairings {
			got = append(got, half.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}
