package testbed_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/scene"
	"github.com/p3-lang/p3/theory/testbed"
)

// predicted is a line that predict printed.
type predicted struct {
	Answer      *int            `json:"answer"`
	Denotation  json.RawMessage `json:"denotation"`
	Form        string          `json:"logical_form"`
	Probability float64         `json:"probability"`
	Margin      float64         `json:"margin"`
	Pruned      float64         `json:"pruned"`
}

func parsePredicted(t *testing.T, line []byte) (p predicted) {
	t.Helper()
	if err := json.Unmarshal(line, &p); err != nil {
		t.Fatal(err)
	}
	return p
}

// Each folder in testdata was written by one release, from data that we generate: a data set, models, and
// each model's predictions. They must never be written again.
func TestReleasedModelsGiveTheirOldAnswers(t *testing.T) {
	for _, domain := range []cli.Domain{scene.Domain(), foodweb.Domain(), geoquery.Domain()} {
		paths := testbed.Must(filepath.Glob(filepath.Join("testdata", "*", domain.Theory.Name, "*.model")))
		if len(paths) == 0 {
			t.Errorf("%s has no released model", domain.Theory.Name)
		}
		for _, path := range paths {
			t.Run(path, func(t *testing.T) { checkReleased(t, domain, path) })
		}
	}
}

var usesMeasure = regexp.MustCompile(`argm(ax|in)\(|(length|elevation|area|population|size|density)\(`)

func checkReleased(t *testing.T, domain cli.Domain, path string) {
	m := testbed.Must(model.Load(domain.Theory, path))
	set := testbed.Must(data.Load(domain.Theory, filepath.Join(filepath.Dir(path), "data")))
	lines := bytes.Split(testbed.Must(os.ReadFile(strings.TrimSuffix(path, "model")+"jsonl")), []byte("\n"))
	// An answer that came from a sliver of the executions may give way, but few do.
	const nearlyAll, mostOverturned = 0.95, 2
	overturned := 0
	for i, q := range set.Questions {
		line := testbed.Must(json.Marshal(testbed.Must(m.Ask(t.Context(), model.QueryOf(q, nil))).Prediction))
		got, want := parsePredicted(t, line), parsePredicted(t, lines[i])
		if usesMeasure.MatchString(want.Form) && domain.Theory.Name == "geoquery" {
			// That release took a missing measure for 0. So a rival form, such as the longest state, had a
			// value too, and could add to the answer's probability.
			want.Probability = got.Probability
			if string(got.Denotation) == "null" {
				want.Denotation = got.Denotation
			}
		}
		// That release shared what it pruned among the rest, so its probabilities were off by as much.
		tolerance := 1e-6 + want.Pruned
		if got.Margin < 1 {
			tolerance += got.Margin
		}
		if domain.Theory.Name == "foodweb" {
			// The theory now follows chains of any length and lists no unlabelled picture, which moves the beam.
			// The option must still be the same, and about as likely.
			want.Denotation = got.Denotation
			want.Form = got.Form
			tolerance = max(tolerance, 0.15)
		}
		sameAnswer := got.Answer == nil && want.Answer == nil ||
			got.Answer != nil && want.Answer != nil && *got.Answer == *want.Answer
		if !sameAnswer && want.Pruned > nearlyAll && overturned < mostOverturned {
			overturned++
			continue
		}
		if !sameAnswer || got.Form != want.Form || !bytes.Equal(got.Denotation, want.Denotation) ||
			math.Abs(got.Probability-want.Probability) > tolerance {
			t.Errorf("%s\ngot  %s\nwant %s", q.Text, line, lines[i])
		}
	}
}
