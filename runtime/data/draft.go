package data

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Draft is a data set that an importer is building.
type Draft struct {
	environments, questions bytes.Buffer
	// Lexicon has the lines of the lexicon file.
	Lexicon []string
	// Notes tell the user what could not be carried over.
	Notes []string
}

// Record is a line of the questions file.
type Record struct {
	ID          string       `json:"id"`
	Environment *string      `json:"environment"`
	Text        string       `json:"text"`
	Options     []string     `json:"options,omitempty"`
	Answer      *int         `json:"answer,omitempty"`
	Denotation  *value.Datum `json:"denotation,omitempty"`
	Form        string       `json:"logical_form,omitempty"`
}

// AddEnvironment adds an environment, such as one from a generated Environment's Build.
func (d *Draft) AddEnvironment(env *world.Env) error {
	defer d.environments.WriteByte('\n')
	return json.Compact(&d.environments, []byte(env.JSON))
}

// AddQuestion adds a question.
func (d *Draft) AddQuestion(r Record) error {
	encoder := json.NewEncoder(&d.questions)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// Notef adds a note.
func (d *Draft) Notef(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
}

// Draft turns a set back into a draft, with its forms in canonical spelling.
func (s *Set) Draft() (*Draft, error) {
	var d Draft
	var errs []error
	for _, env := range s.Envs {
		errs = append(errs, d.AddEnvironment(env))
	}
	for _, q := range s.Questions {
		r := Record{ID: q.ID, Text: q.Text, Options: q.Options, Answer: q.Answer, Denotation: q.Denotation}
		if q.Env != nil {
			r.Environment = &q.Env.ID
		}
		if q.Form != nil {
			r.Form = q.Form.String()
		}
		errs = append(errs, d.AddQuestion(r))
	}
	for _, source := range s.Lexicons {
		d.Lexicon = append(d.Lexicon, strings.TrimSpace(source.Text))
	}
	return &d, errors.Join(errs...)
}

func (d *Draft) lexicon() string { return strings.Join(d.Lexicon, "\n") + "\n" }

// Set reads the draft as Load would read its files.
func (d *Draft) Set(theory *machine.Theory) (*Set, error) {
	set := &Set{theory: theory}
	if err := set.environments("imported "+EnvironmentsFile, bytes.NewReader(d.environments.Bytes())); err != nil {
		return nil, err
	}
	if len(d.Lexicon) > 0 {
		set.Lexicons = []machine.Source{{Name: "imported " + LexiconFile, Text: d.lexicon()}}
		if _, err := ccg.ReadLexicon(theory, set.Lexicons); err != nil {
			return nil, err
		}
	}
	return set, set.readAll("imported "+QuestionsFile, bytes.NewReader(d.questions.Bytes()))
}

// A data set's files have no header, so digests kept beside them show which ones p3 wrote.
const receiptFile = ".written-by-p3"

// Write saves the draft in dir. It replaces only files that are still as an earlier import left them.
func (d *Draft) Write(dir string) error {
	contents := map[string]string{EnvironmentsFile: d.environments.String(), QuestionsFile: d.questions.String(), LexiconFile: d.lexicon()}
	receipts, _ := os.ReadFile(filepath.Join(dir, receiptFile)) // with none, no file is ours
	var receipt []string
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		path := filepath.Join(dir, name)
		old, err := os.ReadFile(path)
		switch digest := files.Digest(string(old)); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case string(old) == contents[name] || strings.Contains(string(receipts), digest):
			receipt = append(receipt, digest) // the old file is still ours if a crash leaves it
		default:
			return fmt.Errorf("will not overwrite %s, which p3 did not write or which has been edited: move it or choose another path", path)
		}
		receipt = append(receipt, files.Digest(contents[name]))
	}
	if len(d.Lexicon) == 0 {
		delete(contents, LexiconFile)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var batch files.Batch
	defer batch.Discard()
	err := batch.Stage(filepath.Join(dir, receiptFile), []byte(strings.Join(slices.Compact(receipt), "\n")+"\n"))
	for name, content := range contents {
		if err == nil {
			err = batch.Stage(filepath.Join(dir, name), []byte(content))
		}
	}
	if err == nil {
		err = batch.Commit()
	}
	if err == nil && len(d.Lexicon) == 0 {
		err = os.RemoveAll(filepath.Join(dir, LexiconFile))
	}
	return err
}
