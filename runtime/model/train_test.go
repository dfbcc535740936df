package model_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

const kitchenLexicon = `
clean := N : clean
clean := N : is_hot
clean := N/N : lambda f: lambda x: clean(x) and f(x)
hot := N : is_hot
hot := N/N : lambda f: lambda x: is_hot(x) and f(x)
shiny := N : seems['shiny']
on := N/NP : lambda y: lambda x: on(x, y)
on := N/NP : lambda y: lambda x: on(y, x)
many := Num/N : lambda f: count(f)
supported := N : lambda x: exists(lambda y: on(x, y))
`

const kitchenQuestions = `
{"id": "a", "environment": "table", "text": "the clean things", "denotation": ["table", "cup"], "logical_form": "clean"}
{"id": "b", "environment": "table", "text": "hot things on the table", "denotation": ["kettle"], "logical_form": "lambda x: is_hot(x) and on(x, entity('table'))"}
{"id": "c", "environment": "table", "text": "how many are supported", "denotation": 2, "logical_form": "count(lambda x: exists(lambda y: on(x, y)))"}
{"id": "d", "environment": "table", "text": "what is shiny", "denotation": ["kettle"], "logical_form": "seems['shiny']"}
`

// kitchenSet is a small data set of the kitchen theory, with any further questions.
func kitchenSet(t testing.TB, questions string) (*machine.Theory, *data.Set) {
	t.Helper()
	theory, _ := testbed.Kitchen()
	var env bytes.Buffer
	if err := json.Compact(&env, []byte(testbed.Table)); err != nil {
		t.Fatal(err)
	}
	dir := testbed.Write(t, data.EnvironmentsFile, env.String(), data.QuestionsFile, kitchenQuestions+questions, data.LexiconFile, kitchenLexicon)
	return theory, testbed.Must(data.Load(theory, dir))
}

func trained(t testing.TB, s settings.Settings, questions string) (*model.Model, *data.Set) {
	t.Helper()
	theory, set := kitchenSet(t, questions)
	return testbed.Must(model.Train(t.Context(), theory, set, s, model.Job{})), set
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	merging := settings.Default()
	merging.FormMargin, merging.Certain = 0, 0
	for name, s := range map[string]settings.Settings{"normalised": merging, "raw": settings.Paper()} {
		for _, supervision := range []string{"qa", "qa+env", "qa+env+lf"} {
			t.Run(name+" "+supervision, func(t *testing.T) {
				s.Beam, s.Forms, s.Epochs = 0, 100, 1
				m, set := trained(t, s, "")
				for _, q := range set.Questions {
					checkGradient(t, m, q, supervision)
				}
			})
		}
	}
}

func checkGradient(t *testing.T, m *model.Model, q *data.Question, supervision string) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range m.Weights.Values {
		m.Weights.Values[i] = random.NormFloat64() / 2
	}
	_, gradient, err := m.Lesson(q, supervision)
	if err != nil {
		t.Fatalf("%s: %v", q.Text, err)
	}
	// One plain step of size 1 moves each weight by its slope.
	before, step := slices.Clone(m.Weights.Values), learn.New(m.Weights, settings.Settings{Optimiser: "sgd", Rate: 1, VectorRate: 1})
	step.Add(gradient)
	step.Step()
	slopes, values := slices.Clone(m.Weights.Values), m.Weights.Values
	clear(values)
	copy(values, before)
	const h = 1e-5
	moved := 0
	for i, w := range slices.Clone(values) {
		values[i] = w + h
		above, _, _ := m.Lesson(q, supervision)
		values[i] = w - h
		below, _, _ := m.Lesson(q, supervision)
		values[i] = w
		if want := (below - above) / (2 * h); math.Abs(slopes[i]-w-want) > 1e-6 {
			t.Errorf("%s: weight %d has slope %g, and finite differences give %g", q.Text, i, slopes[i]-w, want)
		} else if math.Abs(want) > 1e-4 {
			moved++
		}
	}
	if moved == 0 {
		t.Errorf("%s: no weight has a slope", q.Text)
	}
}

// manyQuestions makes batches larger than one, with options so that the prior and the mix train too.
func manyQuestions() string {
	var lines strings.Builder
	for i := range 100 {
		fmt.Fprintf(&lines, `{"id": "m%d", "environment": "table", "text": "which is %s, no. %d", "options": ["kettle", "cup"], "answer": %d}`+"\n", i, []string{"hot", "clean"}[i%2], i%7, i%2)
	}
	return lines.String()
}

func TestASeedFixesTheModelOnAnyNumberOfThreads(t *testing.T) {
	theory, set := kitchenSet(t, manyQuestions())
	file := func(s settings.Settings, threads int) []byte {
		return testbed.Must(testbed.Must(model.Train(t.Context(), theory, set, s, model.Job{Threads: threads})).Encode())
	}
	for _, lexicon := range []string{"written", "both"} {
		s := settings.Default()
		s.Lexicon, s.Epochs = lexicon, 2
		if !bytes.Equal(file(s, 1), file(s, 5)) {
			t.Errorf("with the %s lexicon, five threads give another model than one", lexicon)
		}
	}
}

func TestResumingGivesTheSameModel(t *testing.T) {
	theory, set := kitchenSet(t, manyQuestions())
	s := settings.Default()
	s.Epochs = 3
	want := testbed.Must(testbed.Must(model.Train(t.Context(), theory, set, s, model.Job{})).Encode())
	job := model.Job{Checkpoint: filepath.Join(t.TempDir(), "checkpoint"), Resume: true}
	for stops := 0; ; stops++ {
		ctx, stop := context.WithCancel(t.Context())
		job.Progress = func(p model.Progress) {
			if p.Epoch != nil {
				stop()
			}
		}
		if stops == s.Epochs-1 {
			job.Progress = nil
		}
		m, err := model.Train(ctx, theory, set, s, job)
		if stop(); errors.Is(err, context.Canceled) && stops < s.Epochs {
			continue
		}
		if !bytes.Equal(testbed.Must(testbed.Must(m, err).Encode()), want) || stops == 0 {
			t.Fatalf("after %d stops, the model differs from an unbroken run's", stops)
		}
		break
	}
	s.Seed++
	if _, err := model.Train(t.Context(), theory, set, s, job); err == nil || !strings.Contains(err.Error(), "other data or settings") {
		t.Errorf("resuming with another seed: %v", err)
	}
}

func TestSkippedQuestionsAreListedWithTheirReasons(t *testing.T) {
	m, _ := trained(t, settings.Paper(), `{"id": "words", "environment": "table", "text": "zzz", "denotation": 1}
		{"id": "label", "environment": "table", "text": "how many are clean", "denotation": 9}
		{"id": "bare", "environment": "table", "text": "how many are clean"}`)
	got := map[string]string{}
	for _, skipped := range m.Summary.Skipped {
		got[skipped.ID] = skipped.Reason
	}
	want := map[string]string{"words": "no parse", "label": "no execution in the beam is right", "bare": "it has no label that training may use"}
	if fmt.Sprint(got) != fmt.Sprint(want) || m.Summary.Epochs[0].Skipped != len(want) {
		t.Errorf("skipped %v, want %v", got, want)
	}
}

func TestPredictionReadsNoLabel(t *testing.T) {
	m, set := trained(t, settings.Default(), "")
	bare := testbed.Must(m.Theory.Schema.Parse("table.json", testbed.Table[:strings.Index(testbed.Table, `"labels"`)]+`"labels": null}`))
	for _, q := range set.Questions {
		with := testbed.Must(m.Ask(t.Context(), model.QueryOf(q, nil)))
		without := testbed.Must(m.Ask(t.Context(), model.Query{Text: q.Text, Env: bare}))
		if *with.Probability != *without.Probability || !with.Denotation.Matches(*q.Denotation) {
			t.Errorf("%s: %v at %g with labels, and %v at %g without", q.Text, with.Denotation, *with.Probability, without.Denotation, *without.Probability)
		}
	}
}

func TestTrainingFailsIfEveryQuestionIsSkipped(t *testing.T) {
	theory, set := kitchenSet(t, `{"id": "words", "environment": "table", "text": "zzz", "denotation": 1}`)
	set.Questions = set.Questions[len(set.Questions)-1:]
	_, err := model.Train(t.Context(), theory, set, settings.Default(), model.Job{})
	if err == nil || !strings.Contains(err.Error(), `every question was skipped: 1, such as "words", since no parse`) {
		t.Errorf("got %v", err)
	}
}

// Each question has a word of its own and a random answer, so a model can only learn them by heart.
func TestTheMixDoesNotTrustWhatWasLearnedByHeart(t *testing.T) {
	var lines strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 80 {
		const line = `{"id": "m%d", "environment": "table", "text": "w%d", "options": ["kettle", "cup"], "answer": %d}`
		fmt.Fprintf(&lines, line+"\n", i, i, random.IntN(2))
	}
	theory, set := kitchenSet(t, lines.String())
	var lexicon strings.Builder
	for i := range 80 {
		fmt.Fprintf(&lexicon, "w%d := NP : entity('kettle')\nw%[1]d := NP : entity('cup')\n", i)
	}
	set.Lexicons = append(set.Lexicons, machine.Source{Name: "words", Text: lexicon.String()})
	m := testbed.Must(model.Train(t.Context(), theory, set, settings.Default(), model.Job{}))
	a := testbed.Must(m.Ask(t.Context(), model.QueryOf(set.Questions[10], nil)))
	if *a.Probability >= a.Denotations[0].Probability+0.01 {
		t.Errorf("the mix raises %g to %g", a.Denotations[0].Probability, *a.Probability)
	}
}
