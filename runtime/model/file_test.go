package model_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/modelfile"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestASavedModelAnswersAlike(t *testing.T) {
	for _, s := range []settings.Settings{settings.Default(), settings.Paper()} {
		s.Epochs = 1
		s.PriorEpochs = 1
		m, set := trained(t, s, testbed.KitchenChoices())
		path := filepath.Join(t.TempDir(), "model")
		if err := m.Save(path); err != nil {
			t.Fatal(err)
		}
		loaded := testbed.Must(model.Load(m.Theory, path))
		for _, q := range set.Questions[:8] {
			want := ask(t, m, q)
			got := ask(t, loaded, q)
			if *got.Probability != *want.Probability {
				t.Errorf("%s: probability %g, and %g before saving", q.Text, *got.Probability, *want.Probability)
			}
		}
	}
}

// The files in testdata are released formats. They must never be written again.
func TestVersion1ModelsOpenWhole(t *testing.T) {
	theory, env := testbed.Kitchen()
	query := model.Query{Env: env, Text: "which is hot", Options: []string{"kettle", "cup"}}
	for _, want := range []struct {
		file        string
		weights     int
		probability float64
	}{
		{file: "v1-default.model", weights: 133, probability: 0.9980093},
		{file: "v1-paper.model", weights: 94, probability: 0.9288053},
	} {
		m := testbed.Must(model.Load(theory, filepath.Join("testdata", want.file)))
		if len(m.AllWeights()) != want.weights || len(m.Entries()) != 10 || m.Summary.Questions != 104 {
			t.Errorf("%s: %d weights, %d entries, %+v", want.file, len(m.AllWeights()), len(m.Entries()), m.Summary)
		}
		a := testbed.Must(m.Ask(t.Context(), query))
		if *a.Answer != 0 || math.Abs(*a.Probability-want.probability) > 1e-6 {
			t.Errorf("%s: answer %d at %.7f", want.file, *a.Answer, *a.Probability)
		}
	}
}

func FuzzDecode(f *testing.F) {
	theory, env := testbed.Kitchen()
	query := model.Query{Env: env, Text: "which is hot", Options: []string{"kettle", "cup"}, Explain: true}
	_, payload, _ := bytes.Cut(testbed.Must(os.ReadFile("testdata/v1-default.model")), []byte("\n"))
	f.Add(payload)
	f.Fuzz(func(t *testing.T, payload []byte) {
		m, err := model.Decode(theory, modelfile.Seal(model.FileMark, payload)) // so as to get past the checksum
		if err != nil {
			return
		}
		m.AllWeights()
		a, err := m.Ask(t.Context(), query)
		if err == nil && len(a.Options) != 2 {
			t.Errorf("options %v", a.Options)
		}
	})
}
