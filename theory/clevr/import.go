package clevr

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	generated "github.com/p3-lang/p3/generated/clevr"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/value"
)

// What an import takes as its input.
const (
	Annotations = "annotations"
	Detections  = "detections"
)

// Import reads scenes.json and questions.json in dir. With Detections, the input is detections.json, and the
// true scenes, if there are any, give only the labels.
func Import(dir, input string) (*data.Draft, error) {
	which := importer.Choose(input, []string{Annotations, Detections})
	if which < 0 {
		return nil, fmt.Errorf("the scenes must be %s or %s, not %q", Annotations, Detections, input)
	}
	r := reader{dir: dir, draft: &data.Draft{}, ids: map[int]string{}}
	readScenes := []func() error{r.readAnnotations, r.readDetections}[which]
	if err := readScenes(); err != nil {
		return nil, err
	}
	return r.draft, r.each("questions", r.readQuestion)
}

type reader struct {
	dir   string
	draft *data.Draft
	// ids has that of each image's environment, by the image's index.
	ids map[int]string
}

// each visits the items of a file's list. Both have one name, but for detections.
func (r *reader) each(name string, visit func(i int, item importer.Node) error) error {
	path := filepath.Join(r.dir, name+".json")
	text, err := importer.ReadText(path)
	if err != nil {
		return err
	}
	root := importer.ParseJSON(importer.Line{File: path, Number: 1, Text: text})
	key := strings.Replace(name, "detections", "scenes", 1)
	list := root.Pick(key)[0]
	list.Expect(list.Present(), "a list of "+key)
	for i, item := range list.Each() {
		if err := visit(i, item); err != nil {
			item.Fail("%v", err)
		}
	}
	return root.Err()
}

func (r *reader) readAnnotations() error {
	return r.each("scenes", func(_ int, node importer.Node) error {
		s := readScene(node)
		return r.add(node, s.index, generated.Environment{ID: s.id, Entities: s.objects})
	})
}

func (r *reader) readDetections() error {
	truths := map[int]scene{}
	err := r.each("scenes", func(_ int, node importer.Node) error {
		s := readScene(node)
		truths[s.index] = s
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		r.draft.Notef("%s has no scenes.json, so the detections have no labels", r.dir)
	} else if err != nil {
		return err
	}
	return r.each("detections", func(_ int, node importer.Node) error {
		seen := readDetected(node)
		env := generated.Environment{ID: seen.id, Entities: seen.objects}
		if truth, known := truths[seen.index]; known {
			env.ID, env.Labels = truth.id, label(seen.objects, truth.objects)
		}
		return r.add(node, seen.index, env)
	})
}

func (r *reader) add(node importer.Node, index int, scene generated.Environment) error {
	if node.Err() != nil {
		return nil // the document has its error
	}
	if r.ids[index] != "" {
		return fmt.Errorf("an earlier scene has the image_index %d too", index)
	}
	r.ids[index] = scene.ID
	env, err := scene.Build()
	if err != nil {
		return err
	}
	return r.draft.AddEnvironment(env)
}

func (r *reader) readQuestion(i int, node importer.Node) error {
	fields := node.Pick("image_index", "question", "answer")
	index, text := fields[0].Whole(), fields[1].Text()
	fields[1].Expect(text != "", "a question")
	environment, known := r.ids[index]
	if !known {
		return fmt.Errorf("no scene has the image_index %d", index)
	}
	question := data.Record{ID: fmt.Sprint(environment, "-", i), Environment: &environment, Text: text}
	if fields[2].Present() {
		question.Denotation = new(readAnswer(fields[2]))
	}
	return r.draft.AddQuestion(question)
}

// readAnswer also takes the published files, in which every answer is a string.
func readAnswer(node importer.Node) value.Datum {
	answer := node.Datum()
	for _, sort := range []value.Sort{value.SortBool, value.SortNumber} {
		for n := range mostObjects + 1 {
			typed := value.Datum{Sort: sort, Number: float64(n)}
			if answer.Sort == value.SortString && typed.Matches(answer) {
				return typed
			}
		}
	}
	return answer
}

// mostObjects is the most that a scene of CLEVR has. A larger count stays a string, which still matches as a number.
const mostObjects = 10
