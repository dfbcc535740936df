package report

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// findings examines a model that takes an entity's score for the log odds of p, and can parse nothing.
func findings(t *testing.T, s settings.Settings, environments, questions string, given ...string) Findings {
	m, _ := testbed.Scored(s, 0, 0)
	dir := testbed.Write(t, data.EnvironmentsFile, environments, data.QuestionsFile, questions)
	how := model.Scoring{Given: given}
	graded := testbed.Must(m.Grade(t.Context(), testbed.Must(data.Load(m.Theory, dir)).Questions, how))
	return testbed.Must(Examine(t.Context(), m, graded, Examination{Scoring: how}))
}

// hasCauses wants each of so many questions to have its own id as its cause.
func hasCauses(t *testing.T, found Findings, count int) {
	t.Helper()
	if len(found.entries) != count {
		t.Errorf("%d are wrong, not %d", len(found.entries), count)
	}
	for _, e := range found.entries {
		if e.Cause != e.ID {
			t.Errorf("%s is blamed on %s, after %+v", e.ID, e.Cause, e.Trials)
		}
	}
}

const environments = `{"id": "e", "entities": [{"name": "a", "score": -3}], "labels": {"p": ["a"]}}
	{"id": "bare", "entities": [{"name": "a", "score": -3}]}
	{"id": "misread", "entities": [{"name": "smake", "score": 3}], "labels": {"p": ["smake"]}}
	{"id": "both", "entities": [{"name": "smake", "score": -3}], "labels": {"p": ["smake"]}}`

func asks(id, env, form, denotation string) string {
	const line = `{"id": %q, "environment": %q, "text": "snake", "logical_form": %q, "denotation": %s}` + "\n"
	return fmt.Sprintf(line, id, env, form, denotation)
}

func TestSubstitutionFindsTheStagesAtFault(t *testing.T) {
	questions := asks("right", "e", "count(entities)", "1") +
		asks("perception", "e", "count(p)", "1") +
		asks("perhaps perception", "bare", "count(p)", "1") +
		asks("misread name", "misread", "p", `["snake"]`) +
		asks("perception + misread name", "both", "p", `["snake"]`) +
		asks("not in the input", "e", "p", `["a", "missed"]`) +
		asks("input or labels", "e", "count(p)", "2")
	hasCauses(t, findings(t, settings.Default(), environments, questions, "logical-form"), 6)
}

func TestASubstitutionThatIsNotNeededIsNotBlamed(t *testing.T) {
	questions := asks("lexicon", "e", "count(entities)", "1") + asks("perception + lexicon", "e", "count(p)", "1")
	hasCauses(t, findings(t, settings.Default(), environments, questions), 2)
}

func TestANarrowBeamIsBlamed(t *testing.T) {
	s := settings.Default()
	s.Scoring, s.Beam = "raw", 1
	// The likeliest execution has no p, but the likeliest count is 1.
	const env = `{"id": "e", "entities": [{"name": "a", "score": -0.4}, {"name": "b", "score": -0.4}]}`
	hasCauses(t, findings(t, s, env, asks("search", "e", "count(p)", "1"), "logical-form"), 1)
}

func TestAPieceOfANameIsBlamed(t *testing.T) {
	const env = `{"id": "e", "entities": [{"name": "mtn lion", "score": 3}, {"name": "lion", "score": -3}, ` +
		`{"name": "deer", "score": -3}], "labels": {"p": ["mtn lion"]}}`
	m, _ := testbed.Scored(settings.Default(), 0, 0)
	q := &data.Question{Env: testbed.Must(m.Theory.Schema.Parse("e", env)), Text: "Is the deer a mountain lion?"}
	if hidden := fragments(q); len(hidden) != 1 || hidden["lion"] == "" {
		t.Errorf("the fragments are %v", hidden)
	}
}

func TestTheSignTest(t *testing.T) {
	for counts, want := range map[[2]int]float64{{0, 0}: 1, {3, 3}: 1, {0, 5}: 2.0 / 32, {8, 2}: 112.0 / 1024} {
		if got := signTest(counts[0], counts[1]); math.Abs(got-want) > 1e-12 {
			t.Errorf("%v has p = %g, not %g", counts, got, want)
		}
	}
	if got := signTest(5000, 5200); math.Abs(got-0.0488) > 1e-3 { // by the normal approximation
		t.Errorf("a large split has p = %g", got)
	}
}

func TestAFullPageKeepsTheFirstErrorsWhole(t *testing.T) {
	view := func(name string) *views { return &views{Seen: json.RawMessage(`"` + name + `"`)} }
	c := content{}
	for _, name := range []string{"a", strings.Repeat("b", 100), "a"} {
		c.Entries = append(c.Entries, entry{views: view(name), Workings: &workings{LabelledForm: name}})
	}
	if c.fitDrawings(100) != nil || c.fitWorkings(40) != nil {
		t.Fatal("it cannot be encoded")
	}
	if len(c.Drawings) != 1 || *c.Entries[2].Drawing != 0 || c.withoutDrawing != 1 {
		t.Errorf("the drawings are %s", c.Drawings)
	}
	if c.Entries[0].Workings == nil || c.withoutWorkings != 2 {
		t.Errorf("%d have no workings", c.withoutWorkings)
	}
}

func TestNothingIsPlottedOfNothing(t *testing.T) {
	e := &model.Evaluation{Tally: model.NewTally(0, 2), Unanswered: 2}
	if plots(Run{Evaluation: e, Findings: []Findings{{}}}) != nil {
		t.Error("there is a plot")
	}
}
