package diagram_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/diagram"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// lettered is a reading of the labels a, b and c, with an arrow for each list of links.
func lettered(arrows ...[]diagram.Link) *diagram.Reading {
	r := &diagram.Reading{Width: 300, Height: 100}
	for i, text := range []string{"a", "b", "c"} {
		left := 100 * float64(i)
		box := diagram.Box{Left: left, Top: 40, Right: left + 30, Bottom: 60}
		r.Labels = append(r.Labels, diagram.Label{Text: text, Box: box, Score: 0.9})
	}
	for _, links := range arrows {
		r.Arrows = append(r.Arrows, diagram.Arrow{Path: []diagram.Point{{X: 30, Y: 50}, {X: 99, Y: 50}}, Links: links})
	}
	return r
}

func scored(from, to int, score float64) diagram.Link {
	return diagram.Link{From: from, To: to, Score: score}
}

var onlyLinks = &world.Schema{Pair: []logic.Field{{Name: "link", Type: logic.Float}}}

func environmentOf(t *testing.T, r *diagram.Reading, schema *world.Schema) *world.Env {
	t.Helper()
	env, err := r.Environment(schema, "charts/abc.png")
	if err != nil {
		t.Fatal(err)
	}
	return env
}

func TestAnArrowsReadingsAddAndArrowsAreIndependent(t *testing.T) {
	r := lettered(
		[]diagram.Link{scored(0, 1, 0.3), scored(1, 0, 0.25), scored(0, 1, 0.2)},
		[]diagram.Link{scored(0, 1, 0.8)},
		[]diagram.Link{scored(1, 2, 0.7), scored(1, 2, 0.4), scored(2, 0, 0)},
	)
	r.Labels[2].Text = "c\n  d"
	env := environmentOf(t, r, &world.Schema{
		Entity: []logic.Field{{Name: "box", Type: logic.Box}, {Name: "score", Type: logic.Float}},
		Pair:   []logic.Field{{Name: "link", Type: logic.Float}, {Name: "arrow", Type: logic.Optional(logic.String)}},
	})
	for _, want := range []string{
		`{"id":"abc.png",`,
		`{"id":"T3","name":"c d","box":[200,40,230,60],"score":0.9}`,
		`"pairs":[{"from":"T1","to":"T2","link":0.9,"arrow":"A2"},{"from":"T2","to":"T1","link":0.25,"arrow":"A1"},` +
			`{"from":"T2","to":"T3","link":1,"arrow":"A3"}]`,
	} {
		if !strings.Contains(env.JSON, want) {
			t.Errorf("no %s in %s", want, env.JSON)
		}
	}
	bare := environmentOf(t, r, onlyLinks).JSON
	if strings.Contains(bare, "box") || strings.Contains(bare, "score") || strings.Contains(bare, "arrow") {
		t.Errorf("fields that are not declared are in %s", bare)
	}
}

func TestNotesSayWhatIsUnsure(t *testing.T) {
	r := lettered([]diagram.Link{scored(0, 1, 0.99)}, []diagram.Link{scored(1, 2, 0.7), scored(2, 1, 0.2)}, nil)
	r.Labels[2].Score = 0.3
	env := environmentOf(t, r, onlyLinks)
	want := `Read as a picture with 3 labels and 3 arrows: ` +
		`each arrow links the label at its tail to the one at its head.
Unsure links: "b" -> "c" (70%).
Left out 1 arrow that could not be tied to two labels.
Labels that may be misread: "c".`
	if got := strings.Join(env.Notes, "\n"); got != want || env.CheckDoubt() != nil {
		t.Errorf("got %v and\n%s", env.CheckDoubt(), got)
	}
	if a := env.Picture.Arrows; a[0].Unsure || !a[1].Unsure || !a[2].Unsure || a[1].Links[1].From != "T3" {
		t.Errorf("got the arrows %+v", a)
	}
}

func TestADoubtfulReadingSaysWhyAndWhatItFound(t *testing.T) {
	sure := []diagram.Link{scored(0, 1, 0.95)}
	illegible := lettered(sure)
	illegible.Labels[0].Score, illegible.Labels[1].Score = 0.2, 0.4
	for want, r := range map[string]*diagram.Reading{
		`60% of its arrows are likely to be misread or unread. Labels found: "a", "b", "c". ` +
			`Links found: "a" -> "c" (40%).`: lettered([]diagram.Link{scored(0, 2, 0.4), scored(2, 0, 0.4)}),
		"68% of its arrows":                       lettered(sure, nil, nil),
		"No arrow could be tied":                  lettered(nil),
		"2 labels that its arrows join, 2 may be": illegible,
	} {
		err := environmentOf(t, r, onlyLinks).CheckDoubt()
		if !errors.Is(err, world.ErrDoubtful) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	faint := []diagram.Link{scored(1, 2, 0.05)}
	faded := lettered(append(slices.Repeat([][]diagram.Link{faint}, 12), sure)...)
	if environmentOf(t, faded, onlyLinks).CheckDoubt() == nil {
		t.Error("a picture of little but faint arrows was taken")
	}
	scraps := lettered(sure, faint, faint, faint)
	scraps.Labels = append(scraps.Labels, make([]diagram.Label, 9)...)
	if err := environmentOf(t, scraps, onlyLinks).CheckDoubt(); err != nil {
		t.Errorf("stray texts and strokes were counted: %v", err)
	}
}
