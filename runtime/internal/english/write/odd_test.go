package write_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/theory/testbed"
)

// spliced replaces one part of a form, which is drawn at random.
func spliced(random *rand.Rand, form, part *logic.Term) *logic.Term {
	if len(form.Args) == 0 || random.IntN(3) == 0 {
		not := logic.Call(logic.Not, "", form)
		some := logic.Call(logic.Exists, "", form)
		ways := []*logic.Term{part, part, not, some, logic.And(form, part), logic.Or(form, part)}
		return ways[random.IntN(len(ways))]
	}
	args := slices.Clone(form.Args)
	i := random.IntN(len(args))
	args[i] = spliced(random, args[i], part)
	return form.With(args)
}

func TestAnyWellTypedFormHasWords(t *testing.T) {
	for name, theory := range theories {
		w, all, random := write.New(theory), examples(t, name), rand.New(rand.NewPCG(3, 4))
		var parts []*logic.Term
		for _, e := range all {
			e.form.Walk(func(part *logic.Term) bool {
				parts = append(parts, part)
				return true
			})
		}
		for range 200 * len(all) {
			at := random.IntN(len(all))
			e := all[at]
			e.form = spliced(random, e.form, parts[random.IntN(len(parts))])
			if !e.form.Closed() || e.form.Size > 60 {
				continue
			}
			if _, illTyped := theory.Signature.Check(e.form); illTyped != nil {
				continue
			}
			all[at] = e
			reading, _ := w.Reading(e.form)
			variation, _ := w.Vary(e.form, random)
			for _, text := range []string{reading, variation, w.Sentence(e.form, e.denotation)} {
				if len(text) < 2 || strings.Contains(text, "  ") || !strings.ContainsAny(text[len(text)-1:], "?.") {
					t.Fatalf("%s gives %q", e.form, text)
				}
			}
		}
	}
}

// At each level, the words are found and then found to be of no use.
func TestADeepFormWithNoWordsIsSpelledOutAtOnce(t *testing.T) {
	theory := theories["kitchen"]
	source := "supports(x, x, 1)"
	for range 20 {
		source = "exists(lambda x: on(y, x) and " + source + ")"
		source = "exists(lambda y: on(x, y) and (beside(y, entity('cup')) or " + source + "))"
	}
	reading, ok := write.New(theory).Reading(testbed.Must(theory.Signature.Parse("lambda x: " + source)))
	if ok || !strings.HasPrefix(reading, "For which X is it true that") {
		t.Errorf("got %q, %v", reading, ok)
	}
}

func TestArticlesGoWithCommonNames(t *testing.T) {
	for want, proper := range map[string]*bool{
		"Is Ann on the port lyle?":     nil,
		"Is Ann on Port Lyle?":         new(true),
		"Is the Ann on the port lyle?": new(false),
	} {
		theory := kitchen()
		theory.Language.ProperNames = proper
		form := testbed.Must(theory.Signature.Parse("on(entity('Ann'), entity('port lyle'))"))
		if got, _ := write.New(theory).Reading(form); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
