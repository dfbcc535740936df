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
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

var environments = map[string]string{
	"foodweb": "foodweb/meadow.json",
	"kitchen": "testbed/kitchen/table.json",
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

// The parser has had no training, and a few examples name what its environment lacks or have a twin that reads alike.
func TestReadingsAndVariationsParseBack(t *testing.T) {
	for name := range environments {
		w, parse, finish := write.New(theories[name]), parser(t, name), english.Finish(theories[name])
		random := rand.New(rand.NewPCG(1, 2))
		all, read, variations, right := examples(t, name), 0, map[string]bool{}, 0
		for _, e := range all {
			parsesBack := func(question string, ok bool) bool {
				got := parse(question)
				same := ok && got != nil && got.Equal(finish(e.form))
				if ok && !same {
					t.Logf("%s\n got %v\nwant %v", question, got, finish(e.form))
				}
				return same
			}
			if !parsesBack(w.Reading(e.form)) {
				continue
			}
			read++
			for range 4 {
				if question, ok := w.Vary(e.form, random); !variations[question] {
					variations[question] = true
					right += int(value.Indicator(parsesBack(question, ok)))
				}
			}
		}
		if 10*read < 8*len(all) || len(variations) < 2*read || 10*right < 9*len(variations) {
			t.Errorf("%s: %d of %d readings parse back, and %d of %d variations",
				name, read, len(all), right, len(variations))
		}
	}
}
