package write_test

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/english"
	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

var environments = map[string]string{
	"foodweb":  "foodweb/meadow.json",
	"geoquery": "geoquery/islands.json",
	"kitchen":  "testbed/kitchen/table.json",
}

// parser returns a function that gives a question's best form with no training, or nil.
func parser(t *testing.T, name string) func(question string) *logic.Term {
	theory, path := theories[name], "../../../../theory/"+environments[name]
	env := testbed.Must(theory.Schema.Parse(path, string(testbed.Must(os.ReadFile(path)))))
	stages := pipeline.NewPool(testbed.Must(params.New(theory, settings.Default(), theory.Language.Lexicon))).Get()
	return func(question string) *logic.Term {
		stages.Grounding.Open(t.Context(), env, ground.Assumptions{})
		forms := testbed.Must(stages.Forms(t.Context(), testbed.Must(stages.Sentence(question, true))))
		for rank, parse := range forms.Parses {
			if _, illTyped := forms.Form(rank); illTyped == nil {
				return parse.Term
			}
		}
		return nil
	}
}

func TestAReadingParsesBackToItsForm(t *testing.T) {
	for name := range environments {
		w, parse, finish := write.New(theories[name]), parser(t, name), english.Finish(theories[name])
		for _, e := range examples(t, name) {
			reading, ok := w.Reading(e.form)
			if got, want := parse(reading), finish(e.form); ok && (got == nil || !got.Equal(want)) {
				t.Errorf("%s\n got %v\nwant %v", reading, got, want)
			}
		}
	}
}

func TestVariationsParseBackToTheirForm(t *testing.T) {
	for name := range environments {
		w, parse, finish := write.New(theories[name]), parser(t, name), english.Finish(theories[name])
		random := rand.New(rand.NewPCG(1, 2))
		for _, e := range examples(t, name) {
			if reading, _ := w.Reading(e.form); parse(reading) == nil || !parse(reading).Equal(finish(e.form)) {
				continue
			}
			for range 6 {
				question, ok := w.Vary(e.form, random)
				if got, want := parse(question), finish(e.form); ok && (got == nil || !got.Equal(want)) {
					t.Errorf("%s\n got %v\nwant %v", question, got, want)
				}
			}
		}
	}
}
