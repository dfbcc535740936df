package foodweb

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
)

const (
	annotationsFolder = "annotations"
	questionsFolder   = "questions"
)

// Import reads a directory in AI2D's layout. The folder diagrams gives the input, and the annotations the labels.
func Import(dir, diagrams string) (*data.Draft, error) {
	var names []string
	for _, folder := range []string{diagrams, questionsFolder} {
		entries, err := os.ReadDir(filepath.Join(dir, folder))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if strings.EqualFold(filepath.Ext(entry.Name()), ".json") && entry.Name()[0] != '.' {
				names = append(names, entry.Name())
			}
		}
	}
	slices.Sort(names)
	im := source{Draft: &data.Draft{}, dir: dir, diagrams: diagrams}
	for _, name := range slices.Compact(names) {
		if err := im.read(name); err != nil {
			return nil, err
		}
	}
	if im.loose > 0 {
		im.Notef("%d questions have no diagram, and can train only the answer prior", im.loose)
	}
	return im.Draft, nil
}

type source struct {
	*data.Draft
	dir, diagrams string
	loose         int
}

// diagram returns nil if the folder lacks the file.
func (im *source) diagram(folder, name string) (*Diagram, error) {
	path := filepath.Join(im.dir, folder, name)
	content, err := importer.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return ReadDiagram(path, content)
}

func (im *source) read(name string) error {
	input, err := im.diagram(im.diagrams, name)
	annotated := input
	if err == nil && input != nil && im.diagrams != annotationsFolder {
		annotated, err = im.diagram(annotationsFolder, name)
	}
	if err != nil {
		return err
	}
	id := name[:len(name)-len(".json")]
	questions, lettered, err := im.readQuestions(filepath.Join(im.dir, questionsFolder, name), id)
	if err != nil {
		return err
	}
	ids := map[bool]*string{false: &id, true: new(id + " lettered")}
	for i, q := range questions {
		if q.Environment = ids[lettered[i]]; input == nil {
			q.Environment = nil
			im.loose++
		}
		err = errors.Join(err, im.AddQuestion(q))
	}
	if input == nil {
		return err
	}
	if slices.Contains(lettered, true) {
		return errors.Join(err, im.addTwins(id, *ids[true], input, annotated))
	}
	return errors.Join(err, AddDiagram(im.Draft, id, input, annotated))
}

// addTwins adds a diagram, and the same with a letter in place of each text, of which some
// questions were asked. They share a group, so that neither is trained on to test the other.
func (im *source) addTwins(id, letteredID string, input, annotated *Diagram) error {
	group := id
	if err := addToGroup(im.Draft, group, id, input, annotated); err != nil {
		return err
	}
	for i, e := range input.Elements {
		input.Elements[i].Text = cmp.Or(e.Letter, e.Text)
	}
	return addToGroup(im.Draft, group, letteredID, input, annotated)
}

// AddDiagram adds an environment, with labels if annotated is not nil.
func AddDiagram(draft *data.Draft, id string, input, annotated *Diagram) error {
	return addToGroup(draft, "", id, input, annotated)
}

func addToGroup(draft *data.Draft, group, id string, input, annotated *Diagram) error {
	env := input.Environment(id)
	env.Group = group
	if annotated != nil {
		if err := input.Label(&env, annotated); err != nil {
			return fmt.Errorf("%s: %w", id, err)
		}
	}
	built, err := env.Build()
	if err != nil {
		return fmt.Errorf("%s: %w", id, err)
	}
	return draft.AddEnvironment(built)
}

func (im *source) readQuestions(path, diagram string) (questions []data.Record, lettered []bool, err error) {
	content, err := importer.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	root := importer.ParseJSON(importer.Line{File: path, Number: 1, Text: content})
	list := root.Pick("questions")[0]
	list.Expect(list.IsObject(), "an object")
	list.Entries(func(n importer.Node) {
		fields := n.Pick("answerTexts", "correctAnswer", "questionId", "abcLabel")
		q := data.Record{ID: fmt.Sprint(diagram, "-", len(questions)), Text: n.Name, Options: fields[0].Labels()}
		if fields[0].Expect(len(q.Options) > 0, "a list of options"); fields[2].Present() {
			q.ID = fields[2].Label()
		}
		if fields[1].Present() {
			if q.Answer = new(fields[1].Whole()); *q.Answer < 0 || *q.Answer >= len(q.Options) {
				im.Notef("%s: kept the question %s without its answer, which is not one of its options", path, q.ID)
				q.Answer = nil
			}
		}
		questions, lettered = append(questions, q), append(lettered, fields[3].Present() && fields[3].Truth())
	})
	return questions, lettered, root.Err()
}
