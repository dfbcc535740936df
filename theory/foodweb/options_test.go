package foodweb_test

import (
	"strings"
	"testing"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/testbed"
)

const hedgerow = `clover -> vole -> weasel -> owl
	clover -> snail -> thrush
	vole -> owl`

func TestOptionsThatAreStatements(t *testing.T) {
	m := untrained("")
	env := typedWeb(t, m, hedgerow)
	for _, c := range []struct {
		question, options string
		want              int
		guess             bool
	}{
		{"Which statement is true?", "Voles eat owls.|Owls eat voles.|Snails are producers.", 1, false},
		{"Which of these is not true?", "Owls eat voles.|Voles eat owls.", 1, false},
		{"Which is false about the vole?", "It eats clover.|Owls eat it.|It is a carnivore.", 2, false},
		{"Which describes the snail?", "It is a producer.|It eats a producer.", 1, false},
		{"Which describes the snail?", "makes its own food|is eaten by the thrush", 1, false},
		{"Which is true?", "Owls eat voles.|Snails eat clover.|All of the above", 2, false},
		{"The vole is a primary consumer. Why?", "It is eaten by the owl.|Because it eats a producer.", 1, false},
		{"Why is the weasel prey?", "It eats voles.|It is hunted by other animals.", 1, false},
		{"Which is true of the vole and the snail?", "They eat owls.|They both eat clover.", 1, false},
		{"Which statement is true?", "Voles eat owls.|Owls hoot at night.", 1, true},
		{"Which statement is true in winter?", "Voles eat owls.|Owls eat voles.", 1, true},
		{"The vole is a producer. Why?", "It eats owls.|It eats clover.", 1, true},
	} {
		options := strings.Split(c.options, "|")
		a := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: c.question, Options: options}))
		if a.Answer == nil || *a.Answer != c.want || a.Guess != c.guess || a.Sentence == nil {
			t.Errorf("%s %s: got %v, guess %t, since %q", c.question, c.options, a.Options, a.Guess, a.Reason)
		}
	}
}

func TestOptionsAgainstLinksChainsAndLevels(t *testing.T) {
	m := untrained("")
	env := typedWeb(t, m, hedgerow)
	// The right option comes last, where a tie would not find it.
	for _, c := range []struct{ form, options string }{
		{"hunts", "vole eats owl|owl does not eat vole|owl eats vole"},
		{"hunts", "owls are hunted by voles|voles are hunted by owls"},
		{"flows", "clover eats snail|snails feed on clover"},
		{"flows", "the snail is eaten by clover|clover is eaten by the snail"},
		{"why_prey(the('snail'))", "thrushes provide food for snails|snails provide food for thrushes"},
		{"longest_chains", "clover, vole, owl|owl, weasel, vole, clover|clover, vole, weasel, owl"},
		{"rivals", "vole and owl|owl and weasel"},
		{"trophic_level(the('snail'))", "first trophic level|second trophic level"},
		{"trophic_level(the('snail'))", "producer|second level consumer|primary consumer"},
	} {
		options := strings.Split(c.options, "|")
		form := testbed.Must(m.Theory.Signature.Parse(c.form))
		a := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: "Which level?", Form: form, Options: options}))
		if a.Answer == nil || *a.Answer != len(options)-1 || a.Guess {
			t.Errorf("%s: got %v", c.form, a.Options)
		}
	}
}

func TestPicturesAndTitlesAreNotListed(t *testing.T) {
	m := untrained("")
	env := testbed.Must(generated.Environment{
		Entities: []generated.Entity{{Name: "vole"}, {Name: "owl"}, {Name: "B1", Picture: true}, {Name: "A food web"}},
		Known: generated.Labels{
			Organism: []generated.OrganismLabel{{X: "vole"}, {X: "owl"}, {X: "B1"}, {X: "A food web"}},
			Eats:     []generated.EatsLabel{{X: "owl", Y: "vole"}, {X: "B1", Y: "vole"}, {X: "B1", Y: "owl"}},
		},
	}.Build())
	for _, c := range []struct {
		question, want string
		leavesOut      bool
	}{
		{"What eats the vole?", "{owl}", true},
		{"What eats the owl?", "{}", true},
		{"List the organisms.", "{vole, owl}", true},
		{"What does the owl eat?", "{vole}", false},
		{"How many organisms eat the vole?", "2", false},
	} {
		a := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: c.question}))
		if a.Denotation == nil {
			t.Fatalf("%s: %s", c.question, a.Reason)
		}
		if a.Denotation.String() != c.want || strings.Contains(*a.Sentence, "no name") != c.leavesOut {
			t.Errorf("%s: got %v, %s", c.question, a.Denotation, *a.Sentence)
		}
	}
	given := testbed.Must(m.Run(t.Context(), env, "lambda x: eats(x, the('owl'))"))
	if given.Denotation.String() != "{B1}" {
		t.Errorf("a given form has %v", given.Denotation)
	}
}
