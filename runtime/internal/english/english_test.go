package english_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/harbour"
	"github.com/p3-lang/p3/generated/testbed/yard"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/clevr"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/nlvr"
	"github.com/p3-lang/p3/theory/scene"
	"github.com/p3-lang/p3/theory/testbed"
)

// Most models here are untrained, so the grammar's own weights must find each reading.

func TestTheGrammarReadsAHarbour(t *testing.T) {
	theory := harbour.Theory()
	source := testbed.Must(os.ReadFile("../../../theory/testbed/harbour/harbour.json"))
	env := testbed.Must(theory.Schema.Parse("harbour.json", string(source)))
	askAll(t, testbed.Must(model.New(theory, settings.Default())), env, "testdata/harbour.txt")
}

func TestTheGrammarKeepsToKinds(t *testing.T) {
	theory := yard.Theory()
	source := testbed.Must(os.ReadFile("../../../theory/testbed/yard/yard.json"))
	env := testbed.Must(theory.Schema.Parse("yard.json", string(source)))
	askAll(t, testbed.Must(model.New(theory, settings.Default())), env, "testdata/yard.txt")
}

func TestPresentIsNotAbsentIfTheTheoryHasThatWord(t *testing.T) {
	theory := harbour.Theory()
	source := testbed.Must(os.ReadFile("../../../theory/testbed/harbour/harbour.json"))
	env := testbed.Must(theory.Schema.Parse("harbour.json", string(source)))
	count := func(theory *machine.Theory) string {
		m := testbed.Must(model.New(theory, settings.Default()))
		a := testbed.Must(m.Ask(t.Context(), model.Query{Text: "How many boats are present?", Env: env}))
		return a.Denotation.String()
	}
	if got := count(theory); got != "5" {
		t.Errorf("%s boats are there", got)
	}
	renamed := *theory
	renamed.Language.Words = slices.Clone(theory.Language.Words)
	damaged := slices.IndexFunc(renamed.Language.Words, func(w vm.Lexeme) bool { return w.Name == "damaged" })
	renamed.Language.Words[damaged].Adjective = []string{"absent"}
	if got := count(&renamed); got != "3" {
		t.Errorf("%s boats are not absent", got)
	}
}

func TestTheGrammarReadsAFoodWeb(t *testing.T) {
	theory := foodweb.Domain().Theory
	source := testbed.Must(os.ReadFile("testdata/wood-web.txt"))
	env := testbed.Must(foodweb.ReadFile(t.Context(), theory, "wood-web.txt", source))
	defaults := testbed.Must(settings.Preset(theory.Training, ""))
	askAll(t, testbed.Must(model.New(theory, defaults)), env, "testdata/wood.txt")
}

// A form is read only when a parse needs it, so a fault in a rare one would otherwise show as a silent refusal.
func TestEveryFormOfTheGrammarFitsItsCategory(t *testing.T) {
	theories := []*machine.Theory{
		harbour.Theory(), foodweb.Domain().Theory, geoquery.Domain().Theory, scene.Domain().Theory,
		clevr.Domain().Theory, nlvr.Domain().Theory,
	}
	for _, theory := range theories {
		lexicon := testbed.Must(model.New(theory, settings.Default())).Lexicon
		if err := lexicon.CheckGrammar(); err != nil || !lexicon.HasGrammar() {
			t.Errorf("%s: %v", theory.Name, err)
		}
	}
}

// askAll checks each line of a file of questions with their answers.
func askAll(t *testing.T, m *model.Model, env *world.Env, file string) {
	for line := range strings.Lines(string(testbed.Must(os.ReadFile(file)))) {
		question, want, ok := strings.Cut(strings.TrimSpace(line), " |")
		if !ok || line[0] == '#' {
			continue
		}
		a := testbed.Must(m.Ask(t.Context(), model.Query{Text: question, Env: env}))
		if a.Denotation == nil {
			if want != " declined" {
				t.Errorf("%s: declined: %s", question, a.Reason)
			}
			continue
		}
		var got []string
		for _, item := range a.Denotation.Elements() {
			got = append(got, item.String())
		}
		wanted := strings.FieldsFunc(want, func(r rune) bool { return r == ',' })
		for i := range wanted {
			wanted[i] = strings.TrimSpace(wanted[i])
		}
		slices.Sort(got)
		slices.Sort(wanted)
		if !slices.Equal(got, wanted) || *a.Probability < 0.7 {
			t.Errorf("%s: got %v at %.2f from %s, want %v", question, got, *a.Probability, *a.Form, wanted)
		}
	}
}

func TestGroupsHavingAndPronouns(t *testing.T) {
	for file, domain := range map[string]cli.Domain{"towers": nlvr.Domain(), "table": clevr.Domain()} {
		env := testbed.Must(domain.Theory.Schema.Parse(file, domain.Examples[0].Text))
		askAll(t, testbed.Must(model.Decode(domain.Theory, domain.Model)), env, "testdata/"+file+".txt")
	}
}
