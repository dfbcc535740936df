package data_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/testbed"
)

// manyLines gives the files of a data set whose questions go round its environments. The last has a word of its own.
func manyLines(envs, questions int) (envLines, questionLines string) {
	var e, q strings.Builder
	for i := range envs {
		fmt.Fprintf(&e, `{"id":"e%d","entities":[{"name":"é%d","features":{"f":1}}]}`+"\n", i, i)
	}
	for i := range questions {
		text := "the bowl"
		if i == questions-1 {
			text = "the tureen"
		}
		fmt.Fprintf(&q, `{"id":"q%d","environment":"e%d","text":%q,"denotation":[]}`+"\n", i, i%envs, text)
	}
	return e.String(), q.String()
}

func writeSet(t *testing.T, envs, questions string) string {
	return testbed.Write(t, data.EnvironmentsFile, envs, data.QuestionsFile, questions)
}

func describe(q *data.Question) string { return q.ID + " " + q.Env.Name(0) }

// streamed describes each question of a shard, or gives its fault.
func streamed(t *testing.T, dir string, shard data.Shard) (lines []string) {
	t.Helper()
	err := data.Stream(scene.Theory(), dir, shard, data.NoLabels, func(q *data.Question, fault error) error {
		if fault != nil {
			lines = append(lines, fault.Error())
		} else {
			lines = append(lines, describe(q))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestShardsJoinIntoTheWholeInAnySpellingOfTheFiles(t *testing.T) {
	envs, questions := manyLines(1100, 1201) // more than are kept
	var want []string
	for _, q := range testbed.Must(data.Load(scene.Theory(), writeSet(t, envs, questions))).Questions {
		want = append(want, describe(q))
	}
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, respell := range map[string]func(string) string{
		"clean":   func(s string) string { return s },
		"untidy":  func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", " \r\n\r\n# note\n\t ") },
		"only CR": func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"UTF-16":  func(s string) string { return testbed.Must(utf16.String(s)) },
	} {
		dir := writeSet(t, respell(envs), respell(questions))
		for _, count := range []int{1, 3} {
			var got []string
			for index := range count {
				got = append(got, streamed(t, dir, data.Shard{Index: index, Count: count})...)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s, %d shards: %d lines, beginning %q", name, count, len(got), got[:2])
			}
		}
	}
}

func TestAShardDecodesOnlyItsOwnEnvironments(t *testing.T) {
	envs, questions := manyLines(2, 2)
	dir := writeSet(t, strings.Replace(envs, `"f":1`, `"f":"high"`, 1), questions)
	if got := streamed(t, dir, data.Shard{Index: 1, Count: 2}); !slices.Equal(got, []string{"q1 é1"}) {
		t.Errorf("the sound shard has %q", got)
	}
	if got := streamed(t, dir, data.Shard{Count: 2}); !strings.Contains(got[0], "environments.jsonl:1:") {
		t.Errorf("the faulty shard has %q", got)
	}
	if got := streamed(t, dir, data.Shard{Count: 5}); len(got) > 0 {
		t.Errorf("the first of five shards of two questions has %q", got)
	}
}

func TestBadShardsAreRefused(t *testing.T) {
	for written, want := range map[string]string{
		"4/4": "from 0/4 to 3/4", "-1/2": "from 0", "0/0": "at least one", "2": "I/N", "1/2/3": "I/N", "": "I/N",
	} {
		if _, err := data.ParseShard(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", written, err, want)
		}
	}
}

func TestASampleAndItsRestHaveEachLineOnce(t *testing.T) {
	for _, size := range [][2]int{{300, 200}, {1, 500}, {40, 900}, {100, 0}} {
		envs, questions := manyLines(size[0], size[1])
		dir := writeSet(t, envs, questions)
		sample, err := data.LoadSample(scene.Theory(), dir, 60)
		if (err != nil) != (size[1] == 0) {
			t.Fatal(err)
		}
		whole, _ := data.Load(scene.Theory(), dir)
		if !slices.Equal(sample.Digest(), whole.Sample(60).Digest()) {
			t.Errorf("%v: the samples from disk and from memory differ", size)
		}
		isRare := func(q *data.Question) bool { return q.Text == "the tureen" }
		if size[1] > 0 && !slices.ContainsFunc(sample.Questions, isRare) {
			t.Errorf("%v: the sample lacks a rare word", size)
		}

		parts := []*data.Set{sample}
		for i := range sample.Rest.Parts() {
			parts = append(parts, testbed.Must(sample.Rest.Part(i)))
		}
		envIDs, questionIDs, asked := map[string]bool{}, map[string]bool{}, 0
		for _, part := range parts {
			if len(part.Questions) > 90 || len(part.Envs) > 90 {
				t.Errorf("%v: a part has %d questions and %d environments", size, len(part.Questions), len(part.Envs))
			}
			for _, env := range part.Envs {
				envIDs[env.ID] = true
			}
			for _, q := range part.Questions {
				questionIDs[q.ID] = true
				asked++
			}
		}
		if len(envIDs) != size[0] || len(questionIDs) != size[1] || asked != size[1] {
			t.Errorf("%v: %d environments, %d questions in %d lines", size, len(envIDs), len(questionIDs), asked)
		}
	}
}

func TestALargeSetIsCheckedFirstAndMustNotChange(t *testing.T) {
	envs, questions := manyLines(10, 100)
	const repeat = `{"id":"q0","environment":"e1","text":"a"}`
	_, err := data.LoadSample(scene.Theory(), writeSet(t, envs, questions+repeat), 20)
	if err == nil || !strings.Contains(err.Error(), "questions.jsonl:101: repeated id") {
		t.Errorf("a repeated id gave %v", err)
	}

	dir := writeSet(t, envs, questions)
	sample := testbed.Must(data.LoadSample(scene.Theory(), dir, 20))
	edited := strings.ReplaceAll(questions, "bowl", "dish")
	if err := os.WriteFile(filepath.Join(dir, data.QuestionsFile), []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := sample.Rest.Part(0); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("an edited file gave %v", err)
	}
}
