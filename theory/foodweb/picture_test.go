package foodweb_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/diagram"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/foodweb/webfile"
	"github.com/p3-lang/p3/theory/testbed"
	"github.com/p3-lang/p3/theory/testbed/drawn"
)

var chainLabels = [3]string{"grass", "mouse", "hawk"}

// seeing is the domain with a reader that finds r in every picture.
func seeing(r *diagram.Reading) cli.Domain {
	return foodweb.DomainWith(func(context.Context, string, []byte) (*diagram.Reading, error) { return r, nil })
}

func askWhatEatsTheMouse(t *testing.T, env *world.Env) (string, error) {
	m := testbed.Must(foodweb.Domain().LoadModel(""))
	a, err := m.Ask(t.Context(), model.Query{Env: env, Text: "What eats the mouse?"})
	if err != nil {
		return "", err
	}
	return a.Denotation.String(), nil
}

func TestAReadingIsNeverTakenForAnAnnotation(t *testing.T) {
	r := drawn.Reading([3]string{"fish", "fish", "seal"}, 1, 0.6)
	r.Labels[0].Score = 1
	d := foodweb.FromReading(r)
	first, second := d.Links[0], d.Links[1]
	if len(d.Elements) != 3 || d.Elements[0].Score >= 1 || first.Score >= 1 || first.Score < 0.99 {
		t.Errorf("got %+v", d)
	}
	if second != (foodweb.Relation{From: 1, To: 2, Arrow: "A2", Score: 0.6}) {
		t.Errorf("got the link %+v", second)
	}
}

func TestAPictureIsAnsweredAsItsTypedWebIs(t *testing.T) {
	d := seeing(drawn.Reading(chainLabels, 0.99, 0.97))
	env := testbed.Must(foodweb.ReadFile(t.Context(), d.Theory, "web.png", []byte(drawn.Chain)))
	if !strings.Contains(env.Notes[0], "3 labels and 2 arrows: each arrow is taken to point from a food to its eater") {
		t.Errorf("got the notes %q", env.Notes)
	}
	typed := foodweb.Typed(testbed.Must(testbed.Must(d.LoadModel("")).View(t.Context(), env)))
	for _, env := range []*world.Env{env, testbed.Must(foodweb.ReadWeb("web.txt", typed))} {
		if got, err := askWhatEatsTheMouse(t, env); !strings.Contains(got, "hawk") || strings.Contains(got, "grass") {
			t.Errorf("%s: got %s, %v; the typed web is\n%s", env.ID, got, err, typed)
		}
	}
}

func TestATypedWebKeepsTheReadersDoubts(t *testing.T) {
	r := drawn.Reading(chainLabels, 0.99, 0.7)
	r.Arrows = append(r.Arrows, diagram.Arrow{}, diagram.Arrow{Links: []diagram.Link{{From: 2, To: 0, Score: 0.4}}})
	env := testbed.Must(seeing(r).ParseEnvironment(t.Context(), "web.png", []byte(drawn.Chain)))
	view := testbed.Must(testbed.Must(foodweb.Domain().LoadModel("")).View(t.Context(), env))
	// A model that is sure of the first two links, and all but rules out the third.
	view.Facts = slices.DeleteFunc(view.Facts, func(f model.ViewedFact) bool {
		return f.Predicate == "eats" && f.Args[0] == "T1"
	})
	for i := range view.Facts {
		view.Facts[i].Probability = 1
	}
	typed := foodweb.Typed(view)
	for _, want := range []string{"\nmouse -> hawk    # unsure: 70%", "\n# hawk -> grass ", "left out: 1"} {
		if !strings.Contains(typed, want) {
			t.Errorf("no %q in\n%s", want, typed)
		}
	}
}

func TestADoubtfulPictureCanOnlyBeViewed(t *testing.T) {
	d := seeing(drawn.Reading(chainLabels, 0.5, 0.3))
	env := testbed.Must(d.ParseEnvironment(t.Context(), "web.png", []byte(drawn.Chain)))
	if _, err := askWhatEatsTheMouse(t, env); !errors.Is(err, world.ErrDoubtful) {
		t.Errorf("got %v", err)
	}
	typed := foodweb.Typed(testbed.Must(testbed.Must(d.LoadModel("")).View(t.Context(), env)))
	if !strings.Contains(typed, "too doubtful") {
		t.Errorf("got\n%s", typed)
	}
}

func TestATrueWebLabelsAPictureAndChangesNoInput(t *testing.T) {
	d := seeing(drawn.Reading([3]string{"Grasses", "field mcuse", "hawk"}, 0.9, 0.9))
	const asked = `{"picture": "a.png", "text": "What eats grass?", "options": ["1", "0"], "answer": 1}`
	dir := testbed.Write(t, "a.png", drawn.Chain, "b.png", drawn.Chain, "questions.jsonl", asked,
		"a.txt", "grass -> field mouse\ngrass -> vole -> hawk")
	draft := testbed.Must(d.ImportPictures(t.Context(), dir, ""))
	set := testbed.Must(draft.Set(d.Theory))
	input, labels, _ := strings.Cut(strings.Replace(set.Envs[0].JSON, "a.png", "b.png", 1), `,"labels":`)
	if input+"}" != set.Envs[1].JSON {
		t.Errorf("the inputs differ:\n%s\n%s", input, set.Envs[1].JSON)
	}
	if !strings.Contains(labels, `"eats":[{"x":"T2","y":"T1"}]`) || strings.Count(labels, `{"x"`) != 4 {
		t.Errorf("got the labels %s", labels)
	}
	if q := set.Questions[0]; *q.Answer != 1 || q.Env.ID != "a.png" || !strings.Contains(draft.Notes[0], `["vole"]`) {
		t.Errorf("got the answer %d about %s, and the notes %q", *q.Answer, q.Env.ID, draft.Notes)
	}
}

func TestALinkOfNamesakesIsLeftUnlabelled(t *testing.T) {
	env := foodweb.FromReading(drawn.Reading([3]string{"fish", "fish", "seal"}, 0.9, 0.9)).Environment("sea")
	foodweb.LabelByName(&env, testbed.Must(webfile.ReadText(t.Context(), "sea.txt", "fish -> seal")))
	if len(env.Labels.Organism) != 3 || len(env.Labels.Eats) != 0 || len(env.Unlabelled.Eats) != 2 {
		t.Errorf("got %+v, and unlabelled %+v", env.Labels, env.Unlabelled)
	}
}

func TestPixelsToAnswerInGo(t *testing.T) {
	drawn.NeedTesseract(t)
	env, err := foodweb.ReadFile(t.Context(), generated.Theory(), "chain.png", []byte(drawn.Chain))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := askWhatEatsTheMouse(t, env); !strings.Contains(got, "hawk") || strings.Contains(got, "grass") {
		t.Errorf("got %s, %v", got, err)
	}
}
