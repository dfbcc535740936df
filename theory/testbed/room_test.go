package testbed_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

func untrained(theory *machine.Theory) *model.Model {
	return testbed.Must(model.New(theory, testbed.Must(settings.Preset(theory.Training, ""))))
}

// detection is a room with one thing in it, whose id is a.
func detection(theory *machine.Theory, scores, more string) (*world.Env, error) {
	const scene = `{"entities": [{"id": "a", "box": [0, 0, 1, 1], "classes": %s}]%s}`
	return theory.Schema.Parse("scene.json", fmt.Sprintf(scene, scores, more))
}

// chances gives the probability of each denotation, by its spelling.
func chances(t *testing.T, m *model.Model, q model.Query, form string) map[string]float64 {
	t.Helper()
	q.Form = testbed.Must(m.Theory.Signature.Parse(form))
	answer, err := m.Ask(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]float64{}
	for _, d := range answer.Denotations {
		found[d.Value.Plain()] = d.Probability
	}
	return found
}

func TestUntrainedClassesFollowTheirScores(t *testing.T) {
	theory, _ := testbed.Room()
	m := untrained(theory)
	for _, c := range []struct {
		scores, more string
		query        model.Query
		cup          float64
	}{
		{scores: `{"cup": 0.95}`, cup: 0.95},
		{scores: `{"cup": 0.7, "bowl": 0.2}`, cup: 0.7},
		{scores: `{"cup": 0.5, "bowl": 0.5}`, cup: 0.5},
		{scores: `{"cup": 38, "bowl": 2}`, cup: 0.95},
		{scores: `{"cup": 0.5, " CUP": 0.45}`, cup: 0.95},
		{scores: `{"cup": 0.4}`, cup: 0.4},
		{scores: `{"cup": 0.1}`, cup: 0.1},
		{scores: `{}`, cup: 0},
		{scores: `{"bowl": 1}`, more: `, "known": {"category": [["a", "Cup"]]}`, cup: 1},
		{scores: `{"cup": 1}`, more: `, "known": {"category": [["a", null]]}`, cup: 0},
		{scores: `{"bowl": 1}`, more: `, "labels": {"category": [["a", "cup"]]}`, cup: 0},
		{
			scores: `{"bowl": 1}`, more: `, "labels": {"category": [["a", "cup"]]}`,
			query: model.Query{Labelled: true}, cup: 1,
		},
		{
			scores: `{"bowl": 1}`, more: `, "values": {"vocabulary": ["cup"]}`, cup: 1,
			query: model.Query{Force: []machine.Fact{{Predicate: "category", Args: []string{"a"}, Value: "Cup"}}},
		},
	} {
		c.query.Env = testbed.Must(detection(theory, c.scores, c.more))
		if got := chances(t, m, c.query, "category(entity('a')) == 'cup'")["true"]; math.Abs(got-c.cup) > 1e-9 {
			t.Errorf("%s%s: a cup has probability %g, not %g", c.scores, c.more, got, c.cup)
		}
	}
}

func TestConfidencesKeepOnlyPartOfTheirDoubt(t *testing.T) {
	theory, _ := testbed.Room()
	for score, want := range map[float64]float64{0.95: 0.95, 0.4: 0.85, 0.1: 0.1} {
		env := testbed.Must(theory.Schema.Parse("scene.json", fmt.Sprintf(
			`{"entities": [{"id": "a", "box": [0, 0, 1, 1], "classes": {}, "states": {"open": %g}}]}`, score)))
		got := chances(t, untrained(theory), model.Query{Env: env}, "state(entity('a')) == 'open'")["true"]
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("a confidence of %g has probability %g, not %g", score, got, want)
		}
	}
}

func TestASentenceClaimsNoClassThatIsInDoubt(t *testing.T) {
	theory, _ := testbed.Room()
	for scores, want := range map[string]string{
		`{"cup": 0.6}`:                           "the cup",
		`{"cup": 0.9, "bowl": 0.01}`:             "the cup",
		`{"cup": 0.5, "bowl": 0.45}`:             "the cup (or bowl)",
		`{"cup": 0.4, "bowl": 0.3, "vase": 0.2}`: "the cup (or something like it)",
	} {
		query := model.Query{Env: testbed.Must(detection(theory, scores, "")), Text: "What is the largest object?"}
		got := *testbed.Must(untrained(theory).Ask(t.Context(), query)).Sentence
		if !strings.Contains(strings.ToLower(got), want) || strings.Count(got, "(") != strings.Count(want, "(") {
			t.Errorf("%s: got %q, want %q in it", scores, got, want)
		}
	}
}

// The room is large, so that its instances are found by their keys.
func TestProbabilitiesOfAPairAreUsedAsTheyAre(t *testing.T) {
	theory, _ := testbed.Room()
	var things []string
	for i := range 70 {
		things = append(things, fmt.Sprintf(`{"id": "t%d", "box": [0, 0, 1, 1], "classes": {"cup": 0.99}}`, i))
	}
	env := testbed.Must(theory.Schema.Parse("scene.json", `{"entities": [`+strings.Join(things, ",")+`],
		"pairs": [{"from": "t0", "to": "t1", "actions": {"holds": 0.4, "hides": 0.1}}],
		"known": {"action": [["t1", "t0", "rides"]]}}`))
	for form, want := range map[string]map[string]float64{
		"action(entity('t0'), entity('t1'))":                  {"holds": 0.4, "hides": 0.1, "null": 0.5},
		"action(entity('t1'), entity('t0'))":                  {"rides": 1},
		"count(lambda x: action(x, entity('t1')) == 'holds')": {"1": 0.4, "0": 0.6},
	} {
		got := chances(t, untrained(theory), model.Query{Env: env}, form)
		if !maps.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("%s: got %v, want %v", form, got, want)
		}
	}
}

func TestBadClassScoresAreRefused(t *testing.T) {
	theory, _ := testbed.Room()
	for scores, want := range map[string]string{
		`{"cup": -2}`: `scene.json:1:67: the score of "cup" is -2, which is below 0`,
		`[0.2, 0.8]`:  "expected scores by the names of their classes",
		`{" ": 0.8}`:  "has no name",
	} {
		if _, err := detection(theory, scores, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", scores, err, want)
		}
	}
}

// The detector here calls half of the bowls cups, and never gives a bowl or a vase a score.
func TestTrainingCalibratesClasses(t *testing.T) {
	theory, _ := testbed.Room()
	random := rand.New(rand.NewPCG(1, 2))
	var envs, questions strings.Builder
	for i := range 60 {
		truth := []string{`"cup"`, `"bowl"`, "null", `"vase"`}[random.IntN(4)]
		fmt.Fprintf(&envs, `{"id": %d, "entities": [{"id": "a", "box": [0, 0, 1, 1], "classes": {"cup": 0.9}}, `+
			`{"id": "b", "box": [2, 0, 3, 1], "classes": {"lamp": 0.9}}], `+
			`"labels": {"category": [["a", %s], ["b", "lamp"]]}}`+"\n", i, truth)
		fmt.Fprintf(&questions, `{"id": %d, "environment": %[1]d, "text": "Is there a cup?", "denotation": %t}`+"\n",
			i, truth == `"cup"`)
	}
	dir := testbed.Write(t, "environments.jsonl", envs.String(), "questions.jsonl", questions.String())
	for _, supervision := range []string{"qa", "qa+env"} {
		s := testbed.Must(settings.Preset(theory.Training, ""))
		s.Supervision = supervision
		trained := testbed.Must(model.Train(t.Context(), theory, testbed.Must(data.Load(theory, dir)), s, model.Job{}))
		m := testbed.Must(model.Decode(theory, testbed.Must(trained.Encode())))

		q := model.Query{Env: testbed.Must(detection(theory, `{"cup": 0.9}`, ""))}
		if cup := chances(t, m, q, "category(entity('a')) == 'cup'")["true"]; !(cup > 0.1 && cup < 0.45) {
			t.Errorf("%s: a cup has probability %g, though about a quarter were", supervision, cup)
		}
		q.Text = "How many lamps are there?"
		if answer := testbed.Must(m.Ask(t.Context(), q)); len(answer.Denotations) != 1 {
			t.Errorf("%s: a class that only training saw gives %+v", supervision, answer)
		}
	}
}

func TestSynthesizedQuestionsUseClassesAndReadBack(t *testing.T) {
	theory, env := testbed.Room()
	line := `{"id": "room", ` + strings.Join(strings.Fields(env.JSON), " ")[1:]
	set := testbed.Must(data.Open(theory, testbed.Write(t, "environments.jsonl", line)))
	written := testbed.Must(model.Synthesize(t.Context(), theory, set, model.Synthesis{Count: 40, Seed: 1}))
	m := untrained(theory)
	understood := 0
	for _, q := range written.Questions {
		if answer := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Text: q.Text})); answer.Reason == "" {
			understood++
		} else {
			t.Log(q.Text, answer.Reason)
		}
	}
	hasChair := func(q *data.Question) bool { return strings.Contains(q.Text, "chair") }
	if understood < 34 || !slices.ContainsFunc(written.Questions, hasChair) {
		t.Errorf("%d of %d questions were understood, or none has a chair", understood, len(written.Questions))
	}
}
