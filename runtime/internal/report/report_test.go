package report_test

import (
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/value"
)

func TestThePrunedShareHasNoExponent(t *testing.T) {
	for pruned, want := range map[float64]string{1: "100.0%", 0.9999: ">99.9%", 0.0123: "1.2%", 1e-7: "<0.1%"} {
		var out strings.Builder
		answer := &model.Answer{Prediction: model.Prediction{Form: new("p"), Pruned: pruned, Margin: 1}}
		report.Terminal{Writer: &out}.Answer(nil, answer)
		if !strings.Contains(out.String(), "about "+want+" of the probability") {
			t.Errorf("%g is shown as:\n%s", pruned, &out)
		}
	}
}

func TestAnAnswerStartsWithItsSentence(t *testing.T) {
	two := value.Datum{Sort: value.SortNumber, Number: 2}
	for want, answer := range map[string]*model.Answer{
		"There are two.\n  option: b  (80.0%)\n  understood as: How many?\n": {
			Prediction: model.Prediction{
				Sentence: new("There are two."), Reading: new("How many?"), Denotation: &two,
				Answer: new(1), Probability: new(0.8),
			},
			Denotations: []model.Denotation{{Value: two, Probability: 0.95}},
			Options:     []model.Option{{Text: "a"}, {Text: "b"}},
		},
		"A guess.  (60.0%)\n  why: no parse\n": {Prediction: model.Prediction{
			Sentence: new("A guess."), Guess: true, Answer: new(0), Probability: new(0.6), Reason: "no parse",
		}},
		"Yes.  (99.0% ± 1.2%)\n": {Prediction: model.Prediction{
			Sentence: new("Yes."), Denotation: &two, Probability: new(0.99), Margin: 0.012,
		}},
		"Yes.  (probability unknown)\n": {Prediction: model.Prediction{
			Sentence: new("Yes."), Denotation: &two, Probability: new(1.0), Margin: 1,
		}},
		"no answer\n  why: no parse\n  try: This?\n  try: That?\n": {
			Prediction: model.Prediction{Reason: "no parse", Suggestions: []string{"This?", "That?"}},
		},
	} {
		var out strings.Builder
		report.Terminal{Writer: &out}.Answer(nil, answer)
		if out.String() != want {
			t.Errorf("got:\n%swant:\n%s", &out, want)
		}
	}
}

func TestALineStaysOneLine(t *testing.T) {
	var out strings.Builder
	report.Terminal{Writer: &out}.Line("%s ", "a\nb\x1b[2J")
	if out.String() != `a b\u001b[2J`+"\n" {
		t.Errorf("got %q", &out)
	}
}

func TestSkippedQuestionsAreGroupedAndCut(t *testing.T) {
	summary := model.Summary{Skipped: []model.Skipped{
		{ID: "q1", Reason: "x"}, {ID: "q2", Reason: "y"}, {ID: "q3", Reason: "x"}, {ID: "q4", Reason: "x"},
	}}
	var out strings.Builder
	report.Terminal{Writer: &out}.Skipped(summary, 2)
	want := "skipped 3 in the last epoch, since x: q1, q3, and more, which inspect lists\n" +
		"skipped 1 in the last epoch, since y: q2\n"
	if out.String() != want {
		t.Errorf("got:\n%swant:\n%s", &out, want)
	}
}
