package model_test

import (
	"math"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestEachBaselineTrainsAndIsStored(t *testing.T) {
	for _, name := range baseline.Names() {
		s := settings.Paper()
		s.Baseline, s.Epochs, s.PriorEpochs = name, 2, 2
		m, set := trained(t, s, manyQuestions())
		loaded := testbed.Must(model.Decode(m.Theory, testbed.Must(m.Encode())))
		e := testbed.Must(loaded.Evaluate(t.Context(), set.Questions[4:], model.Scoring{}))
		if loaded.Settings.Baseline != name || (e.Accuracy > 0.9) != (name != "random") {
			t.Errorf("%s is stored as %q, and scores %v", name, loaded.Settings.Baseline, e.Tally)
		}
	}
}

// Unlike a log loss, a hinge loss stops moving the weights once every margin is met.
func TestTheMaxMarginBaselineRestsOnceItsMarginsAreMet(t *testing.T) {
	length := func(name string, epochs int) (squares float64) {
		s := settings.Default()
		s.Baseline, s.Supervision, s.Epochs, s.Average, s.Certain = name, "qa", epochs, false, 0
		m, _ := trained(t, s, "")
		for _, w := range m.Weights.Values {
			squares += w * w
		}
		return math.Sqrt(squares)
	}
	hinge, log := length("kk2013", 200)/length("kk2013", 100), length("worlds", 200)/length("worlds", 100)
	if hinge > 1.01 || log < 1.1 {
		t.Errorf("twice the epochs make the weights %g times as long with a margin, and %g without", hinge, log)
	}
}

func TestAnUnknownBaselineIsNamed(t *testing.T) {
	theory, set := kitchenSet(t, "")
	s := settings.Default()
	s.Baseline = "vqa"
	if _, err := model.Train(t.Context(), theory, set, s, model.Job{}); err == nil || !strings.Contains(err.Error(), "kk2013") {
		t.Errorf("got %v", err)
	}
}
