package tabletop

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func read[T any](t *testing.T, dir, name string) (content T) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err == nil {
		err = json.Unmarshal(text, &content)
	}
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestAScenesQuestionsDependOnlyOnItsNumber(t *testing.T) {
	ask := func(size Size) []question {
		dir := t.TempDir()
		if err := Write(dir, size); err != nil {
			t.Fatal(err)
		}
		return read[struct{ Questions []question }](t, dir, "questions.json").Questions
	}
	all, last := ask(Size{Scenes: 100, QuestionsEach: 5}), ask(Size{First: 99, Scenes: 1, QuestionsEach: 5})
	if len(all) != 500 || !slices.Equal(all[495:], last) {
		t.Errorf("%d questions end in %v, want %v", len(all), all[495:], last)
	}
	for _, q := range all {
		if strings.Contains(q.Text, "%") || strings.Contains(q.Text, "  ") {
			t.Errorf("badly worded: %s", q.Text)
		}
	}
}

func TestAnswersAgreeWithAKnownScene(t *testing.T) {
	a := asker{dice: dice{rand.New(rand.NewPCG(1, 2))}, objects: []object{
		{looks{"small", "red", "metal", "cube"}, -2, -1},
		{looks{"large", "red", "rubber", "sphere"}, 0, 2},
		{looks{"large", "blue", "metal", "cylinder"}, 2, 0},
	}}
	unasked := map[string]any{
		"How many red things are there?":                          2,
		"What color is the cylinder?":                             "blue",
		"How many things are left of the cylinder?":               2,
		"How many other things have the same size as the sphere?": 1,
		"Are there any cubes?":                                    true,
		"Do the cube and the sphere have the same color?":         true,
	}
	plain := strings.NewReplacer(
		"object", "thing", "block", "cube", "ball", "sphere", "to the ", "",
		"that is ", "", "that are ", "", "blue cyl", "cyl", "small cube", "cube", "red cube", "cube", "big cyl", "cyl",
		"large cyl", "cyl",
	)
	for range 100_000 {
		q := a.ask()
		text := plain.Replace(q.Text)
		if want, ok := unasked[text]; ok && q.Answer != want {
			t.Errorf("%s %v, want %v", q.Text, q.Answer, want)
		}
		delete(unasked, text)
	}
	if len(unasked) > 0 {
		t.Errorf("never asked: %v", unasked)
	}
}

func TestTheDetectorErrsSeldomAndLessSurely(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 2))}
	truth := object{looks: looks{"small", "red", "metal", "cube"}}
	var count, confidence [2]float64 // of right detections, and of wrong ones
	for range 10_000 {
		for _, seen := range d.detect([]object{truth}) {
			wrong := 0
			if seen.written != truth.written() {
				wrong = 1
			}
			count[wrong]++
			confidence[wrong] += seen.Confidence
		}
	}
	if count[1] < 50 || count[1] > 200 || confidence[1]/count[1] > confidence[0]/count[0]-0.1 {
		t.Errorf("right and wrong detections number %v, and their confidences sum to %v", count, confidence)
	}
}
