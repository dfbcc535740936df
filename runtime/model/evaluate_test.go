package model_test

import (
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestATallyHasAWilsonInterval(t *testing.T) {
	const want = "80.0% (8 of 10; 95% interval 49.0 to 94.3)"
	got := model.NewTally(8, 10).String()
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEvaluationCountsEveryQuestionOnce(t *testing.T) {
	m, set := trained(t, settings.Default(), `{"id": "words", "environment": "table", "text": "zzz", "denotation": 1}
		{"id": "bare", "environment": "table", "text": "how many are clean"}`)
	e := testbed.Must(m.Evaluate(t.Context(), set.Questions, model.Scoring{}))
	if e.Correct != 4 || e.Total != 5 || e.Unanswered != 1 || e.Unscored != 1 || e.Forms.Total != 4 {
		t.Errorf("got %+v", e)
	}
	// Every answer is right, so the calibration error is what their probabilities lack.
	lacking := 0.0
	for _, g := range e.Graded[:4] {
		lacking += (1 - *g.Probability) / 4
	}
	if math.Abs(e.CalibrationError-lacking) > 1e-12 {
		t.Errorf("the calibration error is %g, want %g", e.CalibrationError, lacking)
	}
}

func TestCrossValidationGradesEachQuestionInOneFold(t *testing.T) {
	theory, set := testbed.KitchenSet(t, testbed.KitchenChoices())
	s := settings.Default()
	s.Epochs = 1
	s.Mix = "even"
	var reported atomic.Int64
	progress := func(_, _ int, result model.Tally) { reported.Add(int64(result.Total)) }
	e := testbed.Must(model.CrossValidate(t.Context(), theory, set, s, model.Validation{Folds: 2, Progress: progress}))
	if e.Total != len(set.Questions) || int(reported.Load()) != e.Total {
		t.Errorf("of %d questions, %d are graded and %d reported", len(set.Questions), e.Total, reported.Load())
	}
}

func TestUnseenRenamesTheLabelsToo(t *testing.T) {
	m, set := trained(t, settings.Default(), "")
	q := testbed.Must(model.Unseen(m.Theory, set.Questions[1]))
	a := testbed.Must(m.Ask(t.Context(), model.QueryOf(q, []string{"environment", "logical-form"})))
	if q.Text != "hot things on the elbat" || a.Denotation == nil {
		t.Fatalf("%q gives %v", q.Text, a.Denotation)
	}
	if a.Denotation.String() != "{elttek}" || !a.Denotation.Matches(*q.Denotation) {
		t.Errorf("%q, labelled %s and %v, gives %v", q.Text, q.Form, q.Denotation, a.Denotation)
	}
}

func TestEvaluatingFromDiskGivesTheSameFigures(t *testing.T) {
	m, _ := trained(t, settings.Default(), "")
	var many strings.Builder
	for i := range 2100 { // more than are held at once
		many.WriteString(testbed.KitchenChoice(i, "the clean things", i%2))
	}
	_, set := testbed.KitchenSet(t, many.String())
	want := testbed.Must(m.Evaluate(t.Context(), set.Questions, model.Scoring{}))
	want.Graded = nil
	got := testbed.Must(m.EvaluateDir(t.Context(), filepath.Dir(set.Lexicons[0].Name), false, model.Scoring{}))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v\nwant %#v", got, want)
	}
}
