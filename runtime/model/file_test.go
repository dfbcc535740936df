package model_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestASavedModelAnswersAlike(t *testing.T) {
	for _, s := range []settings.Settings{settings.Default(), settings.Paper()} {
		s.Epochs, s.PriorEpochs = 1, 1
		m, set := trained(t, s, manyQuestions())
		path := filepath.Join(t.TempDir(), "model")
		if err := m.Save(path); err != nil {
			t.Fatal(err)
		}
		loaded := testbed.Must(model.Load(m.Theory, path))
		for _, q := range set.Questions[:8] {
			want, got := testbed.Must(m.Ask(t.Context(), model.QueryOf(q, nil))), testbed.Must(loaded.Ask(t.Context(), model.QueryOf(q, nil)))
			if *got.Probability != *want.Probability {
				t.Errorf("%s: probability %g, and %g before saving", q.Text, *got.Probability, *want.Probability)
			}
		}
	}
}

// The files in testdata are released formats. They must never be written again.
func TestVersion1ModelsOpenWhole(t *testing.T) {
	theory, env := testbed.Kitchen()
	for file, want := range map[string]struct {
		weights     int
		probability float64
	}{"v1-default.model": {133, 0.9980093}, "v1-paper.model": {94, 0.9288053}} {
		m := testbed.Must(model.Load(theory, filepath.Join("testdata", file)))
		a := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: "which is hot", Options: []string{"kettle", "cup"}}))
		if *a.Answer != 0 || math.Abs(*a.Probability-want.probability) > 1e-6 || len(m.AllWeights()) != want.weights || len(m.Entries()) != 10 || m.Summary.Questions != 104 {
			t.Errorf("%s: {%d, %.7f}, answer %d, %d entries, %+v", file, len(m.AllWeights()), *a.Probability, *a.Answer, len(m.Entries()), m.Summary)
		}
	}
}

func TestBadModelsAreRefusedWithTheReason(t *testing.T) {
	theory, _ := testbed.Kitchen()
	file := testbed.Must(os.ReadFile("testdata/v1-default.model"))
	altered := slices.Clone(file)
	altered[len(altered)/2]++
	for reason, bad := range map[string][]byte{
		"truncated": file[:len(file)-1], "altered": altered, "not a p3 model": []byte("hello"), "malformed": model.Seal([]byte{9}),
		"format version 99": bytes.Replace(file, []byte("model 1"), []byte("model 99"), 1),
	} {
		if _, err := model.Decode(theory, bad); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("want %q, got %v", reason, err)
		}
	}
	if _, err := model.Decode(bench.Theory(), file); err == nil || !strings.Contains(err.Error(), `for the theory "kitchen"`) {
		t.Errorf("another theory: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	theory, env := testbed.Kitchen()
	_, payload, _ := bytes.Cut(testbed.Must(os.ReadFile("testdata/v1-default.model")), []byte("\n"))
	f.Add(payload)
	f.Fuzz(func(t *testing.T, payload []byte) {
		m, err := model.Decode(theory, model.Seal(payload))
		if err != nil {
			return
		}
		m.AllWeights()
		if a, err := m.Ask(t.Context(), model.Query{Env: env, Text: "which is hot", Options: []string{"kettle", "cup"}, Explain: true}); err == nil && len(a.Options) != 2 {
			t.Errorf("options %v", a.Options)
		}
	})
}
