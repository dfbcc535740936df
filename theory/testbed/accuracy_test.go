package testbed_test

import (
	"testing"

	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/clevr"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/nlvr"
	"github.com/p3-lang/p3/theory/scene"
	"github.com/p3-lang/p3/theory/testbed"
)

func realSet(t *testing.T, domain cli.Domain, name string) *data.Set {
	t.Helper()
	if testing.Short() {
		t.Skip("this trains on real data")
	}
	dir := testbed.RealData(t, name)
	if name == "ai2d" {
		return testbed.Must(testbed.Must(foodweb.Import(dir, "detections")).Set(domain.Theory))
	}
	return testbed.Must(testbed.Must(domain.Importer.Read(dir)).Set(domain.Theory))
}

// The floors lie a few points under the figures in docs/results.md.
func TestAccuracyOnRealData(t *testing.T) {
	for _, c := range []struct {
		data, preset, supervision string
		domain                    cli.Domain
		folds, total              int
		floor                     float64
	}{
		{"scene", "paper", "qa", scene.Domain(), 0, 284, 0.67},
		{"scene", "", "qa+env", scene.Domain(), 0, 284, 0.78},
		{"ai2d", "", "qa+env", foodweb.Domain(), 7, 268, 0.72},
		{"geoquery", "", "qa+env+lf", geoquery.Domain(), 10, 600, 0.91},
		{"nlvr", "", "qa", nlvr.Domain(), 2, 1974, 0.87},
	} {
		t.Run(c.data+" "+c.preset, func(t *testing.T) {
			set := realSet(t, c.domain, c.data)
			s := testbed.Must(settings.Preset(c.domain.Theory.Training, c.preset))
			s.Supervision = c.supervision
			how := model.Validation{Folds: c.folds}
			e := testbed.Must(model.CrossValidate(t.Context(), c.domain.Theory, set, s, how))
			if e.Accuracy < c.floor || e.Total != c.total {
				t.Errorf("accuracy %v, and the floor is %g of %d", e.Tally, c.floor, c.total)
			}
		})
	}
}

func TestTheEmbeddedModelAnswersRealFoodWebQuestions(t *testing.T) {
	domain := foodweb.Domain()
	set := realSet(t, domain, "ai2d")
	m := testbed.Must(model.Decode(domain.Theory, domain.Model))
	e := testbed.Must(m.Evaluate(t.Context(), set.Questions, model.Scoring{}))
	if e.Accuracy < 0.7 {
		t.Errorf("accuracy %v", e.Tally)
	}
}

func TestTheEmbeddedModelAnswersCLEVR(t *testing.T) {
	domain := clevr.Domain()
	m := testbed.Must(model.Decode(domain.Theory, domain.Model))
	for input, floor := range map[string]float64{clevr.Annotations: 0.99, clevr.Detections: 0.96} {
		set := testbed.Must(testbed.Must(clevr.Import(testbed.RealData(t, "clevr/val"), input)).Set(domain.Theory))
		e := testbed.Must(m.Evaluate(t.Context(), set.Questions[:600], model.Scoring{}))
		if e.Accuracy < floor || e.CalibrationError > 0.03 {
			t.Errorf("%s: accuracy %v, and calibration error %.3f", input, e.Tally, e.CalibrationError)
		}
	}
}
