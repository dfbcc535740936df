package train_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/modelfile"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/train"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func trained(t testing.TB, s settings.Settings, questions string) (*params.Params, *data.Set) {
	t.Helper()
	theory, set := testbed.KitchenSet(t, questions)
	return testbed.Must(train.Run(t.Context(), theory, set, s, train.Job{})), set
}

func fileOf(model *params.Params, err error) []byte {
	return testbed.Must(modelfile.Encode(testbed.Must(model, err)))
}

func TestASeedFixesTheModelOnAnyNumberOfThreads(t *testing.T) {
	theory, set := testbed.KitchenSet(t, testbed.KitchenChoices())
	for _, lexicon := range []string{"written", "both"} {
		s := settings.Default()
		s.Lexicon = lexicon
		s.Epochs = 2
		one := fileOf(train.Run(t.Context(), theory, set, s, train.Job{Threads: 1}))
		five := fileOf(train.Run(t.Context(), theory, set, s, train.Job{Threads: 5}))
		if !bytes.Equal(one, five) {
			t.Errorf("with the %s lexicon, five threads give another model than one", lexicon)
		}
	}
}

func TestResumingGivesTheSameModel(t *testing.T) {
	theory, set := testbed.KitchenSet(t, testbed.KitchenChoices())
	s := settings.Default()
	s.Epochs = 3
	want := fileOf(train.Run(t.Context(), theory, set, s, train.Job{}))

	job := train.Job{Checkpoint: filepath.Join(t.TempDir(), "checkpoint"), Resume: true}
	for range s.Epochs - 1 {
		ctx, stop := context.WithCancel(t.Context())
		interrupted := job
		interrupted.Progress = func(p train.Progress) {
			if p.Epoch != nil {
				stop()
			}
		}
		_, err := train.Run(ctx, theory, set, s, interrupted)
		stop()
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("stopping after an epoch: %v", err)
		}
	}
	if !bytes.Equal(fileOf(train.Run(t.Context(), theory, set, s, job)), want) {
		t.Fatal("after a stop at each epoch, the model differs from an unbroken run's")
	}

	s.Seed++
	_, err := train.Run(t.Context(), theory, set, s, job)
	if err == nil || !strings.Contains(err.Error(), "other data or settings") {
		t.Errorf("resuming with another seed: %v", err)
	}
}

const nonsense = `{"id": "words", "environment": "table", "text": "zzz", "denotation": 1}`

func TestSkippedQuestionsAreListedWithTheirReasons(t *testing.T) {
	model, _ := trained(t, settings.Paper(), nonsense+`
		{"id": "label", "environment": "table", "text": "how many are clean", "denotation": 9}
		{"id": "bare", "environment": "table", "text": "how many are clean"}`)
	got := map[string]string{}
	for _, skipped := range model.Summary.Skipped {
		got[skipped.ID] = skipped.Reason
	}
	want := map[string]string{
		"words": "no parse",
		"label": "no execution in the beam is right",
		"bare":  "it has no label that training may use",
	}
	if !maps.Equal(got, want) || model.Summary.Epochs[0].Skipped != len(want) {
		t.Errorf("skipped %v, want %v", got, want)
	}
}

func TestTrainingFailsIfEveryQuestionIsSkipped(t *testing.T) {
	theory, set := testbed.KitchenSet(t, nonsense)
	set.Questions = set.Questions[len(set.Questions)-1:]
	_, err := train.Run(t.Context(), theory, set, settings.Default(), train.Job{})
	if err == nil || !strings.Contains(err.Error(), `every question was skipped: 1, such as "words", since no parse`) {
		t.Errorf("got %v", err)
	}
}

func TestAModelOfOptionsNeedsQuestionsWithOptions(t *testing.T) {
	theory, set := testbed.KitchenSet(t, "")
	for _, name := range []string{"lstm", "dqa", "random"} {
		s := settings.Default()
		s.Baseline = name
		_, err := train.Run(t.Context(), theory, set, s, train.Job{})
		if err == nil || !strings.Contains(err.Error(), "no question has options") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOnlyPairsThatTheLabelsShowGetAWeight(t *testing.T) {
	model, _ := trained(t, settings.Default(), "")
	for name, want := range map[string]bool{"cup": true, "kettle": false} {
		pair := weights.Named("denotation usual", "clean", name)
		got := model.Weights.Find(pair.Hash()) >= 0
		if got != want {
			t.Errorf("%s has a weight: %t, want %t", pair, got, want)
		}
	}
}

// Each question has a word of its own and a random answer, so a model can only learn them by heart.
func TestTheMixDoesNotTrustWhatWasLearnedByHeart(t *testing.T) {
	var lines, lexicon strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 80 {
		lines.WriteString(testbed.KitchenChoice(i, fmt.Sprint("w", i), random.IntN(2)))
		fmt.Fprintf(&lexicon, "w%d := NP : entity('kettle')\nw%[1]d := NP : entity('cup')\n", i)
	}
	theory, set := testbed.KitchenSet(t, lines.String())
	set.Lexicons = append(set.Lexicons, machine.Source{Name: "words", Text: lexicon.String()})
	model := testbed.Must(train.Run(t.Context(), theory, set, settings.Default(), train.Job{}))

	r := testbed.Must(pipeline.NewPool(model).Get().Ask(t.Context(), pipeline.QueryOf(set.Questions[10], nil)))
	_, unmixed := r.Denotations.At(0)
	mixed := max(r.Decision.Probabilities[0], r.Decision.Probabilities[1])
	if mixed >= unmixed+0.01 {
		t.Errorf("the mix raises %g to %g", unmixed, mixed)
	}
}
