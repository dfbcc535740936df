package nlvr_test

import (
	"fmt"
	"testing"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/nlvr"
	"github.com/p3-lang/p3/theory/testbed"
)

// The yellow block is above the black one, but not on it. So each label has a reading, and no reading has both.
func TestAFormMustFitEverySceneOfItsSentence(t *testing.T) {
	const tower = `[[{"x_loc": 40, "y_loc": 80, "size": 20, "type": "square", "color": "Black"},` +
		`{"x_loc": 40, "y_loc": 59, "size": 20, "type": "square", "color": "#0099ff"},` +
		`{"x_loc": 40, "y_loc": 38, "size": 20, "type": "square", "color": "Yellow"}], [], []]`
	const format = `{"identifier": "%s", "sentence": "%s yellow block is above a black block.", "label": "%t", ` +
		`"structured_rep": ` + tower + "}\n"
	theory := nlvr.Domain().Theory
	s := testbed.Must(settings.Preset(theory.Training, ""))
	s.Synthesize, s.Epochs = 0, 1
	for article, wantSkipped := range map[string]int{"A": 2, "Some": 0} {
		lines := fmt.Sprintf(format, "1-0", "A", true) + fmt.Sprintf(format, "1-1", article, false) +
			fmt.Sprintf(format, "2-0", "One", true)
		set := testbed.Must(testbed.Must(nlvr.Import(testbed.Write(t, "some.json", lines))).Set(theory))
		m := testbed.Must(model.Train(t.Context(), theory, set, s, model.Job{}))
		if skipped := m.Summary.Skipped; len(skipped) != wantSkipped {
			t.Errorf("with %q, training skipped %v", article, skipped)
		}
	}
}
