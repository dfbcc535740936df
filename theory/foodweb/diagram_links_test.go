package foodweb_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

// ai2dFile writes a diagram in AI2D's format. Texts and blobs are numbered from 0 as they are added.
type ai2dFile struct {
	texts, blobs, relations []string
}

func (f *ai2dFile) text(left, top int) {
	const format = `"T%d":{"value":"kind %[1]d","rectangle":[[%d,%d],[%d,%d]]}`
	f.texts = append(f.texts, fmt.Sprintf(format, len(f.texts), left, top, left+10, top+10))
}

func (f *ai2dFile) blob(left, top int) {
	const format = `"B%d":{"polygon":[[%d,%d],[%d,%d]]}`
	f.blobs = append(f.blobs, fmt.Sprintf(format, len(f.blobs), left, top, left+10, top+10))
}

func (f *ai2dFile) link(from, to string, directed bool) {
	const format = `"r%d":{"category":"interObjectLinkage","origin":%q,"destination":%q,"hasDirectionality":%v}`
	f.relations = append(f.relations, fmt.Sprintf(format, len(f.relations), from, to, directed))
}

func (f *ai2dFile) label(text, blob int, score float64) {
	const format = `"r%d":{"category":"intraObjectLabel","origin":"T%d","destination":"B%d","score":%v}`
	f.relations = append(f.relations, fmt.Sprintf(format, len(f.relations), text, blob, score))
}

func (f *ai2dFile) read() (*foodweb.Diagram, error) {
	content := fmt.Sprintf(`{"text":{%s},"blobs":{%s},"relationships":{%s}}`,
		strings.Join(f.texts, ","), strings.Join(f.blobs, ","), strings.Join(f.relations, ","))
	return foodweb.ReadDiagram("d", content)
}

func (f *ai2dFile) labelled(t *testing.T) generated.Environment {
	t.Helper()
	d := testbed.Must(f.read())
	env := d.Environment("d")
	if err := d.Label(&env, d); err != nil {
		t.Fatal(err)
	}
	return env
}

func twoTexts() *ai2dFile {
	f := &ai2dFile{}
	f.text(0, 0)
	f.text(50, 0)
	return f
}

func TestALineWithNoDirectionFavoursNeitherEnd(t *testing.T) {
	want := []generated.Pair{
		{From: "T0", To: "T1", Expected: 0.5, Undirected: true},
		{From: "T1", To: "T0", Expected: 0.5, Undirected: true},
	}
	for _, ends := range want {
		f := twoTexts()
		f.link(ends.From, ends.To, false)
		env := f.labelled(t)
		if !slices.Equal(env.Pairs, want) {
			t.Errorf("got %+v, want %+v", env.Pairs, want)
		}
		if len(env.Labels.Eats) != 0 || len(env.Unlabelled.Eats) != 2 || len(env.Labels.Organism) != 2 {
			t.Errorf("got %+v, want two organisms and both directions unlabelled", env)
		}
	}
}

func TestAnArrowSettlesALineBesideIt(t *testing.T) {
	f := twoTexts()
	f.link("T0", "T1", false)
	f.link("T1", "T0", true)
	got := f.labelled(t).Labels.Eats
	if !slices.Equal(got, []generated.EatsLabel{{X: "T0", Y: "T1"}}) {
		t.Errorf("got %+v", got)
	}
}

func TestLetteredTwinsShareAGroup(t *testing.T) {
	const questions = `{"questions":{"Who hunts?":{"answerTexts":["A","B"],"correctAnswer":1,"abcLabel":true}}}`
	dir := testbed.Write(t, "annotations/a.json", annotation, "annotations/b.json", annotation,
		"questions/a.json", questions)
	set := testbed.Must(testbed.Must(foodweb.Import(dir, "annotations")).Set(generated.Theory()))
	var got []string
	for _, env := range set.Envs {
		got = append(got, env.ID+": "+env.Group)
	}
	want := []string{"a: a", "a lettered: a", "b: "}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// pictured returns n pictures in one column, each beside a text.
func pictured(n int) *ai2dFile {
	f := &ai2dFile{}
	for i := range n {
		f.text(0, 20*i)
		f.blob(20, 20*i)
	}
	return f
}

func TestALargeDiagramIsRead(t *testing.T) {
	const n = 5000
	f := pictured(n)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		f.label(i, i, 0.9)
		f.label(i, random.IntN(n), 0.3)
		f.link(fmt.Sprint("B", i), fmt.Sprint("B", (i+1)%n), true)
	}
	d := testbed.Must(f.read())
	env := d.Environment("d")
	if err := d.Label(&env, testbed.Must(f.read())); err != nil {
		t.Fatal(err)
	}
	if len(env.Entities) != n || len(env.Labels.Organism) != n {
		t.Fatalf("%d entities and %d organisms, want %d", len(env.Entities), len(env.Labels.Organism), n)
	}
	for _, e := range env.Entities {
		if e.Pictured != 0.9 {
			t.Fatalf("%s is matched with a score of %v, want 0.9", e.ID, e.Pictured)
		}
	}
}

func TestDiagramsPastALimitAreRefused(t *testing.T) {
	manyLinks := twoTexts()
	for range limit.Links.Max + 1 {
		manyLinks.link("T0", "T1", true)
	}
	manyLabels := pictured(1000)
	for i := range 1000 {
		manyLabels.label(i, i%2, 1)
	}
	manyLabels.link("B0", "B1", true)
	pile := &ai2dFile{}
	for range 6000 {
		pile.text(0, 0)
	}
	// Each text likes the earlier pictures best, so that each match moves all the others.
	tangle := pictured(9000)
	for i := range 9000 {
		for j := max(i-9, 0); j <= i; j++ {
			tangle.label(i, j, 0.5+float64(i*(i-j))/1e12)
		}
	}
	for name, f := range map[string]*ai2dFile{
		"elements": pictured(limit.Entities.Max/2 + 1), "links": manyLinks,
		"labels": manyLabels, "overlaps": pile, "matching": tangle,
	} {
		_, err := f.read()
		if !limit.Exceeded(err) {
			t.Errorf("%s: got the error %v, want a limit", name, err)
		}
	}
}
