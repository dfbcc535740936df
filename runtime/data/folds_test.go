package data_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestAFoldNeverSplitsAGroup(t *testing.T) {
	var envs, questions strings.Builder
	for i, group := range []string{`"a"`, `"a"`, "null", `"b"`, `"a"`, `"b"`} {
		fmt.Fprintf(&envs, `{"id": "e%d", "group": %s, "entities": []}`+"\n", i, group)
		fmt.Fprintf(&questions, `{"id": "q%d", "environment": "e%d", "text": "it"}`+"\n", i, i)
	}
	// This one has no question, and still belongs with its group.
	envs.WriteString(`{"id": "e6", "group": "b", "entities": []}`)
	dir := testbed.Write(t, data.EnvironmentsFile, envs.String(), data.QuestionsFile, questions.String())
	set := testbed.Must(data.Load(scene.Theory(), dir))
	var got []string
	for _, fold := range testbed.Must(set.Folds(0)) {
		var ids []string
		for _, q := range fold.Test {
			ids = append(ids, q.ID)
		}
		for _, env := range fold.Train.Envs {
			ids = append(ids, env.ID)
		}
		got = append(got, strings.Join(ids, " "))
	}
	want := "q0 q1 q4 e2 e3 e5 e6; q2 e0 e1 e3 e4 e5 e6; q3 q5 e0 e1 e2 e4"
	if strings.Join(got, "; ") != want {
		t.Errorf("the folds test and train on %q, want %q", got, want)
	}
	_, err := set.Folds(4)
	if err == nil || !strings.Contains(err.Error(), "each group as one") {
		t.Errorf("four folds of three groups: %v", err)
	}
}
