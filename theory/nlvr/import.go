package nlvr

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	generated "github.com/p3-lang/p3/generated/nlvr"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/value"
)

// Import reads every *.json file in dir. Each line has a sentence and a scene.
func Import(dir string) (*data.Draft, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	r := reader{draft: &data.Draft{}, groups: map[string]string{}, places: map[string]string{}}
	files := 0
	for _, entry := range entries {
		if entry.IsDir() || !strings.EqualFold(filepath.Ext(entry.Name()), ".json") {
			continue
		}
		files++
		if err := importer.EachTextLine(filepath.Join(dir, entry.Name()), r.readExample); err != nil {
			return nil, err
		}
	}
	if files == 0 {
		return nil, fmt.Errorf("%s has no *.json file", dir)
	}
	if len(r.places) == 0 {
		return nil, fmt.Errorf("the *.json files in %s are empty", dir)
	}
	return r.draft, nil
}

type reader struct {
	draft *data.Draft
	// groups has the fold group of each sentence's number.
	groups map[string]string
	// places has the file and line of each identifier.
	places map[string]string
}

func (r *reader) readExample(line importer.Line) error {
	if strings.HasPrefix(line.Text, "[") {
		return line.Errorf("expected an example on each line, as NLVR publishes them, and not a JSON list")
	}
	root := importer.ParseJSON(line)
	fields := root.Pick("identifier", "sentence", "label", "structured_rep")
	id, sentence := fields[0].Label(), fields[1].Text()
	fields[1].Expect(sentence != "", "a sentence")
	question := data.Record{ID: id, Environment: &id, Text: sentence, Denotation: readLabel(fields[2])}
	scene := generated.Environment{ID: id, Group: r.groupOf(id, sentence)}
	fields[3].Expect(fields[3].Present(), "a list of boxes")
	for i, box := range fields[3].Each() {
		scene.Entities = append(scene.Entities, readBox(i+1, box)...)
	}
	if err := root.Err(); err != nil {
		return err
	}
	if first, repeated := r.places[id]; repeated {
		return line.Errorf("repeated identifier %.100q; it is first used at %s", id, first)
	}
	r.places[id] = line.Place()
	env, err := scene.Build()
	if err != nil {
		return line.Errorf("%v", err)
	}
	if err := r.draft.AddEnvironment(env); err != nil {
		return err
	}
	return r.draft.AddQuestion(question)
}

// groupOf keeps a sentence in one fold: the scenes that it was written for, and those of anyone who wrote the same.
func (r *reader) groupOf(id, sentence string) string {
	number, _, _ := strings.Cut(id, "-")
	if r.groups[number] == "" {
		r.groups[number] = strings.Join(importer.Tokens(sentence), " ")
	}
	return r.groups[number]
}

func readLabel(label importer.Node) *value.Datum {
	if !label.Present() {
		return nil
	}
	truth := importer.Choose(label.String(), []string{"false", "true"})
	label.Expect(truth >= 0, "true or false")
	return &value.Datum{Sort: value.SortBool, Number: float64(truth)}
}

// boxSide is the width and the height of a box.
const boxSide = 100

// outline has the walls and corners of a box.
var outline = []struct {
	name  string
	kind  string
	place generated.Box
}{
	{"floor", "wall", generated.Box{Top: boxSide, Right: boxSide, Bottom: boxSide}},
	{"ceiling", "wall", generated.Box{Right: boxSide}},
	{"left wall", "wall", generated.Box{Bottom: boxSide}},
	{"right wall", "wall", generated.Box{Left: boxSide, Right: boxSide, Bottom: boxSide}},
	{"top left corner", "corner", square(0, 0, 0)},
	{"top right corner", "corner", square(boxSide, 0, 0)},
	{"bottom left corner", "corner", square(0, boxSide, 0)},
	{"bottom right corner", "corner", square(boxSide, boxSide, 0)},
}

func square(left, top, side float64) generated.Box {
	return generated.Box{Left: left, Top: top, Right: left + side, Bottom: top + side}
}

func readBox(number int, items importer.Node) []generated.Entity {
	items.Expect(items.Present(), "a box's list of items")
	name := fmt.Sprint("box ", number)
	entities := []generated.Entity{{Name: name, Kind: "frame", Number: number, Place: square(0, 0, boxSide)}}
	for i, item := range items.Each() {
		entity := readItem(item)
		entity.ID, entity.Number = fmt.Sprintf("item %d.%d", number, i+1), number
		entities = append(entities, entity)
	}
	for _, own := range outline {
		entity := generated.Entity{Name: own.name + " of " + name, Kind: own.kind, Number: number, Place: own.place}
		entities = append(entities, entity)
	}
	return entities
}

var (
	// NLVR writes blue as a number.
	colorNames = []string{"black", "blue", "yellow", "#0099ff"}
	hues       = []generated.Hue{generated.HueBlack, generated.HueBlue, generated.HueYellow, generated.HueBlue}
	figures    = []string{"circle", "square", "triangle"}
)

func readItem(item importer.Node) generated.Entity {
	fields := item.Pick("x_loc", "y_loc", "size", "color", "type")
	place := square(fields[0].Number(), fields[1].Number(), fields[2].Number())
	color, figure := importer.Choose(fields[3].Text(), colorNames), importer.Choose(fields[4].Text(), figures)
	if !fields[3].Expect(color >= 0, "black, yellow or #0099ff") ||
		!fields[4].Expect(figure >= 0, "circle, square or triangle") {
		return generated.Entity{}
	}
	return generated.Entity{
		Name: fmt.Sprint(hues[color], " ", figures[figure]), Kind: "item", Place: place,
		Hue: new(hues[color]), Figure: new(generated.Figure(figures[figure])),
	}
}
