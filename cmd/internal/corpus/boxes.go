package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/nlvr"
)

// piece is an item in a box, as NLVR writes it. X and Y are its top left corner, and Y grows downward.
type piece struct {
	X     int    `json:"x_loc"`
	Y     int    `json:"y_loc"`
	Size  int    `json:"size"`
	Type  string `json:"type"`
	Color string `json:"color"`
}

// boxScene is a line of NLVR. The importer wants a sentence, which is then dropped.
type boxScene struct {
	ID       string     `json:"identifier"`
	Sentence string     `json:"sentence"`
	Boxes    [3][]piece `json:"structured_rep"`
}

const boxSide = 100

var (
	pieceColors = []string{"Black", "Yellow", "#0099ff"}

	//go:embed box-statements.txt
	boxStatements string
)

// boxes has scenes of three boxes: half of towers, and half of scattered shapes. Its statements teach how
// phrases attach and what loose words mean. Training synthesizes more.
func boxes(w *writer) {
	const scenes = 200
	var lines bytes.Buffer
	for i := range scenes {
		fill := []func() []piece{w.tower, w.scatter}[i%2]
		s := boxScene{ID: fmt.Sprint(i, "-0"), Sentence: fmt.Sprint("scene ", i)}
		s.Boxes = [3][]piece{fill(), fill(), fill()}
		launch.Check(json.NewEncoder(&lines).Encode(s))
	}
	draft := imported(func(dir string) (*data.Draft, error) {
		launch.Check(os.WriteFile(filepath.Join(dir, "scenes.json"), lines.Bytes(), 0o600))
		return nlvr.Import(dir)
	})
	w.use(nlvr.Domain().Theory)
	for _, env := range launch.Must(draft.Set(w.oracle.Theory)).Envs {
		launch.Check(w.AddEnvironment(env))
		for _, t := range templates(boxStatements) {
			w.claim(env, t)
		}
	}
}

// claim may add a statement about a scene. Most that are drawn are false, so few of those are kept.
func (w *writer) claim(env *world.Env, t template) {
	colors := []string{"black", "yellow", "blue"}
	slots := []string{"<colour>", pick(w, colors), "<n>", fmt.Sprint(1 + w.IntN(3))}
	for _, item := range []struct{ phrase, test, variable string }{{"<a>", "<A>", "y"}, {"<b>", "<B>", "z"}} {
		color, shape := pick(w, colors), pick(w, []string{"circle", "square", "square", "triangle"})
		test := fmt.Sprintf("color(%s) == %s and shape(%[1]s) == %[3]s", item.variable, color, shape)
		slots = append(slots, item.phrase, color+" "+shape, item.test, test)
	}
	truth := w.denote(env, w.say(t.form, slots...))
	if truth.Number != 0 || w.chance(0.3) {
		w.add(data.Record{Environment: &env.ID, Text: w.say(t.text, slots...), Denotation: truth})
	}
}

// tower stacks one to four squares in the middle of the floor, with a thin gap between them.
func (w *writer) tower() (pieces []piece) {
	const side, gap = 20, 1
	for level := range 1 + w.IntN(4) {
		top := boxSide - side - level*(side+gap)
		square := piece{X: (boxSide - side) / 2, Y: top, Size: side, Type: "square", Color: pick(w, pieceColors)}
		pieces = append(pieces, square)
	}
	return pieces
}

// scatter places one to eight shapes that do not overlap. Many touch a wall, and some a corner.
func (w *writer) scatter() (pieces []piece) {
	const tries = 200 // large shapes can leave no room
	wanted := 1 + w.IntN(8)
	for try := 0; try < tries && len(pieces) < wanted; try++ {
		p := piece{
			Size:  pick(w, []int{10, 20, 30}),
			Type:  pick(w, []string{"circle", "square", "triangle"}),
			Color: pick(w, pieceColors),
		}
		p.X, p.Y = w.offset(boxSide-p.Size), w.offset(boxSide-p.Size)
		if !slices.ContainsFunc(pieces, p.overlaps) {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

// offset is from 0 to most, and often at one end.
func (w *writer) offset(most int) int {
	if w.chance(0.25) {
		return most * w.IntN(2)
	}
	return w.IntN(most + 1)
}

func (p piece) overlaps(other piece) bool {
	across := p.X <= other.X+other.Size && other.X <= p.X+p.Size
	return across && p.Y <= other.Y+other.Size && other.Y <= p.Y+p.Size
}
