package model_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestATheoryTrainsWithNoQuestions(t *testing.T) {
	theory, env := testbed.Market()
	dir := testbed.Write(t, data.EnvironmentsFile, strings.ReplaceAll(env.JSON, "\n", ""))
	if _, err := model.LoadTrainingData(theory, dir, settings.Paper()); !errors.Is(err, data.ErrNoQuestions) {
		t.Errorf("without the grammar, got %v", err)
	}
	s := settings.Default()
	s.Synthesize, s.Epochs = 200, 2
	set := testbed.Must(model.LoadTrainingData(theory, dir, s))
	var stages []string
	job := model.Job{Progress: func(p model.Progress) { stages = append(stages, p.Stage) }}
	m := testbed.Must(model.Train(t.Context(), theory, set, s, job))
	if !strings.HasPrefix(stages[0], "synthesized 200 questions") || len(set.Questions) > 0 {
		t.Errorf("training said %q, and left %d questions in the caller's set", stages[0], len(set.Questions))
	}

	heldOut := testbed.Must(model.Synthesize(t.Context(), theory, set, model.Synthesis{Count: 200, Seed: 2}))
	saved := testbed.Must(testbed.Must(heldOut.Draft()).Set(theory))
	result := testbed.Must(m.Evaluate(t.Context(), saved.Questions, model.Scoring{}))
	if result.Total != 200 || result.Accuracy < 0.85 {
		t.Errorf("on other synthesized questions, the accuracy is %s", result.Tally)
	}

	t.Run("a model labels only what it is near certain of", func(t *testing.T) {
		input, _, _ := strings.Cut(env.JSON, ",\n  \"labels\"")
		yard := &data.Set{Envs: []*world.Env{testbed.Must(theory.Schema.Parse("yard.json", input+"}"))}}
		// open is the share of the questions about what is uncertain that have no denotation.
		open := func(m *model.Model) float64 {
			how := model.Synthesis{Count: 400, Answerable: true, Model: m}
			var uncertain, unlabelled float64
			for _, q := range testbed.Must(model.Synthesize(t.Context(), theory, yard, how)).Questions {
				if strings.Contains(q.Form.String(), "rotten") {
					uncertain++
				}
				if q.Denotation == nil {
					unlabelled++
				}
			}
			return unlabelled / uncertain
		}
		for _, w := range m.AllWeights() {
			m.SetWeight(w.Feature, 10*w.Weight)
		}
		untrained := testbed.Must(model.New(theory, s))
		alone, guessing, trained := open(nil), open(untrained), open(m)
		if alone < 0.8 || guessing != alone || trained > 0 {
			t.Errorf("with no model %.2f are open, with an untrained one %.2f, and with a sure one %.2f",
				alone, guessing, trained)
		}
	})
}

// A rival parse may sum over things that lack the measure, and must not stop training.
func TestASumOverAMissingValueIsNoError(t *testing.T) {
	theory, env := testbed.Market()
	m := testbed.Must(model.New(theory, settings.Default()))
	a, err := m.Run(t.Context(), env, "sum_of(entities, weight)")
	if err != nil || a.Denotation == nil || a.Denotation.Number != 138 {
		t.Errorf("got %+v, %v", a, err)
	}
}

func TestADeclineIsRightOnlyForADeclinedQuestion(t *testing.T) {
	theory, env := testbed.Market()
	m := testbed.Must(model.New(theory, settings.Default()))
	graded := testbed.Must(m.Grade(t.Context(), []*data.Question{
		{Env: env, Text: "Which crates are famous?", Declined: true},
		{Env: env, Text: "Which crates are red?", Declined: true},
	}, model.Scoring{}))
	if !graded[0].Correct || !graded[1].Scored || graded[1].Correct {
		t.Errorf("got %+v", graded)
	}
}

func TestRealQuestionsOutweighSynthesizedOnes(t *testing.T) {
	theory, env := testbed.Market()
	// Two meanings of one word are each labelled as often as the other.
	lexicon := machine.Source{Name: "lexicon", Text: "bin := N : lambda x: kind(x) == crate\n" +
		"bin := N : lambda x: kind(x) == basket"}
	forms := []string{"count(lambda x: kind(x) == crate)", "count(lambda x: kind(x) == basket)"}
	for genuine, want := range forms {
		set := &data.Set{Envs: []*world.Env{env}, Lexicons: []machine.Source{lexicon}}
		for i := range 40 {
			form := testbed.Must(theory.Signature.Parse(forms[i%2]))
			q := &data.Question{Env: env, Text: "How many bin are there?", Form: form, Synthesized: i%2 != genuine}
			set.Questions = append(set.Questions, q)
		}
		m := testbed.Must(model.Train(t.Context(), theory, set, settings.Default(), model.Job{}))
		a := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: set.Questions[0].Text}))
		if a.Form == nil || *a.Form != want || *a.Probability < 0.65 {
			t.Errorf("got %+v, want %s", a.Denotations, want)
		}
	}
}
