package scene_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/scene"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestLabelledMembersNeedNoDeclaredWords(t *testing.T) {
	domain := scene.Domain()
	undeclared := strings.NewReplacer("cup", "jug", "red", "pink", "left", "front", "\n", "")
	dir := testbed.Write(t,
		data.EnvironmentsFile, undeclared.Replace(domain.Examples[0].Text),
		data.QuestionsFile, `{"id": "q", "environment": "desk", "text": "books", "denotation": ["object 2"]}`)
	set := testbed.Must(data.Load(domain.Theory, dir))
	s := testbed.Must(settings.Preset(domain.Theory.Training, ""))
	path := filepath.Join(dir, "jugs.model")
	if err := testbed.Must(model.Train(t.Context(), domain.Theory, set, s, model.Job{})).Save(path); err != nil {
		t.Fatal(err)
	}
	m := testbed.Must(model.Load(domain.Theory, path))
	for question, want := range map[string]string{
		"which jugs are not pink":                "{object 4}",
		"how many jugs are in front of the lamp": "1",
	} {
		a := testbed.Must(m.Ask(t.Context(), model.Query{Text: question, Env: set.Envs[0], Labelled: true}))
		if a.Denotation == nil || a.Denotation.String() != want {
			t.Errorf("%s: got %v, want %s; %s", question, a.Denotation, want, a.Reason)
		}
	}
}
