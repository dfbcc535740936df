package glean_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/room"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/train"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// roomSet has a detector's scores with no labels, and questions that call its couches sofas.
func roomSet(t *testing.T, seed uint64) *data.Set {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // a test's data must be repeatable
	classes := []string{"couch", "chair", "cup"}
	var envs, questions strings.Builder
	for i := range 20 {
		id := fmt.Sprint("r", i)
		var entities []map[string]any
		counts := map[string]int{}
		for j := range 5 {
			class := random.IntN(len(classes))
			counts[classes[class]]++
			scores := map[string]float64{classes[class]: 0.9, classes[(class+1)%len(classes)]: 0.07}
			box := []int{30 * j, 0, 30*j + 20, 20}
			entities = append(entities, map[string]any{"id": j, "box": box, "classes": scores})
		}
		envs.WriteString(line(map[string]any{"id": id, "entities": entities}))
		for j, q := range []map[string]any{
			{"text": "How many sofas are there?", "denotation": counts["couch"]},
			{"text": "Is there a sofa?", "denotation": counts["couch"] > 0},
			{"text": "Are there more sofas than cups?", "denotation": counts["couch"] > counts["cup"]},
			{"text": "How many chairs are there?", "denotation": counts["chair"]},
		} {
			q["id"], q["environment"] = fmt.Sprint(id, "-", j), id
			questions.WriteString(line(q))
		}
	}
	dir := testbed.Write(t, data.EnvironmentsFile, envs.String(), data.QuestionsFile, questions.String())
	return testbed.Must(data.Load(room.Theory(), dir))
}

func TestANounIsLearnedForADetectorsClass(t *testing.T) {
	s := settings.Default()
	s.Supervision, s.Epochs = "qa", 1
	model := testbed.Must(train.Run(t.Context(), room.Theory(), roomSet(t, 1), s, train.Job{}))
	if got := meanings(model); len(got) != 1 || got["sofas"] != "the class 'couch'" {
		t.Errorf("got %v", got)
	}
	if right, _ := score(t, model, roomSet(t, 2)); right < 0.9 {
		t.Errorf("only %.2f of other rooms' questions are right", right)
	}
}
