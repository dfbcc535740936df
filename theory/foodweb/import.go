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
	// A diagram and its questions have one file name, and either may be there without the other.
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
	r := ai2dReader{draft: &data.Draft{}, dir: dir, inputFolder: diagrams}
	for _, name := range slices.Compact(names) {
		if err := r.read(name); err != nil {
			return nil, err
		}
	}
	if r.withoutDiagram > 0 {
		r.draft.Notef("%d questions have no diagram, and can train only the answer prior", r.withoutDiagram)
	}
	return r.draft, nil
}

// ai2dReader adds the files of a directory to a draft.
type ai2dReader struct {
	draft            *data.Draft
	dir, inputFolder string
	// withoutDiagram counts questions.
	withoutDiagram int
}

// question is one of AI2D's. A lettered one was asked of the diagram with a letter in place of each text.
type question struct {
	data.Record
	lettered bool
}

// read adds the diagram and the questions that have a file name.
func (r *ai2dReader) read(name string) error {
	input, annotated, err := r.readDiagrams(name)
	if err != nil {
		return err
	}
	id := strings.TrimSuffix(name, filepath.Ext(name))
	letteredID := id + " lettered"
	questions, err := r.readQuestions(name, id)
	if err != nil {
		return err
	}
	for _, q := range questions {
		switch {
		case input == nil:
			r.withoutDiagram++
		case q.lettered:
			q.Environment = &letteredID
		default:
			q.Environment = &id
		}
		if err := r.draft.AddQuestion(q.Record); err != nil {
			return err
		}
	}
	switch {
	case input == nil:
		return nil
	case slices.ContainsFunc(questions, func(q question) bool { return q.lettered }):
		return r.addTwins(id, letteredID, input, annotated)
	}
	return AddDiagram(r.draft, id, input, annotated)
}

// readDiagrams returns a diagram as the model will see it, and as it was annotated. Either is nil if it has no file.
func (r *ai2dReader) readDiagrams(name string) (input, annotated *Diagram, err error) {
	input, err = r.readDiagram(r.inputFolder, name)
	if err != nil {
		return nil, nil, err
	}
	if input == nil || r.inputFolder == annotationsFolder {
		return input, input, nil
	}
	annotated, err = r.readDiagram(annotationsFolder, name)
	return input, annotated, err
}

// readDiagram returns nil if the folder lacks the file.
func (r *ai2dReader) readDiagram(folder, name string) (*Diagram, error) {
	path := filepath.Join(r.dir, folder, name)
	content, err := importer.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return ReadDiagram(path, content)
}

// addTwins adds a diagram, and the same with a letter in place of each text, of which some
// questions were asked. They share a group, so that neither is trained on to test the other.
func (r *ai2dReader) addTwins(id, letteredID string, input, annotated *Diagram) error {
	group := id
	if err := addToGroup(r.draft, group, id, input, annotated); err != nil {
		return err
	}
	for i, e := range input.Elements {
		input.Elements[i].Text = cmp.Or(e.Letter, e.Text)
	}
	return addToGroup(r.draft, group, letteredID, input, annotated)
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

// readQuestions reads an object whose keys are the questions' texts. A diagram with no such file has none.
func (r *ai2dReader) readQuestions(name, diagramID string) ([]question, error) {
	path := filepath.Join(r.dir, questionsFolder, name)
	content, err := importer.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	root := importer.ParseJSON(importer.Line{File: path, Number: 1, Text: content})
	byText := root.Pick("questions")[0]
	byText.Expect(byText.IsObject(), "an object")
	var questions []question
	byText.Entries(func(n importer.Node) {
		fallbackID := fmt.Sprint(diagramID, "-", len(questions))
		questions = append(questions, r.readQuestion(path, n, fallbackID))
	})
	return questions, root.Err()
}

func (r *ai2dReader) readQuestion(path string, n importer.Node, fallbackID string) question {
	fields := n.Pick("answerTexts", "correctAnswer", "questionId", "abcLabel")
	options, answer, id, lettered := fields[0], fields[1], fields[2], fields[3]
	q := data.Record{ID: fallbackID, Text: n.Name, Options: options.Labels()}
	options.Expect(len(q.Options) > 0, "a list of options")
	if id.Present() {
		q.ID = id.Label()
	}
	if answer.Present() {
		index := answer.Whole()
		if index >= 0 && index < len(q.Options) {
			q.Answer = &index
		} else {
			r.draft.Notef("%s: kept the question %s without its answer, which is not one of its options", path, q.ID)
		}
	}
	return question{Record: q, lettered: lettered.Present() && lettered.Truth()}
}
