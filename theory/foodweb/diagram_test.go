package foodweb_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

const annotation = `{"text":{"T0":{"value":"Owl","rectangle":[[0,0],[10,10]]},
"T1":{"value":"Vole","rectangle":[[50,0],[60,10]]}},
"relationships":{"r":{"category":"interObjectLinkage","origin":"T1","destination":"T0","connector":"A0"}}}`

// The same two labels under swapped ids, a stray text, a picture of the owl, and one arrow read both ways.
const detection = `{"text":{"T1":{"value":"0wl","score":0.9,"rectangle":[[1,0],[11,10]]},
"T0":{"value":"Vole","score":0.8,"rectangle":[[51,0],[61,10]]},
"T2":{"value":"Field","score":0.4,"rectangle":[[9,9],[19,19]]}},
"blobs":{"B0":{"score":0.9,"polygon":[[0,30],[10,40]]}},
"relationships":{"l":{"category":"intraObjectLabel","origin":"T1","destination":"B0","score":0.5},
"r":{"category":"interObjectLinkage","origin":"T0","destination":"B0","connector":"A0","score":0.6},
"s":{"category":"interObjectLinkage","origin":"B0","destination":"T0","connector":"A0","score":0.2}}}`

func TestLinkEvidence(t *testing.T) {
	pairs := testbed.Must(foodweb.ReadDiagram("d", detection)).Environment("d").Pairs
	// Path is the link's score times the label's 0.5, and Share is its part of the arrow's 0.8.
	want := []generated.Pair{
		{From: "T1", To: "T0", Link: 0.6, Path: 0.3, Share: 0.75, Best: true},
		{From: "T0", To: "T1", Link: 0.2, Path: 0.1, Share: 0.25},
	}
	if len(pairs) != len(want) {
		t.Fatalf("got %+v", pairs)
	}
	for i, w := range want {
		p := pairs[i]
		gap := math.Abs(p.Link-w.Link) + math.Abs(p.Path-w.Path) + math.Abs(p.Share-w.Share)
		if p.From != w.From || p.To != w.To || p.Best != w.Best || gap > 1e-9 {
			t.Errorf("got %+v, want %+v", p, w)
		}
	}
}

func TestDetectionsAlignByOverlap(t *testing.T) {
	d := testbed.Must(foodweb.ReadDiagram("d", detection))
	env := d.Environment("d")
	if err := d.Label(&env, testbed.Must(foodweb.ReadDiagram("a", annotation))); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(env.Labels.Eats, []generated.EatsLabel{{X: "T1", Y: "T0"}}) || len(env.Labels.Organism) != 2 {
		t.Errorf("got %+v", env.Labels)
	}
}

func TestQuestionsWithoutADiagramAreKept(t *testing.T) {
	const questions = `{"questions":{"Who hunts?":{"answerTexts":["vole","owl"],"correctAnswer":1}}}`
	dir := testbed.Write(t, "annotations/a.json", annotation,
		"questions/a.json", questions, "questions/b.json", questions)
	set := testbed.Must(testbed.Must(foodweb.Import(dir, "annotations")).Set(generated.Theory()))
	q := set.Questions
	if len(q) != 2 || q[0].Env == nil || q[1].Env != nil || *q[1].Answer != 1 {
		t.Errorf("got %+v", q)
	}
}

func TestQuestionsFindTheirOrganism(t *testing.T) {
	domain := foodweb.Domain()
	m := testbed.Must(model.Decode(domain.Theory, domain.Model))
	const lines = "owl eats field mouse\nfox eats rabbit\nwren eats caterpi1lar\nowl eats wren"
	web := testbed.Must(foodweb.ReadWeb("web", lines))
	for question, want := range map[string]string{
		"What eats field mice?":       "owl",
		"What eats the mouse?":        "owl",
		"WHAT EATS RABBITS":           "fox",
		"What eats the rabit?":        "fox",
		"What eats the caterpillar?":  "wren",
		"What eats the “rabbit”?":     "fox",
		"The rabbit is eaten by ____": "fox",
	} {
		a := testbed.Must(m.Ask(t.Context(), model.Query{Env: web, Text: question}))
		if a.Denotation == nil || len(a.Denotation.Elements()) != 1 || a.Denotation.Elements()[0].Text != want {
			t.Errorf("%s: got %v, want %s", question, a.Denotation, want)
		}
	}
}

func FuzzReadEnvironment(f *testing.F) {
	meadow := foodweb.Domain().Examples[0].Text
	for _, seed := range []string{annotation, detection, "owl eats vole\na -> b", "eater;food\nowl;vole", meadow} {
		f.Add(seed)
	}
	theory := generated.Theory()
	f.Fuzz(func(t *testing.T, content string) {
		env, err := foodweb.ReadFile(t.Context(), theory, "web", []byte(content))
		if err != nil {
			if strings.TrimSpace(err.Error()) == "" {
				t.Error("refused with no reason")
			}
			return
		}
		if _, err := theory.Schema.Parse("web", env.JSON); err != nil {
			t.Errorf("accepted, but cannot be read back: %v", err)
		}
	})
}
