package data_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/testbed"
)

// Every release must open testdata/v1, so it is never edited.
func TestVersion1Opens(t *testing.T) {
	set := testbed.Must(data.Load(scene.Theory(), "testdata/v1"))
	if len(set.Envs) != 1 || len(set.Questions) != 2 {
		t.Fatalf("%d environments and %d questions, want 1 and 2", len(set.Envs), len(set.Questions))
	}
	q := set.Questions[0]
	if q.Env != set.Envs[0] || q.Text != "the bowl" || q.Denotation == nil {
		t.Errorf("first question: %+v", q)
	}
	q = set.Questions[1]
	if q.Env != nil || q.Options[*q.Answer] != "a bowl" {
		t.Errorf("second question: %+v", q)
	}
}

func TestFaultsHaveFileLineAndCause(t *testing.T) {
	const env = `{"id":"e","entities":[{"name":"a","features":{"f":1}}]}` + "\n"
	const q = `{"id":"q","environment":"e","text":"a"}` + "\n"
	const badAnswer = `{"id":"r","environment":"e","text":"a","options":["b"],"answer":1}`
	for _, c := range []struct{ envs, questions, place, cause string }{
		{env + env, q, "environments.jsonl:2", "repeated id"},
		{strings.Replace(env, ":1", ":NaN", 1), q, "environments.jsonl:1", "NaN"},
		{env, q + q, "questions.jsonl:2", "repeated id"},
		{env, q + `{"id":"r","environment":"x","text":"a"}`, "questions.jsonl:2", "unknown environment"},
		{env, badAnswer, "questions.jsonl:1", "out of range"},
		{env, `{"id":"r","environment":"e","text":"a","optoins":[]}`, "questions.jsonl:1", "optoins"},
		{env, `{"id":"r","environment":"e","text":"a","declined":true,"denotation":1}`,
			"questions.jsonl:1", "declined"},
		{env, `{"id":"r","environment":"e","text":"a","synthesized":3}`, "questions.jsonl:1", "synthesized"},
		{env, "\n", "questions.jsonl", "no questions"},
	} {
		dir := testbed.Write(t, data.EnvironmentsFile, c.envs, data.QuestionsFile, c.questions)
		_, err := data.Load(scene.Theory(), dir)
		if err == nil || !strings.Contains(err.Error(), c.place) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %s at %s", err, c.cause, c.place)
		}
	}
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	var draft data.Draft
	for _, line := range []string{"first", "second"} {
		draft.Lexicon = []string{line}
		if err := draft.Write(dir); err != nil {
			t.Fatal(err)
		}
	}
	dir = testbed.Write(t, data.QuestionsFile, "mine")
	err := draft.Write(dir)
	kept := testbed.Must(os.ReadFile(filepath.Join(dir, data.QuestionsFile)))
	if err == nil || string(kept) != "mine" {
		t.Errorf("got %v, and the file holds %q", err, kept)
	}
}

func TestCheckAgreesWithSet(t *testing.T) {
	set := testbed.Must(data.Load(scene.Theory(), "testdata/v1"))
	env := set.Envs[0]
	contents := testbed.Must(testbed.Must(set.Draft()).Check(scene.Theory()))
	if len(contents.Environments) != 1 || contents.Environments[0] != env.ID || contents.Questions != 2 {
		t.Errorf("got %+v", contents)
	}
	for cause, spoil := range map[string]func(*data.Draft) error{
		"environments.jsonl:2: repeated id": func(d *data.Draft) error { return d.AddEnvironment(env) },
		"questions.jsonl:3: repeated id": func(d *data.Draft) error {
			return d.AddQuestion(data.Record{ID: set.Questions[0].ID, Text: "a"})
		},
		"unknown environment": func(d *data.Draft) error {
			return d.AddQuestion(data.Record{ID: "new", Environment: new("nowhere"), Text: "a"})
		},
		"lexicon.txt": func(d *data.Draft) error {
			d.Lexicon = []string{"no entry"}
			return nil
		},
	} {
		draft := testbed.Must(set.Draft())
		if err := spoil(draft); err != nil {
			t.Fatal(err)
		}
		_, want := draft.Set(scene.Theory())
		_, got := draft.Check(scene.Theory())
		if got == nil || want == nil || got.Error() != want.Error() || !strings.Contains(got.Error(), cause) {
			t.Errorf("%s: Check gave %v, and Set %v", cause, got, want)
		}
	}
}
