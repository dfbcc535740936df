package cli_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/scene"
	"github.com/p3-lang/p3/theory/testbed"
)

const sceneData = "../../theory/testbed/testdata/release-1/scene/data"

func TestTheShardsOutputsJoinIntoTheWhole(t *testing.T) {
	predict := func(flags ...string) string {
		args := append([]string{"predict", "--data", sceneData}, flags...)
		out, _, err := execute(t.Context(), scene.Domain(), args...)
		if err != nil || out == "" {
			t.Fatalf("%q: %v, with the output %q", flags, err, out)
		}
		return out
	}
	if predict("--shard", "0/3")+predict("--shard", "1/3")+predict("--shard", "2/3") != predict() {
		t.Error("three shards differ from the whole")
	}
	_, _, err := execute(t.Context(), scene.Domain(), "predict", "--data", sceneData, "--shard", "3/3")
	if err == nil || !strings.Contains(err.Error(), "shards count from 0") {
		t.Errorf("the shard 3/3 gave %v", err)
	}
}

func TestEpochsThatAreAskedForAreAllMade(t *testing.T) {
	d := scene.Domain()
	theory := *d.Theory
	theory.Training = map[string]string{"": `{"epochs":2,"visits":1,"fit_epochs":0}`}
	d.Theory = &theory
	train := []string{"train", "--data", sceneData, "--out", filepath.Join(t.TempDir(), "model")}
	for flag, want := range map[string]string{"--seed=1": "epoch 1 of 1:", "--epochs=2": "epoch 2 of 2:"} {
		if _, messages, err := execute(t.Context(), d, append(train, flag)...); !strings.Contains(messages, want) {
			t.Errorf("%s: %v, and no %q in:\n%s", flag, err, want, messages)
		}
	}
}

func TestAFieldThatIsIgnoredGetsOneNotice(t *testing.T) {
	const env = `{"id":"ID","entities":[{"name":"a","features":{"red":1},"tracker":7}]}` + "\n"
	const question = `{"id":"ID","environment":"ID","text":"the red cup","denotation":["a"]}` + "\n"
	twice := func(line string) string {
		return strings.ReplaceAll(line, "ID", "first") + strings.ReplaceAll(line, "ID", "second")
	}
	dir := testbed.Write(t, data.EnvironmentsFile, twice(env), data.QuestionsFile, twice(question))
	for _, command := range [][]string{{"predict"}, {"train", "--out", filepath.Join(dir, "model")}} {
		_, messages, err := execute(t.Context(), scene.Domain(), append(command, "--data", dir)...)
		if err != nil || strings.Count(messages, "tracker") != 1 {
			t.Errorf("%s: %v, with the messages:\n%s", command[0], err, messages)
		}
	}
}
