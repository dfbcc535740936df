package glean_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/lifecycle"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/modelfile"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/train"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

func trained(t *testing.T, set *data.Set, lexicon string, job train.Job) *params.Params {
	t.Helper()
	s := settings.Default()
	s.Supervision, s.Lexicon, s.Epochs = "qa", lexicon, 1
	return testbed.Must(train.Run(t.Context(), lifecycle.Theory(), set, s, job))
}

// score returns the shares of a set's questions that are answered right, and wrong. The rest are declined.
func score(t *testing.T, model *params.Params, set *data.Set) (right, wrong float64) {
	t.Helper()
	stages := pipeline.NewPool(model).Get()
	share := 1 / float64(len(set.Questions))
	for _, q := range set.Questions {
		r := testbed.Must(stages.Ask(t.Context(), pipeline.QueryOf(q, nil)))
		if r.Denotations.Len() == 0 {
			continue
		}
		if d, _ := r.Denotations.At(0); d.Matches(*q.Denotation) {
			right += share
		} else {
			wrong += share
		}
	}
	return right, wrong
}

// majority is the share of the commonest answer.
func majority(set *data.Set) float64 {
	counts := map[string]int{}
	for _, q := range set.Questions {
		counts[q.Denotation.Plain()]++
	}
	return float64(slices.Max(slices.Collect(maps.Values(counts)))) / float64(len(set.Questions))
}

func meanings(model *params.Params) map[string]string {
	found := map[string]string{}
	for _, word := range model.Summary.Words {
		found[word.Phrase] = word.Meaning
	}
	return found
}

func TestWordsAreLearnedFromAnswersAlone(t *testing.T) {
	templates := slices.Concat(declared, learnable, unlearnable)
	set, unseen := cycleSet(t, 1, 18, templates), cycleSet(t, 2, 12, templates)
	var stages []string
	model := trained(t, set, "auto", train.Job{Progress: func(p train.Progress) { stages = append(stages, p.Stage) }})
	if !strings.HasPrefix(stages[0], "learning words:") {
		t.Errorf("progress begins with %q", stages[0])
	}
	found := meanings(model)
	t.Log(found)
	for phrase, want := range map[string]string{
		"follows":     "reverse_verb for arrow",
		"successor":   "object_noun for arrow",
		"terrestrial": "adjective for not aquatic",
		"airborne":    "adjective for winged",
		"briefest":    "less for days",
		"eventually":  "filler",
		"turn into":   "verb for arrow",
		"before":      "preposition for arrow",
		"poisonous":   "",
		"edible":      "",
	} {
		if got, isListed := found[phrase]; !isListed || got != want {
			t.Errorf("%q means %q, want %q", phrase, got, want)
		}
	}
	loaded, _, err := modelfile.Decode(lifecycle.Theory(), testbed.Must(modelfile.Encode(model)))
	if err != nil {
		t.Fatal(err)
	}
	right, wrong := score(t, loaded, unseen)
	without, _ := score(t, trained(t, set, "written", train.Job{}), unseen)
	t.Logf("right %.3f, wrong %.3f; with no learning %.3f; the commonest answer %.3f",
		right, wrong, without, majority(unseen))
	if right < 0.8 || wrong > 0.02 || without > 0.2 {
		t.Errorf("right %.2f and wrong %.2f, and with no learning, right %.2f", right, wrong, without)
	}
}

// With no declared words, written entries are a whole lexicon that skips the small words. Learned ones are not.
func TestALearnedWordLetsNoOtherBeSkipped(t *testing.T) {
	theory := *lifecycle.Theory()
	theory.Language.Words = slices.Clone(theory.Language.Words)
	for i := range theory.Language.Words {
		theory.Language.Words[i].FromName = true
	}
	set := cycleSet(t, 1, 18, slices.Concat(declared, learnable))
	s := settings.Default()
	s.Supervision, s.Epochs = "qa", 1
	model := testbed.Must(train.Run(t.Context(), &theory, set, s, train.Job{}))
	loaded, _, err := modelfile.Decode(&theory, testbed.Must(modelfile.Encode(model)))
	if err != nil || len(loaded.Lexicon.Entries) == 0 {
		t.Fatal("no entry was learned: ", err)
	}
	query := pipeline.Query{Env: set.Envs[0], Text: "Which stages are in on aquatic?"}
	if r := testbed.Must(pipeline.NewPool(loaded).Get().Ask(t.Context(), query)); r.Denotations.Len() > 0 {
		t.Error("the small words were skipped")
	}
}

func TestLuckTeachesNothing(t *testing.T) {
	set := cycleSet(t, 3, 18, slices.Concat(declared[:1], learnable, unlearnable))
	// Each question gets the answer to the same question about another diagram of the same animal.
	answers := make([]*value.Datum, len(set.Questions))
	for i := range answers {
		answers[i] = set.Questions[(i+len(answers)/3)%len(answers)].Denotation
	}
	for i, q := range set.Questions {
		q.Denotation = answers[i]
	}
	for phrase, meaning := range meanings(trained(t, set, "auto", train.Job{})) {
		// The number of stages is still right.
		if meaning != "" && !strings.Contains(phrase, "phase") {
			t.Errorf("%q was learned as %s", phrase, meaning)
		}
	}
}

func TestAFewYesOrNoAnswersAreNotEnough(t *testing.T) {
	marine := template{"Is the X marine?", func(d diagram) any { return d[0].Aquatic }}
	set := cycleSet(t, 4, 5, []template{marine, declared[0]})
	if got := meanings(trained(t, set, "auto", train.Job{})); !maps.Equal(got, map[string]string{"marine": ""}) {
		t.Errorf("got %v", got)
	}
}

func TestOneFormMustFitEveryEnvironment(t *testing.T) {
	// Each answer fits some meaning of the word, but no meaning fits them all.
	asked := 0
	fickle := template{"Which stages are odd?", func(d diagram) any {
		asked++
		return d.names([]func(stage) bool{isWet, flies}[asked%2])
	}}
	set := cycleSet(t, 5, 12, []template{fickle, declared[0]})
	if got := meanings(trained(t, set, "auto", train.Job{})); got["odd"] != "" {
		t.Errorf("got %v", got)
	}
}

func TestKnownWordsCostNoTrial(t *testing.T) {
	model := trained(t, cycleSet(t, 6, 6, declared), "auto", train.Job{Progress: func(p train.Progress) {
		if p.Epoch == nil {
			t.Errorf("unexpected work: %s", p.Stage)
		}
	}})
	if len(model.Summary.Words) > 0 || len(model.Lexicon.Entries) > 0 {
		t.Errorf("learned %v", model.Summary.Words)
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	set := cycleSet(t, 7, 8, slices.Concat(declared, learnable))
	one := testbed.Must(modelfile.Encode(trained(t, set, "auto", train.Job{Threads: 1})))
	three := testbed.Must(modelfile.Encode(trained(t, set, "auto", train.Job{Threads: 3})))
	if !bytes.Equal(one, three) {
		t.Error("three threads give another model than one")
	}
}
