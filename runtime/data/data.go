// Package data reads and writes data sets: a directory of environments,
// questions and, if there is one, a lexicon.
package data

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// The files of a data set.
const (
	EnvironmentsFile = "environments.jsonl"
	QuestionsFile    = "questions.jsonl"
	LexiconFile      = "lexicon.txt"
)

// Set is a data set.
type Set struct {
	Envs      []*world.Env
	Questions []*Question
	Lexicons  []machine.Source

	theory *machine.Theory
	byID   map[string]*world.Env
}

// Question is a question with whatever labels it has.
type Question struct {
	ID string
	// Env is nil for a question that only trains the answer prior.
	Env     *world.Env
	Text    string
	Options []string

	Answer     *int
	Denotation *value.Datum
	Form       *logic.Term

	// Place is the file and line that it is from.
	Place string
}

// Labels says which of a question's labels to read.
type Labels uint8

// The choices of labels.
const (
	NoLabels Labels = iota
	FormOnly
	AllLabels
)

// Load reads a whole data set.
func Load(theory *machine.Theory, dir string) (*Set, error) {
	set, err := Open(theory, dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, QuestionsFile)
	return set, withFile(path, func(r io.Reader) error { return set.readAll(path, r) })
}

func (s *Set) readAll(path string, r io.Reader) error {
	return s.questions(path, r, AllLabels, 0, func(q *Question, err error) error {
		s.Questions = append(s.Questions, q)
		return err
	})
}

// Open reads all of a data set but its questions, which Stream then gives one at a time.
func Open(theory *machine.Theory, dir string) (*Set, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a data set: expected a directory with %s and %s", dir, EnvironmentsFile, QuestionsFile)
	}
	set, path := &Set{theory: theory}, filepath.Join(dir, EnvironmentsFile)
	if err := withFile(path, func(r io.Reader) error { return set.environments(path, r) }); err != nil {
		return nil, err
	}
	if err := set.AddLexicon(filepath.Join(dir, LexiconFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return set, nil
}

// AddLexicon adds a lexicon file to the set's own.
func (s *Set) AddLexicon(path string) error {
	lexicon, err := files.ReadText(path)
	if err == nil {
		s.Lexicons = append(s.Lexicons, machine.Source{Name: path, Text: lexicon})
	}
	return err
}

func withFile(path string, read func(io.Reader) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return read(f)
}

func (s *Set) environments(path string, r io.Reader) error {
	s.byID = map[string]*world.Env{}
	lines := map[string]int{}
	return files.EachLine(path, r, func(line files.Line) error {
		env, err := s.theory.Schema.Decode(jsonin.Parse(line))
		switch {
		case err != nil:
			return err
		case env.ID == "":
			return line.Errorf(`missing field "id"`)
		case lines[env.ID] != 0:
			return line.Errorf("repeated id %q; it is first used on line %d", env.ID, lines[env.ID])
		}
		s.Envs, s.byID[env.ID], lines[env.ID] = append(s.Envs, env), env, line.Number
		return nil
	})
}

// streamWindow is how far apart Stream can see two uses of an id, in bounded memory.
const streamWindow = 1 << 15

// Stream visits the questions in dir in order. A faulty line comes with its
// error and as much of its question as could be read; visit decides whether to go on.
func (s *Set) Stream(dir string, labels Labels, visit func(*Question, error) error) error {
	path := filepath.Join(dir, QuestionsFile)
	return withFile(path, func(r io.Reader) error { return s.questions(path, r, labels, streamWindow, visit) })
}

func (s *Set) questions(path string, r io.Reader, labels Labels, window int, visit func(*Question, error) error) error {
	recent, older, empty := map[string]int{}, map[string]int{}, true
	err := files.EachLine(path, r, func(line files.Line) error {
		q, err := s.question(line, labels)
		if first := cmp.Or(recent[q.ID], older[q.ID]); first != 0 && err == nil {
			err = line.Errorf("repeated id %q; it is first used on line %d", q.ID, first)
		} else if err == nil {
			recent[strings.Clone(q.ID)] = line.Number // a copy, so that the line can be freed
		}
		if empty = false; window > 0 && len(recent) >= window {
			recent, older = older, recent
			clear(recent)
		}
		return visit(q, err)
	})
	if err == nil && empty {
		return fmt.Errorf("%s: the data set has no questions", path)
	}
	return err
}

func (s *Set) question(line files.Line, labels Labels) (*Question, error) {
	root := jsonin.Parse(line)
	fields := root.Fields("id", "environment", "text", "options", "answer", "denotation", "logical_form")
	env, answer, denotation, form := fields[1], fields[4], fields[5], fields[6]
	q := &Question{ID: fields[0].Label(), Text: fields[2].Text(), Options: fields[3].Labels(), Place: line.Place()}
	if env.Expect(env.Raw != "", "an environment's id, or null") && env.Present() {
		if q.Env = s.byID[env.Label()]; q.Env == nil {
			env.Fail("unknown environment %q%s", env.Label(), text.Suggest(env.Label(), slices.Collect(maps.Keys(s.byID))))
		}
	}
	if labels == AllLabels && answer.Present() {
		if q.Answer = new(answer.Whole()); *q.Answer < 0 || *q.Answer >= len(q.Options) {
			answer.Fail("answer %d is out of range: there are %d options, counted from 0", *q.Answer, len(q.Options))
		}
	}
	if labels == AllLabels && denotation.Present() {
		q.Denotation = new(denotation.Datum())
	}
	if labels != NoLabels && form.Present() && root.Err() == nil {
		var err error
		if q.Form, err = s.theory.Signature.Parse(form.Text()); err == nil {
			_, err = s.theory.Signature.Check(q.Form)
		}
		if err != nil {
			form.Fail("logical_form: %w", err)
		}
	}
	return q, root.Err()
}
