package decline_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// refusal is a question with its whole reason, and its first suggestion if that matters.
type refusal struct{ question, reason, first string }

func (p place) check(t *testing.T, cause model.Cause, refusals []refusal) {
	t.Helper()
	for _, want := range refusals {
		a := p.ask(t, want.question)
		if a.Denotation != nil || a.Cause != cause || a.Reason != want.reason {
			t.Errorf("%q: got %s: %s\nwant %s: %s", want.question, a.Cause, a.Reason, cause, want.reason)
		}
		if len(a.Suggestions) < 2 || len(a.Suggestions) > 3 || want.first != "" && a.Suggestions[0] != want.first {
			t.Errorf("%q: the suggestions are %q", want.question, a.Suggestions)
		}
		p.checkSuggestions(t, want.question, a)
	}
}

func (p place) checkSuggestions(t *testing.T, question string, a *model.Answer) {
	t.Helper()
	for _, suggestion := range a.Suggestions {
		if again := p.ask(t, suggestion); again.Denotation == nil {
			t.Errorf("%q suggests %q, which is declined: %s", question, suggestion, again.Reason)
		}
	}
}

func TestANameThatIsNotThere(t *testing.T) {
	wood(t).check(t, model.UnknownName, []refusal{
		{question: "What does the badger eat?", reason: `There is no "badger" in this web.`},
		{question: "What does the red kite eat?", reason: `There is no "red kite" in this web.`},
		{question: "Does the owl eat voles?", reason: `Nothing in this web is called "voles".`},
		{question: "What do humans eat?", reason: `Nothing in this web is called "humans".`},
		{question: "Does the badger eat the vole?", reason: `There is no "badger" or "vole" in this web.`},
		{"What eats the moose?", `There is no "moose" in this web. Did you mean "mouse"?`, "What eats the mouse?"},
		{
			"What does the field mouse eat?",
			`There is no "field mouse" in this web. Did you mean "mouse"?`, "What does the mouse eat?",
		},
		{
			"Does a tawny owl eat the moose?",
			`There is no "tawny owl" or "moose" in this web. By "tawny owl", did you mean "owl"? ` +
				`By "moose", did you mean "mouse"?`,
			"Does an owl eat the mouse?",
		},
	})
	port(t).check(t, model.UnknownName, []refusal{
		{question: "How long is Zed?", reason: `There is no "zed" in this harbour.`},
		{
			"Which boats are moored at West Pier?",
			`There is no "west pier" in this harbour. Did you mean "North Pier" or "South Pier"?`,
			"Which boats are moored at North Pier?",
		},
	})
}

func TestANameThatFitsSeveral(t *testing.T) {
	wood(t).check(t, model.AmbiguousName, []refusal{
		{"What does the fox eat?", `Which "fox" do you mean: "red fox" or "arctic fox"?`, "What does the red fox eat?"},
		{"Do foxes eat mice?", `Which "foxes" do you mean: "red fox" or "arctic fox"?`, "Do red foxes eat mice?"},
	})
}

const aboutBoats = " I answer questions about the boats in a harbour."

func TestAWordThatIsNotKnown(t *testing.T) {
	wood(t).check(t, model.UnknownWords, []refusal{
		{"Is the owl nocturnal?", `I do not know the word "nocturnal".`, "What does the owl eat?"},
		{question: "Can the robin fly?", reason: `I do not know the word "fly".`},
		{question: "How fast is the hawk?", reason: `I do not know the word "fast".`},
		{question: "Which birds eat mice?", reason: `I do not know the word "birds".`},
		{
			question: "Which animals frighten the badger?",
			reason:   `I do not know the word "frighten". There is no "badger" in this web.`,
		},
		{"List the prodcrs.", `I do not know the word "prodcrs". Did you mean "producer"?`, "List the producers."},
	})
	port(t).check(t, model.UnknownWords, []refusal{
		{question: "Which boats are yellow?", reason: `I do not know the word "yellow".`},
		{question: "Who is the captain of Bess?", reason: `I do not know the word "captain".`},
		{
			question: "What is the capital of France?",
			reason:   `I do not know the word "capital". There is no "france" in this harbour.` + aboutBoats,
		},
		{question: " ?! ", reason: "The question has no words." + aboutBoats},
	})
}

func TestKnownWordsThatMakeNoQuestion(t *testing.T) {
	p := port(t)
	p.check(t, model.NoParse, []refusal{
		{"What does Bess tow not?", `I know these words, but I could not fit "not" into the question.`, ""},
		{"of than of by", "I know these words, but I could not make a question of them." + aboutBoats, ""},
		{question: "Hello", reason: "I could not find a question in that." + aboutBoats},
	})
	if a := p.ask(t, "What does Bess tow not?"); slices.Contains(a.Suggestions, "What does Bess tow?") {
		t.Errorf("the question without its negation is among %q", a.Suggestions)
	}
	wood(t).check(t, model.NoParse, []refusal{
		{"the red fox", `What would you like to know about "red fox"?`, "What does the red fox eat?"},
	})
}

func TestAFalsePresupposition(t *testing.T) {
	wood(t).check(t, model.FalsePremise, []refusal{
		{question: "Do all decomposers eat the oak?", reason: "There are no decomposers in this web."},
		{question: "Why is the hawk a producer?", reason: "The hawk is not a producer."},
	})
	port(t).check(t, model.FalsePremise, []refusal{
		{"What colour is the yacht?", "There are three yachts in this harbour. Which one do you mean?", ""},
		{question: "How old is the boat that tows Ada?", reason: "No boat in this harbour tows Ada."},
		{question: "Is Ada longer than Mia?", reason: `No length is known for "Mia" in this harbour.`},
	})
}

func TestAnUnlikelyPresuppositionIsFalseToo(t *testing.T) {
	const tug = `{"entities": [{"name": "Bess", "sort": "tug", "length": 20, "age": 30, "x": 2, "rust": 0}]}`
	for bias, wantsAnswer := range map[float64]bool{-5: false, 0: true} {
		p := port(t)
		p.env = testbed.Must(p.model.Theory.Schema.Parse("tug.json", tug))
		p.model.SetWeight("damaged | bias", bias)
		a := p.ask(t, "How long is the damaged tug?")
		if (a.Denotation != nil) != wantsAnswer || (a.Cause == model.FalsePremise) == wantsAnswer {
			t.Errorf("with the bias %g: got %v, %s: %s", bias, a.Denotation, a.Cause, a.Reason)
		}
	}
}

func TestNoneIsAnAnswer(t *testing.T) {
	a := wood(t).ask(t, "What eats the hawk?")
	if a.Denotation == nil || len(a.Denotation.Items) > 0 || a.Reason != "" || a.Suggestions != nil {
		t.Errorf("got %v, %q, %q", a.Denotation, a.Reason, a.Suggestions)
	}
}

func TestAGuessHasAReasonButNoSuggestions(t *testing.T) {
	a := wood(t).ask(t, "What eats the moose?", "owl", "oak")
	if !strings.HasPrefix(a.Reason, `There is no "moose" in this web.`) || a.Suggestions != nil {
		t.Errorf("got %q, %q", a.Reason, a.Suggestions)
	}
}

func TestATheoryWithOnlyALexicon(t *testing.T) {
	theory, env := testbed.Kitchen()
	theory.Language.Lexicon = []machine.Source{{Name: "lexicon", Text: `clean := S\NP : lambda x: clean(x)`}}
	for declines, want := range map[bool]string{
		true:  `There is no "sofa" here.`,
		false: "no parse; these words are not in the lexicon: is, the, sofa",
	} {
		s := settings.Default()
		s.Decline, s.Grammar = declines, false
		p := place{model: testbed.Must(model.New(theory, s)), env: env}
		if a := p.ask(t, "Is the sofa clean?"); a.Reason != want {
			t.Errorf("got %q, want %q", a.Reason, want)
		}
	}
}

func TestANearNameIsFoundAmongMany(t *testing.T) {
	const tug = `{"name": %q, "sort": "tug", "length": 20, "age": 30, "x": 2, "rust": 0}`
	var tugs []string
	for i := range 3000 {
		tugs = append(tugs, fmt.Sprintf(tug, fmt.Sprint("Morgan ", i)))
	}
	tugs = append(tugs, fmt.Sprintf(tug, "Mouse"))
	p := port(t)
	p.env = testbed.Must(p.model.Theory.Schema.Parse("tugs.json", `{"entities": [`+strings.Join(tugs, ",")+"]}"))
	p.check(t, model.UnknownName, []refusal{
		{"How long is Moose?", `There is no "moose" in this harbour. Did you mean "Mouse"?`, "How long is Mouse?"},
	})
}

func TestAnyRefusalIsPrintableAndItsSuggestionsHaveAnswers(t *testing.T) {
	words := strings.Fields(`what which does is the the a of not no three all that and eat eats tows long red
		owl fox mouse moose Ada Star Pier boat producer badger fly zzqx İé 's ? , 狐 <b> %s` + " \x1b[31m \u202e")
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range []place{wood(t), port(t)} {
		for range 150 {
			typed := make([]string, 1+random.IntN(7))
			for i := range typed {
				typed[i] = words[random.IntN(len(words))]
			}
			question := strings.Join(typed, " ")
			a := p.ask(t, question)
			if (a.Reason == "") == (a.Denotation == nil) || strings.ContainsFunc(a.Reason, text.IsControl) {
				t.Errorf("%q: got %v, with the reason %q", question, a.Denotation, a.Reason)
			}
			p.checkSuggestions(t, question, a)
		}
	}
}
