package foodweb_test

import (
	"math"
	"testing"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func untrained(preset string) *model.Model {
	theory := generated.Theory()
	return testbed.Must(model.New(theory, testbed.Must(settings.Preset(theory.Training, preset))))
}

func TestThePaperPresetHasNoWordListsAndNoPictures(t *testing.T) {
	env := testbed.Must(generated.Environment{
		Entities: []generated.Entity{{Name: "picture", Picture: true}, {Name: "grass"}, {Name: "sun"}},
	}.Build())
	for form, want := range map[string][2]string{
		"entities":                              {"{picture, grass, sun}", "{grass, sun}"},
		"lambda x: plantlike(x) or lifeless(x)": {"{grass, sun}", "{}"},
	} {
		for i, preset := range []string{"", "paper"} {
			got := testbed.Must(untrained(preset).Run(t.Context(), env, form)).Denotation.String()
			if got != want[i] {
				t.Errorf("%s with the preset %q is %s, want %s", form, preset, got, want[i])
			}
		}
	}
}

// draws_on reads three instances. At zero weights, each of their eight settings must weigh the same.
func TestThePaperPresetEvaluatesEveryOperandOfABody(t *testing.T) {
	env := testbed.Must(generated.Environment{Entities: []generated.Entity{{Name: "a"}, {Name: "b"}}}.Build())
	for form, want := range map[string]float64{
		"draws_on(entity('a'), entity('b'))": 7.0 / 8,
		"has_food(entity('a'))":              7.0 / 8,
		"draws_on(entity('a'), entity('a'))": 1,
	} {
		a := testbed.Must(untrained("paper").Run(t.Context(), env, form))
		if a.Denotation.String() != "false" || math.Abs(*a.Probability-want) > 1e-12 {
			t.Errorf("%s is %v with probability %g, want %g", form, a.Denotation, *a.Probability, want)
		}
	}
}
