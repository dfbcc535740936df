package baseline_test

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestEachBaselineTrainsAndIsStored(t *testing.T) {
	theory, set := testbed.KitchenSet(t, testbed.KitchenChoices())
	for _, name := range baseline.Names() {
		s := settings.Paper()
		s.Baseline = name
		s.Epochs = 2
		s.PriorEpochs = 2
		m := testbed.Must(model.Train(t.Context(), theory, set, s, model.Job{}))
		loaded := testbed.Must(model.Decode(theory, testbed.Must(m.Encode())))
		e := testbed.Must(loaded.Evaluate(t.Context(), set.Questions[4:], model.Scoring{}))
		if loaded.Settings.Baseline != name || (e.Accuracy > 0.9) != (name != "random") {
			t.Errorf("%s is stored as %q, and scores %v", name, loaded.Settings.Baseline, e.Tally)
		}
	}
}

// Unlike a log loss, a hinge loss stops moving the weights once every margin is met.
func TestTheMaxMarginBaselineRestsOnceItsMarginsAreMet(t *testing.T) {
	theory, set := testbed.KitchenSet(t, "")
	length := func(name string, epochs int) float64 {
		s := settings.Default()
		s.Baseline = name
		s.Supervision = "qa"
		s.Epochs = epochs
		s.Average = false
		s.Certain = 0
		m := testbed.Must(model.Train(t.Context(), theory, set, s, model.Job{}))
		return floats.Norm(m.Weights.Values, 2)
	}
	hinge := length("kk2013", 200) / length("kk2013", 100)
	log := length("worlds", 200) / length("worlds", 100)
	if hinge > 1.01 || log < 1.1 {
		t.Errorf("twice the epochs make the weights %g times as long with a margin, and %g without", hinge, log)
	}
}

func TestAnUnknownBaselineIsNamed(t *testing.T) {
	theory, set := testbed.KitchenSet(t, "")
	s := settings.Default()
	s.Baseline = "vqa"
	_, err := model.Train(t.Context(), theory, set, s, model.Job{})
	if err == nil || !strings.Contains(err.Error(), "kk2013") {
		t.Errorf("got %v", err)
	}
}
